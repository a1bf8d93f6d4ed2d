parser_sources = files('sg-open.c')
parser_deps = [model_dep, codec_dep]

subdir('onnx')
subdir('spirv')

parser_dep = declare_dependency(
  link_with: static_library('sg-parser', parser_sources,
    dependencies: parser_deps,
    include_directories: root_inc,
  ),
  dependencies: parser_deps,
  include_directories: root_inc,
)
