executor_dep = declare_dependency(dependencies: model_dep)
executor_sources = []
executor_deps = [model_dep]
subdir('tensor')
if executor_sources.length() > 0
  executor_dep = declare_dependency(link_with: static_library('sg-executor', executor_sources, dependencies: executor_deps), dependencies: executor_deps)
endif
