test_programs += {
  'text': {'sources': files('test-text.c')},
}
