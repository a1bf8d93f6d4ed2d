model_sources += files(
  'sg-query.c',
  'sg-query-match.c',
  'sg-query-tidy.c',
)
