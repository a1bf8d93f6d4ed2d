#include "config.h"

#include "tests/ui/sg-ui-test.h"

#include <math.h>

#include "tests/support/sg-bgv-writer.h"
#include "ui/diff/sg-link.h"

static SgPage *
get_side (SgWindow *window, SgSide side)
{
  return sg_tab_get_page (sg_window_get_tab (window), side);
}

static SgCanvas *
get_canvas (SgWindow *window, SgSide side)
{
  return sg_graph_view_get_canvas (sg_tab_get_view (sg_window_get_tab (window), side));
}

static void
settle (SgWindow *window)
{
  SgLink *link = sg_page_get_link (get_side (window, SG_OLD));

  sg_test_wait_until (!sg_link_is_comparing (link) || sg_link_get_match (link) != NULL);
  sg_ui_test_settle (window);
  for (SgSide s = 0; s < SG_N_SIDES; s++)
    sg_test_wait_until (sg_canvas_is_settled (get_canvas (window, s)));
}

static void
press (SgWindow *window, const char *keys)
{
  sg_ui_test_xdotool ("key %s", keys);
  settle (window);
}

static void
assert_shows (SgWindow *window, guint left, guint right)
{
  g_assert_cmpuint (sg_page_get_entry (get_side (window, SG_OLD))->graph_index, ==, left);
  g_assert_cmpuint (sg_page_get_entry (get_side (window, SG_NEW))->graph_index, ==, right);
}

static void
show_graph (SgPage *page, guint index)
{
  sg_page_await_graph (page, sg_page_get_document (page), index);
}

/* The good run has graphs 0 to 3 and 4 to 7, and the bad one 0 to 2 and 3 to 5, with the methods in
 * the other order. */
static char *
write_run (gboolean is_good)
{
  static const char *const methods[] = { "1:A.a()", "2:B.b()", "7:B.b()", "8:A.a()" };
  g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (7);

  for (guint i = 0; i < 2; i++)
    {
      sg_bgv_write_group (writer, methods[is_good ? i : i + 2]);
      sg_bgv_write_chain (writer, "Parse", 30);
      if (is_good)
        sg_bgv_write_chain (writer, "Unswitch", 33);
      sg_bgv_write_chain (writer, "Lower", is_good ? 33 : 30);
      sg_bgv_write_chain (writer, "Schedule", is_good ? 33 : 30);
      sg_bgv_write_close (writer);
    }

  return sg_bgv_writer_save (writer, is_good ? "good.bgv" : "bad.bgv");
}

static void
open_runs (SgWindow *window, const char *action_between)
{
  g_autofree char *good = write_run (TRUE);
  g_autofree char *bad = write_run (FALSE);

  sg_ui_test_open (window, good, 0);
  sg_ui_test_activate (window, action_between);
  sg_ui_test_open (window, bad, 3);
}

static void
test_two_runs (SgWindow *window)
{
  SgOverlays overlays;

  open_runs (window, "win.split");
  settle (window);
  assert_shows (window, 0, 3);
  g_assert_nonnull (sg_ui_test_find_label (window, "good.bgv · 1:A.a()"));
  g_assert_nonnull (sg_ui_test_find_label (window, "bad.bgv · 8:A.a()"));

  press (window, "bracketright");
  assert_shows (window, 2, 4);
  g_assert_nonnull (sg_ui_test_find_label (window, "+0 −3"));
  overlays = sg_page_get_overlays (get_side (window, SG_OLD),
                                   sg_page_get_graph (get_side (window, SG_OLD)), SG_N_LAYERS);
  g_assert_cmpuint (sg_overlay_list_marked (overlays.items[0]).n_items, >=, 3);

  /* A removed node is on the left only. */
  press (window, "alt+Next");
  g_assert_true (sg_window_get_page (window) == get_side (window, SG_OLD));
  g_assert_cmpuint (sg_page_get_selection (get_side (window, SG_OLD)).n_items, ==, 1);
  g_assert_cmpuint (sg_page_get_selection (get_side (window, SG_NEW)).n_items, ==, 0);

  press (window, "bracketleft");
  assert_shows (window, 1, 3);

  show_graph (get_side (window, SG_OLD), 7);
  settle (window);
  assert_shows (window, 7, 2);

  press (window, "ctrl+shift+l bracketleft");
  assert_shows (window, 6, 2);
  g_assert_null (sg_ui_test_find_label (window, "+0 −3"));
}

static SgPoint
locate_selection (SgWindow *window, SgSide side)
{
  SgPage *page = get_side (window, side);
  const SgItem *item =
      sg_scene_get_node_item (sg_page_get_scene (page), sg_page_get_selected_node (page));

  g_assert_nonnull (item);
  return sg_canvas_project (get_canvas (window, side), sg_rect_get_middle (&item->rect));
}

static void
assert_level (SgWindow *window)
{
  SgPoint left = locate_selection (window, SG_OLD), right = locate_selection (window, SG_NEW);

  g_assert_cmpfloat (hypot (left.x - right.x, left.y - right.y), <, 4);
}

static void
test_one_compilation (SgWindow *window)
{
  g_autofree char *path = write_run (TRUE);
  double y;

  sg_ui_test_open (window, path, 0);
  press (window, "ctrl+backslash");
  show_graph (get_side (window, SG_NEW), 1);
  settle (window);
  assert_shows (window, 0, 1);

  sg_ui_test_click_node (window, 2);
  assert_level (window);
  y = locate_selection (window, SG_OLD).y;
  press (window, "shift+Down");
  g_assert_cmpfloat (locate_selection (window, SG_OLD).y, <, y);
  press (window, "plus");
  assert_level (window);

  press (window, "bracketright");
  assert_shows (window, 1, 2);

  sg_ui_test_click (GTK_WIDGET (get_canvas (window, SG_OLD)));
  g_assert_true (sg_window_get_page (window) == get_side (window, SG_OLD));
  sg_ui_test_xdotool ("key ctrl+backslash");
  g_assert_cmpuint (sg_tab_get_n_pages (sg_window_get_tab (window)), ==, 1);
  g_assert_cmpuint (sg_page_get_entry (sg_window_get_page (window))->graph_index, ==, 1);
}

static void
match_backwards (SgLinkMatch *match, GCancellable *cancellable, GError **error)
{
  guint n_nodes = match->sides[SG_OLD].graph->n_nodes;

  for (SgSide s = 0; s < SG_N_SIDES; s++)
    {
      match->partners[s] = g_new (guint, n_nodes);
      for (guint i = 0; i < n_nodes; i++)
        match->partners[s][i] = n_nodes - 1 - i;
    }
}

static void
test_other_matcher (SgWindow *window)
{
  open_runs (window, "win.split");
  sg_link_set_matcher (sg_page_get_link (get_side (window, SG_NEW)), match_backwards);
  settle (window);

  sg_page_select_node (get_side (window, SG_NEW), 0);
  g_assert_cmpuint (sg_page_get_selected_node (get_side (window, SG_OLD)), ==, 29);
}

static void
test_baseline_keeps_step (SgWindow *window)
{
  open_runs (window, "win.compare-with-this");
  sg_ui_test_activate (window, "win.step(1)");
  sg_test_wait_until (sg_ui_test_find_label (window, "good.bgv · Lower → bad.bgv · Lower") != NULL);
}

static void
test_split_keeps_place (SgWindow *window)
{
  SgCanvas *left = sg_window_get_canvas (window);
  SgRect before, after;

  sg_ui_test_open_sample (window, "collatz.bgv.gz", 0);
  sg_canvas_set_zoom (left, 2);
  before = sg_canvas_get_visible_area (left);
  sg_canvas_centre_on (left, (SgPoint){ sg_rect_get_middle (&before).x, 600 });

  sg_ui_test_activate (window, "win.split");
  sg_test_wait_until (sg_canvas_get_zoom (sg_window_get_canvas (window)) == 2);
  sg_ui_test_settle (window);
  after = sg_canvas_get_visible_area (sg_window_get_canvas (window));
  g_assert_true (sg_window_get_canvas (window) != left);
  g_assert_cmpfloat (sg_canvas_get_zoom (left), ==, 2);
  g_assert_cmpfloat_with_epsilon (sg_rect_get_middle (&after).y, 600, 30);
}

static void
test_other_graph_keeps_place (SgWindow *window)
{
  static const guint others[] = { 6, 19 };
  SgTab *tab = sg_window_get_tab (window);
  SgCanvas *left = sg_window_get_canvas (window);
  SgDocument *document;

  sg_ui_test_open_sample (window, "collatz.bgv.gz", 0);
  document = sg_page_get_document (sg_window_get_page (window));

  /* First in a new side, and then in the one that is there. */
  for (guint i = 0; i < G_N_ELEMENTS (others); i++)
    {
      SgRect area = sg_canvas_get_visible_area (left);
      SgPoint middle = { sg_rect_get_middle (&area).x, 600 };

      sg_tab_set_current (tab, 0);
      sg_canvas_set_zoom (left, 2);
      sg_canvas_centre_on (left, middle);
      sg_tab_show_beside (
          tab, (SgEntryRef){ document, sg_document_get_graph_entry (document, others[i]) });
      settle (window);
      sg_test_wait_until (sg_canvas_get_zoom (get_canvas (window, SG_NEW)) ==
                          sg_canvas_get_zoom (left));

      area = sg_canvas_get_visible_area (left);
      g_assert_cmpfloat (sg_canvas_get_zoom (left), ==, 2);
      g_assert_cmpfloat_with_epsilon (sg_rect_get_middle (&area).y, middle.y, 30);
    }
}

void
sg_test_add_side_by_side (void)
{
  sg_ui_test_add ("/side-by-side/two-runs", test_two_runs);
  sg_ui_test_add ("/side-by-side/one-compilation", test_one_compilation);
  sg_ui_test_add ("/side-by-side/other-matcher", test_other_matcher);
  sg_ui_test_add ("/side-by-side/baseline-keeps-step", test_baseline_keeps_step);
  sg_ui_test_add ("/side-by-side/split-keeps-place", test_split_keeps_place);
  sg_ui_test_add ("/side-by-side/other-graph-keeps-place", test_other_graph_keeps_place);
}
