ui_sources += files(
  'sg-panel.c',
  'sg-preferences.c',
  'sg-saver.c',
  'sg-split.c',
  'sg-status-bar.c',
  'sg-toaster.c',
  'sg-welcome.c',
  'sg-window-actions.c',
  'sg-window-dialogs.c',
  'sg-window-export.c',
  'sg-window-tabs.c',
  'sg-window.c',
)
