parser_sources += files(
  'sg-dot-dialect.c',
  'sg-dot-document.c',
  'sg-dot-flow.c',
  'sg-dot-graph.c',
  'sg-dot-label.c',
  'sg-dot-outline.c',
  'sg-dot-split.c',
)

dot_reader = executable('seaglass-dot-reader', 'seaglass-dot-reader.c',
  dependencies: [confine_dep, dependency('libcgraph', version: '>= 2.42', include_type: 'system')],
  install: true,
  install_dir: get_option('libexecdir'),
)
