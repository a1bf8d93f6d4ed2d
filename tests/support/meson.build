support_deps = [parser_dep, layout_dep, executor_dep, dependency('json-glib-1.0')]

support_dep = declare_dependency(
  link_with: static_library('sg-test-support', 'sg-altered-sample.c', 'sg-bench.c', 'sg-fault-trial.c', 'sg-planted-fault.c', 'sg-onnx-text.c', 'sg-bgv-writer.c', 'sg-mock.c', 'sg-sender.c', 'sg-small-dump.c', 'sg-spirv-mock.c', 'sg-test.c', dependencies: support_deps),
  dependencies: support_deps,
)
