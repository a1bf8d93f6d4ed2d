ui_sources += files(
  'sg-fold-bar.c',
  'sg-fold-controller.c',
  'sg-fold-tool.c',
)
