#include "config.h"

#include "ui/window/sg-window-private.h"

#include <glib/gi18n.h>

#include "ui/common/sg-widgets.h"
#include "ui/workspace/sg-live.h"

/* A run may stand for thousands of files. */
#define MAX_TABS_AT_ONCE 20

#define DROP_PATIENCE_MS 300

static guint
count_tabs (SgWindow *self)
{
  return adw_tab_view_get_n_pages (self->tab_view);
}

static AdwTabPage *
find_tab (SgWindow *self, SgTab *tab)
{
  return adw_tab_view_get_page (self->tab_view, GTK_WIDGET (tab));
}

static void
set_state (SgWindow *self, const char *name, gboolean state)
{
  GAction *action = g_action_map_lookup_action (G_ACTION_MAP (self), name);

  if (action != NULL)
    g_simple_action_set_state (G_SIMPLE_ACTION (action), g_variant_new_boolean (state));
}

static void
update_actions (SgWindow *self)
{
  static const char *const need_several[] = { "select-tab", "detach-tab", "close-other-tabs" };
  gboolean is_split = self->tab != NULL && sg_tab_get_n_pages (self->tab) > 1;
  gboolean has_documents =
      g_list_model_get_n_items (sg_workspace_get_documents (self->workspace)) > 0;

  for (guint i = 0; i < G_N_ELEMENTS (need_several); i++)
    sg_window_enable (self, need_several[i], count_tabs (self) > 1);
  sg_window_enable (self, "new-tab", has_documents);
  sg_window_enable (self, "split", has_documents);
  sg_window_enable (self, "reopen-tab", self->closed_tab != NULL);
  sg_window_enable (self, "other-side", is_split);
  sg_window_enable (self, "link", is_split);
  set_state (self, "split", is_split);
  set_state (self, "link", is_split && sg_tab_is_linked (self->tab));
}

static void
move_corner (SgWindow *self, GtkBox *to)
{
  GtkBox *from = GTK_BOX (gtk_widget_get_parent (GTK_WIDGET (self->corner)));

  if (from != NULL && from != to)
    gtk_box_remove (from, GTK_WIDGET (self->corner));
  if (to != NULL && from != to)
    gtk_box_append (to, GTK_WIDGET (self->corner));
}

static void
tab_changed_cb (SgWindow *self)
{
  SgGraphView *view = sg_window_get_view (self);

  move_corner (self, sg_graph_view_get_corner (view));
  sg_graph_view_set_menu (view, self->context_menu);
  sg_status_bar_set_canvas (self->status_bar, sg_graph_view_get_canvas (view));
  sg_window_follow_page (self, sg_tab_get_page (self->tab, sg_tab_get_current (self->tab)));
  update_actions (self);
}

static void
show_tab (SgWindow *self, SgTab *tab)
{
  if (tab == self->tab)
    return;

  if (self->tab != NULL)
    {
      g_signal_handlers_disconnect_by_func (self->tab, tab_changed_cb, self);
      move_corner (self, NULL);
      sg_tab_set_shown (self->tab, FALSE);
    }

  g_set_object (&self->tab, tab);
  if (tab != NULL)
    {
      sg_connect (tab, "changed", tab_changed_cb, self);
      sg_tab_set_shown (tab, TRUE);
    }
}

static void
selected_cb (SgWindow *self)
{
  AdwTabPage *selected = adw_tab_view_get_selected_page (self->tab_view);

  show_tab (self, selected != NULL ? SG_TAB (adw_tab_page_get_child (selected)) : NULL);
}

static void
update_titles (SgWindow *self)
{
  g_autoptr (GPtrArray) tabs = NULL;

  if (self->tab == NULL)
    return;

  tabs = sg_window_list_tabs (self);
  for (guint i = 0; i < tabs->len; i++)
    {
      g_autofree char *title = sg_tab_make_title (tabs->pdata[i], tabs);
      g_autofree char *tooltip = sg_tab_make_tooltip (tabs->pdata[i]);

      adw_tab_page_set_title (find_tab (self, tabs->pdata[i]), title);
      adw_tab_page_set_tooltip (find_tab (self, tabs->pdata[i]), tooltip);
    }
}

SgTab *
sg_window_add_tab (SgWindow *self, SgPage *page)
{
  SgTab *tab;

  g_return_val_if_fail (SG_IS_WINDOW (self), NULL);
  g_return_val_if_fail (sg_page_get_workspace (page) == self->workspace, NULL);

  tab = sg_tab_new (page);
  adw_tab_view_append (self->tab_view, GTK_WIDGET (tab));
  return tab;
}

GPtrArray *
sg_window_list_tabs (SgWindow *self)
{
  GPtrArray *tabs = g_ptr_array_new ();

  for (int i = 0; i < adw_tab_view_get_n_pages (self->tab_view); i++)
    g_ptr_array_add (tabs, adw_tab_page_get_child (adw_tab_view_get_nth_page (self->tab_view, i)));

  return tabs;
}

SgTab *
sg_window_get_tab (SgWindow *self)
{
  g_return_val_if_fail (SG_IS_WINDOW (self), NULL);

  return self->tab;
}

void
sg_window_select_tab (SgWindow *self, SgTab *tab)
{
  g_return_if_fail (SG_IS_WINDOW (self));

  adw_tab_view_set_selected_page (self->tab_view, find_tab (self, tab));
}

void
sg_window_close_tab (SgWindow *self, SgTab *tab)
{
  g_return_if_fail (SG_IS_WINDOW (self));

  adw_tab_view_close_page (self->tab_view, find_tab (self, tab));
}

void
sg_window_move_tab (SgWindow *self, SgTab *tab, SgWindow *to)
{
  gboolean is_last = count_tabs (self) == 1;

  g_return_if_fail (sg_window_get_workspace (to) == self->workspace);

  adw_tab_view_transfer_page (self->tab_view, find_tab (self, tab), to->tab_view,
                              (int) count_tabs (to));
  if (is_last)
    gtk_window_close (GTK_WINDOW (self));
}

static gboolean
close_page_cb (SgWindow *self, AdwTabPage *handle)
{
  SgTab *tab = SG_TAB (adw_tab_page_get_child (handle));
  gboolean closes = count_tabs (self) > 1;

  if (closes)
    g_set_object (&self->closed_tab, tab);
  for (guint i = 0; closes && i < sg_tab_get_n_pages (tab); i++)
    sg_live_release_page (sg_workspace_get_live (self->workspace), sg_tab_get_page (tab, i));

  adw_tab_view_close_page_finish (self->tab_view, handle, closes);
  return GDK_EVENT_STOP;
}

static void
attached_cb (SgWindow *self, AdwTabPage *handle)
{
  sg_connect (adw_tab_page_get_child (handle), "retitled", update_titles, self);
  update_titles (self);
}

static void
detached_cb (SgWindow *self, AdwTabPage *handle)
{
  g_signal_handlers_disconnect_by_func (adw_tab_page_get_child (handle), update_titles, self);
  update_titles (self);

  /* The window may have to stay, as for a save, and never does without a tab. */
  if (count_tabs (self) == 0)
    {
      g_autoptr (SgPage) page = sg_page_new (self->workspace);

      sg_window_add_tab (self, page);
    }
}

static void
end_drag_cb (gpointer user_data)
{
  SgWindow *self = user_data;
  g_autoptr (GdkDrag) drag = g_steal_pointer (&self->drag);

  self->drag_end_id = 0;
  if (adw_tab_view_get_is_transferring_page (self->tab_view))
    g_signal_emit_by_name (drag, "dnd-finished");
}

/* GTK never ends a drag that is dropped on a bare X11 desktop, and the tab would be lost. */
static void
dropped_cb (SgWindow *self, GdkDrag *drag)
{
  g_set_object (&self->drag, drag);
  g_clear_handle_id (&self->drag_end_id, g_source_remove);
  self->drag_end_id = g_timeout_add_once (DROP_PATIENCE_MS, end_drag_cb, self);
}

static void
drag_entered_cb (SgWindow *self, double x, double y, GtkDropControllerMotion *motion)
{
  GdkDrag *drag = gdk_drop_get_drag (gtk_drop_controller_motion_get_drop (motion));

  if (drag != NULL && adw_tab_view_get_is_transferring_page (self->tab_view))
    sg_connect (drag, "drop-performed", dropped_cb, self);
}

static AdwTabView *
create_window_cb (SgWindow *self)
{
  SgWindow *window = sg_window_new_beside (self);

  gtk_window_present (GTK_WINDOW (window));
  return window->tab_view;
}

/* The menu's actions are about the tab on show. */
static void
setup_menu_cb (SgWindow *self, AdwTabPage *handle)
{
  if (handle != NULL)
    adw_tab_view_set_selected_page (self->tab_view, handle);
}

/* The graphs that are selected in the outline, where a group or a file stands for its first. */
static GArray *
list_chosen_graphs (SgWindow *self)
{
  GArray *choices = sg_window_list_choices (self);

  for (guint i = choices->len; i-- > 0;)
    {
      SgEntryRef *choice = &g_array_index (choices, SgEntryRef, i);
      guint index = choice->entry != NULL ? choice->entry->index : 0;

      do
        choice->entry = sg_document_get_entry (choice->document, index++);
      while (choice->entry != NULL && sg_entry_is_group (choice->entry));

      if (choice->entry == NULL)
        g_array_remove_index (choices, i);
    }

  return choices;
}

static SgTab *
open_tab (SgWindow *self, SgEntryRef graph)
{
  g_autoptr (SgPage) page = sg_page_new_like (self->page);
  SgTab *tab = sg_window_add_tab (self, page);

  sg_page_show (page, graph.document, graph.entry);
  return tab;
}

static void
new_tab_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  sg_window_select_tab (self, open_tab (self, sg_page_get_shown (sg_window_get_page (self))));
}

static void
open_in_tab_cb (GSimpleAction *action, GVariant *is_shown, gpointer self)
{
  g_autoptr (GArray) graphs = list_chosen_graphs (self);
  SgTab *tab = NULL;

  for (guint i = 0; i < MIN (graphs->len, MAX_TABS_AT_ONCE); i++)
    tab = open_tab (self, g_array_index (graphs, SgEntryRef, i));

  if (tab != NULL && g_variant_get_boolean (is_shown))
    sg_window_select_tab (self, tab);
}

static void
open_beside_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  SgWindow *self = user_data;
  g_autoptr (GArray) choices = list_chosen_graphs (self);
  const SgEntryRef *graphs = (const SgEntryRef *) choices->data;

  if (choices->len == 2)
    {
      if (sg_tab_get_n_pages (self->tab) > 1)
        sg_tab_close_page (self->tab, 1);
      sg_page_show (self->page, graphs[0].document, graphs[0].entry);
    }

  if (choices->len > 0)
    sg_tab_show_beside (self->tab, graphs[choices->len == 2]);
}

static void
split_cb (GSimpleAction *action, GVariant *state, gpointer user_data)
{
  SgWindow *self = user_data;

  if (sg_tab_get_n_pages (self->tab) == 1)
    sg_tab_show_beside (self->tab, sg_page_get_shown (self->page));
  else
    sg_tab_close_page (self->tab, !sg_tab_get_current (self->tab));
}

static void
link_cb (GSimpleAction *action, GVariant *state, gpointer self)
{
  sg_tab_set_linked (sg_window_get_tab (self), g_variant_get_boolean (state));
}

static void
other_side_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  SgWindow *self = user_data;

  sg_tab_set_current (self->tab, !sg_tab_get_current (self->tab));
}

static void
select_tab_cb (GSimpleAction *action, GVariant *index, gpointer self)
{
  g_autoptr (GPtrArray) tabs = sg_window_list_tabs (self);

  if ((guint) g_variant_get_int32 (index) < tabs->len)
    sg_window_select_tab (self, tabs->pdata[g_variant_get_int32 (index)]);
}

static void
close_tab_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  SgWindow *self = user_data;

  if (count_tabs (self) > 1)
    sg_window_close_tab (self, self->tab);
  else if (!sg_window_is_last (self))
    gtk_window_close (GTK_WINDOW (self));
  else if (sg_tab_get_n_pages (self->tab) > 1)
    sg_tab_close_page (self->tab, sg_tab_get_current (self->tab));
  else
    g_action_group_activate_action (G_ACTION_GROUP (self), "close", NULL);
}

static void
close_other_tabs_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  SgWindow *self = user_data;

  adw_tab_view_close_other_pages (self->tab_view, find_tab (self, self->tab));
}

static void
reopen_tab_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  SgWindow *self = user_data;
  g_autoptr (SgTab) tab = g_steal_pointer (&self->closed_tab);
  GtkWidget *holder = gtk_widget_get_parent (GTK_WIDGET (tab));

  /* libadwaita keeps it in a bin until its label has slid away. */
  if (ADW_IS_BIN (holder))
    adw_bin_set_child (ADW_BIN (holder), NULL);

  adw_tab_view_set_selected_page (self->tab_view,
                                  adw_tab_view_append (self->tab_view, GTK_WIDGET (tab)));
}

static void
detach_tab_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  SgWindow *self = user_data;
  SgWindow *window = sg_window_new_beside (self);

  sg_window_move_tab (self, self->tab, window);
  gtk_window_present (GTK_WINDOW (window));
}

/* The tabs gather here first, so that none is lost if the user thinks better of it. */
static void
quit_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  SgWindow *self = user_data;
  g_autoptr (GPtrArray) windows = sg_window_list_all (self);

  g_ptr_array_remove (windows, self);
  for (guint i = 0; i < windows->len; i++)
    {
      g_autoptr (SgWindow) other = g_object_ref (windows->pdata[i]);
      g_autoptr (GPtrArray) tabs = sg_window_list_tabs (other);

      for (guint j = 0; j < tabs->len; j++)
        sg_window_move_tab (other, tabs->pdata[j], self);
    }

  gtk_window_close (GTK_WINDOW (self));
}

void
sg_window_init_tabs (SgWindow *self)
{
  static const GActionEntry entries[] = {
    { "new-tab", new_tab_cb },
    { "open-in-tab", open_in_tab_cb, "b" },
    { "open-beside", open_beside_cb },
    { "select-tab", select_tab_cb, "i" },
    { "close-tab", close_tab_cb },
    { "close-other-tabs", close_other_tabs_cb },
    { "reopen-tab", reopen_tab_cb },
    { "detach-tab", detach_tab_cb },
    { "split", NULL, NULL, "false", split_cb },
    { "link", NULL, NULL, "false", link_cb },
    { "other-side", other_side_cb },
    { "quit", quit_cb },
  };
  static const SgShortcut shortcuts[] = {
    { "win.new-tab", "<Control>t", N_ ("New tab") },
    { "win.close-tab", "<Control>w", N_ ("Close the tab or, in the last, the selected files") },
    { "win.reopen-tab", "<Control><Shift>t", N_ ("Reopen the closed tab") },
    { NULL, "<Control>Tab", N_ ("Next tab") },
    { NULL, "<Control><Shift>Tab", N_ ("Previous tab") },
    { NULL, "<Alt>1...9", N_ ("Go to a tab") },
    { NULL, "<Control><Shift>Page_Up+Page_Down", N_ ("Move the tab") },
    { "win.split", "<Control>backslash", N_ ("Show two graphs side by side, or one") },
    { "win.link", "<Control><Shift>l", N_ ("Link or unlink the two sides") },
    { "win.other-side", "<Alt>backslash", N_ ("Go to the other side") },
  };
  GtkEventController *motion = gtk_drop_controller_motion_new ();
  GtkEventController *digits = gtk_shortcut_controller_new ();

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  sg_window_add_shortcuts (self, _ ("Tabs"), shortcuts, G_N_ELEMENTS (shortcuts));

  /* The tab view's own would pass on the digit of the tab on show, which would toggle a pane. */
  for (int i = 0; i < 9; i++)
    gtk_shortcut_controller_add_shortcut (
        GTK_SHORTCUT_CONTROLLER (digits),
        gtk_shortcut_new_with_arguments (gtk_keyval_trigger_new (GDK_KEY_1 + i, GDK_ALT_MASK),
                                         gtk_named_action_new ("win.select-tab"), "i", i));
  gtk_event_controller_set_propagation_phase (digits, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (self), digits);

  sg_connect (motion, "enter", drag_entered_cb, self);
  gtk_widget_add_controller (GTK_WIDGET (self), motion);

  sg_connect (self->tab_view, "page-attached", attached_cb, self);
  sg_connect (self->tab_view, "notify::selected-page", selected_cb, self);
  sg_connect (self->tab_view, "notify::n-pages", update_actions, self);
  sg_connect (self->tab_view, "close-page", close_page_cb, self);
  sg_connect (self->tab_view, "page-detached", detached_cb, self);
  sg_connect (self->tab_view, "create-window", create_window_cb, self);
  sg_connect (self->tab_view, "setup-menu", setup_menu_cb, self);
  sg_connect (sg_workspace_get_documents (self->workspace), "items-changed", update_actions, self);
  update_actions (self);
}

void
sg_window_dispose_tabs (SgWindow *self)
{
  if (self->tab_view == NULL)
    return;

  g_signal_handlers_disconnect_by_data (self->tab_view, self);
  g_signal_handlers_disconnect_by_data (sg_workspace_get_documents (self->workspace), self);
  show_tab (self, NULL);
  g_clear_handle_id (&self->drag_end_id, g_source_remove);
  g_clear_object (&self->drag);
  g_clear_object (&self->closed_tab);
  g_clear_object (&self->corner);
}
