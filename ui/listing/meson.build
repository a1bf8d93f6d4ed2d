ui_sources += files(
  'sg-listing-lines.c',
  'sg-listing-row.c',
  'sg-listing-view.c',
)
