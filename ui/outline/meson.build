ui_sources += files(
  'sg-outline-item.c',
  'sg-outline-model.c',
  'sg-outline-row.c',
  'sg-outline.c',
)
