ui_sources += files(
  'sg-fold-bar.c',
  'sg-fold-tool.c',
  'sg-folder.c',
)
