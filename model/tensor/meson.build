# At -O2, GCC leaves loops of unknown length alone.
vectorize_args = cc.get_supported_arguments(
  '-fno-math-errno',
  '-fno-trapping-math',
  '-ftree-vectorize',
)

tensor_sources = files(
  'sg-dataflow.c',
  'sg-element.c',
  'sg-narrow.c',
  'sg-npy.c',
  'sg-shape.c',
  'sg-slice.c',
  'sg-stored-tensor.c',
  'sg-tensor.c',
  'sg-tensor-statistics.c',
  'sg-tensor-text.c',
  'sg-walk.c',
)

model_deps += declare_dependency(
  link_with: static_library('sg-tensor', tensor_sources,
    c_pch: gio_pch,
    c_args: vectorize_args,
    dependencies: model_deps,
    include_directories: root_inc,
  ),
)
