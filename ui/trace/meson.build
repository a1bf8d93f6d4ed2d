ui_sources += files(
  'sg-trace-panel.c',
  'sg-trace-rows.c',
  'sg-trace-section.c',
  'sg-trace-style.c',
  'sg-trace-summary.c',
  'sg-trace-table.c',
  'sg-tracer.c',
)
