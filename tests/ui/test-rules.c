#include "config.h"

#include "tests/support/sg-mock.h"
#include "tests/ui/sg-ui-test.h"
#include "ui/common/sg-settings.h"
#include "ui/rules/sg-rule-row.h"
#include "ui/search/sg-search.h"

static SgPage *
show_sketch (SgWindow *window)
{
  g_autoptr (SgDocument) document = sg_mock_document (
      "Parse",
      "1 Start n>2; 2 Ping n>3 @B.f:2; 3 Ping n>4 @B.f:2; 4 Pong n>5; 5 Pang n>6; 6 Return", NULL);
  SgPage *page = sg_window_get_page (window);

  sg_workspace_add_document (sg_page_get_workspace (page), document, SG_ORIGIN_FILE);
  sg_page_show (page, document, sg_document_get_graph_entry (document, 0));
  sg_ui_test_settle (window);
  return page;
}

static guint
count_hidden (SgWindow *window)
{
  sg_ui_test_settle (window);
  return sg_scene_provider_get_scene (sg_window_get_scene_provider (window))->n_hidden_nodes;
}

static void
assert_saved (const char *expected)
{
  g_autofree char *saved = g_settings_get_string (sg_settings_get (), "rules");

  g_assert_cmpstr (saved, ==, expected);
}

static void
test_from_node (SgWindow *window)
{
  SgPage *page = show_sketch (window);
  g_autoptr (SgPage) other = sg_page_new (sg_window_get_workspace (window));
  GtkWidget *row;

  sg_page_select_node (page, 1);
  sg_ui_test_activate (window, "win.rule-for-class(0)");
  g_assert_cmpuint (count_hidden (window), ==, 2);
  assert_saved ("seaglass-rules 1\nhide class=Ping\n");
  sg_test_wait_until (sg_rules_get_length (sg_page_get_options (other)->rules) == 1);

  row = sg_ui_test_find (window, SG_TYPE_RULE_ROW);
  sg_test_wait_until (sg_ui_test_find_label (row, "2 nodes") != NULL);

  sg_ui_test_point_at (row, (SgPoint){ 0 });
  sg_rule_row_edit (SG_RULE_ROW (row));
  sg_ui_test_xdotool ("key parenleft P o n g Return");
  sg_test_wait_until (sg_ui_test_find_label (row, "never closed") != NULL);
  assert_saved ("seaglass-rules 1\nhide class=Ping\n");
  sg_ui_test_xdotool ("key parenright Return");
  sg_test_wait_until (sg_ui_test_find_label (row, "1 node") != NULL);
  g_assert_cmpuint (count_hidden (window), ==, 1);

  gtk_switch_set_active (sg_ui_test_find (row, GTK_TYPE_SWITCH), FALSE);
  g_assert_cmpuint (count_hidden (window), ==, 0);
  assert_saved ("seaglass-rules 1\noff hide (Pong)\n");

  g_signal_emit_by_name (row, "remove");
  assert_saved ("seaglass-rules 1\n");
  g_assert_null (sg_ui_test_find (window, SG_TYPE_RULE_ROW));
}

static void
test_from_search (SgWindow *window)
{
  SgPage *page = show_sketch (window);
  SgSearch *search = sg_page_get_tool (page, SG_TYPE_SEARCH);

  sg_search_set_text (search, "Ping or Pong");
  sg_ui_test_activate (window, "win.group-hits::line");
  sg_test_wait_until (!sg_search_is_busy (search));
  g_assert_cmpuint (sg_search_get_n_hits (search), ==, 3);
  g_assert_cmpuint (sg_search_get_n_hits_in (search, sg_page_get_entry (page)), ==, 3);
  g_assert_cmpuint (sg_search_get_groups (search)->len, ==, 2);
  g_assert_cmpstr (((SgHitGroup *) sg_search_get_groups (search)->pdata[0])->hits[0].detail, ==,
                   "B.java:2 · ×1");

  sg_ui_test_activate (window, "win.select-hits");
  g_assert_cmpuint (sg_page_get_selection (page).n_items, ==, 3);
  sg_ui_test_activate (window, "win.focus-hits");
  g_assert_cmpuint (count_hidden (window), ==, 1);

  sg_ui_test_activate (window, "win.rule-for-search(3)");
  sg_ui_test_settle (window);
  g_assert_cmpuint (sg_scene_provider_get_scene (sg_window_get_scene_provider (window))->n_merged,
                    ==, 1);
}

void
sg_test_add_rules (void)
{
  sg_ui_test_add ("/rules/from-node", test_from_node);
  sg_ui_test_add ("/rules/from-search", test_from_search);
}
