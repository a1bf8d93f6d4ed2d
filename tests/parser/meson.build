test_programs += {
  'bgv': {
    'sources': files(
      'sg-dump-test.c',
      'test-bgv.c',
      'test-bgv-damage.c',
      'test-bgv-format.c',
      'test-bgv-meaning.c',
      'test-bgv-save.c',
    ),
  },
  'live': {'sources': files('sg-dump-test.c', 'test-live.c')},
}

bench_programs += {
  'parser': {'sources': files('../bench/bench-parser.c')},
}

fuzz_programs += {
  'bgv': {'sources': files('../fuzz/fuzz-bgv.c', 'sg-dump-test.c')},
}
