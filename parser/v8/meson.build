parser_sources += files(
  'sg-v8-dialect.c',
  'sg-v8-document.c',
  'sg-v8-graph.c',
  'sg-v8-json.c',
  'sg-v8-lineage.c',
  'sg-v8-operator.c',
  'sg-v8-save.c',
  'sg-v8-sources.c',
)
parser_deps += dependency('yajl')
