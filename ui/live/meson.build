ui_sources += files(
  'sg-live-banner.c',
  'sg-live-button.c',
  'sg-live-options.c',
  'sg-live-preferences.c',
  'sg-live-saving.c',
  'sg-live-tool.c',
  'sg-live.c',
)
ui_sources += gnome.compile_resources('sg-live-resources', 'live.gresource.xml', c_name: 'sg_live')
