test_programs += {
  'dot-format': {'sources': files('test-dot-format.c')},
}

bench_programs += {
  'dot': {'sources': files('../../bench/bench-dot.c')},
}

fuzz_programs += {
  'dot': {'sources': files('../../fuzz/fuzz-dot.c')},
}
