ui_sources += files(
  'sg-color-legend.c',
)
