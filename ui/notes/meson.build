ui_sources += files(
  'sg-annotator.c',
  'sg-note-actions.c',
  'sg-note-widgets.c',
)
