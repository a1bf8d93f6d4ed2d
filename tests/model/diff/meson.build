test_programs += {
  'diff': {'sources': files('test-diff.c')},
  'analysis-commands': {'sources': files('test-analysis-commands.c')},
}
bench_programs += {
  'analysis': {'sources': files('../../bench/bench-analysis.c')},
}
