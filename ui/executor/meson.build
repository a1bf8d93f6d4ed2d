ui_sources += files(
  'sg-argument-editor.c',
  'sg-breakpoint-row.c',
  'sg-executor-panel.c',
  'sg-executor.c',
  'sg-phase-results.c',
  'sg-phase-run.c',
  'sg-runner-breakpoints.c',
  'sg-runner-state.c',
  'sg-runner.c',
  'sg-value-view.c',
)
