model_sources += files(
  'sg-filters.c',
  'sg-reduction.c',
)
