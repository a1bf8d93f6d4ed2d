ui_sources += files(
  'sg-history-section.c',
  'sg-phase-chart.c',
  'sg-phase-list.c',
  'sg-phase-strip.c',
)
