model_sources += files(
  'sg-address.c',
  'sg-notes.c',
  'sg-state.c',
)
