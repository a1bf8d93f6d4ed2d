test_programs += {
  'bgv': {
    'sources': files(
      'sg-dump-test.c',
      'bgv/test-bgv.c',
      'bgv/test-bgv-damage.c',
      'bgv/test-bgv-format.c',
      'bgv/test-bgv-meaning.c',
      'bgv/test-bgv-save.c',
    ),
  },
  'investigation': {'sources': files('investigation/test-investigation.c')},
  'live': {'sources': files('sg-dump-test.c', 'live/test-live.c')},
}

bench_programs += {
  'parser': {'sources': files('../bench/bench-parser.c')},
}

fuzz_programs += {
  'bgv': {'sources': files('../fuzz/fuzz-bgv.c', 'sg-dump-test.c')},
  'investigation': {'sources': files('../fuzz/fuzz-investigation.c')},
}
