parser_sources += files(
  'sg-c2-blocks.c',
  'sg-c2-decoder.c',
  'sg-c2-dialect.c',
  'sg-c2-document.c',
  'sg-c2-draft.c',
  'sg-c2-edges.c',
  'sg-c2-methods.c',
  'sg-c2-nodes.c',
  'sg-c2-save.c',
  'sg-c2-simplify.c',
  'sg-c2-summary.c',
  'sg-c2-xml.c',
)

expat_dep = dependency('expat')
if meson.get_compiler('c').has_header_symbol('expat.h', 'XML_SetReparseDeferralEnabled',
    dependencies: expat_dep)
  expat_dep = declare_dependency(
    compile_args: '-DSG_EXPAT_DEFERS',
    dependencies: expat_dep,
  )
endif
parser_deps += expat_dep
