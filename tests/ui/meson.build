ui_test_dep = declare_dependency(
  link_with: static_library('sg-ui-test', 'sg-ui-test.c', dependencies: [ui_deps, support_dep]),
  dependencies: ui_dep,
)

test_programs += {
  'ui': {
    'sources': files(
      'test-analysis.c',
      'test-canvas.c',
      'test-drift.c',
      'test-compilers.c',
      'test-executor.c',
      'test-listing-view.c',
      'test-folding.c',
      'test-live.c',
      'test-opening.c',
      'test-pages.c',
      'test-resuming.c',
      'test-rules.c',
      'test-saving.c',
      'test-side-by-side.c',
      'test-tabs.c',
      'test-tensor-widgets.c',
      'test-translations.c',
      'test-trace.c',
      'test-ui.c',
      'test-window.c',
    ),
    'dependencies': ui_test_dep,
    'pch': adwaita_pch,
    'priority': 2,  # The longest starts first.
  },
  'monkey': {'sources': files('test-monkey.c'), 'dependencies': ui_test_dep, 'priority': 1},
}

bench_programs += {
  'fold': {'sources': files('../bench/bench-fold.c'), 'dependencies': ui_test_dep},
  'folder': {'sources': files('../bench/bench-folder.c'), 'dependencies': ui_test_dep},
  'live': {'sources': files('../bench/bench-live.c'), 'dependencies': ui_test_dep},
  'tabs': {'sources': files('../bench/bench-tabs.c'), 'dependencies': ui_test_dep},
  'window': {'sources': files('../bench/bench-window.c'), 'dependencies': ui_test_dep},
}
