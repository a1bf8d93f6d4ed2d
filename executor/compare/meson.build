executor_sources += files(
  'sg-drift-text.c',
  'sg-drift.c',
  'sg-named-values.c',
  'sg-saved-tensors.c',
  'sg-tensor-pair.c',
)
