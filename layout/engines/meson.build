layout_sources += files(
  'dot/sg-dot-process.c',
  'dot/sg-dot-source.c',
  'dot/sg-dot.c',
  'layered/sg-buckets.c',
  'layered/sg-layered.c',
  'layered/sg-parts.c',
  'layered/sg-sieve.c',
  'layered/sg-sketch-bars.c',
  'layered/sg-sketch-draw.c',
  'layered/sg-sketch-flow.c',
  'layered/sg-sketch-layers.c',
  'layered/sg-sketch-loops.c',
  'layered/sg-sketch-place.c',
  'layered/sg-sketch-seed.c',
  'layered/sg-sketch-untangle.c',
  'layered/sg-springs.c',
  'sg-layout.c',
)
layout_deps += [math_dep]

layout_helper = executable('seaglass-layout-helper', 'dot/seaglass-layout-helper.c',
  dependencies: [gio_dep, dependency('libgvc', version: '>= 2.42', include_type: 'system')],
  include_directories: root_inc,
  install: true,
  install_dir: get_option('libexecdir'),
)
