ui_sources = files(
  'canvas/sg-canvas-keys.c',
  'canvas/sg-canvas-pointer.c',
  'canvas/sg-canvas-viewport.c',
  'canvas/sg-canvas.c',
  'canvas/sg-graph-view.c',
  'canvas/sg-legend.c',
  'canvas/sg-minimap.c',
  'canvas/sg-tiles.c',
  'inspector/sg-inspector-rows.c',
  'inspector/sg-inspector.c',
  'inspector/sg-pair.c',
  'inspector/sg-section.c',
  'outline/sg-outline-item.c',
  'outline/sg-outline-model.c',
  'outline/sg-outline-row.c',
  'outline/sg-outline.c',
  'sg-application.c',
  'sg-describe.c',
  'sg-file-chooser.c',
  'sg-index-model.c',
  'sg-job.c',
  'sg-opener.c',
  'sg-panel.c',
  'sg-preferences.c',
  'sg-recent-cache.c',
  'sg-recent-files.c',
  'sg-saver.c',
  'sg-session-graphs.c',
  'sg-session-selection.c',
  'sg-session.c',
  'sg-settings.c',
  'sg-split.c',
  'sg-stage.c',
  'sg-status-bar.c',
  'sg-toaster.c',
  'sg-welcome.c',
  'sg-widgets.c',
  'sg-window-actions.c',
  'sg-window-dialogs.c',
  'sg-window-export.c',
  'sg-window.c',
)
ui_sources += gnome.compile_resources('sg-resources', 'seaglass.gresource.xml', c_name: 'sg')
ui_deps = [
  parser_dep,
  layout_dep,
  executor_dep,
  dependency('gtk4', version: '>= 4.8', include_type: 'system'),
  dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
]

subdir('analysis')

subdir('executor')

subdir('live')

subdir('tensor')

subdir('trace')

# Nothing refers to the resources by name, so the linker must be told to keep them.
ui_dep = declare_dependency(
  link_whole: static_library('sg-ui', ui_sources, dependencies: ui_deps),
  dependencies: ui_deps,
)
