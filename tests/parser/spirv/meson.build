test_programs += {
  'spirv': {'sources': files('test-spirv.c')},
}

fuzz_programs += {
  'spirv': {'sources': files('../../fuzz/fuzz-spirv.c')},
}
