ui_sources += files(
  'sg-analysis.c',
)
