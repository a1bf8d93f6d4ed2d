test_programs += {
  'onnx': {'sources': files('test-onnx.c', 'test-shown.c', 'test-tensors.c')},
}
fuzz_programs += {
  'onnx': {'sources': files('../../fuzz/fuzz-onnx.c')},
  'tensor-file': {'sources': files('../../fuzz/fuzz-tensor-file.c')},
}
