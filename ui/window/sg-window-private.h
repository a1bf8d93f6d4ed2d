#pragma once

#include "ui/canvas/sg-graph-view.h"
#include "ui/inspector/sg-inspector.h"
#include "ui/live/sg-live-saving.h"
#include "ui/outline/sg-outline.h"
#include "ui/window/sg-panel.h"
#include "ui/window/sg-saver.h"
#include "ui/window/sg-status-bar.h"
#include "ui/window/sg-toaster.h"
#include "ui/window/sg-welcome.h"
#include "ui/window/sg-window.h"
#include "ui/workspace/sg-opener.h"

G_BEGIN_DECLS

typedef struct
{
  const char *title;
  const SgShortcut *shortcuts;
  guint n_shortcuts;
} SgShortcutGroup;

struct _SgWindow
{
  AdwApplicationWindow parent_instance;

  SgWorkspace *workspace;
  SgOpener *opener; /* the workspace's */
  SgPage *page;
  SgTab *tab;        /* NULL only while a new window waits for one, and as it closes */
  SgTab *closed_tab; /* the last */
  GtkBox *corner;    /* moves to the current graph view */
  GdkDrag *drag;     /* of a tab that was just dropped */
  guint drag_end_id;
  SgToaster *toaster;
  SgSaver *saver;
  SgLiveSaving *live_saving;
  GArray *shortcut_groups;
  GArray *preference_funcs;

  AdwWindowTitle *title;
  AdwToastOverlay *toasts;
  GtkBox *header_start;
  GtkBox *header_end;
  GtkBox *banners;
  GtkBox *above_canvas;
  GtkStack *pages;
  GtkWidget *outline_button;
  GtkWidget *inspector_button;
  GtkWidget *view_button;
  GtkWidget *main_button;
  SgWelcome *welcome;
  SgOutline *outline;
  AdwTabView *tab_view;
  SgInspector *inspector;
  SgPanel *panel;
  SgStatusBar *status_bar;
  GMenu *menus[SG_N_MENUS];
  GMenu *recent_menu;
  GMenu *block_menu;
  GMenu *filter_menu;
  SgFilters offered_filters;
  GMenuModel *context_menu;
  GMenuModel *outline_menu;
};

void sg_window_init_actions (SgWindow *self);
void sg_window_init_exports (SgWindow *self);
void sg_window_init_dialogs (SgWindow *self);
void sg_window_init_tabs (SgWindow *self);
void sg_window_dispose_tabs (SgWindow *self);
void sg_window_follow_page (SgWindow *self, SgPage *page);

G_END_DECLS
