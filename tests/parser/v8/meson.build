test_programs += {
  'v8': {'sources': files('test-v8.c')},
}

fuzz_programs += {
  'v8': {'sources': files('../../fuzz/fuzz-v8.c')},
}
