#include "config.h"

#include "ui/window/sg-window-private.h"

#include <glib/gi18n.h>

#include "ui/color/sg-color-legend.h"
#include "ui/common/sg-settings.h"
#include "ui/common/sg-widgets.h"
#include "ui/diff/sg-diff-actions.h"
#include "ui/drift/sg-drift-actions.h"
#include "ui/executor/sg-executor.h"
#include "ui/fold/sg-fold-tool.h"
#include "ui/live/sg-live-tool.h"
#include "ui/notes/sg-note-actions.h"
#include "ui/phases/sg-history-section.h"
#include "ui/phases/sg-phase-strip.h"
#include "ui/rules/sg-rules-panel.h"
#include "ui/search/sg-search-results.h"
#include "ui/size/sg-size-panel.h"
#include "ui/state/sg-resumer.h"
#include "ui/state/sg-session.h"
#include "ui/state/sg-sharing.h"
#include "ui/tensor/sg-weights-section.h"
#include "ui/trace/sg-trace-panel.h"
#include "ui/window/sg-split.h"
#include "ui/workspace/sg-live.h"
#include "ui/workspace/sg-recent-files.h"

G_DEFINE_FINAL_TYPE (SgWindow, sg_window, ADW_TYPE_APPLICATION_WINDOW)

static GParamSpec *page_spec;

/* Their order is that of their widgets, tabs and menu items. */
static void
install_tools (SgWindow *self)
{
  sg_search_install (self);
  sg_rules_install (self);
  sg_color_install (self);
  sg_phase_strip_install (self);
  sg_diff_install (self);
  sg_fold_install (self);
  sg_history_section_install (self);
  sg_size_install (self);
  sg_weights_section_install (self);

  sg_executor_install (self);
  sg_drift_install (self);

  sg_trace_install (self);

  sg_live_install (self);

  sg_notes_install (self);
  sg_session_install (self);
  sg_sharing_install (self);
  sg_resumer_install (self);
}

/* Not if all that is open is one graph, on show, with no more to come. */
static gboolean
needs_outline (SgWindow *self)
{
  GListModel *documents = sg_workspace_get_documents (self->workspace);
  g_autoptr (SgDocument) first = g_list_model_get_item (documents, 0);

  return first == NULL || g_list_model_get_n_items (documents) > 1 ||
         sg_document_get_n_graphs (first) != 1 ||
         sg_document_get_state (first) != SG_DOCUMENT_COMPLETE ||
         (sg_page_get_entry (self->page) == NULL && !sg_opener_is_busy (self->opener));
}

static void
update_content (SgWindow *self)
{
  gboolean has_documents =
      g_list_model_get_n_items (sg_workspace_get_documents (self->workspace)) > 0 ||
      sg_opener_is_busy (self->opener);

  gtk_stack_set_visible_child_name (self->pages, has_documents ? "documents" : "welcome");
  gtk_widget_set_visible (self->outline_button, has_documents && needs_outline (self));
  gtk_widget_set_visible (GTK_WIDGET (self->outline),
                          needs_outline (self) &&
                              g_settings_get_boolean (sg_settings_get (), "show-outline"));
  gtk_widget_set_visible (self->inspector_button, has_documents);
  gtk_widget_set_visible (self->view_button, has_documents);
}

static gboolean
drop_cb (SgWindow *self, const GValue *value)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  for (const GSList *link = g_value_get_boxed (value); link != NULL; link = link->next)
    if (g_file_peek_path (link->data) != NULL)
      g_ptr_array_add (paths, g_file_get_path (link->data));

  if (paths->len > 0)
    sg_window_open (self, (const char *const *) paths->pdata, 0);
  else
    sg_page_tell (self->page, _ ("Only local files can be opened"));

  return paths->len > 0;
}

static gboolean
fits_a_monitor (SgWindow *self, int width, int height)
{
  GListModel *monitors = gdk_display_get_monitors (gtk_widget_get_display (GTK_WIDGET (self)));

  for (guint i = 0; i < g_list_model_get_n_items (monitors); i++)
    {
      g_autoptr (GdkMonitor) monitor = g_list_model_get_item (monitors, i);
      GdkRectangle area;

      gdk_monitor_get_geometry (monitor, &area);
      if (width <= area.width && height <= area.height)
        return TRUE;
    }

  return FALSE;
}

/* In the second frame: Weston 10 drops a client that is maximized before it has drawn. */
static gboolean
maximize_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer n_frames)
{
  if (++*(guint *) n_frames < 2)
    return G_SOURCE_CONTINUE;

  gtk_window_maximize (GTK_WINDOW (widget));
  return G_SOURCE_REMOVE;
}

static void
maximize_once_shown (SgWindow *self)
{
  gtk_widget_add_tick_callback (GTK_WIDGET (self), maximize_cb, g_new0 (guint, 1), g_free);
}

static void
restore_state (SgWindow *self)
{
  GSettings *settings = sg_settings_get ();
  int width = g_settings_get_int (settings, "window-width");
  int height = g_settings_get_int (settings, "window-height");

  gtk_window_set_default_size (GTK_WINDOW (self), width, height);

  /* A window that is too big may hang over the screen's edge, menus and all. */
  if (!fits_a_monitor (self, width, height))
    maximize_once_shown (self);

  g_settings_bind (settings, "show-inspector", self->inspector, "visible", G_SETTINGS_BIND_GET);
}

static void
sg_window_unmap (GtkWidget *widget)
{
  GSettings *settings = sg_settings_get ();
  int width, height;

  gtk_window_get_default_size (GTK_WINDOW (widget), &width, &height);
  g_settings_set_int (settings, "window-width", width);
  g_settings_set_int (settings, "window-height", height);
  g_settings_set_boolean (settings, "window-maximized",
                          gtk_window_is_maximized (GTK_WINDOW (widget)));

  GTK_WIDGET_CLASS (sg_window_parent_class)->unmap (widget);
}

static gboolean
is_foremost (SgWindow *self)
{
  g_autoptr (GPtrArray) windows = sg_window_list_all (self);

  return windows->len > 0 && windows->pdata[0] == self;
}

static void
message_cb (SgWindow *self, const char *message)
{
  if (is_foremost (self))
    sg_toaster_show (self->toaster, message);
}

static void
opened_cb (SgWindow *self)
{
  if (is_foremost (self) && self->tab != NULL)
    gtk_widget_grab_focus (GTK_WIDGET (self->tab));
}

static void
offer_page_to_live (SgWindow *self)
{
  g_autoptr (GPtrArray) windows = sg_window_list_all (self);

  if (windows->len > 0)
    sg_live_set_page (sg_workspace_get_live (self->workspace),
                      sg_window_get_page (windows->pdata[0]));
}

static void
unrealize_cb (SgWindow *self)
{
  if (sg_window_is_last (self))
    g_object_run_dispose (G_OBJECT (sg_workspace_get_live (self->workspace)));
  offer_page_to_live (self);
}

/* GTK may keep a closed window's action group, whose property actions would keep widgets alive. */
static void
remove_actions (SgWindow *self)
{
  g_auto (GStrv) names = g_action_group_list_actions (G_ACTION_GROUP (self));

  for (guint i = 0; names[i] != NULL; i++)
    g_action_map_remove_action (G_ACTION_MAP (self), names[i]);
}

static void
sg_window_dispose (GObject *object)
{
  SgWindow *self = SG_WINDOW (object);

  if (sg_window_is_last (self))
    sg_opener_cancel (self->opener);
  remove_actions (self);
  sg_window_dispose_tabs (self);
  g_clear_object (&self->live_saving);
  g_clear_object (&self->toaster);
  gtk_widget_dispose_template (GTK_WIDGET (self), SG_TYPE_WINDOW);
  G_OBJECT_CLASS (sg_window_parent_class)->dispose (object);
}

static void
sg_window_finalize (GObject *object)
{
  SgWindow *self = SG_WINDOW (object);

  g_clear_object (&self->saver);
  g_clear_object (&self->page);
  g_clear_object (&self->workspace);
  g_array_unref (self->shortcut_groups);
  g_array_unref (self->preference_funcs);

  G_OBJECT_CLASS (sg_window_parent_class)->finalize (object);
}

static void
sg_window_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_set_object (value, SG_WINDOW (object)->page);
}

static void
sg_window_class_init (SgWindowClass *klass)
{
  static const char *const menu_names[SG_N_MENUS] = {
    "open_items", "view_items", "save_items", "node_items", "outline_items", "compare_items",
  };
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = sg_window_dispose;
  object_class->finalize = sg_window_finalize;
  object_class->get_property = sg_window_get_property;
  widget_class->unmap = sg_window_unmap;

  page_spec = g_param_spec_object ("page", NULL, NULL, SG_TYPE_PAGE,
                                   G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_property (object_class, 1, page_spec);

  g_signal_new ("close-documents", SG_TYPE_WINDOW, G_SIGNAL_RUN_LAST, 0,
                g_signal_accumulator_true_handled, NULL, NULL, G_TYPE_BOOLEAN, 1, G_TYPE_PTR_ARRAY);

  g_type_ensure (SG_TYPE_INSPECTOR);
  g_type_ensure (SG_TYPE_OUTLINE);
  g_type_ensure (SG_TYPE_PANEL);
  g_type_ensure (SG_TYPE_SPLIT);
  g_type_ensure (SG_TYPE_STATUS_BAR);
  g_type_ensure (SG_TYPE_WELCOME);

  gtk_widget_class_set_template_from_resource (widget_class, SG_RESOURCE ("window/sg-window.ui"));
  gtk_widget_class_bind_template_child (widget_class, SgWindow, title);
  gtk_widget_class_bind_template_child (widget_class, SgWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, SgWindow, header_start);
  gtk_widget_class_bind_template_child (widget_class, SgWindow, header_end);
  gtk_widget_class_bind_template_child (widget_class, SgWindow, banners);
  gtk_widget_class_bind_template_child (widget_class, SgWindow, above_canvas);
  gtk_widget_class_bind_template_child (widget_class, SgWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, SgWindow, outline_button);
  gtk_widget_class_bind_template_child (widget_class, SgWindow, inspector_button);
  gtk_widget_class_bind_template_child (widget_class, SgWindow, view_button);
  gtk_widget_class_bind_template_child (widget_class, SgWindow, main_button);
  gtk_widget_class_bind_template_child (widget_class, SgWindow, welcome);
  gtk_widget_class_bind_template_child (widget_class, SgWindow, outline);
  gtk_widget_class_bind_template_child (widget_class, SgWindow, tab_view);
  gtk_widget_class_bind_template_child (widget_class, SgWindow, inspector);
  gtk_widget_class_bind_template_child (widget_class, SgWindow, panel);
  gtk_widget_class_bind_template_child (widget_class, SgWindow, status_bar);
  gtk_widget_class_bind_template_child (widget_class, SgWindow, recent_menu);
  gtk_widget_class_bind_template_child (widget_class, SgWindow, block_menu);
  gtk_widget_class_bind_template_child (widget_class, SgWindow, filter_menu);
  gtk_widget_class_bind_template_child (widget_class, SgWindow, context_menu);
  gtk_widget_class_bind_template_child (widget_class, SgWindow, outline_menu);
  for (guint menu = 0; menu < SG_N_MENUS; menu++)
    gtk_widget_class_bind_template_child_full (
        widget_class, menu_names[menu], FALSE,
        (gssize) (G_STRUCT_OFFSET (SgWindow, menus) + menu * sizeof (GMenu *)));
}

/* Weston does not move a menu that would run off the screen. */
static void
open_leftwards (GtkWidget *button)
{
  gtk_widget_set_halign (GTK_WIDGET (gtk_menu_button_get_popover (GTK_MENU_BUTTON (button))),
                         GTK_ALIGN_END);
}

static void
sg_window_init (SgWindow *self)
{
  GtkDropTarget *drop = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  self->corner = g_object_ref_sink (
      g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, NULL));
  self->shortcut_groups = g_array_new (FALSE, FALSE, sizeof (SgShortcutGroup));
  self->preference_funcs = g_array_new (FALSE, FALSE, sizeof (SgPreferencesFunc));

  gtk_widget_init_template (GTK_WIDGET (self));
  open_leftwards (self->view_button);
  open_leftwards (self->main_button);
  self->toaster = sg_toaster_new (self->toasts);
  sg_outline_set_menu (self->outline, self->outline_menu);
  sg_recent_files_fill_menu (self->recent_menu);

  sg_bind_page (self, SG_TYPE_PAGE, "title", self, "title", G_BINDING_DEFAULT);
  sg_bind_page (self, SG_TYPE_PAGE, "title", self->title, "title", G_BINDING_DEFAULT);
  sg_bind_page (self, SG_TYPE_PAGE, "subtitle", self->title, "subtitle", G_BINDING_DEFAULT);
  sg_connect (drop, "drop", drop_cb, self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drop));

  restore_state (self);
}

static SgWindow *
create_window (GtkApplication *application, SgWorkspace *workspace)
{
  SgWindow *self = g_object_new (SG_TYPE_WINDOW, "application", application, NULL);
  g_autoptr (SgPage) page = sg_page_new (workspace);

  self->workspace = g_object_ref (workspace);
  self->opener = sg_workspace_get_opener (workspace);
  sg_window_follow_page (self, page);

  sg_connect (workspace, "message", message_cb, self);
  sg_connect (sg_workspace_get_documents (workspace), "items-changed", update_content, self);
  sg_connect (sg_settings_get (), "changed::show-outline", update_content, self);
  sg_connect_page (self, SG_TYPE_PAGE, "entry-changed", update_content, self);
  sg_connect_page (self, SG_TYPE_PAGE, "graph-changed", update_content, self);
  sg_connect (self, "notify::page", update_content, self);
  sg_connect (self->opener, "changed", update_content, self);
  sg_connect (self->opener, "opened", opened_cb, self);
  sg_connect (self, "notify::is-active", offer_page_to_live, self);
  sg_connect (self, "unrealize", unrealize_cb, self);
  update_content (self);

  /* In this order: a save that is under way may leave nothing unsaved to ask about. */
  self->saver = sg_saver_new (self);
  self->live_saving = sg_live_saving_new (self);

  sg_window_init_actions (self);
  sg_window_init_tabs (self);
  install_tools (self);
  sg_window_init_dialogs (self);
  return self;
}

SgWindow *
sg_window_new (GtkApplication *application)
{
  g_autoptr (SgWorkspace) workspace = sg_workspace_new ();
  SgWindow *self = create_window (application, workspace);

  if (g_settings_get_boolean (sg_settings_get (), "window-maximized"))
    maximize_once_shown (self);

  sg_window_add_tab (self, self->page);
  return self;
}

SgWindow *
sg_window_new_beside (SgWindow *other)
{
  g_return_val_if_fail (SG_IS_WINDOW (other), NULL);

  return create_window (gtk_window_get_application (GTK_WINDOW (other)), other->workspace);
}

GPtrArray *
sg_window_list_all (SgWindow *self)
{
  GPtrArray *windows = g_ptr_array_new ();

  for (GList *link = gtk_application_get_windows (GTK_APPLICATION (g_application_get_default ()));
       link != NULL; link = link->next)
    if (SG_IS_WINDOW (link->data) && SG_WINDOW (link->data)->workspace == self->workspace)
      g_ptr_array_add (windows, link->data);

  return windows;
}

gboolean
sg_window_is_last (SgWindow *self)
{
  g_autoptr (GPtrArray) windows = sg_window_list_all (self);

  g_ptr_array_remove (windows, self);
  return windows->len == 0;
}

SgWorkspace *
sg_window_get_workspace (SgWindow *self)
{
  g_return_val_if_fail (SG_IS_WINDOW (self), NULL);

  return self->workspace;
}

void
sg_window_follow_page (SgWindow *self, SgPage *page)
{
  if (!g_set_object (&self->page, page))
    return;

  offer_page_to_live (self);
  g_object_notify_by_pspec (G_OBJECT (self), page_spec);
}

gpointer
sg_window_get_tool (SgWindow *self, GType type)
{
  return sg_page_get_tool (sg_window_get_page (self), type);
}

SgPage *
sg_window_get_page (SgWindow *self)
{
  g_return_val_if_fail (SG_IS_WINDOW (self), NULL);

  return self->page;
}

SgSceneProvider *
sg_window_get_scene_provider (SgWindow *self)
{
  return sg_page_get_scene_provider (sg_window_get_page (self));
}

SgGraphView *
sg_window_get_view (SgWindow *self)
{
  g_return_val_if_fail (SG_IS_WINDOW (self), NULL);

  return sg_tab_get_view (self->tab, sg_tab_get_current (self->tab));
}

SgCanvas *
sg_window_get_canvas (SgWindow *self)
{
  return sg_graph_view_get_canvas (sg_window_get_view (self));
}

void
sg_window_open (SgWindow *self, const char *const *paths, guint graph_index)
{
  g_return_if_fail (SG_IS_WINDOW (self));

  sg_opener_open (self->opener, self->page, paths, graph_index);
}

GArray *
sg_window_list_choices (SgWindow *self)
{
  g_return_val_if_fail (SG_IS_WINDOW (self), NULL);

  return sg_outline_list_choices (self->outline);
}

void
sg_window_add (SgWindow *self, SgSlot slot, GtkWidget *widget)
{
  GtkBox *boxes[SG_N_SLOTS] = {
    [SG_SLOT_HEADER_START] = self->header_start,
    [SG_SLOT_HEADER_END] = self->header_end,
    [SG_SLOT_BANNER] = self->banners,
    [SG_SLOT_WELCOME] = sg_welcome_get_buttons (self->welcome),
    [SG_SLOT_ABOVE_CANVAS] = self->above_canvas,
    [SG_SLOT_CANVAS_CORNER] = self->corner,
    [SG_SLOT_INSPECTOR_TOP] = sg_inspector_get_slot (self->inspector, GTK_PACK_START),
    [SG_SLOT_INSPECTOR_END] = sg_inspector_get_slot (self->inspector, GTK_PACK_END),
  };

  g_return_if_fail (slot < SG_N_SLOTS);

  gtk_box_append (boxes[slot], widget);
}

void
sg_window_add_panel (SgWindow *self, GtkWidget *page, const char *title)
{
  g_return_if_fail (SG_IS_WINDOW (self));

  sg_panel_add (self->panel, page, title);
}

void
sg_window_show_panel (SgWindow *self, GtkWidget *page)
{
  g_return_if_fail (SG_IS_WINDOW (self));

  sg_panel_show (self->panel, page);
}

void
sg_window_add_menu_section (SgWindow *self, SgMenu menu, GMenuModel *section)
{
  g_return_if_fail (SG_IS_WINDOW (self) && menu < SG_N_MENUS);

  g_menu_append_section (self->menus[menu], NULL, section);
}

GMenu *
sg_window_get_menu (SgWindow *self, SgMenu menu)
{
  g_return_val_if_fail (SG_IS_WINDOW (self) && menu < SG_N_MENUS, NULL);

  return self->menus[menu];
}
