test_env = environment({
  'G_DEBUG': 'gc-friendly,fatal-warnings',
  'G_SLICE': 'always-malloc',
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'GIO_USE_VFS': 'local',
  'GSETTINGS_BACKEND': 'memory',
  'LANGUAGE': 'C',
  'LC_ALL': 'C.UTF-8',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'support/leaks.supp',
  # GLib's own calls of malloc() and memcpy(), under locks that nobody sees, would look like races.
  'TSAN_OPTIONS': 'halt_on_error=1:ignore_interceptors_accesses=1',
  # Without a cache, every window compiles GTK's shaders anew.
  'MESA_SHADER_CACHE_DIR': meson.current_build_dir(),
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
})

subdir('support')

# Each folder adds entries to these: NAME: {'sources': …, 'dependencies': …}.
test_programs = {}
bench_programs = {}
fuzz_programs = {}

foreach folder : [
  'util',
  'model/diff',
  'model/rules',
  'model/flow',
  'model/listing',
  'model/scope',
  'model/search',
  'model/source',
  'model/summary',
  'model/color',
  'codec',
  'parser',
  'parser/c2',
  'parser/dot',
  'parser/onnx',
  'parser/spirv',
  'parser/v8',
  'layout',
  'layout/engines',
  'executor',
  'executor/tensor',
  'app',
  'data',
  'ui',
]
  subdir(folder)
endforeach

foreach name, program : test_programs
  test(name,
    executable('test-' + name, program['sources'],
      c_pch: program.get('pch', []),
      dependencies: [support_dep, program.get('dependencies', [])],
    ),
    depends: programs,
    env: test_env,
    priority: program.get('priority', 0),
    protocol: 'tap',
    timeout: 600,
  )
endforeach

foreach name, program : bench_programs
  benchmark(name,
    executable('bench-' + name, program['sources'],
      dependencies: [support_dep, program.get('dependencies', [])],
    ),
    timeout: 0,
    verbose: true,
  )
endforeach

foreach name, program : fuzz_programs
  dependencies = [support_dep, program.get('dependencies', [])]
  if get_option('fuzz')
    executable('fuzz-' + name, program['sources'],
      dependencies: dependencies,
      link_args: '-fsanitize=fuzzer',
    )
  else
    # Compiled in every build, so that they cannot rot.
    static_library('fuzz-' + name, program['sources'], dependencies: dependencies)
  endif
endforeach
