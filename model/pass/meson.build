model_sources += files(
  'sg-filters.c',
  'sg-reduction.c',
  'sg-rules.c',
  'sg-rules-apply.c',
  'sg-rules-text.c',
  'sg-simplify.c',
)
