ui_sources += files(
  'sg-flame-bars.c',
  'sg-flame-graph.c',
  'sg-size-panel.c',
  'sg-size-source.c',
  'sg-size-table.c',
  'sg-sizer.c',
)
