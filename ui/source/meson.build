ui_sources += files(
  'sg-source-line.c',
  'sg-source-loader.c',
  'sg-source-section.c',
)
