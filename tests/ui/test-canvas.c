#include "config.h"

#include "tests/ui/sg-ui-test.h"

#include "tests/support/sg-small-dump.h"
#include "ui/canvas/sg-canvas-private.h"
#include "ui/inspector/sg-inspector.h"

static SgCanvas *
open_small (SgWindow *window)
{
  g_autofree char *path = sg_small_dump_save ();

  sg_ui_test_open (window, path, 0);

  return sg_window_get_canvas (window);
}

static gboolean
is_shown (SgWindow *window, int id)
{
  const SgScene *scene;

  sg_ui_test_settle (window);
  scene = sg_scene_provider_get_current_scene (sg_window_get_scene_provider (window));

  return sg_scene_get_node_item (scene, sg_graph_find_node (scene->graph, id)) != NULL;
}

static void
assert_node_is_at (SgWindow *window, int id, SgPoint expected)
{
  SgPoint actual = sg_ui_test_locate_node (window, id);

  g_assert_cmpfloat_with_epsilon (actual.x, expected.x, 2);
  g_assert_cmpfloat_with_epsilon (actual.y, expected.y, 2);
}

static void
test_click_node (SgWindow *window)
{
  GtkWidget *inspector = sg_ui_test_find (window, SG_TYPE_INSPECTOR);

  open_small (window);
  g_assert_nonnull (sg_ui_test_find_label (window, "9 nodes, 1 hidden · 12 edges"));
  g_assert_null (sg_ui_test_find_label (inspector, "a.IfNode"));

  sg_ui_test_click_node (window, 4);
  g_assert_nonnull (sg_ui_test_find_label (inspector, "4 If"));
  g_assert_nonnull (sg_ui_test_find_label (inspector, "a.IfNode"));
  g_assert_nonnull (sg_ui_test_find_label (inspector, "Has a predecessor"));
  g_assert_nonnull (sg_ui_test_find_label (inspector, "yes <b>&"));
  g_assert_nonnull (sg_ui_test_find_label (inspector, "trueSuccessor"));

  sg_ui_test_click (sg_ui_test_find_label (inspector, "3 <"));
  sg_test_wait_until (sg_ui_test_get_selected_id (window) == 3);
  g_assert_null (sg_ui_test_find_label (inspector, "Has a predecessor"));
}

static void
test_click_edge (SgWindow *window)
{
  SgCanvas *canvas = open_small (window);
  SgPage *page = sg_window_get_page (window);
  SgPoint start = sg_ui_test_locate_node (window, 0);

  sg_ui_test_point_at (GTK_WIDGET (canvas), (SgPoint){ start.x, start.y + 20 });
  sg_ui_test_xdotool ("click 1");
  sg_test_wait_until (sg_page_get_selected_edge (page) != SG_NONE);
  g_assert_cmpstr (sg_page_get_graph (page)->edges[sg_page_get_selected_edge (page)].port, ==,
                   "next");

  sg_ui_test_xdotool ("key Escape");
  sg_test_wait_until (sg_page_get_selected_edge (page) == SG_NONE);
}

/* A checksum of what the canvas shows with the pointer at @point. */
static char *
look_with_pointer_at (SgWindow *window, SgPoint point)
{
  GtkWidget *canvas = GTK_WIDGET (sg_window_get_canvas (window));
  int height = gtk_widget_get_height (canvas);
  cairo_surface_t *image =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, gtk_widget_get_width (canvas), height);
  cairo_t *cr = cairo_create (image);
  GtkSnapshot *snapshot = gtk_snapshot_new ();
  GskRenderNode *node;
  char *checksum;

  sg_ui_test_point_at (canvas, point);
  sg_ui_test_settle (window);

  GTK_WIDGET_GET_CLASS (canvas)->snapshot (canvas, snapshot);
  node = gtk_snapshot_free_to_node (snapshot);
  gsk_render_node_draw (node, cr);
  checksum = g_compute_checksum_for_data (G_CHECKSUM_MD5, cairo_image_surface_get_data (image),
                                          (gsize) cairo_image_surface_get_stride (image) * height);

  gsk_render_node_unref (node);
  cairo_destroy (cr);
  cairo_surface_destroy (image);

  return checksum;
}

static void
test_hover_keeps_tiles (SgWindow *window)
{
  SgCanvas *canvas = open_small (window);
  SgPoint nowhere = { 3, 3 };
  g_autofree char *plain = look_with_pointer_at (window, nowhere);
  g_autofree char *first = look_with_pointer_at (window, sg_ui_test_locate_node (window, 0));
  guint n_painted = sg_tiles_get_n_painted (canvas->tiles);
  g_autofree char *second = look_with_pointer_at (window, sg_ui_test_locate_node (window, 4));
  g_autofree char *first_again = look_with_pointer_at (window, sg_ui_test_locate_node (window, 0));
  g_autofree char *plain_again = look_with_pointer_at (window, nowhere);

  g_assert_cmpuint (sg_tiles_get_n_painted (canvas->tiles), ==, n_painted);
  g_assert_cmpstr (first, !=, plain);
  g_assert_cmpstr (second, !=, plain);
  g_assert_cmpstr (second, !=, first);
  g_assert_cmpstr (first_again, ==, first);
  g_assert_cmpstr (plain_again, ==, plain);

  sg_ui_test_click_node (window, 4);
  sg_ui_test_settle (window);
  g_assert_cmpuint (sg_tiles_get_n_painted (canvas->tiles), >, n_painted);
}

static void
test_walk (SgWindow *window)
{
  open_small (window);
  sg_ui_test_click_node (window, 0);

  sg_ui_test_xdotool ("key Down");
  sg_test_wait_until (sg_ui_test_get_selected_id (window) == 4);
  sg_ui_test_click_node (window, 5);
  sg_ui_test_xdotool ("key Right");
  sg_test_wait_until (sg_ui_test_get_selected_id (window) == 6);
  sg_ui_test_xdotool ("key Up");
  sg_test_wait_until (sg_ui_test_get_selected_id (window) == 4);
}

static void
test_pan_and_zoom (SgWindow *window)
{
  SgCanvas *canvas = open_small (window);
  SgPoint at = sg_ui_test_locate_node (window, 4);

  sg_ui_test_point_at (GTK_WIDGET (canvas), at);
  sg_ui_test_xdotool ("click 4");
  sg_test_wait_until (sg_canvas_get_zoom (canvas) > 1.1);
  assert_node_is_at (window, 4, at);

  sg_ui_test_xdotool ("mousedown 1 mousemove_relative 60 40");
  sg_test_wait_until (sg_ui_test_locate_node (window, 4).x > at.x + 50);
  sg_ui_test_xdotool ("mouseup 1");
  assert_node_is_at (window, 4, (SgPoint){ at.x + 60, at.y + 40 });
  g_assert_cmpint (sg_ui_test_get_selected_id (window), ==, -1);

  sg_ui_test_xdotool ("key ctrl+0");
  sg_test_wait_until (sg_canvas_get_zoom (canvas) == 1);
}

static void
test_step_keeps_place (SgWindow *window)
{
  SgPage *page = sg_window_get_page (window);
  g_autoptr (SgScene) first = NULL;
  SgPoint before;

  open_small (window);
  first = sg_scene_ref (sg_scene_provider_get_scene (sg_window_get_scene_provider (window)));
  sg_ui_test_click_node (window, 7);
  before = sg_ui_test_locate_node (window, 7);

  sg_ui_test_xdotool ("key ctrl+Page_Down");
  sg_test_wait_until (sg_page_get_entry (page)->graph_index == 1);
  sg_ui_test_settle (window);
  g_assert_cmpint (sg_ui_test_get_selected_id (window), ==, 7);
  assert_node_is_at (window, 7, before);

  /* A node that a phase lacks is selected again when it returns. */
  sg_page_select_node (page, sg_graph_find_node (sg_page_get_graph (page), 11));
  sg_ui_test_activate (window, "win.step(-1)");
  g_assert_true (sg_scene_provider_get_scene (sg_window_get_scene_provider (window)) == first);
  g_assert_cmpint (sg_ui_test_get_selected_id (window), ==, -1);
  sg_ui_test_activate (window, "win.step(1)");
  g_assert_cmpint (sg_ui_test_get_selected_id (window), ==, 11);
}

static void
test_reveal_hidden (SgWindow *window)
{
  SgPage *page = sg_window_get_page (window);

  open_small (window);
  g_assert_false (is_shown (window, 9));
  sg_page_go_to (page, sg_graph_find_node (sg_page_get_graph (page), 9));
  g_assert_true (is_shown (window, 9));

  sg_ui_test_activate (window, "win.hide-floating");
  g_assert_false (is_shown (window, 9));
  g_assert_false (is_shown (window, 7));
}

static void
test_inputs_are_labelled (SgWindow *window)
{
  SgPage *page = sg_window_get_page (window);
  GtkWidget *inspector = sg_ui_test_find (window, SG_TYPE_INSPECTOR);

  sg_ui_test_open_sample (window, "collatz.bgv.gz", 3);
  sg_page_select_node (page, sg_graph_find_node (sg_page_get_graph (page), 13));
  g_assert_nonnull (sg_ui_test_find_label (inspector, "12 = 2"));
}

static void
test_simplify (SgWindow *window)
{
  SgPage *page = sg_window_get_page (window);
  SgSceneProvider *provider = sg_window_get_scene_provider (window);
  const SgGraph *graph;
  guint begin = 0, box, below;

  sg_ui_test_open_sample (window, "collatz.bgv.gz", 0);
  graph = sg_page_get_graph (page);
  while (!(graph->nodes[begin].flags & SG_NODE_IS_TRIVIAL))
    begin++;

  sg_ui_test_xdotool ("key ctrl+y");
  sg_test_wait_until (sg_page_get_options (page)->filters & SG_FILTER_SIMPLIFY);
  sg_ui_test_settle (window);
  box = sg_scene_get_node_item (sg_scene_provider_get_current_scene (provider), begin)->node;
  g_assert_cmpuint (box, !=, begin);

  /* An arrow key leads from a member to where it leads from its box. */
  sg_page_select_node (page, box);
  gtk_widget_grab_focus (GTK_WIDGET (sg_window_get_canvas (window)));
  sg_ui_test_xdotool ("key Down");
  sg_test_wait_until ((below = sg_page_get_selected_node (page)) != box);
  sg_page_select_node (page, begin);
  sg_ui_test_xdotool ("key Down");
  sg_test_wait_until (sg_page_get_selected_node (page) != begin);
  g_assert_cmpuint (sg_page_get_selected_node (page), ==, below);

  sg_ui_test_activate (window, "win.simplify");
  sg_ui_test_settle (window);
  g_assert_cmpuint (
      sg_scene_get_node_item (sg_scene_provider_get_current_scene (provider), begin)->node, ==,
      begin);
}

static void
test_revealed_stays_in_sight (SgWindow *window)
{
  SgPage *page = sg_window_get_page (window);
  GtkWidget *canvas = GTK_WIDGET (sg_window_get_canvas (window));
  int height;

  sg_ui_test_open_sample (window, "collatz.bgv.gz", 0);
  height = gtk_widget_get_height (canvas);
  sg_page_go_to (page, sg_graph_find_node (sg_page_get_graph (page), 17));
  sg_ui_test_activate (window, "win.fold-panel");
  sg_test_wait_until (gtk_widget_get_height (canvas) < height - 100);
  sg_ui_test_settle (window);

  g_assert_cmpfloat (sg_ui_test_locate_node (window, 17).y, <, gtk_widget_get_height (canvas));
}

static void
test_focus (SgWindow *window)
{
  SgPage *page = sg_window_get_page (window);

  /* Not with a click, after which GTK would miss the double click below. */
  open_small (window);
  sg_page_select_node (page, sg_graph_find_node (sg_page_get_graph (page), 0));
  sg_ui_test_activate (window, "win.focus");
  g_assert_true (is_shown (window, 4));
  g_assert_false (is_shown (window, 5));

  sg_ui_test_point_at (GTK_WIDGET (sg_window_get_canvas (window)),
                       sg_ui_test_locate_node (window, 4));
  sg_ui_test_xdotool ("click --repeat 2 --delay 30 1");
  sg_test_wait_until (is_shown (window, 5));
  g_assert_false (is_shown (window, 7));

  sg_ui_test_activate (window, "win.focus-back");
  g_assert_false (is_shown (window, 5));
  sg_ui_test_activate (window, "win.focus-forward");
  g_assert_true (is_shown (window, 5));
  sg_ui_test_activate (window, "win.unfocus");
  g_assert_true (is_shown (window, 7));
}

static void
test_big_graph_opens_at_start (SgWindow *window)
{
  g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (7);
  SgCanvas *canvas = sg_window_get_canvas (window);
  g_autofree char *path = NULL;
  SgPoint start;

  sg_bgv_write_chain (writer, "Long", 3000);
  path = sg_bgv_writer_save (writer, "long.bgv");
  sg_ui_test_open (window, path, 0);
  sg_ui_test_activate (window, "win.fold::off");
  sg_ui_test_settle (window);

  start = sg_ui_test_locate_node (window, 0);
  g_assert_cmpfloat (sg_canvas_get_zoom (canvas), >, 0.7);
  g_assert_true (gtk_widget_contains (GTK_WIDGET (canvas), start.x, start.y));
  g_assert_nonnull (sg_ui_test_find_label (window, "Layered"));
}

/* A long line of steps, of which the last uses the first. */
static char *
write_long_edge (void)
{
  g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (7);

  sg_bgv_write_graph_head (writer, "Long edge", 701);
  for (int id = 0; id <= 700; id++)
    {
      g_autofree char *next = id < 700 ? g_strdup_printf ("next=%d", id + 1) : NULL;

      sg_bgv_write_node (writer, &(SgBgvTestNode){ id,
                                                   id == 0    ? "a.StartNode"
                                                   : id < 700 ? "a.StepNode"
                                                              : "a.ReturnNode",
                                                   NULL, id > 0, NULL,
                                                   id == 700 ? "result:Value=1" : NULL, next });
    }
  sg_bgv_write_number (writer, 4, 0);

  return sg_bgv_writer_save (writer, "long-edge.bgv");
}

static gboolean
is_in_sight (SgWindow *window, int id)
{
  SgPoint at = sg_ui_test_locate_node (window, id);

  return gtk_widget_contains (GTK_WIDGET (sg_window_get_canvas (window)), at.x, at.y);
}

static void
test_stubs_jump (SgWindow *window)
{
  SgCanvas *canvas = sg_window_get_canvas (window);
  g_autofree char *path = write_long_edge ();
  const SgScene *scene;
  const SgItem *stub;

  sg_ui_test_activate (window, "win.engine::layered");
  sg_ui_test_open (window, path, 0);
  sg_ui_test_activate (window, "win.fold::off");
  sg_ui_test_settle (window);
  scene = sg_scene_provider_get_scene (sg_window_get_scene_provider (window));
  stub = &scene->items[scene->n_items - 2];
  g_assert_cmpint (stub->kind, ==, SG_ITEM_STUB);
  g_assert_cmpstr (stub->label, ==, "700");

  sg_ui_test_point_at (GTK_WIDGET (canvas),
                       sg_canvas_project (canvas, sg_rect_get_middle (&stub->rect)));
  sg_ui_test_xdotool ("click 1");
  sg_test_wait_until (is_in_sight (window, 700));
  sg_ui_test_xdotool ("click 1");
  sg_test_wait_until (is_in_sight (window, 1));
}

void
sg_test_add_canvas (void)
{
  sg_ui_test_add ("/canvas/click-node", test_click_node);
  sg_ui_test_add ("/canvas/click-edge", test_click_edge);
  sg_ui_test_add ("/canvas/hover-keeps-tiles", test_hover_keeps_tiles);
  sg_ui_test_add ("/canvas/walk", test_walk);
  sg_ui_test_add ("/canvas/pan-and-zoom", test_pan_and_zoom);
  sg_ui_test_add ("/canvas/step-keeps-place", test_step_keeps_place);
  sg_ui_test_add ("/canvas/reveal-hidden", test_reveal_hidden);
  sg_ui_test_add ("/canvas/inputs-are-labelled", test_inputs_are_labelled);
  sg_ui_test_add ("/canvas/simplify", test_simplify);
  sg_ui_test_add ("/canvas/revealed-stays-in-sight", test_revealed_stays_in_sight);
  sg_ui_test_add ("/canvas/stubs-jump", test_stubs_jump);
  sg_ui_test_add ("/canvas/focus", test_focus);
  sg_ui_test_add ("/canvas/big-graph-opens-at-start", test_big_graph_opens_at_start);
}
