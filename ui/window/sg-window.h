#pragma once

#include <adwaita.h>

#include "ui/canvas/sg-canvas.h"
#include "ui/outline/sg-outline.h"
#include "ui/page/sg-page-widget.h"
#include "ui/tabs/sg-tab.h"

G_BEGIN_DECLS

/* A window. It holds the outline, the tabs and the inspector; each further tool has an
 * install function, listed in sg-window.c, that adds its widgets, actions, menu items and keys.
 *
 * Its "page" property is the page that the user works in. Every SgPageWidget within follows it, and
 * sg_connect_page() takes the window as a holder. Whatever else depends on the page, such as which
 * actions are enabled, also listens to "notify::page".
 *
 * Signals:
 *   "close-documents" (GPtrArray *)  the user asks to close these; return TRUE to take that over */
#define SG_TYPE_WINDOW (sg_window_get_type ())
G_DECLARE_FINAL_TYPE (SgWindow, sg_window, SG, WINDOW, AdwApplicationWindow)

/* The first window, with a new workspace and an empty tab. */
SgWindow *sg_window_new (GtkApplication *application);

/* One more window on the workspace of @other. It needs a tab at once. */
SgWindow *sg_window_new_beside (SgWindow *other);

/* Borrows the open windows of its workspace, the one that was used last first. */
GPtrArray *sg_window_list_all (SgWindow *self);

/* Says whether the workspace goes when this window does. */
gboolean sg_window_is_last (SgWindow *self);

SgWorkspace *sg_window_get_workspace (SgWindow *self);

/* Borrows its SgTabs, from left to right. */
GPtrArray *sg_window_list_tabs (SgWindow *self);

/* Adds a tab at the end, in the background unless it is the first. @page must be of the window's
 * workspace. */
SgTab *sg_window_add_tab (SgWindow *self, SgPage *page);

/* The tab on show. */
SgTab *sg_window_get_tab (SgWindow *self);
void sg_window_select_tab (SgWindow *self, SgTab *tab);

/* The last tab cannot be closed, and its window closes if it is moved. */
void sg_window_close_tab (SgWindow *self, SgTab *tab);
void sg_window_move_tab (SgWindow *self, SgTab *tab, SgWindow *to);

/* Of the current page, so none is to be kept. */
SgPage *sg_window_get_page (SgWindow *self);
gpointer sg_window_get_tool (SgWindow *self, GType type);
SgSceneProvider *sg_window_get_scene_provider (SgWindow *self);
SgGraphView *sg_window_get_view (SgWindow *self);
SgCanvas *sg_window_get_canvas (SgWindow *self);

/* Opens files, and folders of them, in the background, and shows graph @graph_index of the first.
 */
void sg_window_open (SgWindow *self, const char *const *paths, guint graph_index);

/* Of SgEntryRef, which borrows its document: what the rows selected in the outline stand for. */
GArray *sg_window_list_choices (SgWindow *self);

typedef enum
{
  SG_SLOT_HEADER_START,
  SG_SLOT_HEADER_END,
  SG_SLOT_BANNER,        /* across the whole window, on the welcome page too */
  SG_SLOT_WELCOME,       /* among the welcome page's buttons */
  SG_SLOT_ABOVE_CANVAS,  /* stacked from the top down */
  SG_SLOT_CANVAS_CORNER, /* floating at the top right; give it the style class "floating" */
  SG_SLOT_INSPECTOR_TOP, /* before the properties; see SgSection */
  SG_SLOT_INSPECTOR_END,
  SG_N_SLOTS,
} SgSlot;

/* A widget that has nothing to show hides itself. */
void sg_window_add (SgWindow *self, SgSlot slot, GtkWidget *widget);

/* A page of the bottom panel, offered while @page is visible. The panel stays folded away
 * until the user or sg_window_show_panel() opens it. */
void sg_window_add_panel (SgWindow *self, GtkWidget *page, const char *title);
void sg_window_show_panel (SgWindow *self, GtkWidget *page);

typedef enum
{
  SG_MENU_OPEN,
  SG_MENU_VIEW,
  SG_MENU_SAVE,    /* in the main menu */
  SG_MENU_NODE,    /* the canvas's context menu */
  SG_MENU_OUTLINE, /* the outline's context menu */
  SG_MENU_COMPARE, /* in the View menu */
  SG_N_MENUS,
} SgMenu;

void sg_window_add_menu_section (SgWindow *self, SgMenu menu, GMenuModel *section);

/* For items that need no section of their own. */
GMenu *sg_window_get_menu (SgWindow *self, SgMenu menu);

/* In these two, @source is SG_TYPE_PAGE or the type of a tool, and means the current page's. */

/* Adds actions without state, whose callbacks get the source as their last argument. @entries must
 * be static. */
void sg_window_add_page_actions (SgWindow *self,
                                 GType source,
                                 const GActionEntry *entries,
                                 guint n_entries);

/* Adds an action that shows and sets a property of the source. Both names must be static. */
void sg_window_add_page_property (SgWindow *self,
                                  const char *name,
                                  GType source,
                                  const char *property);

/* For one of the window's simple actions. */
void sg_window_enable (SgWindow *self, const char *name, gboolean enabled);

/* Enables one while a boolean property of the current page, or of one of its tools, is true. */
void sg_window_bind_enabled (SgWindow *self, const char *name, GType source, const char *property);

typedef struct
{
  const char *action; /* detailed; NULL for a key that a widget handles itself */
  const char *keys;   /* accelerators with spaces between; the shortcuts window shows the first */
  const char *title;  /* marked with N_() */
} SgShortcut;

/* Binds keys throughout the window and lists them under @group, which is translated. Both must be
 * static. Successive calls may add to one group.
 * Keys that a text entry uses reach the entry first, apart from Ctrl with a letter. */
void sg_window_add_shortcuts (SgWindow *self,
                              const char *group,
                              const SgShortcut *shortcuts,
                              guint n_shortcuts);

/* Adds a group to the preferences window each time that it opens. */
typedef AdwPreferencesGroup *(*SgPreferencesFunc) (SgWindow *window);
void sg_window_add_preferences (SgWindow *self, SgPreferencesFunc create_group);

G_END_DECLS
