ui_sources += files(
  'sg-resumer.c',
  'sg-session.c',
  'sg-sharing.c',
  'sg-tab-state.c',
)
