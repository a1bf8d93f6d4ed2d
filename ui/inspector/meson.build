ui_sources += files(
  'sg-inspector-rows.c',
  'sg-inspector.c',
  'sg-pair.c',
  'sg-section.c',
  'sg-summary-view.c',
  'sg-text-window.c',
)
