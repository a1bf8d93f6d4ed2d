ui_sources = files('sg-application.c')
ui_sources += gnome.compile_resources('sg-resources', 'seaglass.gresource.xml', c_name: 'sg')
ui_deps = [
  parser_dep,
  layout_dep,
  executor_dep,
  dependency('gtk4', version: '>= 4.8', include_type: 'system'),
  dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
]

subdir('canvas')
subdir('color')
subdir('common')
subdir('diff')
subdir('drift')
subdir('executor')
subdir('fold')
subdir('inspector')
subdir('listing')
subdir('live')
subdir('notes')
subdir('outline')
subdir('page')
subdir('phases')
subdir('rules')
subdir('search')
subdir('size')
subdir('source')
subdir('state')
subdir('tabs')
subdir('tensor')
subdir('trace')
subdir('window')
subdir('workspace')

# Nothing refers to the resources by name, so the linker must be told to keep them.
ui_dep = declare_dependency(
  link_whole: static_library('sg-ui', ui_sources, c_pch: adwaita_pch, dependencies: ui_deps),
  dependencies: ui_deps,
)
