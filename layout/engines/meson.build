layout_sources += files(
  'dot/sg-dot-guide.c',
  'dot/sg-dot-source.c',
  'dot/sg-dot.c',
  'layered/sg-buckets.c',
  'layered/sg-draft-bars.c',
  'layered/sg-draft-draw.c',
  'layered/sg-draft-flow.c',
  'layered/sg-draft-layers.c',
  'layered/sg-draft-loops.c',
  'layered/sg-draft-place.c',
  'layered/sg-draft-seed.c',
  'layered/sg-draft-untangle.c',
  'layered/sg-layered.c',
  'layered/sg-parts.c',
  'layered/sg-sifter.c',
  'layered/sg-constraints.c',
  'sg-layout.c',
)
layout_deps += [math_dep]

layout_helper = executable('seaglass-layout-helper', 'dot/seaglass-layout-helper.c',
  dependencies: [confine_dep, dependency('libgvc', version: '>= 2.42', include_type: 'system')],
  install: true,
  install_dir: get_option('libexecdir'),
)
