executor_sources += files(
  'sg-argument-maker.c',
  'sg-argument-shrink.c',
  'sg-argument.c',
  'sg-check-report.c',
  'sg-check.c',
  'sg-first-difference.c',
  'sg-probe.c',
  'sg-same-graph.c',
)
