parser_sources += files(
  'sg-spirv-debug.c',
  'sg-spirv-dialect.c',
  'sg-spirv-document.c',
  'sg-spirv-graph.c',
  'sg-spirv-identity.c',
  'sg-spirv-index.c',
  'sg-spirv-properties.c',
  'sg-spirv-sources.c',
  'sg-spirv-summary.c',
)
