model_sources += files(
  'sg-block-set.c',
  'sg-flow.c',
  'sg-flow-frequency.c',
  'sg-flow-schedule.c',
  'sg-flow-structure.c',
)
