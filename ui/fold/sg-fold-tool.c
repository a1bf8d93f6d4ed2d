#include "config.h"

#include "ui/fold/sg-fold-tool.h"

#include <glib/gi18n.h>

#include "model/scope/sg-scope-rules.h"
#include "ui/common/sg-widgets.h"
#include "ui/fold/sg-fold-bar.h"
#include "ui/fold/sg-fold-controller.h"

static const SgScope *
find_selected_scope (SgFoldController *controller)
{
  const SgFold *fold = sg_fold_controller_get_selected_box (controller);

  if (fold == NULL)
    fold = sg_fold_controller_get_selected_frame (controller);

  return fold != NULL ? fold->scope : NULL;
}

static void
open_cb (GSimpleAction *action, GVariant *parameter, gpointer controller)
{
  sg_fold_controller_open (controller, sg_fold_controller_get_selected_box (controller));
}

static void
close_cb (GSimpleAction *action, GVariant *parameter, gpointer controller)
{
  sg_fold_controller_close (controller, sg_fold_controller_get_selected_frame (controller));
}

static void
enter_selected_cb (GSimpleAction *action, GVariant *parameter, gpointer controller)
{
  sg_fold_controller_enter_scope (controller, find_selected_scope (controller));
}

static void
enter_cb (GSimpleAction *action, GVariant *index, gpointer controller)
{
  const SgFolding *folding = sg_fold_controller_get_folding (controller);

  if (folding != NULL && folding->scopes != NULL &&
      g_variant_get_uint32 (index) < folding->scopes->n_scopes)
    sg_fold_controller_enter_scope (controller,
                                    &folding->scopes->scopes[g_variant_get_uint32 (index)]);
}

static void
leave_cb (GSimpleAction *action, GVariant *parameter, gpointer controller)
{
  sg_fold_controller_leave_scope (controller);
}

static void
open_level_cb (GSimpleAction *action, GVariant *parameter, gpointer controller)
{
  sg_fold_controller_open_level (controller);
}

static void
close_level_cb (GSimpleAction *action, GVariant *parameter, gpointer controller)
{
  sg_fold_controller_close_level (controller);
}

static void
fold_selection_cb (GSimpleAction *action, GVariant *parameter, gpointer controller)
{
  sg_fold_controller_fold_selection (controller);
}

static void
toggle_cb (GSimpleAction *action, GVariant *parameter, gpointer controller)
{
  sg_fold_controller_toggle (controller);
}

static void
update_actions (SgWindow *window)
{
  SgPage *page = sg_window_get_page (window);
  SgFoldController *controller = sg_page_get_fold_controller (page);
  const SgFolding *folding = sg_fold_controller_get_folding (controller);
  gboolean can_fold = sg_page_get_scene (page) != NULL &&
                      sg_view_options_get_blocks (sg_page_get_options (page),
                                                  sg_page_get_graph (page)) != SG_BLOCKS_LISTED;

  sg_window_enable (window, "open-fold", sg_fold_controller_get_selected_box (controller) != NULL);
  sg_window_enable (window, "close-fold",
                    sg_fold_controller_get_selected_frame (controller) != NULL);
  sg_window_enable (window, "enter-selected-scope", find_selected_scope (controller) != NULL);
  sg_window_enable (window, "leave-scope", folding != NULL && folding->entered != 0);
  sg_window_enable (window, "open-level",
                    folding != NULL && folding->scopes != NULL && folding->n_boxes > 0);
  sg_window_enable (window, "close-level", folding != NULL && folding->n_frames > 0);
  sg_window_enable (window, "fold-selection", can_fold && sg_page_get_selection (page).n_items > 1);
  sg_window_enable (window, "toggle-folding", can_fold);
}

/* Only those that can apply to the kind of graph on show. */
static void
offer_modes (GMenu *menu, SgPage *page)
{
  const SgGraph *graph = sg_page_get_graph (page);
  const SgScopeRules *rules = graph != NULL ? graph->dialect->scopes : NULL;
  gboolean has_modules = rules != NULL && rules->find_module != NULL;

  if (graph == NULL && g_menu_model_get_n_items (G_MENU_MODEL (menu)) > 0)
    return;

  g_menu_remove_all (menu);
  g_menu_append (menu, _ ("_Never"), "win.fold::off");
  g_menu_append (menu, _ ("_Big Graphs"), "win.fold::auto");
  if (rules != NULL)
    g_menu_append (menu, has_modules ? _ ("By _Module") : _ ("By _Method"), "win.fold::scopes");
  if (rules != NULL && rules->calls_guest != NULL)
    g_menu_append (menu, _ ("By Guest _Function"), "win.fold::functions");
  if (graph != NULL && !graph->dialect->is_dataflow && !graph->dialect->is_tree)
    g_menu_append (menu, _ ("By _Loop"), "win.fold::loops");
  g_menu_append (menu, _ ("By _Region"), "win.fold::regions");
}

static void
window_page_changed_cb (GMenu *menu, GParamSpec *spec, SgWindow *window)
{
  offer_modes (menu, sg_window_get_page (window));
}

static void
append_when_enabled (GMenu *menu, const char *label, const char *action)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (label, action);

  g_menu_item_set_attribute (item, "hidden-when", "s", "action-disabled");
  g_menu_append_item (menu, item);
}

static void
add_menus (SgWindow *window)
{
  g_autoptr (GMenu) submenu = g_menu_new ();
  g_autoptr (GMenu) modes = g_menu_new ();
  g_autoptr (GMenu) whole = g_menu_new ();
  g_autoptr (GMenu) context = g_menu_new ();

  offer_modes (modes, sg_window_get_page (window));
  sg_connect_page (window, SG_TYPE_PAGE, "graph-changed", offer_modes, modes);
  sg_connect (window, "notify::page", window_page_changed_cb, modes);

  g_menu_append (whole, _ ("_Open a Level"), "win.open-level");
  g_menu_append (whole, _ ("_Close a Level"), "win.close-level");
  g_menu_append (whole, _ ("Fold _Selection"), "win.fold-selection");
  g_menu_append (whole, _ ("Unfold _All or Fold Again"), "win.toggle-folding");
  g_menu_append_section (submenu, NULL, G_MENU_MODEL (modes));
  g_menu_append_section (submenu, NULL, G_MENU_MODEL (whole));
  g_menu_append_submenu (sg_window_get_menu (window, SG_MENU_VIEW), _ ("F_old"),
                         G_MENU_MODEL (submenu));

  append_when_enabled (context, _ ("_Open in Place"), "win.open-fold");
  append_when_enabled (context, _ ("_Enter Scope"), "win.enter-selected-scope");
  append_when_enabled (context, _ ("_Close Frame"), "win.close-fold");
  append_when_enabled (context, _ ("Fold _Selection"), "win.fold-selection");
  sg_window_add_menu_section (window, SG_MENU_NODE, G_MENU_MODEL (context));
}

void
sg_fold_install (SgWindow *window)
{
  static const GActionEntry entries[] = {
    { "open-fold", open_cb },
    { "close-fold", close_cb },
    { "enter-selected-scope", enter_selected_cb },
    { "enter-scope", enter_cb, "u" },
    { "leave-scope", leave_cb },
    { "open-level", open_level_cb },
    { "close-level", close_level_cb },
    { "fold-selection", fold_selection_cb },
    { "toggle-folding", toggle_cb },
  };
  static const SgShortcut shortcuts[] = {
    { NULL, "Return", N_ ("Open the selected box in place") },
    { "win.close-fold", "BackSpace", N_ ("Close the frame around the selection") },
    { "win.enter-selected-scope", "<Control>Return <Control>KP_Enter",
      N_ ("Enter the selected scope") },
    { "win.leave-scope", "<Control>BackSpace", N_ ("Leave the scope") },
    { "win.open-level", "greater", N_ ("Open a level") },
    { "win.close-level", "less", N_ ("Close a level") },
    { "win.fold-selection", "<Control>k", N_ ("Fold the selection") },
    { "win.toggle-folding", "asterisk KP_Multiply", N_ ("Unfold all, or fold again") },
  };

  sg_window_add_page_actions (window, SG_TYPE_FOLD_CONTROLLER, entries, G_N_ELEMENTS (entries));
  sg_window_add_page_property (window, "fold", SG_TYPE_FOLD_CONTROLLER, "mode");
  sg_window_add_shortcuts (window, _ ("Folding"), shortcuts, G_N_ELEMENTS (shortcuts));
  sg_window_add (window, SG_SLOT_ABOVE_CANVAS, g_object_new (SG_TYPE_FOLD_BAR, NULL));
  add_menus (window);

  sg_connect (window, "notify::page", update_actions, window);
  sg_connect_page (window, SG_TYPE_SCENE_PROVIDER, "state-changed", update_actions, window);
  sg_connect_page (window, SG_TYPE_PAGE, "selection-changed", update_actions, window);
  update_actions (window);
}
