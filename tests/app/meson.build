test_programs += {
  'analysis-commands': {'sources': files('test-analysis-commands.c')},
  'compare-command': {'sources': files('test-compare-command.c')},
  'graal-commands': {'sources': files('test-graal-commands.c')},
  'markv-commands': {'sources': files('test-markv-commands.c', '../codec/sg-markv-test.c')},
  'outputs': {'sources': files('test-outputs.c')},
  'tensor-commands': {'sources': files('test-tensor-commands.c')},
}
