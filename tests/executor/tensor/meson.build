test_programs += {
  'tensor-machine': {
    'sources': files('test-conformance.c', 'test-operators.c', 'test-tensor-machine.c'),
  },
}
