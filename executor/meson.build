executor_sources = files(
  'sg-condition.c',
  'sg-debugger.c',
  'sg-frame-state.c',
  'sg-library.c',
  'sg-machine-kind.c',
  'sg-machine.c',
  'sg-run-report.c',
  'sg-run-result.c',
  'sg-run-worker.c',
  'sg-signature.c',
)
executor_deps = [model_dep, math_dep]

subdir('check')
subdir('compare')
subdir('graal')
subdir('tensor')

executor_dep = declare_dependency(
  link_with: static_library('sg-executor', executor_sources, c_pch: gio_pch, dependencies: executor_deps),
  dependencies: executor_deps,
)
