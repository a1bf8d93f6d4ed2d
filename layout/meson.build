layout_dep = declare_dependency(dependencies: model_dep)
layout_sources = []
layout_deps = [model_dep]
subdir('engines')
if layout_sources.length() > 0
  layout_dep = declare_dependency(link_with: static_library('sg-layout', layout_sources, dependencies: layout_deps), dependencies: layout_deps)
endif
