model_sources += files(
  'sg-scope-balance.c',
  'sg-scope-builder.c',
  'sg-scope-calls.c',
  'sg-scope-flow.c',
  'sg-scopes.c',
  'sg-sizes.c',
)
