model_sources += files(
  'sg-inlining.c',
  'sg-source-folder.c',
)
