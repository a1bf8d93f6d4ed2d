test_programs += {
  'scopes': {'sources': files('test-scopes.c')},
}
