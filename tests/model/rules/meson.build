test_programs += {
  'rules': {'sources': files('test-rules.c')},
}
