parser_sources += files('sg-spirv-document.c')
