ui_sources += files(
  'sg-page-graphs.c',
  'sg-page-selection.c',
  'sg-page.c',
  'sg-recent-cache.c',
  'sg-scene-provider.c',
)
