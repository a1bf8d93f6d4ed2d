parser_sources += files(
  'sg-bgv-assembly.c',
  'sg-bgv-copier.c',
  'sg-bgv-decoder.c',
  'sg-bgv-document.c',
  'sg-bgv-history.c',
  'sg-bgv-node-class.c',
  'sg-bgv-pool.c',
  'sg-bgv-save.c',
  'sg-bgv-scanner.c',
  'sg-bgv-skipper.c',
  'sg-bgv-title.c',
  'sg-graal-dialect.c',
)
