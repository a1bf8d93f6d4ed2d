#include "config.h"

#include "tests/layout/sg-scene-check.h"

#include "model/sg-graph-builder.h"
#include "tests/support/sg-bgv-writer.h"
#include "tests/support/sg-test.h"

static SgGraph *
load_nodes (const SgBgvTestNode *nodes, guint n_nodes)
{
  g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (7);
  g_autoptr (SgDocument) document = NULL;
  g_autofree char *path = NULL;

  sg_bgv_write_graph (writer, "Graph", nodes, n_nodes);
  path = sg_bgv_writer_save (writer, "view.bgv");
  document = sg_test_open (path);

  return sg_test_load (document, 0);
}

static SgGraph *
load_branch (void)
{
  static const SgBgvTestNode nodes[] = {
    { 0, "a.StartNode", NULL, FALSE, NULL, "stateAfter:State=9", "next=4" },
    { 1, "a.ParameterNode" },
    { 2, "a.ConstantNode" },
    { 3, "a.IntegerLessThanNode", NULL, FALSE, NULL, "x:Value=2 y:Value=7" },
    { 4, "a.IfNode", NULL, TRUE, NULL, "condition:Condition=3",
      "trueSuccessor=5 falseSuccessor=8" },
    { 5, "a.BeginNode", NULL, TRUE, NULL, NULL, "next=6" },
    { 6, "a.ReturnNode", NULL, TRUE, NULL, "result:Value=7" },
    { 7, "a.PiNode", NULL, FALSE, NULL, "object:Value=1" },
    { 8, "a.ReturnNode", NULL, TRUE },
    { 9, "a.FrameState", NULL, FALSE, NULL, "values:Value=[10,11]" },
    { 10, "a.ConstantNode" },
    { 11, "a.VirtualInstanceNode" },
  };

  return load_nodes (nodes, G_N_ELEMENTS (nodes));
}

/* Bodies as their ids, chips in brackets, rows after their block's title, and then the wires. */
static void
assert_view (SgGraph *graph, SgViewOptions options, const char *expected)
{
  g_autoptr (SgView) view = sg_view_new (graph, &options, NULL);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < view->items->len; i++)
    {
      const SgItem *item = &g_array_index (view->items, SgItem, i);

      if (item->node == SG_NONE)
        g_string_append_printf (text, "%s: ", item->label);
      else
        g_string_append_printf (text, item->kind == SG_ITEM_CHIP ? "(%d)%s " : "%d%s ",
                                graph->nodes[item->node].id,
                                item->has_hidden_neighbours ? "+" : "");
    }

  g_string_append_c (text, '|');
  for (guint i = 0; i < view->wires->len; i++)
    g_string_append_printf (text, " %d>%d",
                            graph->nodes[g_array_index (view->wires, SgWire, i).from].id,
                            graph->nodes[g_array_index (view->wires, SgWire, i).to].id);

  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_filters (void)
{
  g_autoptr (SgGraph) graph = load_branch ();

  assert_view (graph, (SgViewOptions){ SG_DEFAULT_FILTERS },
               "0 3 (2) 4 true: false: 5 6 7 (1) 8 | 7>3 0>4 3>4 4>5 5>6 7>6 4>8");
  assert_view (
      graph,
      (SgViewOptions){ SG_DEFAULT_FILTERS | SG_FILTER_SKIP_TRIVIAL | SG_FILTER_HIDE_PASS_THROUGH },
      "0 3 (2) (1) 4 true: false: 6 (1) 8 | 0>4 3>4 4>6 4>8");
  assert_view (graph, (SgViewOptions){ SG_FILTER_HIDE_STATE | SG_FILTER_HIDE_FLOATING },
               "0 4 true: false: 5 6 8 | 0>4 4>5 5>6 4>8");
}

static void
test_focus (void)
{
  g_autoptr (SgGraph) graph = load_branch ();
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (int));

  g_array_append_vals (ids, &(int){ 3 }, 1);
  assert_view (graph, (SgViewOptions){ SG_DEFAULT_FILTERS, .focus = ids },
               "3 (2) 4+ 7+ (1) | 7>3 3>4");

  g_array_index (ids, int, 0) = 9;
  assert_view (graph, (SgViewOptions){ SG_DEFAULT_FILTERS, .focus = ids },
               "0+ 9 (10) 11 | 9>0 11>9");
}

static void
test_derived_blocks (void)
{
  g_autoptr (SgGraph) graph = load_branch ();

  assert_view (graph, (SgViewOptions){ .blocks = SG_BLOCKS_LISTED },
               "From 0: 0 1 10 11 9 2 7 3 4 true: false: From 5: 5 6 From 8: 8 | 4>5 4>8");
}

/* Control edges as pairs of ids, and blocks as lists of ids that each end with -1. Each block leads
 * to the next. */
static void
assert_control_flow (const char *edges, const int *blocks, guint n_blocks, const char *expected)
{
  g_autoptr (SgArena) arena = sg_arena_new ();
  g_autoptr (SgGraphBuilder) builder = sg_graph_builder_new (arena);
  g_autoptr (SgGraph) graph = NULL;

  for (int id = 0; id < 4; id++)
    sg_graph_builder_add_node (builder,
                               &(SgNode){ id, SG_NODE_EFFECT, .class_name = "", .name = "" });
  for (guint i = 0; i < strlen (edges); i += 3)
    sg_graph_builder_add_edge (builder, &(SgEdge){ edges[i] - '0', edges[i + 1] - '0',
                                                   .kind = SG_EDGE_CONTROL, .port = "" });

  for (guint i = 0; i < n_blocks; i++, blocks++)
    {
      const int *first = blocks;

      while (*blocks >= 0)
        blocks++;
      sg_graph_builder_add_block (builder, (int) i, first, blocks - first, &(int){ (int) i + 1 },
                                  1);
    }

  graph = sg_graph_builder_finish (builder, &sg_plain_dialect, "", (SgProperties){ 0 });
  assert_view (graph, (SgViewOptions){ .blocks = SG_BLOCKS_LISTED }, expected);
}

static void
test_stale_blocks (void)
{
  static const int blocks[] = { 0, 1, -1, 2, 3, -1 };
  static const int lacking[] = { 0, 1, -1, 3, -1 };

  assert_control_flow ("01 12 23", blocks, 2, "B0: 0 1 B1: 2 3 | 1>2");
  assert_control_flow ("01 12 23", lacking, 2, "From 0: 0 1 2 3 |");
  assert_control_flow ("01 13 32", blocks, 2, "From 0: 0 1 3 2 |");
  assert_control_flow ("01 23", blocks, 2, "From 0: 0 1 From 2: 2 3 |");
}

static void
test_unreachable_nodes (void)
{
  assert_control_flow ("01 23 32", NULL, 0, "From 0: 0 1 From 2: 2 3 | 3>2");
  assert_control_flow ("01 12", NULL, 0, "From 0: 0 1 2 From 3: 3 |");
}

static void
test_phis_head_their_block (void)
{
  g_autofree char *path = sg_test_source_path ("data/samples/collatz.bgv.gz");
  g_autoptr (SgDocument) document = sg_test_open (path);
  g_autoptr (SgGraph) graph = sg_test_load (document, 3);
  g_autoptr (SgScene) scene =
      sg_test_lay_out (graph, (SgViewOptions){ SG_DEFAULT_FILTERS, SG_BLOCKS_LISTED });
  const SgItem *header = sg_scene_get_node_item (scene, sg_graph_find_node (graph, 6));
  const SgItem *branch = sg_scene_get_node_item (scene, sg_graph_find_node (graph, 19));

  g_assert_cmpint (graph->nodes[header[1].node].category, ==, SG_NODE_PHI);
  g_assert_cmpint (graph->nodes[header[2].node].category, ==, SG_NODE_PHI);
  g_assert_cmpint (branch[1].kind, ==, SG_ITEM_CAPTION);
}

static void
test_ring_of_bypassed_nodes (void)
{
  static const SgBgvTestNode nodes[] = {
    { 1, "a.PiNode", NULL, FALSE, NULL, "object:Value=2" },
    { 2, "a.PiNode", NULL, FALSE, NULL, "object:Value=1" },
    { 3, "a.NegateNode", NULL, FALSE, NULL, "value:Value=2" },
  };
  g_autoptr (SgGraph) graph = load_nodes (nodes, G_N_ELEMENTS (nodes));

  assert_view (graph, (SgViewOptions){ SG_FILTER_HIDE_PASS_THROUGH }, "1 3 | 1>1 1>3");
}

static void
test_port_order (void)
{
  g_autoptr (SgGraph) graph = load_branch ();
  g_autoptr (SgScene) scene = sg_test_lay_out (graph, (SgViewOptions){ 0 });
  double x[2] = { 0, 0 };

  for (guint i = 0; i < scene->n_wires; i++)
    {
      const SgWire *wire = &scene->wires[i];

      if (graph->nodes[wire->to].id == 3)
        x[g_str_equal (graph->edges[wire->edge].port, "y")] =
            scene->points[wire->route.first_point + wire->route.n_points - 1].x;
    }

  g_assert_cmpfloat (x[0], >, 0);
  g_assert_cmpfloat (x[0] + 10, <, x[1]);
}

void
sg_add_view_tests (void)
{
  g_test_add_func ("/view/filters", test_filters);
  g_test_add_func ("/view/focus", test_focus);
  g_test_add_func ("/view/derived-blocks", test_derived_blocks);
  g_test_add_func ("/view/stale-blocks", test_stale_blocks);
  g_test_add_func ("/view/unreachable-nodes", test_unreachable_nodes);
  g_test_add_func ("/view/phis-head-their-block", test_phis_head_their_block);
  g_test_add_func ("/view/ring-of-bypassed-nodes", test_ring_of_bypassed_nodes);
  g_test_add_func ("/view/port-order", test_port_order);
}
