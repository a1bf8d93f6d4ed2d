parser_sources = files(
  'sg-folder.c',
  'sg-foreign.c',
  'sg-format.c',
  'sg-input.c',
  'sg-open.c',
  'sg-reader.c',
  'sg-paged-file.c',
  'sg-save.c',
  'sg-spool.c',
  'sg-stream-document.c',
  'sg-whole-file.c',
)
parser_deps = [model_dep, codec_dep, dependency('zlib'), dependency('libisal')]

subdir('bgv')
subdir('c2')
subdir('dot')
subdir('investigation')
subdir('live')
subdir('onnx')
subdir('spirv')
subdir('v8')

parser_dep = declare_dependency(
  link_with: static_library('sg-parser', parser_sources,
    c_pch: gio_pch,
    dependencies: parser_deps,
    include_directories: root_inc,
  ),
  dependencies: parser_deps,
  include_directories: root_inc,
)
