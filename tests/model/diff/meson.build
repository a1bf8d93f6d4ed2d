test_programs += {
  'diff': {'sources': files('test-diff.c')},
}
bench_programs += {
  'analysis': {'sources': files('../../bench/bench-analysis.c')},
}
