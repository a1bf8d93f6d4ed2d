# OpenBLAS is loaded when first needed, so only its header is used here.
operator_deps = [
  model_dep,
  dependency('gmodule-no-export-2.0'),
  dependency('openblas').partial_dependency(compile_args: true, includes: true),
]

operator_sources = files(
  'operators/sg-attention.c',
  'operators/sg-convolution.c',
  'operators/sg-einsum.c',
  'operators/sg-elementwise.c',
  'operators/sg-fused.c',
  'operators/sg-indexing.c',
  'operators/sg-map.c',
  'operators/sg-matrix.c',
  'operators/sg-normalization.c',
  'operators/sg-op.c',
  'operators/sg-pooling.c',
  'operators/sg-quantization.c',
  'operators/sg-rearrange.c',
  'operators/sg-recurrent.c',
  'operators/sg-reduction.c',
  'operators/sg-resize.c',
  'operators/sg-selection.c',
  'operators/sg-shaping.c',
  'operators/sg-kernel.c',
  'sg-blas.c',
)

executor_deps += declare_dependency(
  link_with: static_library('sg-operators', operator_sources,
    c_pch: gio_pch,
    c_args: vectorize_args,
    dependencies: operator_deps,
  ),
  dependencies: operator_deps,
)

executor_sources += files(
  'sg-activation.c',
  'sg-call-stack.c',
  'sg-input-choices.c',
  'sg-program.c',
  'sg-schedule.c',
  'sg-tensor-machine.c',
  'sg-value-store.c',
)
