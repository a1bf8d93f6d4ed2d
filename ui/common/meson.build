ui_sources += files(
  'sg-describe.c',
  'sg-file-chooser.c',
  'sg-index-model.c',
  'sg-job.c',
  'sg-settings.c',
  'sg-walk-list.c',
  'sg-widgets.c',
)
