model_sources += files(
  'sg-line-text.c',
  'sg-listing.c',
  'sg-listing-bytecode.c',
)
