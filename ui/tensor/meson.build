ui_sources += files(
  'sg-heat-map.c',
  'sg-histogram.c',
  'sg-input-row.c',
  'sg-reflow.c',
  'sg-tensor-inputs.c',
  'sg-tensor-style.c',
  'sg-tensor-view.c',
  'sg-value-table.c',
  'sg-weights-section.c',
)
