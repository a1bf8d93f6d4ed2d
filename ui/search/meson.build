ui_sources += files(
  'sg-search-bar.c',
  'sg-search-results.c',
  'sg-search.c',
)
