layout_check_sources = files('sg-layout-check.c', 'sg-sample.c')

test_programs += {
  'engines': {'sources': [files('test-dot.c', 'test-engines.c', 'test-layered.c'), layout_check_sources]},
}
fuzz_programs += {
  'layout': {'sources': [files('../../fuzz/fuzz-layout.c'), layout_check_sources]},
}
bench_programs += {
  'layout': {'sources': files('../../bench/bench-layout.c', 'sg-layout-check.c')},
}
