ui_sources += files(
  'sg-color-legend.c',
  'sg-colorizer.c',
)
