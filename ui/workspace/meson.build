ui_sources += files(
  'sg-opener.c',
  'sg-recent-files.c',
  'sg-saver.c',
)
