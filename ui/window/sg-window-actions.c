#include "config.h"

#include "ui/window/sg-window-private.h"

#include <glib/gi18n.h>

#include "parser/sg-format.h"
#include "ui/common/sg-file-chooser.h"
#include "ui/common/sg-settings.h"
#include "ui/common/sg-widgets.h"
#include "ui/page/sg-trail.h"

#define ZOOM_STEP 1.25
#define BUTTON_BACK 8
#define BUTTON_FORWARD 9

static void
files_chosen_cb (gpointer self, const char *const *paths)
{
  sg_window_open (self, paths, 0);
}

static void
open_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  GtkFileChooser *chooser =
      sg_file_chooser_new (self, _ ("Open Files"), GTK_FILE_CHOOSER_ACTION_OPEN);
  g_autofree char *patterns = sg_format_join_patterns ();

  gtk_file_chooser_set_select_multiple (chooser, TRUE);
  sg_file_chooser_add_filter (chooser, _ ("Dumps, Models and Shaders"), patterns);
  sg_file_chooser_add_filter (chooser, _ ("All Files"), "*");
  sg_file_chooser_run (chooser, files_chosen_cb, self);
}

static void
open_folder_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  sg_file_chooser_run (
      sg_file_chooser_new (self, _ ("Open Folder"), GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER),
      files_chosen_cb, self);
}

static void
open_path_cb (GSimpleAction *action, GVariant *path, gpointer self)
{
  sg_window_open (self, (const char *[]){ g_variant_get_bytestring (path), NULL }, 0);
}

static void
open_sample_cb (GSimpleAction *action, GVariant *name, gpointer self)
{
  g_autofree char *path = sg_welcome_find_sample (g_variant_get_string (name, NULL));

  sg_window_open (self, (const char *[]){ path, NULL }, 0);
}

static void
close_documents (SgWindow *self, GPtrArray *documents)
{
  gboolean is_handled = FALSE;

  g_signal_emit_by_name (self, "close-documents", documents, &is_handled);
  if (!is_handled)
    sg_workspace_remove_documents (self->workspace, (SgDocument **) documents->pdata,
                                   documents->len);
}

static void
close_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  SgWindow *self = user_data;
  g_autoptr (GArray) choices = sg_window_list_choices (self);
  g_autoptr (GPtrArray) documents = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < choices->len; i++)
    {
      SgDocument *document = g_array_index (choices, SgEntryRef, i).document;

      if (g_hash_table_add (seen, document))
        g_ptr_array_add (documents, g_object_ref (document));
    }

  if (documents->len == 0 && sg_page_get_document (self->page) != NULL)
    g_ptr_array_add (documents, g_object_ref (sg_page_get_document (self->page)));
  else if (documents->len == 0)
    sg_opener_cancel (self->opener);

  close_documents (self, documents);
}

static void
close_all_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  SgWindow *self = user_data;
  GListModel *open = sg_workspace_get_documents (self->workspace);
  g_autoptr (GPtrArray) documents = g_ptr_array_new_with_free_func (g_object_unref);

  sg_opener_cancel (self->opener);
  for (guint i = 0; i < g_list_model_get_n_items (open); i++)
    g_ptr_array_add (documents, g_list_model_get_item (open, i));

  close_documents (self, documents);
}

static void
zoom_cb (GSimpleAction *action, GVariant *direction, gpointer self)
{
  SgCanvas *canvas = sg_window_get_canvas (self);
  double zoom = sg_canvas_get_zoom (canvas);
  int sign = g_variant_get_int32 (direction);

  sg_canvas_set_zoom (canvas, sign == 0 ? 1 : sign > 0 ? zoom * ZOOM_STEP : zoom / ZOOM_STEP);
}

static void
fit_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  sg_canvas_fit (sg_window_get_canvas (self));
}

static void
focus_cb (GSimpleAction *action, GVariant *parameter, gpointer provider)
{
  sg_scene_provider_set_focus (provider, sg_page_get_selection (sg_tool_get_page (provider)));
}

static void
focus_loop_cb (GSimpleAction *action, GVariant *parameter, gpointer provider)
{
  sg_scene_provider_focus_loop (provider);
}

static void
unfocus_cb (GSimpleAction *action, GVariant *parameter, gpointer provider)
{
  sg_scene_provider_set_focus (provider, (SgIndexes){ NULL, 0 });
}

static void
focus_back_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  sg_trail_travel (sg_window_get_tool (self, SG_TYPE_TRAIL), -1);
}

static void
focus_forward_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  sg_trail_travel (sg_window_get_tool (self, SG_TYPE_TRAIL), 1);
}

static void
side_button_cb (SgWindow *self, int n_presses, double x, double y, GtkGestureSingle *gesture)
{
  gboolean is_back = gtk_gesture_single_get_button (gesture) == BUTTON_BACK;

  g_action_group_activate_action (G_ACTION_GROUP (self), is_back ? "focus-back" : "focus-forward",
                                  NULL);
}

static void
add_side_button (SgWindow *self, guint button)
{
  GtkGesture *click = gtk_gesture_click_new ();

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), button);
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (click), GTK_PHASE_CAPTURE);
  sg_connect (click, "pressed", side_button_cb, self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
}

static void
retry_layout_cb (GSimpleAction *action, GVariant *parameter, gpointer provider)
{
  g_object_set (sg_tool_get_page (provider), "engine", SG_ENGINE_AUTO, NULL);
  sg_scene_provider_retry (provider);
}

static void
leave_graph_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  sg_page_leave_graph (sg_window_get_page (self));
}

static void
cancel_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  SgWindow *self = user_data;

  if (sg_opener_is_busy (self->opener))
    sg_opener_cancel (self->opener);
  else
    sg_scene_provider_cancel (sg_window_get_scene_provider (self));
}

/* The setting's own action cannot be disabled where there is no outline. */
static void
toggle_outline_cb (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_action_group_activate_action (window, "show-outline", NULL);
}

static void
filter_outline_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  SgWindow *self = user_data;

  g_settings_set_boolean (sg_settings_get (), "show-outline", TRUE);
  sg_outline_start_filtering (self->outline);
}

typedef struct
{
  SgWindow *window;
  GType source;
  const GActionEntry *entry; /* this, or the next two */
  const char *name;
  const char *property;
} PageAction;

static gpointer
get_source (const PageAction *self)
{
  return self->source == SG_TYPE_PAGE ? self->window->page
                                      : sg_window_get_tool (self->window, self->source);
}

static void
free_page_action (gpointer self, GClosure *closure)
{
  g_free (self);
}

static void
connect_page_action (gpointer instance,
                     const char *signal,
                     GCallback callback,
                     const PageAction *action)
{
  g_signal_connect_data (instance, signal, callback, g_memdup2 (action, sizeof *action),
                         free_page_action, G_CONNECT_SWAPPED);
}

static void
activate_cb (const PageAction *self, GVariant *parameter, GSimpleAction *action)
{
  self->entry->activate (action, parameter, get_source (self));
}

void
sg_window_add_page_actions (SgWindow *self,
                            GType source,
                            const GActionEntry *entries,
                            guint n_entries)
{
  g_return_if_fail (SG_IS_WINDOW (self));

  for (const GActionEntry *entry = entries; entry < entries + n_entries; entry++)
    {
      g_autoptr (GSimpleAction) action =
          g_simple_action_new (entry->name, (const GVariantType *) entry->parameter_type);

      connect_page_action (action, "activate", G_CALLBACK (activate_cb),
                           &(PageAction){ self, source, entry });
      g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (action));
    }
}

/* A property action cannot be given another object. */
static void
replace_property_action (const PageAction *self)
{
  sg_add_property_action (G_ACTION_MAP (self->window), self->name, get_source (self),
                          self->property);
}

void
sg_window_add_page_property (SgWindow *self, const char *name, GType source, const char *property)
{
  PageAction action = { self, source, NULL, name, property };

  g_return_if_fail (SG_IS_WINDOW (self));

  connect_page_action (self, "notify::page", G_CALLBACK (replace_property_action), &action);
  replace_property_action (&action);
}

void
sg_window_enable (SgWindow *self, const char *name, gboolean enabled)
{
  GAction *action = g_action_map_lookup_action (G_ACTION_MAP (self), name);

  /* A closed window has lost its actions. */
  if (action != NULL)
    g_simple_action_set_enabled (G_SIMPLE_ACTION (action), enabled);
}

void
sg_window_bind_enabled (SgWindow *self, const char *name, GType source, const char *property)
{
  g_return_if_fail (SG_IS_WINDOW (self));

  sg_bind_page (self, source, property, g_action_map_lookup_action (G_ACTION_MAP (self), name),
                "enabled", G_BINDING_DEFAULT);
}

static void
offer_block_modes (SgWindow *self)
{
  const SgGraph *graph = sg_page_get_graph (self->page);
  gboolean apply = graph != NULL && sg_block_modes_apply (graph);

  if (apply == (g_menu_model_get_n_items (G_MENU_MODEL (self->block_menu)) > 0) ||
      sg_page_is_loading (self->page))
    return;

  g_menu_remove_all (self->block_menu);
  if (!apply)
    return;

  g_menu_append (self->block_menu, _ ("_Nodes"), "win.blocks::off");
  g_menu_append (self->block_menu, _ ("Nodes in _Blocks"), "win.blocks::framed");
  g_menu_append (self->block_menu, _ ("_Control Flow"), "win.blocks::listed");
}

static void
offer_filters (SgWindow *self)
{
  const SgGraph *graph = sg_page_get_graph (self->page);
  SgFilters filters = graph != NULL ? graph->dialect->filters : 0;
  g_autoptr (GMenu) others = NULL;

  if (filters == self->offered_filters || sg_page_is_loading (self->page))
    return;

  self->offered_filters = filters;
  g_menu_remove_all (self->filter_menu);
  if ((filters & SG_FILTER_SIMPLIFY) && (filters & ~(SG_FILTER_SIMPLIFY | SG_FILTER_CHIPS)))
    others = g_menu_new ();
  for (const SgFilter *filter = sg_filters; filter->flag != 0; filter++)
    {
      g_autofree char *action = g_strconcat ("win.", filter->key, NULL);
      gboolean is_other = others != NULL && filter->flag != SG_FILTER_SIMPLIFY;

      if (filters & filter->flag)
        g_menu_append (is_other ? others : self->filter_menu, _ (filter->label), action);
    }

  /* Simplifying does most of what the others do. */
  if (others != NULL)
    g_menu_append_submenu (self->filter_menu, _ ("_Filters"), G_MENU_MODEL (others));
}

static void
update_actions (SgWindow *self)
{
  gboolean has_documents =
      g_list_model_get_n_items (sg_workspace_get_documents (self->workspace)) > 0;
  gboolean can_close = has_documents || sg_opener_is_busy (self->opener);
  gboolean has_scene =
      sg_scene_provider_get_current_scene (sg_window_get_scene_provider (self)) != NULL;

  offer_block_modes (self);
  offer_filters (self);
  sg_window_enable (self, "close", can_close);
  sg_window_enable (self, "close-all", can_close);
  sg_window_enable (self, "zoom", has_scene);
  sg_window_enable (self, "fit", has_scene);
  sg_window_enable (self, "export", has_scene);
  sg_window_enable (self, "copy-picture", has_scene);
  sg_window_enable (self, "focus",
                    sg_page_get_selected_node (self->page) != SG_NONE &&
                        !sg_scene_provider_is_off (sg_window_get_scene_provider (self)));
  sg_window_enable (self, "focus-loop",
                    sg_scene_provider_can_focus_loop (sg_window_get_scene_provider (self)));
  sg_window_enable (self, "unfocus",
                    sg_scene_provider_has_focus (sg_window_get_scene_provider (self)));
  sg_window_enable (self, "focus-back",
                    sg_trail_can_travel (sg_window_get_tool (self, SG_TYPE_TRAIL), -1));
  sg_window_enable (self, "focus-forward",
                    sg_trail_can_travel (sg_window_get_tool (self, SG_TYPE_TRAIL), 1));
  sg_window_enable (self, "leave-graph", sg_page_get_graph_owner (self->page) != NULL);
}

static void
add_setting_actions (SgWindow *self)
{
  static const char *const keys[] = { "show-outline", "show-inspector", "show-minimap" };
  static const char *const of_outline[] = { "toggle-outline", "filter-outline" };

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    {
      g_autoptr (GAction) action = g_settings_create_action (sg_settings_get (), keys[i]);

      g_action_map_add_action (G_ACTION_MAP (self), action);
    }

  for (const char *const *name = sg_page_list_options (self->page); *name != NULL; name++)
    sg_window_add_page_property (self, *name, SG_TYPE_PAGE, *name);

  sg_add_property_action (G_ACTION_MAP (self), "fold-panel", self->panel, "folded");
  for (guint i = 0; i < G_N_ELEMENTS (of_outline); i++)
    g_object_bind_property (self->outline_button, "visible",
                            g_action_map_lookup_action (G_ACTION_MAP (self), of_outline[i]),
                            "enabled", G_BINDING_SYNC_CREATE);
}

static void
add_shortcuts (SgWindow *self)
{
  static const SgShortcut files[] = {
    { "win.open", "<Control>o", N_ ("Open files") },
    { "win.open-folder", "<Control><Shift>o", N_ ("Open a folder") },
    { "win.close", "<Control><Shift>w", N_ ("Close the selected files") },
    { "win.export::svg", "<Control>e", N_ ("Export the picture") },
    { "win.copy-picture", "<Control><Shift>c", N_ ("Copy the picture") },
  };
  static const SgShortcut moving[] = {
    { "win.filter-outline", "<Control>l", N_ ("Filter the outline") },
    { NULL, "Up+Down+Left+Right", N_ ("Walk along edges") },
    { NULL, "<Shift>Up+Down+Left+Right", N_ ("Pan") },
    { NULL, "Home", N_ ("Go to the start node") },
    { "win.focus", "<Control>j", N_ ("Focus on the selection") },
    { NULL, "Return", N_ ("Grow the focus") },
    { "win.unfocus", "<Control><Shift>j", N_ ("Show the whole graph") },
    { "win.focus-back", "<Alt>Left", N_ ("Back") },
    { "win.focus-forward", "<Alt>Right", N_ ("Forward") },
    { "win.leave-graph", "<Alt>Up", N_ ("Leave a subgraph or diff") },
  };
  static const SgShortcut view[] = {
    { "win.zoom(1)", "<Control>plus <Control>equal <Control>KP_Add plus equal KP_Add",
      N_ ("Zoom in") },
    { "win.zoom(-1)", "<Control>minus <Control>KP_Subtract minus KP_Subtract", N_ ("Zoom out") },
    { "win.zoom(0)", "<Control>0 <Control>KP_0", N_ ("Actual size") },
    { "win.fit", "<Control>9 <Control>KP_9", N_ ("Fit the graph") },
    { "win.simplify", "<Control>y", N_ ("Simplify, or show the raw graph") },
    { "win.blocks::off", "<Control>1", N_ ("Show nodes") },
    { "win.blocks::framed", "<Control>2", N_ ("Show nodes in blocks") },
    { "win.blocks::listed", "<Control>3", N_ ("Show the control flow") },
    { "win.presentation::drawing", "<Control>4", N_ ("Show the drawing") },
    { "win.presentation::listing", "<Control>5", N_ ("Show the listing") },
    { "win.presentation::both", "<Control>6", N_ ("Show the drawing and the listing") },
    { "win.toggle-outline", "<Control><Alt>1 <Alt>1", N_ ("Show or hide the outline") },
    { "win.fold-panel", "<Control><Alt>2 <Alt>2", N_ ("Show or hide the bottom panel") },
    { "win.show-inspector", "<Control><Alt>3 <Alt>3", N_ ("Show or hide the inspector") },
  };

  sg_window_add_shortcuts (self, _ ("Files"), files, G_N_ELEMENTS (files));
  sg_window_add_shortcuts (self, _ ("Moving About"), moving, G_N_ELEMENTS (moving));
  sg_window_add_shortcuts (self, _ ("View"), view, G_N_ELEMENTS (view));
}

void
sg_window_init_actions (SgWindow *self)
{
  static const GActionEntry entries[] = {
    { "open", open_cb },
    { "open-folder", open_folder_cb },
    { "open-path", open_path_cb, "ay" },
    { "open-sample", open_sample_cb, "s" },
    { "close", close_cb },
    { "close-all", close_all_cb },
    { "zoom", zoom_cb, "i" },
    { "fit", fit_cb },
    { "focus-back", focus_back_cb },
    { "focus-forward", focus_forward_cb },
    { "leave-graph", leave_graph_cb },
    { "cancel", cancel_cb },
    { "toggle-outline", toggle_outline_cb },
    { "filter-outline", filter_outline_cb },
  };
  static const GActionEntry scene_entries[] = {
    { "focus", focus_cb },
    { "focus-loop", focus_loop_cb },
    { "unfocus", unfocus_cb },
    { "retry-layout", retry_layout_cb },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  sg_window_add_page_actions (self, SG_TYPE_SCENE_PROVIDER, scene_entries,
                              G_N_ELEMENTS (scene_entries));
  sg_window_init_exports (self);
  add_setting_actions (self);
  add_shortcuts (self);
  add_side_button (self, BUTTON_BACK);
  add_side_button (self, BUTTON_FORWARD);

  sg_connect (self, "notify::page", update_actions, self);
  sg_connect_page (self, SG_TYPE_SCENE_PROVIDER, "state-changed", update_actions, self);
  sg_connect_page (self, SG_TYPE_PAGE, "selection-changed", update_actions, self);
  sg_connect (sg_workspace_get_documents (self->workspace), "items-changed", update_actions, self);
  sg_connect (self->opener, "changed", update_actions, self);
  update_actions (self);
}
