test_programs += {
  'source': {'sources': files('test-source.c')},
}
