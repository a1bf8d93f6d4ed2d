parser_sources += files('sg-onnx-document.c')
