model_sources += files(
  'sg-frame.c',
  'sg-source-folder.c',
)
