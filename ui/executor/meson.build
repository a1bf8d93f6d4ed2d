ui_sources += files(
  'sg-argument-editor.c',
  'sg-breakpoint-row.c',
  'sg-executor-panel.c',
  'sg-executor.c',
  'sg-phase-page.c',
  'sg-run-list.c',
  'sg-run-report.c',
  'sg-run-worker.c',
  'sg-runner-breakpoints.c',
  'sg-runner.c',
  'sg-value-page.c',
)
ui_sources += gnome.compile_resources('sg-executor-resources', 'executor.gresource.xml', c_name: 'sg_executor')
