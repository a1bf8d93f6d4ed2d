test_programs += {
  'check': {'sources': files('test-check.c')},
  'graal': {
    'sources': files(
      'test-debugger.c',
      'test-graal.c',
      'test-graal-clues.c',
      'test-graal-java.c',
      'test-graal-jvm.c',
      'test-graal-memory.c',
      'test-graal-nodes.c',
      'test-graal-verdicts.c',
    ),
  },
}
bench_programs += {'check': {'sources': files('../bench/bench-check.c')}}
bench_programs += {'graal': {'sources': files('../bench/bench-graal.c')}}
fuzz_programs += {'graal': {'sources': files('../fuzz/fuzz-graal.c')}}
