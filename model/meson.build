model_sources = files(
  'sg-arena.c',
  'sg-dialect.c',
  'sg-document.c',
  'sg-graph.c',
  'sg-graph-builder.c',
  'sg-name-template.c',
  'sg-number.c',
  'sg-overlay.c',
  'sg-value.c',
  'sg-value-json.c',
)
model_deps = [gio_dep, math_dep]

subdir('color')
subdir('diff')
subdir('flow')
subdir('listing')
subdir('notes')
subdir('pass')
subdir('scope')
subdir('search')
subdir('source')
subdir('summary')
subdir('tensor')

model_dep = declare_dependency(
  link_with: static_library('sg-model', model_sources, util_sources,
    c_pch: gio_pch,
    dependencies: model_deps,
    include_directories: root_inc,
  ),
  dependencies: model_deps,
  include_directories: root_inc,
)
