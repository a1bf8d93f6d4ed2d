parser_sources += files(
  'sg-spirv-dialect.c',
  'sg-spirv-document.c',
  'sg-spirv-graph.c',
  'sg-spirv-identity.c',
  'sg-spirv-index.c',
  'sg-spirv-names.c',
  'sg-spirv-properties.c',
)
