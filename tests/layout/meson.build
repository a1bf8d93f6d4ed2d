test_programs += {
  'scene': {
    'sources': files(
      'sg-scene-check.c',
      'test-export.c',
      'test-fold.c',
      'test-loops.c',
      'test-paint.c',
      'test-reduction.c',
      'test-scene.c',
      'test-simplify.c',
      'test-view.c',
    ),
    'dependencies': dependency('gdk-pixbuf-2.0'),
  },
}
fuzz_programs += {
  'scene': {'sources': files('../fuzz/fuzz-scene.c', 'sg-scene-check.c')},
}
bench_programs += {
  'paint': {'sources': files('../bench/bench-paint.c')},
  'render': {'sources': files('../bench/bench-render.c')},
}
