test_programs += {
  'diff': {'sources': files('test-diff.c')},
  'verdict': {'sources': files('test-verdict.c')},
  'analysis-commands': {'sources': files('test-analysis-commands.c')},
}
bench_programs += {
  'analysis': {'sources': files('../../bench/bench-analysis.c')},
}
