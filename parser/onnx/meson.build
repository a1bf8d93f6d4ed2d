onnx_schema = ''
foreach prefix : [get_option('prefix'), '/usr/local', '/usr']
  if onnx_schema == '' and fs.is_file(prefix / 'include/onnx/onnx.proto')
    onnx_schema = prefix / 'include/onnx/onnx.proto'
  endif
endforeach
assert(onnx_schema != '', 'The ONNX schema, onnx/onnx.proto, is missing (Debian: libonnx-dev)')

onnx_generated = custom_target('onnx-schema',
  input: onnx_schema,
  output: ['onnx.pb-c.c', 'onnx.pb-c.h'],
  command: [
    find_program('protoc-c', 'protoc'),
    '--c_out=@OUTDIR@', '--proto_path=' + fs.parent(onnx_schema), '@INPUT@',
  ],
)

parser_deps += dependency('libprotobuf-c')
parser_sources += onnx_generated
parser_sources += files(
  'sg-onnx-dialect.c',
  'sg-onnx-document.c',
  'sg-onnx-file.c',
  'sg-onnx-graph.c',
  'sg-onnx-identity.c',
  'sg-onnx-operator.c',
  'sg-onnx-outline.c',
  'sg-onnx-ports.c',
  'sg-onnx-properties.c',
  'sg-onnx-scopes.c',
  'sg-onnx-simplify.c',
  'sg-onnx-summary.c',
  'sg-onnx-tensor.c',
  'sg-onnx-trace.c',
  'sg-onnx-values.c',
  'sg-tensor-file.c',
)
