test_programs += {
  'c2': {'sources': files('../sg-dump-test.c', 'test-c2.c', 'test-c2-meaning.c')},
}

fuzz_programs += {
  'c2': {'sources': files('../../fuzz/fuzz-c2.c', '../sg-dump-test.c')},
}
