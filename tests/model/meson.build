test_programs += {
  'outputs': {'sources': files('test-outputs.c')},
  'text': {'sources': files('test-text.c')},
}
