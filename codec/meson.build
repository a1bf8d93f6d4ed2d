spirv_headers_dep = dependency('SPIRV-Headers')
spirv_include = spirv_headers_dep.get_variable('includedir')

codec_sources = files(
  'sg-codec-error.c',
  'sg-markv-code-id.c',
  'sg-markv-code-number.c',
  'sg-markv-code-string.c',
  'sg-markv-coder.c',
  'sg-markv-explain.c',
  'sg-markv-header.c',
  'sg-markv-huffman.c',
  'sg-markv-ids.c',
  'sg-markv-learn.c',
  'sg-markv-model.c',
  'sg-markv-observer.c',
  'sg-markv-reader.c',
  'sg-markv-text-parser.c',
  'sg-markv-trace.c',
  'sg-markv-trainer.c',
  'sg-markv-types.c',
  'sg-markv-writer.c',
  'sg-markv.c',
  'spirv/sg-spirv-binary.c',
  'spirv/sg-spirv-grammar.c',
  'spirv/sg-spirv-module.c',
  'spirv/sg-spirv-text.c',
  'spirv/sg-spirv-validate.c',
)

codec_sources += custom_target(
  output: 'sg-spirv-tables.c',
  command: [find_program('spirv/generate-grammar.py'), spirv_include / 'spirv/unified1', '@OUTPUT@'],
  depend_files: spirv_include / 'spirv/unified1/spirv.core.grammar.json',
)

codec_sources += gnome.compile_resources('sg-markv-resources', '../data/markv/markv.gresource.xml',
  c_name: 'sg_markv',
  source_dir: '../data/markv',
)

codec_deps = [gio_dep, math_dep, spirv_headers_dep, dependency('zlib')]

codec_dep = declare_dependency(
  link_with: static_library('sg-codec', codec_sources,
    dependencies: codec_deps,
    include_directories: root_inc,
  ),
  dependencies: codec_deps,
  include_directories: root_inc,
)
