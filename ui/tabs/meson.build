ui_sources += files(
  'sg-pane.c',
  'sg-tab.c',
  'sg-tandem.c',
)
