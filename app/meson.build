cli_sources = files(
  'commands/sg-command-check.c',
  'commands/sg-command-compare.c',
  'commands/sg-command-debug.c',
  'commands/sg-command-diff.c',
  'commands/sg-command-history.c',
  'commands/sg-command-list.c',
  'commands/sg-command-listen.c',
  'commands/sg-command-listing.c',
  'commands/sg-command-markv.c',
  'commands/sg-command-phases.c',
  'commands/sg-command-render.c',
  'commands/sg-command-run.c',
  'commands/sg-command-search.c',
  'commands/sg-command-show.c',
  'commands/sg-command-source.c',
  'commands/sg-command-stats.c',
  'commands/sg-markv-job-convert.c',
  'commands/sg-markv-job-trace.c',
  'commands/sg-markv-job-train.c',
  'commands/sg-markv-job.c',
  'commands/sg-run-setup.c',
  'commands/sg-run-tensors.c',
  'seaglass-cli.c',
  'sg-cli-options.c',
  'sg-cli.c',
)

seaglass_cli = executable('seaglass-cli', cli_sources,
  c_pch: gio_pch,
  dependencies: [parser_dep, layout_dep, executor_dep],
  install: true,
)
seaglass = executable('seaglass', 'seaglass.c', dependencies: ui_dep, install: true)

programs = [seaglass, seaglass_cli, layout_helper, dot_reader, schemas, samples, manual, catalogues]
alias_target('programs', programs)
