#include "config.h"

#include "ui/analysis/sg-analysis.h"

#include <glib/gi18n.h>

#include "ui/color/sg-color-legend.h"
#include "ui/common/sg-file-chooser.h"
#include "ui/common/sg-settings.h"
#include "ui/common/sg-widgets.h"
#include "ui/diff/sg-change-section.h"
#include "ui/diff/sg-changes-panel.h"
#include "ui/diff/sg-verdict-bar.h"
#include "ui/phases/sg-history-section.h"
#include "ui/phases/sg-phase-strip.h"
#include "ui/search/sg-search-bar.h"
#include "ui/search/sg-search-results.h"
#include "ui/source/sg-source-panel.h"
#include "ui/source/sg-source-section.h"

#define TOOLS_KEY "sg-analysis"

/* The window owns this, and through its widgets all that is in it. */
typedef struct
{
  SgWindow *window;
  SgPage *page;
  SgComparison *comparison;
  SgSearchBar *search_bar;
  SgSearchResults *results;
  SgPhaseStrip *strip;
  SgChangesPanel *changes;
  SgSourcePanel *source;
} Tools;

static Tools *
get_tools (SgWindow *window)
{
  return g_object_get_data (G_OBJECT (window), TOOLS_KEY);
}

static int
get_direction (GSimpleAction *action)
{
  return g_str_has_prefix (g_action_get_name (G_ACTION (action)), "next") ? 1 : -1;
}

static void
search_cb (GSimpleAction *action, GVariant *parameter, gpointer tools)
{
  sg_search_bar_open (((Tools *) tools)->search_bar);
}

static void
step_hit_cb (GSimpleAction *action, GVariant *parameter, gpointer tools)
{
  sg_search_results_step (((Tools *) tools)->results, get_direction (action));
}

static void
step_phase_cb (GSimpleAction *action, GVariant *direction, gpointer tools)
{
  sg_phase_strip_step (((Tools *) tools)->strip, g_variant_get_int32 (direction),
                       g_settings_get_boolean (sg_settings_get (), "skip-unchanged"));
}

static void
step_change_cb (GSimpleAction *action, GVariant *parameter, gpointer tools)
{
  sg_changes_panel_step (((Tools *) tools)->changes, get_direction (action));
}

static void
focus_changes_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  Tools *tools = user_data;

  sg_scene_provider_set_focus (sg_window_get_scene_provider (tools->window),
                               sg_changes_panel_get_nodes (tools->changes));
}

static void
compare_with_previous_cb (GSimpleAction *action, GVariant *parameter, gpointer tools)
{
  sg_comparison_set_baseline (((Tools *) tools)->comparison, (SgEntryRef){ NULL });
}

static void
compare_with_this_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  Tools *tools = user_data;

  sg_comparison_set_baseline (tools->comparison, (SgEntryRef){ sg_page_get_document (tools->page),
                                                               sg_page_get_entry (tools->page) });
}

static void
find_divergence_cb (GSimpleAction *action, GVariant *parameter, gpointer tools)
{
  sg_comparison_find_divergence (((Tools *) tools)->comparison);
}

static gboolean
is_graph (SgEntryRef phase)
{
  return phase.entry != NULL && !sg_entry_is_group (phase.entry);
}

static void
compare_selected_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  Tools *tools = user_data;
  g_autoptr (GArray) choices = sg_window_list_choices (tools->window);
  const SgEntryRef *pair = (const SgEntryRef *) choices->data;
  SgEntryRef scopes[SG_N_SIDES];

  if (choices->len != SG_N_SIDES)
    {
      sg_page_tell (tools->page, "%s",
                    _ ("Hold Ctrl and select two graphs, compilations or files to compare."));
      return;
    }

  for (SgSide s = 0; s < SG_N_SIDES; s++)
    scopes[s] = (SgEntryRef){ pair[s].document, pair[s].entry };

  if (is_graph (scopes[SG_OLD]) && is_graph (scopes[SG_NEW]))
    sg_comparison_show (tools->comparison, scopes);
  else
    sg_comparison_judge (tools->comparison, scopes);
}

static void
show_source_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  Tools *tools = user_data;

  sg_window_show_panel (tools->window, GTK_WIDGET (tools->source));
}

static void
folder_chosen_cb (gpointer window, const char *const *paths)
{
  if (g_utf8_validate (paths[0], -1, NULL))
    g_settings_set_string (sg_settings_get (), "source-folder", paths[0]);
  else
    sg_page_tell (sg_window_get_page (window), "%s",
                  _ ("The source folder’s name must be valid UTF-8."));
}

static void
choose_source_folder_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  Tools *tools = user_data;
  GtkFileChooser *chooser =
      sg_file_chooser_new (GTK_WIDGET (tools->window), _ ("Choose Source Folder"),
                           GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER);

  sg_file_chooser_run (chooser, folder_chosen_cb, tools->window);
}

static void
update_actions (SgWindow *window)
{
  Tools *tools = get_tools (window);
  const SgDiffUnion *both = sg_comparison_get_union (tools->comparison);
  gboolean has_entry = sg_page_get_entry (tools->page) != NULL;
  gboolean has_changes = both != NULL && both->graph == sg_page_get_graph (tools->page) &&
                         !sg_diff_is_empty (both->diff);

  sg_window_enable (window, "step", has_entry);
  sg_window_enable (window, "search", has_entry);
  sg_window_enable (window, "compare-with-previous", has_entry);
  sg_window_enable (window, "compare-with-this", has_entry);
  sg_window_enable (window, "show-source", has_entry);
  sg_window_enable (window, "next-change", has_changes);
  sg_window_enable (window, "previous-change", has_changes);
  sg_window_enable (window, "focus-changes", has_changes);
  sg_window_enable (window, "find-divergence",
                    sg_comparison_can_find_divergence (tools->comparison));
}

static void
searched_cb (SgWindow *window)
{
  sg_window_show_panel (window, GTK_WIDGET (get_tools (window)->results));
}

static void
comparing_changed_cb (SgWindow *window)
{
  GtkWidget *panel = GTK_WIDGET (get_tools (window)->changes);

  if (gtk_widget_get_visible (panel))
    sg_window_show_panel (window, panel);
}

static void
add_actions (Tools *tools)
{
  static const GActionEntry entries[] = {
    { "search", search_cb },
    { "next-hit", step_hit_cb },
    { "previous-hit", step_hit_cb },
    { "step", step_phase_cb, "i" },
    { "next-change", step_change_cb },
    { "previous-change", step_change_cb },
    { "focus-changes", focus_changes_cb },
    { "compare-with-previous", compare_with_previous_cb },
    { "compare-with-this", compare_with_this_cb },
    { "compare-selected", compare_selected_cb },
    { "find-divergence", find_divergence_cb },
    { "show-source", show_source_cb },
    { "choose-source-folder", choose_source_folder_cb },
  };
  static const SgShortcut shortcuts[] = {
    { "win.search", "<Control>f slash", N_ ("Search") },
    { "win.next-hit", "<Control>g", N_ ("Next hit") },
    { "win.previous-hit", "<Control><Shift>g", N_ ("Previous hit") },
    { "win.step(1)", "<Control>Page_Down bracketright", N_ ("Next phase") },
    { "win.step(-1)", "<Control>Page_Up bracketleft", N_ ("Previous phase") },
    { "win.compare", "<Control>d", N_ ("Show or hide the diff") },
    { "win.compare-with-this", "<Control><Shift>d", N_ ("Compare others with this graph") },
    { "win.next-change", "<Alt>Page_Down", N_ ("Next difference") },
    { "win.previous-change", "<Alt>Page_Up", N_ ("Previous difference") },
    { "win.show-source", "<Control>u", N_ ("Show the inlining tree") },
  };
  g_autoptr (GAction) skip = g_settings_create_action (sg_settings_get (), "skip-unchanged");

  g_action_map_add_action_entries (G_ACTION_MAP (tools->window), entries, G_N_ELEMENTS (entries),
                                   tools);
  g_action_map_add_action (G_ACTION_MAP (tools->window), skip);
  sg_add_property_action (G_ACTION_MAP (tools->window), "compare", tools->comparison, "active");
  sg_add_property_action (G_ACTION_MAP (tools->window), "compare-volatile", tools->comparison,
                          "counts-volatile");
  sg_add_property_action (G_ACTION_MAP (tools->window), "compare-by-structure", tools->comparison,
                          "by-structure");
  sg_window_add_shortcuts (tools->window, _ ("Search and Compare"), shortcuts,
                           G_N_ELEMENTS (shortcuts));
}

static void
add_menus (SgWindow *window)
{
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource (SG_RESOURCE ("analysis/sg-analysis.ui"));

  sg_window_add_menu_section (window, SG_MENU_TOOLS,
                              G_MENU_MODEL (gtk_builder_get_object (builder, "tools")));
  sg_window_add_menu_section (window, SG_MENU_VIEW,
                              G_MENU_MODEL (gtk_builder_get_object (builder, "view")));
  sg_window_add_menu_section (window, SG_MENU_OUTLINE,
                              G_MENU_MODEL (gtk_builder_get_object (builder, "outline")));
}

static void
add_search (Tools *tools)
{
  g_autoptr (SgSearch) search = sg_search_new (tools->page);
  GtkWidget *button = sg_icon_button_new ("system-search-symbolic", _ ("Search"));

  tools->search_bar = sg_search_bar_new (search);
  tools->results = sg_search_results_new (search);
  tools->strip = sg_phase_strip_new (search);

  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "win.search");
  g_object_bind_property (button, "sensitive", button, "visible", G_BINDING_DEFAULT);
  g_object_bind_property (adw_bin_get_child (ADW_BIN (tools->search_bar)), "search-mode-enabled",
                          tools->results, "visible", G_BINDING_SYNC_CREATE);
  sg_connect (tools->search_bar, "searched", searched_cb, tools->window);

  sg_window_add (tools->window, SG_SLOT_HEADER_END, button);
  sg_window_add (tools->window, SG_SLOT_ABOVE_CANVAS, GTK_WIDGET (tools->search_bar));
  sg_window_add (tools->window, SG_SLOT_ABOVE_CANVAS, GTK_WIDGET (tools->strip));
  sg_window_add_panel (tools->window, GTK_WIDGET (tools->results), _ ("Results"));
}

static void
add_comparison (Tools *tools)
{
  SgColorLegend *legend = sg_color_legend_new (tools->comparison);

  tools->changes = sg_changes_panel_new (tools->comparison);
  sg_connect (tools->comparison, "notify::active", comparing_changed_cb, tools->window);
  sg_add_property_action (G_ACTION_MAP (tools->window), "color-by", legend, "key");

  sg_window_add_panel (tools->window, GTK_WIDGET (tools->changes), _ ("Changes"));
  sg_window_add (tools->window, SG_SLOT_ABOVE_CANVAS,
                 GTK_WIDGET (sg_verdict_bar_new (tools->comparison)));
  sg_window_add (tools->window, SG_SLOT_INSPECTOR_TOP,
                 GTK_WIDGET (sg_change_section_new (tools->comparison)));
  sg_window_add (tools->window, SG_SLOT_INSPECTOR_TOP,
                 GTK_WIDGET (sg_history_section_new (tools->comparison)));
  sg_window_add (tools->window, SG_SLOT_CANVAS_CORNER, GTK_WIDGET (legend));
}

static void
add_sources (Tools *tools)
{
  g_autoptr (SgSourceLoader) sources = sg_source_loader_new (tools->page);

  tools->source = sg_source_panel_new (sources);
  sg_window_add_panel (tools->window, GTK_WIDGET (tools->source), _ ("Source"));
  sg_window_add (tools->window, SG_SLOT_INSPECTOR_END,
                 GTK_WIDGET (sg_source_section_new (sources)));
}

static void
free_tools (gpointer tools)
{
  g_object_unref (((Tools *) tools)->comparison);
  g_free (tools);
}

void
sg_analysis_install (SgWindow *window)
{
  Tools *tools = g_new0 (Tools, 1);

  tools->window = window;
  tools->page = sg_window_get_page (window);
  tools->comparison = sg_comparison_new (tools->page);
  g_object_set_data_full (G_OBJECT (window), TOOLS_KEY, tools, free_tools);

  add_actions (tools);
  add_menus (window);
  add_search (tools);
  add_comparison (tools);
  add_sources (tools);

  sg_connect (tools->page, "graph-changed", update_actions, window);
  sg_connect (tools->comparison, "changed", update_actions, window);
  update_actions (window);
}
