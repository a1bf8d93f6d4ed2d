# Built into the model's library, which everything but the codec links.
util_sources = files(
  'sg-atomic-file.c',
  'sg-error.c',
  'sg-inputs.c',
  'sg-json-writer.c',
  'sg-paths.c',
  'sg-text.c',
)
