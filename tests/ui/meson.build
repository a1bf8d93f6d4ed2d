ui_test_dep = declare_dependency(
  link_with: static_library('sg-ui-test', 'sg-ui-test.c', dependencies: [ui_deps, support_dep]),
  dependencies: ui_dep,
)

# Two programs, so that two cores share them. The longest start first.
test_programs += {
  'ui': {
    'sources': files(
      'test-canvas.c',
      'test-live.c',
      'test-opening.c',
      'test-pages.c',
      'test-resuming.c',
      'test-saving.c',
      'test-side-by-side.c',
      'test-tabs.c',
      'test-translations.c',
      'test-ui.c',
      'test-window.c',
    ),
    'dependencies': ui_test_dep,
    'pch': adwaita_pch,
    'priority': 2,
  },
  'ui-tools': {
    'sources': files(
      'test-analysis.c',
      'test-compilers.c',
      'test-drift.c',
      'test-executor.c',
      'test-folding.c',
      'test-listing-view.c',
      'test-rules.c',
      'test-tensor-widgets.c',
      'test-trace.c',
      'test-ui-tools.c',
    ),
    'dependencies': ui_test_dep,
    'pch': adwaita_pch,
    'priority': 2,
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
