model_sources += files(
  'sg-changes.c',
  'sg-compilations.c',
  'sg-diff.c',
  'sg-diff-union.c',
  'sg-digest.c',
  'sg-history.c',
  'sg-join.c',
  'sg-match-exact.c',
  'sg-match-near.c',
  'sg-matching.c',
  'sg-phases.c',
)
