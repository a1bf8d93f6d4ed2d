parser_sources += files(
  'sg-investigation.c',
  'sg-investigation-writer.c',
)
parser_deps += dependency('libarchive')
