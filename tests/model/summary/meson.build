test_programs += {
  'summary': {'sources': files('test-summary.c')},
}
