#include "config.h"

#include "tests/ui/sg-ui-test.h"

#include "tests/support/sg-sender.h"
#include "tests/support/sg-small-dump.h"
#include "ui/common/sg-settings.h"
#include "ui/live/sg-live-tool.h"
#include "ui/search/sg-search.h"
#include "ui/window/sg-window-private.h"

static guint
count_tabs (SgWindow *window)
{
  g_autoptr (GPtrArray) tabs = sg_window_list_tabs (window);

  return tabs->len;
}

static guint
get_graph_index (SgWindow *window)
{
  return sg_page_get_entry (sg_window_get_page (window))->graph_index;
}

static void
press (SgWindow *window, const char *keys)
{
  sg_ui_test_xdotool ("key %s", keys);
  sg_ui_test_settle (window);
}

static void
test_keys (SgWindow *window)
{
  SgPage *first = sg_window_get_page (window), *second;
  GtkWidget *outline = GTK_WIDGET (window->outline);
  double zoom;

  sg_ui_test_open_sample (window, "collatz.bgv.gz", 0);
  sg_ui_test_click_node (window, 0);
  press (window, "plus");
  zoom = sg_canvas_get_zoom (sg_window_get_canvas (window));
  g_assert_false (adw_tab_bar_get_tabs_revealed (sg_ui_test_find (window, ADW_TYPE_TAB_BAR)));

  press (window, "ctrl+t ctrl+Next ctrl+2");
  second = sg_window_get_page (window);
  g_assert_true (second != first);
  g_assert_cmpuint (get_graph_index (window), ==, 1);
  g_assert_cmpint (sg_ui_test_get_selected_id (window), ==, -1);

  press (window, "alt+1 alt+1");
  g_assert_true (sg_window_get_page (window) == first);
  g_assert_true (gtk_widget_get_visible (outline));
  g_assert_cmpuint (get_graph_index (window), ==, 0);
  g_assert_cmpint (sg_ui_test_get_selected_id (window), ==, 0);
  g_assert_cmpint (sg_page_get_options (first)->blocks, ==, SG_BLOCKS_OFF);
  g_assert_cmpfloat (sg_canvas_get_zoom (sg_window_get_canvas (window)), ==, zoom);

  press (window, "ctrl+Tab");
  g_assert_true (sg_window_get_page (window) == second);
  press (window, "ctrl+w");
  g_assert_cmpuint (count_tabs (window), ==, 1);
  press (window, "ctrl+shift+t");
  g_assert_true (sg_window_get_page (window) == second);

  press (window, "--delay 0 ctrl+w ctrl+shift+t");
  g_assert_true (sg_window_get_page (window) == second);

  /* With one tab, the keys are for the panes and the files. */
  press (window, "ctrl+w alt+1");
  g_assert_false (gtk_widget_get_visible (outline));
  press (window, "ctrl+w");
  g_assert_null (sg_page_get_document (first));
}

static void
test_trail (SgWindow *window)
{
  SgSceneProvider *provider = sg_window_get_scene_provider (window);
  SgPage *page = sg_window_get_page (window);
  SgDocument *dump;

  sg_ui_test_open_sample (window, "collatz.bgv.gz", 2);
  dump = sg_page_get_document (page);
  sg_ui_test_click_node (window, 0);
  press (window, "ctrl+j");
  sg_ui_test_open_sample (window, "network.onnx", 0);

  press (window, "alt+Left");
  g_assert_true (sg_page_get_document (page) == dump);
  g_assert_cmpuint (get_graph_index (window), ==, 2);
  g_assert_cmpint (sg_ui_test_get_selected_id (window), ==, 0);
  g_assert_true (sg_scene_provider_has_focus (provider));

  sg_ui_test_xdotool ("click 8");
  g_assert_false (sg_scene_provider_has_focus (provider));
  g_assert_false (g_action_group_get_action_enabled (G_ACTION_GROUP (window), "focus-back"));

  press (window, "alt+Right alt+Right");
  g_assert_true (sg_page_get_document (page) != dump);

  sg_workspace_remove_documents (sg_window_get_workspace (window), &dump, 1);
  g_assert_false (g_action_group_get_action_enabled (G_ACTION_GROUP (window), "focus-back"));
}

static void
test_background (SgWindow *window)
{
  g_autoptr (SgPage) page = sg_page_new (sg_window_get_workspace (window));
  SgSearch *search = sg_page_get_tool (page, SG_TYPE_SEARCH);
  SgTab *first = sg_window_get_tab (window), *tab = sg_window_add_tab (window, page);

  sg_ui_test_open_sample (window, "collatz.bgv.gz", 0);
  sg_page_await_graph (page, sg_page_get_document (sg_window_get_page (window)), 3);
  sg_search_set_text (search, "Start");
  g_assert_false (sg_search_is_busy (search));
  sg_ui_test_settle (window);
  g_assert_null (sg_page_get_graph (page));

  sg_window_select_tab (window, tab);
  sg_ui_test_settle (window);
  g_assert_nonnull (sg_page_get_scene (page));
  sg_test_wait_until (sg_search_get_n_hits_anywhere (search) > 1);

  /* A layout that was under way is taken up again. */
  sg_ui_test_activate (window, "win.blocks::framed");
  sg_window_select_tab (window, first);
  sg_window_select_tab (window, tab);
  sg_ui_test_settle (window);
  g_assert_nonnull (sg_page_get_scene (page));
}

static void
test_file_is_read_anew (SgWindow *window)
{
  SgPage *first = sg_window_get_page (window);

  sg_ui_test_open_sample (window, "collatz.bgv.gz", 3);
  press (window, "ctrl+t ctrl+l z z z");
  sg_ui_test_open_sample (window, "collatz.bgv.gz", 1);
  sg_test_wait_until (sg_page_get_document (first) ==
                      sg_page_get_document (sg_window_get_page (window)));
  g_assert_cmpuint (sg_page_get_entry (first)->graph_index, ==, 3);

  /* The outline's filter would have hidden it. */
  g_assert_cmpstr (gtk_editable_get_text (sg_ui_test_find (window->outline, GTK_TYPE_SEARCH_ENTRY)),
                   ==, "");
}

static void
send_dump (SgWindow *window)
{
  g_autoptr (SgBgvWriter) dump = sg_small_dump_new ();

  sg_sender_send (sg_listener_get_port (sg_live_get_listener (sg_window_get_live (window))),
                  dump->bytes->data, dump->bytes->len);
}

static void
test_following_keeps_its_tab (SgWindow *window)
{
  SgPage *first = sg_window_get_page (window);
  SgDocument *document;

  g_settings_set_boolean (sg_settings_get (), "follow-newest", TRUE);
  sg_window_listen (window, 0);
  send_dump (window);
  sg_test_wait_until ((document = sg_page_get_document (first)) != NULL);

  sg_ui_test_activate (window, "win.new-tab");
  send_dump (window);
  sg_test_wait_until (sg_page_get_document (first) != document);
  g_assert_true (sg_page_get_document (sg_window_get_page (window)) == document);
}

static SgWindow *
detach_new_tab (SgWindow *window)
{
  g_autoptr (GPtrArray) windows = NULL;

  sg_ui_test_activate (window, "win.new-tab");
  sg_ui_test_activate (window, "win.detach-tab");
  windows = sg_window_list_all (window);
  g_assert_cmpuint (windows->len, ==, 2);
  return windows->pdata[windows->pdata[0] == window];
}

static void
test_windows (SgWindow *window)
{
  SgLive *live = sg_window_get_live (window);
  SgWindow *other = NULL;

  sg_window_listen (window, 0);
  send_dump (window);
  sg_test_wait_until (sg_live_count_unsaved (live) > 0);
  sg_ui_test_open_sample (window, "collatz.bgv.gz", 2);

  g_set_weak_pointer (&other, detach_new_tab (window));
  sg_ui_test_settle (other);
  g_assert_cmpuint (get_graph_index (other), ==, 2);
  sg_test_wait_until (sg_ui_test_find_label (other->outline, "Collatz") != NULL);
  g_assert_false (sg_page_is_asleep (sg_window_get_page (window)));

  /* Only the last window asks about unsaved graphs, and stops listening. */
  gtk_window_close (GTK_WINDOW (other));
  sg_test_wait_until (other == NULL);
  g_assert_nonnull (sg_live_get_listener (live));

  g_set_weak_pointer (&other, detach_new_tab (window));
  sg_ui_test_settle (other);
  sg_ui_test_activate (window, "win.quit");
  sg_test_wait_until (other == NULL);
  g_assert_cmpuint (count_tabs (window), ==, 2);
}

void
sg_test_add_tabs (void)
{
  sg_ui_test_add ("/tabs/keys", test_keys);
  sg_ui_test_add ("/tabs/trail", test_trail);
  sg_ui_test_add ("/tabs/background", test_background);
  sg_ui_test_add ("/tabs/file-is-read-anew", test_file_is_read_anew);
  sg_ui_test_add ("/tabs/following-keeps-its-tab", test_following_keeps_its_tab);
  sg_ui_test_add ("/tabs/windows", test_windows);
}
