ui_sources += files(
  'sg-drift-actions.c',
  'sg-drift-chart.c',
  'sg-drift-finder.c',
  'sg-drift-panel.c',
  'sg-drift-style.c',
)
