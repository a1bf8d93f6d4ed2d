#include "config.h"

#include "tests/ui/sg-ui-test.h"

#include "ui/common/sg-settings.h"
#include "ui/inspector/sg-inspector.h"
#include "ui/window/sg-window-private.h"

static SgPage *
switch_to_new_page (SgWindow *window)
{
  SgPage *page = sg_page_new (sg_window_get_workspace (window));

  sg_ui_test_turn_to (window, page);
  return page;
}

static void
assert_follows (GtkWidget *widget, SgPage *page)
{
  if (SG_IS_TAB (widget) && !gtk_widget_get_mapped (widget))
    return;

  if (SG_IS_PAGE_WIDGET (widget))
    g_assert_true (sg_page_widget_get_page (widget) == page);

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    assert_follows (child, page);
}

static void
assert_shows (SgWindow *window, SgPage *page, gboolean has_chips, gboolean has_submenu)
{
  const SgGraph *graph = sg_page_get_graph (page);
  const SgNode *node = &graph->nodes[sg_page_get_selected_node (page)];
  g_autoptr (GVariant) chips =
      g_action_group_get_action_state (G_ACTION_GROUP (window), "show-chips");
  g_autoptr (GArray) choices = sg_window_list_choices (window);
  g_autofree char *heading = g_strdup_printf ("%d %s", node->id, node->name);
  g_autofree char *count = g_strdup_printf ("%u nodes", graph->n_nodes);
  g_autoptr (GMenuModel) submenu = NULL;
  g_autofree char *title = NULL;

  g_object_get (page, "title", &title, NULL);
  sg_ui_test_settle (window);

  assert_follows (GTK_WIDGET (window), page);
  g_assert_cmpstr (gtk_window_get_title (GTK_WINDOW (window)), ==, title);
  g_assert_cmpint (g_variant_get_boolean (chips), ==, has_chips);
  submenu = g_menu_model_get_item_link (G_MENU_MODEL (window->filter_menu), 1, G_MENU_LINK_SUBMENU);
  g_assert_cmpint (submenu != NULL, ==, has_submenu);
  g_assert_cmpuint (choices->len, ==, 1);
  g_assert_true (g_array_index (choices, SgEntryRef, 0).entry == sg_page_get_entry (page));
  g_assert_nonnull (sg_ui_test_find_label (window->inspector, heading));
  g_assert_nonnull (sg_ui_test_find_label (window->status_bar, count));

  /* The canvas draws this page's graph, and selects in it. */
  sg_page_select_node (page, SG_NONE);
  sg_ui_test_activate (window, "win.fit");
  sg_ui_test_click_node (window, node->id);
}

static void
test_switch (SgWindow *window)
{
  g_autoptr (SgPage) first = g_object_ref (sg_window_get_page (window));
  g_autoptr (SgPage) second = NULL;

  sg_ui_test_open_sample (window, "collatz.bgv.gz", 0);
  sg_page_select_node (first, sg_graph_find_start (sg_page_get_graph (first)));

  second = switch_to_new_page (window);
  g_assert_nonnull (sg_ui_test_find_label (window, "No Graph Selected"));
  g_assert_false (g_action_group_get_action_enabled (G_ACTION_GROUP (window), "focus"));

  sg_ui_test_open_sample (window, "network.onnx", 0);
  sg_ui_test_activate (window, "win.show-chips");
  sg_page_select_node (second, sg_page_get_graph (second)->n_nodes - 1);
  sg_ui_test_activate (window, "win.focus");
  assert_shows (window, second, FALSE, FALSE);
  g_assert_nonnull (sg_ui_test_find_label (window, "Show Whole Graph"));

  sg_ui_test_turn_to (window, first);
  g_assert_null (sg_ui_test_find_label (window, "Show Whole Graph"));
  g_assert_nonnull (strstr (gtk_window_get_title (GTK_WINDOW (window)), "Collatz"));

  /* What happens in the background does not show. */
  sg_page_select_node (second, sg_page_get_graph (second)->n_nodes - 1);
  sg_page_push_graph (second, window, sg_page_get_graph (second), TRUE, NULL);
  g_assert_false (g_action_group_get_action_enabled (G_ACTION_GROUP (window), "leave-graph"));
  sg_page_pop_graph (second, window);
  assert_shows (window, first, TRUE, TRUE);

  sg_ui_test_turn_to (window, second);
  assert_shows (window, second, FALSE, FALSE);

  sg_ui_test_activate (window, "win.close-all");
  g_assert_null (sg_page_get_document (first));
  g_assert_null (sg_page_get_document (second));
}

static void
test_left_page_is_freed (SgWindow *window)
{
  SgPage *first = sg_window_get_page (window);

  sg_ui_test_open_sample (window, "collatz.bgv.gz", 0);
  sg_page_select_node (first, 1);
  g_object_add_weak_pointer (G_OBJECT (first), (gpointer *) &first);

  /* The tab that was closed last is kept for reopening. */
  for (guint i = 0; i < 2; i++)
    {
      SgTab *left = sg_window_get_tab (window);

      g_object_unref (switch_to_new_page (window));
      sg_window_close_tab (window, left);
    }
  sg_test_wait_until (first == NULL);
  sg_ui_test_open_sample (window, "network.onnx", 0);
}

static void
test_options_are_remembered (SgWindow *window)
{
  SgPage *first = sg_window_get_page (window);
  g_autoptr (SgPage) second = NULL;

  sg_ui_test_activate (window, "win.blocks::framed");
  second = sg_page_new (sg_window_get_workspace (window));
  g_assert_cmpint (sg_page_get_options (second)->blocks, ==, SG_BLOCKS_FRAMED);
  g_assert_cmpuint (sg_page_get_options (second)->filters, ==, SG_DEFAULT_FILTERS);

  g_object_set (second, "blocks", SG_BLOCKS_LISTED, NULL);
  g_assert_cmpint (g_settings_get_enum (sg_settings_get (), "blocks"), ==, SG_BLOCKS_LISTED);
  sg_ui_test_settle (window);
  g_assert_cmpint (sg_page_get_options (first)->blocks, ==, SG_BLOCKS_FRAMED);
}

static void
test_owners (SgWindow *window)
{
  SgPage *page = sg_window_get_page (window);
  g_autoptr (SgGraph) lower = NULL;
  g_autoptr (SgGraph) upper = NULL;
  SgDocument *document;
  guint id_space;

  sg_ui_test_open_sample (window, "collatz.bgv.gz", 0);
  document = sg_page_get_document (page);
  lower = sg_document_load (document, sg_document_get_graph_entry (document, 1), NULL, NULL);
  upper = sg_document_load (document, sg_document_get_graph_entry (document, 2), NULL, NULL);

  sg_page_push_graph (page, &lower, lower, FALSE, NULL);
  sg_page_push_graph (page, &upper, upper, TRUE, NULL);
  id_space = sg_page_get_id_space (page);

  sg_page_pop_graph (page, &lower);
  g_assert_true (sg_page_get_graph (page) == upper);
  g_assert_cmpuint (sg_page_get_id_space (page), ==, id_space);

  sg_page_pop_graph (page, &upper);
  g_assert_true (sg_page_get_graph (page) == sg_page_get_entry_graph (page));
  g_assert_cmpuint (sg_page_get_id_space (page), !=, id_space);
}

void
sg_test_add_pages (void)
{
  sg_ui_test_add ("/pages/switch", test_switch);
  sg_ui_test_add ("/pages/left-page-is-freed", test_left_page_is_freed);
  sg_ui_test_add ("/pages/options-are-remembered", test_options_are_remembered);
  sg_ui_test_add ("/pages/owners", test_owners);
}
