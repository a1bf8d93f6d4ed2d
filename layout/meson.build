layout_sources = files(
  'export/sg-diagram.c',
  'export/sg-export-dot.c',
  'export/sg-export-json.c',
  'export/sg-export-mermaid.c',
  'export/sg-export-picture.c',
  'export/sg-export-svg.c',
  'export/sg-export.c',
  'paint/sg-analysis-overlays.c',
  'paint/sg-ink.c',
  'paint/sg-paint-folds.c',
  'paint/sg-paint-items.c',
  'paint/sg-paint-marks.c',
  'paint/sg-paint-wires.c',
  'paint/sg-painter.c',
  'paint/sg-palette.c',
  'paint/sg-sketch.c',
  'paint/sg-style.c',
  'paint/sg-text-cache.c',
  'sg-loop-shades.c',
  'sg-ranks.c',
  'sg-scene.c',
  'sg-spatial-index.c',
  'view/sg-fonts.c',
  'view/sg-view-blocks.c',
  'view/sg-view-flow.c',
  'view/sg-view-folds.c',
  'view/sg-view-nodes.c',
  'view/sg-view-options.c',
  'view/sg-view.c',
)
layout_deps = [model_dep, dependency('pangocairo', version: '>= 1.50')]

subdir('engines')

layout_dep = declare_dependency(
  link_with: static_library('sg-layout', layout_sources,
    # Its fuzzers take their input as dice, so tracing comparisons only slows them.
    c_args: get_option('fuzz') ? ['-fno-sanitize-coverage=trace-cmp'] : [],
    c_pch: gio_pch,
    dependencies: layout_deps,
  ),
  dependencies: layout_deps,
)
