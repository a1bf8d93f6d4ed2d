test_programs += {
  'diff': {'sources': files('test-diff.c')},
}
