spirv_headers_dep = dependency('SPIRV-Headers')
spirv_include = spirv_headers_dep.get_variable('includedir')

codec_sources = files(
  'sg-codec-error.c',
  'markv/sg-markv-code-id.c',
  'markv/sg-markv-code-number.c',
  'markv/sg-markv-code-string.c',
  'markv/sg-markv-coder.c',
  'markv/sg-markv-explain.c',
  'markv/sg-markv-header.c',
  'markv/sg-markv-huffman.c',
  'markv/sg-markv-ids.c',
  'markv/sg-markv-learn.c',
  'markv/sg-markv-model.c',
  'markv/sg-markv-observer.c',
  'markv/sg-markv-reader.c',
  'markv/sg-markv-round-trip.c',
  'markv/sg-markv-text-parser.c',
  'markv/sg-markv-trace.c',
  'markv/sg-markv-trainer.c',
  'markv/sg-markv-types.c',
  'markv/sg-markv-writer.c',
  'sg-markv.c',
  'spirv/sg-spirv-binary.c',
  'spirv/sg-spirv-grammar.c',
  'spirv/sg-spirv-module.c',
  'spirv/sg-spirv-names.c',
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
    c_pch: gio_pch,
    dependencies: codec_deps,
    include_directories: root_inc,
  ),
  dependencies: codec_deps,
  include_directories: root_inc,
)
