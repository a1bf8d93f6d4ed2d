ui_sources += files(
  'sg-live.c',
  'sg-loaded-graph.c',
  'sg-opener.c',
  'sg-recent-cache.c',
  'sg-recent-files.c',
  'sg-workspace.c',
)
