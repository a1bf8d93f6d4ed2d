ui_sources += files(
  'sg-live-banner.c',
  'sg-live-button.c',
  'sg-live-options.c',
  'sg-live-preferences.c',
  'sg-live-saving.c',
  'sg-live-tool.c',
)
