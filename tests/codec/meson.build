test_programs += {
  'markv': {
    'sources': files('sg-markv-test.c', 'test-markv.c', 'test-markv-damage.c', 'test-markv-trace.c'),
  },
}

zstd_dep = dependency('libzstd', required: false)
if zstd_dep.found()
  bench_programs += {
    'markv': {'sources': files('../bench/bench-markv.c'), 'dependencies': zstd_dep},
  }
endif

fuzz_programs += {
  'markv': {'sources': files('../fuzz/fuzz-markv.c')},
  'markv-model': {'sources': files('../fuzz/fuzz-markv-model.c')},
}
