ui_sources += files(
  'sg-change-section.c',
  'sg-changes-panel.c',
  'sg-comparison.c',
  'sg-diff-actions.c',
  'sg-diff-options.c',
  'sg-link-match.c',
  'sg-link.c',
  'sg-verdict-bar.c',
)
