test_programs += {
  'flow': {'sources': files('test-flow.c')},
}
