project('seaglass', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

fs = import('fs')
gnome = import('gnome')
i18n = import('i18n')
cc = meson.get_compiler('c')

app_id = 'io.github.seaglass.Seaglass'

gio_dep = [dependency('gio-2.0', version: '>= 2.74'), dependency('gio-unix-2.0')]
math_dep = cc.find_library('m', required: false)
root_inc = include_directories('.')
gio_pch = meson.project_source_root() / 'build-aux/pch/sg-gio.h'
adwaita_pch = meson.project_source_root() / 'build-aux/pch/sg-adwaita.h'

config = configuration_data()
config.set_quoted('APP_ID', app_id)
config.set_quoted('PACKAGE_VERSION', meson.project_version())
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
foreach folder : ['bindir', 'libexecdir', 'datadir', 'localedir']
  config.set_quoted('SG_' + folder.to_upper(), get_option('prefix') / get_option(folder))
endforeach
foreach library, version : {'GLIB': 'GLIB_VERSION_2_74', 'GDK': 'GDK_VERSION_4_8', 'ADW': 'ADW_VERSION_1_2'}
  config.set(library + '_VERSION_MIN_REQUIRED', version)
  config.set(library + '_VERSION_MAX_ALLOWED', version)
endforeach
configure_file(output: 'config.h', configuration: config)

add_project_arguments('-D_GNU_SOURCE', '-D_FILE_OFFSET_BITS=64', language: 'c')
add_project_arguments(cc.get_supported_arguments(
  # The machines must round as Java and ONNX do, one operation at a time.
  '-ffp-contract=off',
  '-Wformat=2',
  '-Wmissing-prototypes',
  '-Wpointer-arith',
  '-Wshadow',
  '-Wstrict-prototypes',
  '-Wundef',
  '-Wvla',
  '-Wwrite-strings',
  '-Wno-format-nonliteral',
  '-Wno-missing-field-initializers',
  '-Wno-unused-parameter',
), language: 'c')

if get_option('fuzz')
  add_project_arguments('-fsanitize=fuzzer-no-link', language: 'c')
endif

if get_option('b_sanitize') == 'thread'
  glib_order = shared_library('sg-glib-order', 'tests/support/sg-glib-order.c',
    c_args: '-fno-sanitize=thread',
    dependencies: gio_dep,
  )
  gio_dep += declare_dependency(link_with: glib_order)
endif

subdir('data')
subdir('util')
subdir('model')
subdir('codec')
subdir('parser')
subdir('layout')
subdir('executor')
subdir('ui')
subdir('po')
subdir('app')
subdir('data/man')

if get_option('tests')
  subdir('tests')
endif
