test_programs += {
  'diff': {'sources': files('test-diff.c')},
  'verdict': {'sources': files('test-verdict.c')},
  'model-diff': {'sources': files('test-model-diff.c')},
  'shader-diff': {'sources': files('test-shader-diff.c')},
}
bench_programs += {
  'analysis': {'sources': files('../../bench/bench-analysis.c')},
}
