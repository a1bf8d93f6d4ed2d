ui_sources += files(
  'sg-canvas-keys.c',
  'sg-canvas-pointer.c',
  'sg-canvas-viewport.c',
  'sg-canvas.c',
  'sg-graph-view.c',
  'sg-legend.c',
  'sg-minimap.c',
  'sg-tiles.c',
)
