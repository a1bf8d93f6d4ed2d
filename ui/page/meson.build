ui_sources += files(
  'sg-node-keys.c',
  'sg-page-graphs.c',
  'sg-page-properties.c',
  'sg-page-selection.c',
  'sg-page-state.c',
  'sg-page-widget.c',
  'sg-page.c',
  'sg-scene-provider.c',
  'sg-tool.c',
  'sg-trail.c',
)
