#include "config.h"

#include "ui/diff/sg-diff-actions.h"

#include <glib/gi18n.h>

#include "ui/common/sg-widgets.h"
#include "ui/diff/sg-change-section.h"
#include "ui/diff/sg-changes-panel.h"
#include "ui/diff/sg-comparison.h"
#include "ui/diff/sg-link.h"
#include "ui/diff/sg-verdict-bar.h"

static void
next_cb (GSimpleAction *action, GVariant *parameter, gpointer panel)
{
  sg_changes_panel_step (panel, 1);
}

static void
previous_cb (GSimpleAction *action, GVariant *parameter, gpointer panel)
{
  sg_changes_panel_step (panel, -1);
}

static void
focus_cb (GSimpleAction *action, GVariant *parameter, gpointer panel)
{
  sg_changes_panel_focus (panel);
}

static void
compare_with_previous_cb (GSimpleAction *action, GVariant *parameter, gpointer comparison)
{
  sg_comparison_set_baseline (comparison, (SgEntryRef){ NULL });
}

static void
compare_with_this_cb (GSimpleAction *action, GVariant *parameter, gpointer comparison)
{
  SgPage *page = sg_tool_get_page (comparison);

  sg_comparison_set_baseline (comparison, sg_page_get_shown (page));
}

static void
find_divergence_cb (GSimpleAction *action, GVariant *parameter, gpointer comparison)
{
  sg_comparison_find_divergence (comparison);
}

static gboolean
is_graph (SgEntryRef phase)
{
  return phase.entry != NULL && !sg_entry_is_group (phase.entry);
}

static void
compare_selected_cb (GSimpleAction *action, GVariant *parameter, gpointer panel)
{
  SgWindow *window = SG_WINDOW (gtk_widget_get_root (panel));
  SgComparison *comparison = sg_window_get_tool (window, SG_TYPE_COMPARISON);
  g_autoptr (GArray) choices = sg_window_list_choices (window);
  const SgEntryRef *pair = (const SgEntryRef *) choices->data;

  if (choices->len != SG_N_SIDES)
    sg_page_tell (sg_window_get_page (window), "%s",
                  _ ("Hold Ctrl and select two graphs, compilations or files to compare."));
  else if (is_graph (pair[SG_OLD]) && is_graph (pair[SG_NEW]))
    sg_comparison_show (comparison, pair);
  else
    sg_comparison_judge (comparison, pair);
}

static void
active_changed_cb (GtkWidget *panel)
{
  if (sg_comparison_is_active (sg_page_widget_get_tool (panel, SG_TYPE_COMPARISON)))
    sg_window_show_panel (SG_WINDOW (gtk_widget_get_root (panel)), panel);
}

static void
update_actions (SgWindow *window)
{
  SgComparison *comparison = sg_window_get_tool (window, SG_TYPE_COMPARISON);
  const SgLinkMatch *match = sg_link_get_match (sg_window_get_tool (window, SG_TYPE_LINK));
  gboolean has_changes;

  g_object_get (comparison, "has-changes", &has_changes, NULL);
  if (!sg_comparison_is_active (comparison) && match != NULL && match->both != NULL)
    has_changes = !sg_diff_is_empty (match->both->diff);

  sg_window_enable (window, "next-change", has_changes);
  sg_window_enable (window, "previous-change", has_changes);
  sg_window_enable (window, "focus-changes", has_changes);
}

static void
add_actions (SgWindow *window, GtkWidget *panel)
{
  static const GActionEntry of_panel[] = {
    { "next-change", next_cb },
    { "previous-change", previous_cb },
    { "focus-changes", focus_cb },
    { "compare-selected", compare_selected_cb },
  };
  static const GActionEntry of_comparison[] = {
    { "compare-with-previous", compare_with_previous_cb },
    { "compare-with-this", compare_with_this_cb },
    { "find-divergence", find_divergence_cb },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), of_panel, G_N_ELEMENTS (of_panel), panel);
  sg_window_add_page_actions (window, SG_TYPE_COMPARISON, of_comparison,
                              G_N_ELEMENTS (of_comparison));
  sg_window_add_page_property (window, "compare", SG_TYPE_COMPARISON, "active");
  sg_window_add_page_property (window, "compare-volatile", SG_TYPE_COMPARISON, "counts-volatile");
  sg_window_add_page_property (window, "compare-by-structure", SG_TYPE_COMPARISON, "by-structure");

  sg_window_bind_enabled (window, "compare-with-previous", SG_TYPE_PAGE, "has-entry");
  sg_window_bind_enabled (window, "compare-with-this", SG_TYPE_PAGE, "has-entry");
  sg_window_bind_enabled (window, "find-divergence", SG_TYPE_COMPARISON, "can-find-divergence");

  sg_connect (window, "notify::page", update_actions, window);
  sg_connect_page (window, SG_TYPE_COMPARISON, "notify::has-changes", update_actions, window);
  sg_connect_page (window, SG_TYPE_LINK, "changed", update_actions, window);
  update_actions (window);
}

void
sg_diff_install (SgWindow *window)
{
  static const SgShortcut shortcuts[] = {
    { "win.compare", "<Control>d", N_ ("Show or hide the diff") },
    { "win.compare-with-this", "<Control><Shift>d", N_ ("Compare others with this graph") },
    { "win.next-change", "<Alt>Page_Down", N_ ("Next difference") },
    { "win.previous-change", "<Alt>Page_Up", N_ ("Previous difference") },
  };
  GtkWidget *panel = g_object_new (SG_TYPE_CHANGES_PANEL, NULL);

  add_actions (window, panel);
  sg_window_add_shortcuts (window, _ ("Search and Compare"), shortcuts, G_N_ELEMENTS (shortcuts));
  g_menu_append (sg_window_get_menu (window, SG_MENU_COMPARE), _ ("Show _Diff"), "win.compare");
  g_menu_append (sg_window_get_menu (window, SG_MENU_COMPARE),
                 _ ("Compare Others with _This Graph"), "win.compare-with-this");
  g_menu_append (sg_window_get_menu (window, SG_MENU_OUTLINE), _ ("Compare the _Two Selected"),
                 "win.compare-selected");

  sg_window_add_panel (window, panel, _ ("Changes"));
  sg_window_add (window, SG_SLOT_ABOVE_CANVAS, g_object_new (SG_TYPE_VERDICT_BAR, NULL));
  sg_window_add (window, SG_SLOT_INSPECTOR_TOP, g_object_new (SG_TYPE_CHANGE_SECTION, NULL));
  sg_connect_page (panel, SG_TYPE_COMPARISON, "notify::active", active_changed_cb, panel);
}
