layout_sources += files(
  'dot/sg-dot-process.c',
  'dot/sg-dot-source.c',
  'dot/sg-dot.c',
  'sg-layout.c',
)
layout_deps += [math_dep]

layout_helper = executable('seaglass-layout-helper', 'dot/seaglass-layout-helper.c',
  dependencies: [gio_dep, dependency('libgvc', version: '>= 2.42', include_type: 'system')],
  include_directories: root_inc,
  install: true,
  install_dir: get_option('libexecdir'),
)
