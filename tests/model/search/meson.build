test_programs += {
  'search': {'sources': files('test-search.c')},
}
fuzz_programs += {
  'query': {'sources': files('../../fuzz/fuzz-query.c')},
}
