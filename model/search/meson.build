model_sources += files(
  'sg-hits.c',
  'sg-query.c',
  'sg-query-match.c',
  'sg-query-tidy.c',
)
