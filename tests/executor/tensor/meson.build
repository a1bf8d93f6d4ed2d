test_programs += {
  'tensor-machine': {
    'sources': files(
      'test-calls.c',
      'test-conformance.c',
      'test-operators.c',
      'test-tensor-machine.c',
    ),
  },
}
bench_programs += {
  'tensor': {'sources': files('../../bench/bench-tensor.c')},
}
fuzz_programs += {
  'tensor-machine': {'sources': files('../../fuzz/fuzz-tensor-machine.c')},
}
