ui_sources += files(
  'sg-rule-row.c',
  'sg-rules-actions.c',
  'sg-rules-panel.c',
)
