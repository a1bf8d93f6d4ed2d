#include "config.h"

#include "tests/support/sg-bgv-writer.h"
#include "tests/support/sg-mock.h"
#include "tests/ui/sg-ui-test.h"
#include "ui/color/sg-color-legend.h"
#include "ui/common/sg-settings.h"
#include "ui/diff/sg-change-section.h"
#include "ui/diff/sg-changes-panel.h"
#include "ui/diff/sg-comparison.h"
#include "ui/diff/sg-verdict-bar.h"
#include "ui/inspector/sg-inspector.h"
#include "ui/outline/sg-outline.h"
#include "ui/phases/sg-history-section.h"
#include "ui/phases/sg-phase-chart.h"
#include "ui/phases/sg-phase-list.h"
#include "ui/phases/sg-phase-strip.h"
#include "ui/search/sg-search-bar.h"
#include "ui/search/sg-search.h"
#include "ui/size/sg-flame-graph.h"
#include "ui/size/sg-size-panel.h"
#include "ui/size/sg-size-table.h"
#include "ui/size/sg-sizer.h"
#include "ui/source/sg-source-section.h"

#define PARSED "1 Start n>2; 2 New n>3 @B.f:2 @M.main:1; 3 Return stamp=i32 @M.main:1"

static SgDocument *
add_compilation (SgWindow *window, const char *last_phase, guint shown)
{
  g_autoptr (SgDocument) document =
      sg_mock_document ("Parse", PARSED, "Idle", PARSED, "Escape", last_phase, NULL);
  SgPage *page = sg_window_get_page (window);

  sg_workspace_add_document (sg_page_get_workspace (page), document, SG_ORIGIN_FILE);
  sg_page_show (page, document, sg_document_get_graph_entry (document, shown));
  sg_ui_test_settle (window);
  return document;
}

static SgDocument *
open_compilation (SgWindow *window, guint shown)
{
  return add_compilation (window, "1 Start n>3; 3 Return stamp=i64 @M.main:1", shown);
}

static guint
get_phase (SgWindow *window)
{
  return sg_page_get_entry (sg_window_get_page (window))->graph_index;
}

static GtkWidget *
wait_for_label (gpointer root, const char *text)
{
  sg_test_wait_until (sg_ui_test_find_label (root, text) != NULL);
  return sg_ui_test_find_label (root, text);
}

static void
press_button (gpointer root, const char *text)
{
  g_signal_emit_by_name (gtk_widget_get_ancestor (wait_for_label (root, text), GTK_TYPE_BUTTON),
                         "clicked");
}

static SgMarks
get_marks (SgWindow *window, int id)
{
  SgPage *page = sg_window_get_page (window);
  const SgGraph *graph = sg_page_get_graph (page);
  SgOverlays overlays = sg_page_get_overlays (page, graph, SG_LAYER_SELECTION);

  return sg_overlays_get_node_marks (&overlays, sg_graph_find_node (graph, id));
}

static void
test_search (SgWindow *window)
{
  SgSearchBar *bar = sg_ui_test_find (window, SG_TYPE_SEARCH_BAR);
  GtkDropDown *scope = sg_ui_test_find (bar, GTK_TYPE_DROP_DOWN);
  SgDocument *other = open_compilation (window, 0);

  open_compilation (window, 1);
  sg_ui_test_xdotool ("key ctrl+f type class=");
  wait_for_label (bar, "Column 6: a value must follow");

  sg_ui_test_xdotool ("type New");
  sg_test_wait_until (get_marks (window, 2) == SG_MARK_HIT);
  sg_ui_test_xdotool ("key Return");
  g_assert_cmpint (sg_ui_test_get_selected_id (window), ==, 2);

  sg_ui_test_activate (window, "win.step(1)");
  wait_for_label (window, "No hits in this graph");

  gtk_drop_down_set_selected (scope, SG_SEARCH_COMPILATION);
  wait_for_label (bar, "2 hits");
  sg_ui_test_activate (window, "win.next-hit");
  sg_test_wait_until (sg_ui_test_get_selected_id (window) == 2);
  g_assert_cmpuint (get_phase (window), ==, 0);

  gtk_drop_down_set_selected (scope, SG_SEARCH_EVERYTHING);
  wait_for_label (bar, "4 hits");
  sg_workspace_remove_documents (sg_window_get_workspace (window), &other, 1);
  wait_for_label (bar, "2 hits");

  gtk_editable_set_text (sg_ui_test_find (bar, GTK_TYPE_TEXT), "class:“Return”");
  wait_for_label (bar, "3 hits");

  sg_ui_test_xdotool ("key Escape");
  sg_test_wait_until (get_marks (window, 2) == 0);
}

static void
test_strip (SgWindow *window)
{
  SgPhaseStrip *strip = sg_ui_test_find (window, SG_TYPE_PHASE_STRIP);

  open_compilation (window, 0);
  sg_test_wait_until (!sg_phase_list_is_busy (sg_window_get_tool (window, SG_TYPE_PHASE_LIST)));

  /* The middle of three bars. */
  sg_ui_test_click (sg_ui_test_find (strip, SG_TYPE_PHASE_CHART));
  g_assert_cmpuint (get_phase (window), ==, 1);

  sg_ui_test_activate (window, "win.skip-unchanged");
  sg_ui_test_activate (window, "win.step(-1)");
  sg_ui_test_activate (window, "win.step(-1)");
  g_assert_cmpuint (get_phase (window), ==, 0);
  sg_ui_test_activate (window, "win.step(1)");
  g_assert_cmpuint (get_phase (window), ==, 2);

  sg_ui_test_open_sample (window, "shader.spv", 0);
  g_assert_false (gtk_widget_get_visible (GTK_WIDGET (strip)));
}

static void
test_strip_keeps_to_group (SgWindow *window)
{
  SgDocument *document = open_compilation (window, 2);
  const SgEntry *compilation = sg_document_get_entry (document, 0);
  const SgEntry *group = sg_document_add_group (document, compilation, "Call Tree", "", 1);
  SgPage *page = sg_window_get_page (window);

  sg_document_add_graph (document, group, "Tree", 0, 0, "", 1);
  sg_page_show (page, document, sg_document_add_graph (document, compilation, "Last", 0, 0, "", 1));
  sg_ui_test_activate (window, "win.step(-1)");
  g_assert_cmpuint (get_phase (window), ==, 2);
}

static void
test_diff (SgWindow *window)
{
  SgPage *page = sg_window_get_page (window);
  SgChangeSection *section = sg_ui_test_find (window, SG_TYPE_CHANGE_SECTION);

  open_compilation (window, 0);
  sg_ui_test_activate (window, "win.compare");
  wait_for_label (window, "No phase comes before");
  sg_ui_test_activate (window, "win.step(1)");
  wait_for_label (window, "No difference");
  sg_ui_test_activate (window, "win.step(1)");
  wait_for_label (window, "0 added, 1 removed, 2 changed");
  g_assert_cmpint (get_marks (window, 2), ==, SG_MARK_REMOVED);

  sg_ui_test_activate (window, "win.previous-change");
  g_assert_cmpint (sg_ui_test_get_selected_id (window), ==, 3);
  wait_for_label (section, "i32");
  wait_for_label (section, "i64");

  sg_ui_test_activate (window, "win.leave-graph");
  g_assert_true (sg_page_get_graph (page) == sg_page_get_entry_graph (page));
  g_assert_cmpint (sg_ui_test_get_selected_id (window), ==, 3);
  g_assert_null (sg_ui_test_find_label (window, "Previous Phase"));
}

static void
test_diff_shares_graphs (SgWindow *window)
{
  SgPage *page = sg_window_get_page (window);
  SgComparison *comparison = sg_page_get_tool (page, SG_TYPE_COMPARISON);
  g_autoptr (SgDiff) diff = NULL;

  sg_ui_test_open_sample (window, "collatz.bgv.gz", 4);
  sg_ui_test_activate (window, "win.compare");
  sg_test_wait_until (sg_comparison_is_shown (comparison));
  diff = sg_diff_ref (sg_comparison_get_union (comparison)->diff);

  sg_ui_test_activate (window, "win.step(1)");
  sg_test_wait_until (sg_comparison_is_shown (comparison));
  g_assert_true (sg_comparison_get_union (comparison)->diff->graphs[SG_OLD] ==
                 diff->graphs[SG_NEW]);

  sg_ui_test_activate (window, "win.step(-1)");
  sg_ui_test_activate (window, "win.step(-1)");
  g_assert_true (sg_page_get_entry_graph (page) == diff->graphs[SG_OLD]);
}

static void
test_divergence (SgWindow *window)
{
  SgPage *page = sg_window_get_page (window);
  SgDocument *baseline = open_compilation (window, 0);

  sg_ui_test_activate (window, "win.compare-with-this");
  add_compilation (window, "7 Start n>8; 8 Return stamp=f64 @M.main:1", 0);
  wait_for_label (window, "No difference");

  /* While a phase is still loading. */
  sg_ui_test_activate (window, "win.step(1)");
  sg_ui_test_activate (window, "win.find-divergence");
  wait_for_label (window, "0 added, 0 removed, 1 changed");
  g_assert_cmpuint (get_phase (window), ==, 2);

  sg_workspace_remove_documents (sg_page_get_workspace (page), &baseline, 1);
  g_assert_true (sg_page_get_graph (page) == sg_page_get_entry_graph (page));
}

/* Two compilations, of which the second ends with the constant that @properties describe. */
static SgDocument *
open_run (SgWindow *window, const char *name, const char *second, const char *properties)
{
  g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (7);
  SgBgvTestNode node = { 1, "a.ConstantNode", .properties = "v=1" };
  g_autofree char *path = NULL;

  sg_bgv_write_group (writer, "1:f");
  sg_bgv_write_graph (writer, "Only", &node, 1);
  sg_bgv_write_close (writer);
  sg_bgv_write_group (writer, second);
  sg_bgv_write_graph (writer, "Parse", &node, 1);
  node.properties = properties;
  sg_bgv_write_graph (writer, "Fold", &node, 1);
  sg_bgv_write_close (writer);

  path = sg_bgv_writer_save (writer, name);
  sg_ui_test_open (window, path, 0);
  return sg_page_get_document (sg_window_get_page (window));
}

static void
compare_rows (SgWindow *window, const char *first, const char *second)
{
  SgOutline *outline = sg_ui_test_find (window, SG_TYPE_OUTLINE);
  GtkSelectionModel *rows = gtk_list_view_get_model (sg_ui_test_find (outline, GTK_TYPE_LIST_VIEW));

  wait_for_label (outline, first);
  wait_for_label (outline, second);
  sg_ui_test_settle (window);
  gtk_selection_model_unselect_all (rows);
  sg_ui_test_xdotool ("keydown ctrl");
  sg_ui_test_click (wait_for_label (outline, first));
  sg_ui_test_click (wait_for_label (outline, second));
  sg_ui_test_xdotool ("keyup ctrl");
  sg_ui_test_activate (window, "win.compare-selected");
}

static void
test_compare_selected_files (SgWindow *window)
{
  SgPage *page = sg_window_get_page (window);
  GtkWidget *bar = sg_ui_test_find (window, SG_TYPE_VERDICT_BAR);
  SgDocument *changed, *other;

  open_run (window, "base.bgv", "2%:g", "v=2");
  changed = open_run (window, "changed.bgv", "5%:g", "v=3");
  sg_ui_test_activate (window, "win.compare-selected");
  wait_for_label (window, "Hold Ctrl and select two");

  compare_rows (window, "base.bgv", "changed.bgv");
  wait_for_label (bar, "5%:g · The compilations diverge at");
  wait_for_label (window, "0 added, 0 removed, 1 changed");
  g_assert_true (sg_page_get_document (page) == changed);
  g_assert_cmpuint (get_phase (window), ==, 2);

  other = open_run (window, "other.bgv", "3:h", "v=2");
  compare_rows (window, "base.bgv", "other.bgv");
  wait_for_label (bar, "not everything could be compared");
  gtk_menu_button_popup (sg_ui_test_find (bar, GTK_TYPE_MENU_BUTTON));
  wait_for_label (bar, "other.bgv has, not compared:\n3:h");

  sg_workspace_remove_documents (sg_page_get_workspace (page), &other, 1);
  g_assert_false (gtk_widget_get_visible (bar));
}

static void
test_compare_selected_graphs (SgWindow *window)
{
  open_compilation (window, 0);
  compare_rows (window, "Idle", "Escape");
  wait_for_label (window, "0 added, 1 removed, 2 changed");
  g_assert_cmpuint (get_phase (window), ==, 2);
  g_assert_false (gtk_widget_get_visible (sg_ui_test_find (window, SG_TYPE_VERDICT_BAR)));
}

static void
test_no_phases (SgWindow *window)
{
  sg_ui_test_open_sample (window, "shader.spv", 1);
  sg_ui_test_activate (window, "win.compare");
  wait_for_label (window, "This file has no phases");

  sg_ui_test_activate (window, "win.show-sizes");
  wait_for_label (window, "By Scope");
  g_assert_null (sg_ui_test_find_label (window, "Graal"));
}

static void
test_history (SgWindow *window)
{
  SgHistorySection *section = sg_ui_test_find (window, SG_TYPE_HISTORY_SECTION);

  open_compilation (window, 1);
  sg_page_select_node (sg_window_get_page (window), 2);
  wait_for_label (section, "stamp: i32 → i64");

  sg_page_select_node (sg_window_get_page (window), 1);
  wait_for_label (section, "Vanished in");
  press_button (section, "Escape");
  wait_for_label (window, "1 removed");
  g_assert_cmpint (sg_ui_test_get_selected_id (window), ==, 2);

  press_button (section, "Parse");
  sg_test_wait_until (sg_ui_test_get_selected_id (window) == 2);
  g_assert_cmpuint (get_phase (window), ==, 0);
}

static void
test_replacement (SgWindow *window)
{
  SgHistorySection *section = sg_ui_test_find (window, SG_TYPE_HISTORY_SECTION);

  add_compilation (window, "1 Start n>7; 7 Alloc n>3 @B.f:2 @M.main:1; 3 Return", 0);
  sg_page_select_node (sg_window_get_page (window), 1);
  press_button (section, "7 Alloc");
  sg_test_wait_until (sg_ui_test_get_selected_id (window) == 7);
  g_assert_cmpuint (get_phase (window), ==, 2);
}

static void
test_summary (SgWindow *window)
{
  SgInspector *inspector = sg_ui_test_find (window, SG_TYPE_INSPECTOR);
  SgOutline *outline = sg_ui_test_find (window, SG_TYPE_OUTLINE);

  add_compilation (window, "4 InvokeNode targetMethod=B.g; 5 InvokeNode targetMethod=B.g", 2);
  wait_for_label (inspector, "Calls (2)");
  press_button (inspector, "2 × B.g");
  g_assert_cmpuint (sg_page_get_selection (sg_window_get_page (window)).n_items, ==, 2);
  g_assert_null (sg_ui_test_find_label (inspector, "Calls (2)"));

  sg_test_wait_until (gtk_widget_has_css_class (wait_for_label (outline, "Idle"), "dim-label"));
  g_assert_false (gtk_widget_has_css_class (wait_for_label (outline, "Escape"), "dim-label"));
}

static void
test_source (SgWindow *window)
{
  static const char text[] = "class B {\n  Object f () { return new Object (); }\n";
  g_autofree char *path = sg_test_write_scratch ("B.java", text, strlen (text));
  g_autofree char *folder = g_path_get_dirname (path);
  SgPage *page = sg_window_get_page (window);
  SgSizePanel *panel = sg_ui_test_find (window, SG_TYPE_SIZE_PANEL);
  SgSourceSection *section = sg_ui_test_find (window, SG_TYPE_SOURCE_SECTION);

  open_compilation (window, 0);
  g_settings_set_string (sg_settings_get (), "source-folder", folder);
  sg_ui_test_activate (window, "win.show-sizes");
  sg_ui_test_activate (window, "win.size-by::line");
  wait_for_label (panel, "return new Object ();");
  sg_ui_test_settle (window);

  sg_ui_test_click (wait_for_label (panel, "return new Object ();"));
  g_assert_cmpint (sg_ui_test_get_selected_id (window), ==, 2);
  wait_for_label (section, "return new Object ();");

  press_button (section, "M.java:1");
  g_assert_cmpuint (sg_page_get_selection (page).n_items, ==, 2);
}

static void
test_sizes (SgWindow *window)
{
  SgPage *page = sg_window_get_page (window);
  SgSizer *sizer = sg_window_get_tool (window, SG_TYPE_SIZER);
  GtkWidget *flame = sg_ui_test_find (window, SG_TYPE_FLAME_GRAPH);
  GtkColumnView *view =
      sg_ui_test_find (sg_ui_test_find (window, SG_TYPE_SIZE_TABLE), GTK_TYPE_COLUMN_VIEW);
  GtkSingleSelection *rows = GTK_SINGLE_SELECTION (gtk_column_view_get_model (view));

  open_compilation (window, 0);
  sg_ui_test_activate (window, "win.show-sizes");
  sg_test_wait_until (g_list_model_get_n_items (G_LIST_MODEL (rows)) == 3);
  sg_ui_test_settle (window);

  sg_page_select_node (page, 1);
  g_assert_cmpstr (sg_sizer_get_sizes (sizer)->rows[gtk_single_selection_get_selected (rows)].name,
                   ==, "B.f");

  sg_ui_test_point_at (flame, (SgPoint){ 10, 5 });
  sg_ui_test_xdotool ("click 1");
  sg_test_wait_until (sg_page_get_selection (page).n_items == 3);
  sg_ui_test_xdotool ("key Down");
  sg_test_wait_until (sg_page_get_selection (page).n_items == 2);

  sg_size_table_set_filter (sg_ui_test_find (window, SG_TYPE_SIZE_TABLE), " b.F");
  sg_test_wait_until (g_list_model_get_n_items (G_LIST_MODEL (rows)) == 1);
  gtk_single_selection_set_selected (rows, 0);
  g_assert_cmpint (sg_ui_test_get_selected_id (window), ==, 2);

  sg_ui_test_activate (window, "win.size-baseline(2)");
  wait_for_label (window, "+1 since “Escape”");
}

static void
test_coloring (SgWindow *window)
{
  SgColorLegend *legend = sg_ui_test_find (window, SG_TYPE_COLOR_LEGEND);

  open_compilation (window, 0);
  sg_ui_test_activate (window, "win.color-by::stamp");
  press_button (legend, "Integer");
  g_assert_cmpint (sg_ui_test_get_selected_id (window), ==, 3);

  /* After the key in use comes “class”. */
  gtk_drop_down_set_selected (sg_ui_test_find (legend, GTK_TYPE_DROP_DOWN), 1);
  wait_for_label (legend, "Return");

  sg_ui_test_activate (window, "win.color-by::absent");
  wait_for_label (legend, "No node has this property");
  sg_ui_test_activate (window, "win.color-by::-");
  g_assert_false (gtk_widget_get_visible (GTK_WIDGET (legend)));
}

/* Returns the page that the window showed until now. */
static SgPage *
switch_to_new_page (SgWindow *window)
{
  SgPage *first = g_object_ref (sg_window_get_page (window));
  g_autoptr (SgPage) second = sg_page_new (sg_window_get_workspace (window));

  sg_page_show (second, sg_page_get_document (first), sg_page_get_entry (first));
  sg_ui_test_turn_to (window, second);
  sg_test_wait_until (sg_page_get_graph (second) != NULL);
  return first;
}

static void
test_search_stays_with_page (SgWindow *window)
{
  SgSearchBar *bar = sg_ui_test_find (window, SG_TYPE_SEARCH_BAR);
  GtkEditable *entry = sg_ui_test_find (bar, GTK_TYPE_SEARCH_ENTRY);
  g_autoptr (SgPage) first = NULL;
  g_autoptr (SgPage) second = NULL;

  open_compilation (window, 0);
  sg_ui_test_activate (window, "win.search");
  gtk_drop_down_set_selected (sg_ui_test_find (bar, GTK_TYPE_DROP_DOWN), SG_SEARCH_COMPILATION);
  gtk_editable_set_text (entry, "class=New");
  wait_for_label (bar, "2 hits");

  first = switch_to_new_page (window);
  second = g_object_ref (sg_window_get_page (window));
  g_assert_false (gtk_search_bar_get_search_mode (sg_ui_test_find (bar, GTK_TYPE_SEARCH_BAR)));
  g_assert_cmpint (get_marks (window, 2), ==, 0);
  sg_ui_test_activate (window, "win.search");
  gtk_editable_set_text (entry, "class=Return");
  wait_for_label (bar, "1 hit");

  sg_ui_test_turn_to (window, first);
  g_assert_cmpstr (gtk_editable_get_text (entry), ==, "class=New");
  g_assert_nonnull (sg_ui_test_find_label (bar, "2 hits"));
  sg_ui_test_activate (window, "win.next-hit");
  g_assert_cmpint (sg_ui_test_get_selected_id (window), ==, 2);

  sg_ui_test_turn_to (window, second);
  sg_ui_test_activate (window, "win.next-hit");
  g_assert_cmpint (sg_ui_test_get_selected_id (window), ==, 3);
}

static void
test_comparison_stays_with_page (SgWindow *window)
{
  GtkWidget *panel = sg_ui_test_find (window, SG_TYPE_CHANGES_PANEL);
  g_autoptr (SgPage) first = NULL;

  open_compilation (window, 2);
  sg_ui_test_activate (window, "win.compare");
  wait_for_label (panel, "0 added, 1 removed, 2 changed");

  first = switch_to_new_page (window);
  g_assert_false (gtk_widget_get_visible (panel));
  g_assert_false (g_action_group_get_action_enabled (G_ACTION_GROUP (window), "next-change"));
  sg_ui_test_activate (window, "win.compare-with-this");
  wait_for_label (panel, "No difference");

  sg_ui_test_turn_to (window, first);
  wait_for_label (panel, "0 added, 1 removed, 2 changed");
  sg_ui_test_activate (window, "win.next-change");
  g_assert_cmpint (sg_ui_test_get_selected_id (window), ==, 2);
}

static void
test_coloring_stays_with_page (SgWindow *window)
{
  GtkWidget *legend = sg_ui_test_find (window, SG_TYPE_COLOR_LEGEND);
  g_autoptr (SgPage) first = NULL;

  open_compilation (window, 0);
  sg_ui_test_activate (window, "win.color-by::stamp");
  wait_for_label (legend, "Integer");

  first = switch_to_new_page (window);
  g_assert_false (gtk_widget_get_visible (legend));
  sg_ui_test_activate (window, "win.color-by::class");
  wait_for_label (legend, "Return");

  sg_ui_test_turn_to (window, first);
  press_button (legend, "Integer");
  g_assert_cmpint (sg_ui_test_get_selected_id (window), ==, 3);
}

void
sg_test_add_analysis (void)
{
  sg_ui_test_add ("/analysis/search", test_search);
  sg_ui_test_add ("/analysis/strip", test_strip);
  sg_ui_test_add ("/analysis/strip-keeps-to-group", test_strip_keeps_to_group);
  sg_ui_test_add ("/analysis/diff", test_diff);
  sg_ui_test_add ("/analysis/diff-shares-graphs", test_diff_shares_graphs);
  sg_ui_test_add ("/analysis/divergence", test_divergence);
  sg_ui_test_add ("/analysis/compare-selected-files", test_compare_selected_files);
  sg_ui_test_add ("/analysis/compare-selected-graphs", test_compare_selected_graphs);
  sg_ui_test_add ("/analysis/no-phases", test_no_phases);
  sg_ui_test_add ("/analysis/history", test_history);
  sg_ui_test_add ("/analysis/replacement", test_replacement);
  sg_ui_test_add ("/analysis/summary", test_summary);
  sg_ui_test_add ("/analysis/source", test_source);
  sg_ui_test_add ("/analysis/sizes", test_sizes);
  sg_ui_test_add ("/analysis/coloring", test_coloring);
  sg_ui_test_add ("/analysis/search-stays-with-page", test_search_stays_with_page);
  sg_ui_test_add ("/analysis/comparison-stays-with-page", test_comparison_stays_with_page);
  sg_ui_test_add ("/analysis/coloring-stays-with-page", test_coloring_stays_with_page);
}
