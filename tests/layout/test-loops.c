#include "config.h"

#include "tests/layout/sg-scene-check.h"

#include <math.h>

#include "layout/paint/sg-painter.h"
#include "model/diff/sg-diff-union.h"
#include "model/sg-graph-builder.h"
#include "tests/support/sg-test.h"

enum
{
  START,
  HEADER,
  TEST,
  BRANCH,
  LIKELY,
  RARE,
  RARE_TOO,
  MERGE,
  EXIT,
  RETURN,
  N_NODES,
};

static gboolean
get_probabilities (const SgGraph *graph, guint node, double *probabilities)
{
  if (node != BRANCH)
    return FALSE;

  probabilities[0] = 0.0005;
  probabilities[1] = 0.9995;

  return TRUE;
}

static const SgDialect profiled_dialect = {
  .name = "profiled",
  .filters = SG_ALL_FILTERS,
  .get_probabilities = get_probabilities,
};

/* A loop whose exit comes second, around a branch whose rare side is the longer. */
static SgGraph *
build_loop (void)
{
  static const guint edges[][2] = {
    { START, HEADER }, { HEADER, TEST },   { TEST, BRANCH },   { TEST, EXIT },
    { BRANCH, RARE },  { BRANCH, LIKELY }, { RARE, RARE_TOO }, { RARE_TOO, MERGE },
    { LIKELY, MERGE }, { MERGE, HEADER },  { EXIT, RETURN },
  };
  static const SgNodeFlags flags[N_NODES] = {
    [START] = SG_NODE_IS_START,
    [HEADER] = SG_NODE_IS_LOOP_HEADER,
    [RARE] = SG_NODE_IS_TRIVIAL,
    [EXIT] = SG_NODE_IS_LOOP_EXIT,
  };
  g_autoptr (SgArena) arena = sg_arena_new ();
  g_autoptr (SgGraphBuilder) builder = sg_graph_builder_new (arena);

  for (int i = 0; i < N_NODES; i++)
    sg_graph_builder_add_node (builder, &(SgNode){ .id = i,
                                                   .category = SG_NODE_CONTROL,
                                                   .flags = flags[i],
                                                   .class_name = "Node",
                                                   .name = "Node" });
  for (guint i = 0; i < G_N_ELEMENTS (edges); i++)
    sg_graph_builder_add_edge (
        builder,
        &(SgEdge){ .from = edges[i][0],
                   .to = edges[i][1],
                   .kind = SG_EDGE_CONTROL,
                   .flags = SG_EDGE_IS_SUCCESSOR | (edges[i][0] == MERGE ? SG_EDGE_IS_BACK : 0),
                   .port = "next" });

  return sg_graph_builder_finish (builder, &profiled_dialect, "Loop", (SgProperties){ 0 });
}

static SgScene *
lay_out (SgGraph *graph, SgViewOptions options)
{
  g_autoptr (GError) error = NULL;
  SgScene *scene = sg_scene_new (graph, &options, NULL, NULL, NULL, NULL, &error);

  g_assert_no_error (error);
  g_assert_cmpuint (sg_scene_check_shades (scene), ==, 0);

  return scene;
}

static const SgWire *
find_wire (const SgScene *scene, guint from, guint to)
{
  for (guint i = 0; i < scene->n_wires; i++)
    if (scene->wires[i].from == from && scene->wires[i].to == to)
      return &scene->wires[i];

  g_assert_not_reached ();
}

static double
measure_drift (const SgScene *scene, guint from, guint to)
{
  const SgRoute *route = &find_wire (scene, from, to)->route;

  return fabs (scene->points[route->first_point].x -
               scene->points[route->first_point + route->n_points - 1].x);
}

static void
test_picture (gconstpointer engine)
{
  g_autoptr (SgGraph) graph = build_loop ();
  g_autoptr (SgScene) scene =
      lay_out (graph, (SgViewOptions){ .engine = GPOINTER_TO_INT (engine) });
  const SgWire *way_out = find_wire (scene, TEST, EXIT), *way_on = find_wire (scene, TEST, BRANCH);

  g_assert_cmpuint (scene->n_shades, >, 0);
  g_assert_cmpfloat (sg_scene_get_node_item (scene, EXIT)->rect.y, >,
                     sg_scene_get_node_item (scene, MERGE)->rect.y);
  g_assert_cmpfloat (scene->points[way_out->route.first_point].x, <,
                     scene->points[way_on->route.first_point].x);
  g_assert_cmpfloat (measure_drift (scene, BRANCH, LIKELY), <=, 1.5);
  g_assert_cmpfloat (measure_drift (scene, LIKELY, MERGE), <=, 1.5);

  g_assert_null (way_out->caption);
  g_assert_cmpstr (find_wire (scene, BRANCH, LIKELY)->caption, ==, ">99.9%");
  g_assert_cmpint (find_wire (scene, BRANCH, LIKELY)->heat, ==, SG_HEAT_HOT);
  g_assert_cmpint (find_wire (scene, START, HEADER)->heat, ==, SG_HEAT_NORMAL);
}

static void
test_other_views (void)
{
  g_autoptr (SgGraph) graph = build_loop ();
  g_autoptr (SgScene) joined = lay_out (
      graph, (SgViewOptions){ .filters = SG_FILTER_SKIP_TRIVIAL, .engine = SG_ENGINE_LAYERED });
  g_autoptr (SgScene) listed =
      lay_out (graph, (SgViewOptions){ .blocks = SG_BLOCKS_LISTED, .engine = SG_ENGINE_LAYERED });
  g_autoptr (GArray) nodes = sg_scene_list_loop_nodes (joined, 0, FALSE);
  static const guint expected[] = { HEADER, TEST, BRANCH, LIKELY, RARE_TOO, MERGE };

  g_assert_cmpstr (find_wire (joined, BRANCH, RARE_TOO)->caption, ==, "<0.1%");
  g_assert_cmpint (find_wire (joined, BRANCH, RARE_TOO)->heat, ==, SG_HEAT_COLD);
  g_assert_cmpstr (find_wire (listed, BRANCH, RARE)->caption, ==, "<0.1%");
  g_assert_cmpint (find_wire (listed, BRANCH, RARE)->heat, ==, SG_HEAT_COLD);
  g_assert_cmpmem (nodes->data, nodes->len * sizeof (guint), expected, sizeof expected);
}

/* This phase gives several nodes an old and a new successor. */
static void
test_diff (void)
{
  g_autofree char *path = sg_test_source_path ("data/samples/collatz.bgv.gz");
  g_autoptr (SgDocument) document = sg_test_open (path);
  g_autoptr (SgGraph) old = sg_test_load (document, 11);
  g_autoptr (SgGraph) new = sg_test_load (document, 12);
  g_autoptr (SgDiff) diff = sg_diff_new (old, new, SG_MATCH_BY_ID, NULL, NULL, NULL);
  g_autoptr (SgDiffUnion) both = sg_diff_union_new (diff);
  g_autoptr (SgScene) scene = lay_out (both->graph, (SgViewOptions){ .engine = SG_ENGINE_LAYERED });

  for (guint i = 0; i < scene->n_wires; i++)
    {
      g_assert_cmpstr (scene->wires[i].caption, !=, "0%");
      g_assert_cmpstr (scene->wires[i].caption, !=, "100%");
    }
}

static GBytes *
paint_badged (const SgScene *scene, guint badged, const SgRect *area)
{
  g_autoptr (SgPainter) painter = sg_painter_new ();
  g_autoptr (SgOverlay) overlay = sg_overlay_new (scene->graph);
  cairo_surface_t *image =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, (int) area->width, (int) area->height);
  SgStyle style = sg_style_for_theme (SG_THEME_LIGHT);
  GBytes *pixels;

  if (badged != SG_NONE)
    sg_overlay_set_badge (overlay, badged, "-1234567890.123456789");
  style.overlays = (SgOverlays){ { overlay }, 1 };
  sg_painter_paint_image (painter, image, scene, &style, 1, area->x, area->y);
  pixels = g_bytes_new (cairo_image_surface_get_data (image),
                        (gsize) cairo_image_surface_get_stride (image) * (int) area->height);
  cairo_surface_destroy (image);

  return pixels;
}

/* The two sides of the branch stand next to each other. */
static void
test_badge_spares_neighbour (void)
{
  g_autoptr (SgGraph) graph = build_loop ();
  g_autoptr (SgScene) scene = sg_test_lay_out (graph, (SgViewOptions){ 0 });

  for (guint node = RARE; node >= LIKELY; node--)
    {
      const SgRect *area = &sg_scene_get_node_item (scene, node)->rect;
      g_autoptr (GBytes) plain = paint_badged (scene, SG_NONE, area);
      g_autoptr (GBytes) beside = paint_badged (scene, node == RARE ? LIKELY : RARE, area);
      g_autoptr (GBytes) own = paint_badged (scene, node, area);

      g_assert_true (g_bytes_equal (plain, beside));
      g_assert_false (g_bytes_equal (plain, own));
    }
}

void
sg_add_loop_tests (void)
{
  g_test_add_data_func ("/loops/dot", GINT_TO_POINTER (SG_ENGINE_DOT), test_picture);
  g_test_add_data_func ("/loops/layered", GINT_TO_POINTER (SG_ENGINE_LAYERED), test_picture);
  g_test_add_func ("/loops/badge-spares-neighbour", test_badge_spares_neighbour);
  g_test_add_func ("/loops/other-views", test_other_views);
  g_test_add_func ("/loops/diff", test_diff);
}
