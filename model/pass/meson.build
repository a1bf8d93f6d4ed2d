model_sources += files(
  'sg-filters.c',
  'sg-fold-plan.c',
  'sg-fold-state.c',
  'sg-fold-words.c',
  'sg-fold.c',
  'sg-reduction.c',
  'sg-rules.c',
  'sg-rules-apply.c',
  'sg-rules-text.c',
  'sg-simplify.c',
)
