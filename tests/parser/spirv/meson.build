test_programs += {
  'shader-source': {'sources': files('test-shader-source.c')},
  'spirv': {'sources': files('test-spirv.c')},
}

fuzz_programs += {
  'spirv': {'sources': files('../../fuzz/fuzz-spirv.c')},
}
