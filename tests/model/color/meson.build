test_programs += {
  'coloring': {'sources': files('test-coloring.c')},
}
