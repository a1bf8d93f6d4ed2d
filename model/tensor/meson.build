model_sources += files(
  'sg-dataflow.c',
  'sg-element.c',
  'sg-npy.c',
  'sg-shape.c',
  'sg-stored-tensor.c',
  'sg-tensor.c',
  'sg-tensor-statistics.c',
  'sg-tensor-text.c',
  'sg-walk.c',
)
