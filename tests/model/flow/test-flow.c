#include "config.h"

#include <math.h>

#include "model/diff/sg-diff-union.h"
#include "model/flow/sg-flow.h"
#include "model/sg-dialect.h"
#include "model/sg-graph-builder.h"
#include "tests/support/sg-test.h"

static void
add_node (SgGraphBuilder *builder, guint id, SgNodeCategory category, SgNodeFlags flags)
{
  sg_graph_builder_add_node (builder,
                             &(SgNode){ (int) id, category, flags, .class_name = "", .name = "" });
}

static void
add_edge (SgGraphBuilder *builder, guint from, guint to, SgEdgeKind kind)
{
  sg_graph_builder_add_edge (builder, &(SgEdge){ from, to, .kind = kind, .port = "" });
}

static SgGraph *
make_random_graph (GRand *rand)
{
  g_autoptr (SgArena) arena = sg_arena_new ();
  g_autoptr (SgGraphBuilder) builder = sg_graph_builder_new (arena);
  int n_fixed = g_rand_int_range (rand, 2, 30);
  int n_nodes = n_fixed + g_rand_int_range (rand, 0, 20);

  for (int i = 0; i < n_fixed; i++)
    add_node (builder, i, SG_NODE_CONTROL, i == 0 ? SG_NODE_IS_START : 0);
  for (int i = n_fixed; i < n_nodes; i++)
    add_node (builder, i, g_rand_int_range (rand, SG_NODE_VALUE, SG_NODE_TYPE),
              SG_NODE_IS_FLOATING);

  for (int i = 1; i < n_fixed; i++)
    add_edge (builder, g_rand_int_range (rand, MAX (i - 3, 0), i), i, SG_EDGE_CONTROL);
  for (int i = g_rand_int_range (rand, 0, n_fixed); i > 0; i--)
    add_edge (builder, g_rand_int_range (rand, 0, n_fixed), g_rand_int_range (rand, 1, n_fixed),
              SG_EDGE_CONTROL);
  for (int i = 0; i < n_nodes; i++)
    add_edge (builder, g_rand_int_range (rand, 0, n_nodes), g_rand_int_range (rand, 0, n_nodes),
              g_rand_int_range (rand, SG_EDGE_VALUE, SG_N_EDGE_KINDS));

  return sg_graph_builder_finish (builder, &sg_plain_dialect, "", (SgProperties){ 0 });
}

static guint64
reach_avoiding (const SgFlow *flow, guint block, guint avoided, guint64 reached)
{
  if (block == avoided || (reached >> block & 1))
    return reached;

  reached |= (guint64) 1 << block;
  for (guint i = 0; i < flow->blocks[block].successors.n_items; i++)
    reached = reach_avoiding (flow, flow->blocks[block].successors.items[i], avoided, reached);

  return reached;
}

/* Asserts that each node is in one block, and returns the place of each in the whole order. */
static guint *
number_nodes (const SgGraph *graph)
{
  const SgFlow *flow = sg_graph_get_flow (graph);
  guint *places = g_new0 (guint, graph->n_nodes);
  guint n_placed = 0;

  for (guint rank = 0; rank < flow->n_blocks; rank++)
    {
      SgIndexes nodes = flow->blocks[flow->order[rank]].nodes;

      for (guint i = 0; i < nodes.n_items; i++)
        {
          g_assert_cmpuint (places[nodes.items[i]], ==, 0);
          g_assert_cmpuint (flow->block_of_node[nodes.items[i]], ==, flow->order[rank]);
          places[nodes.items[i]] = ++n_placed;
        }
    }
  g_assert_cmpuint (n_placed, ==, graph->n_nodes);

  return places;
}

static void
test_random (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (guint round = 0; round < 1000; round++)
    {
      g_autoptr (SgGraph) graph = make_random_graph (rand);
      const SgFlow *flow = sg_graph_get_flow (graph);

      g_free (number_nodes (graph));
      for (guint a = 0; a < flow->n_blocks; a++)
        {
          const SgFlowBlock *block = &flow->blocks[a];
          guint64 reached = reach_avoiding (flow, flow->order[0], a, 0);

          g_assert_true (isfinite (block->frequency) && block->frequency >= 0);
          for (guint b = 0; b < flow->n_blocks; b++)
            {
              g_assert_cmpint (sg_flow_dominates (flow, a, b), ==, !(reached >> b & 1));
              g_assert_true (!sg_flow_dominates (flow, a, b) ||
                             block->rank <= flow->blocks[b].rank);
            }

          for (guint i = 0; i < block->predecessors.n_items; i++)
            if (sg_flow_dominates (flow, a, block->predecessors.items[i]))
              {
                g_assert_cmpuint (flow->loops[block->loop].blocks.items[0], ==, a);
                g_assert_true (
                    sg_flow_loop_contains (flow, block->loop, block->predecessors.items[i]));
              }
        }
    }
}

static void
test_deep_nest (void)
{
  const guint depth = 50000;
  g_autoptr (SgArena) arena = sg_arena_new ();
  g_autoptr (SgGraphBuilder) builder = sg_graph_builder_new (arena);
  g_autoptr (SgGraph) graph = NULL;

  for (guint i = 0; i <= 2 * depth + 1; i++)
    add_node (builder, i, SG_NODE_CONTROL, 0);
  for (guint i = 0; i <= 2 * depth; i++)
    add_edge (builder, i, i + 1, SG_EDGE_CONTROL);
  for (guint i = 1; i <= depth; i++)
    add_edge (builder, 2 * depth + 1 - i, i, SG_EDGE_CONTROL);

  graph = sg_graph_builder_finish (builder, &sg_plain_dialect, "", (SgProperties){ 0 });
  g_assert_cmpuint (sg_flow_get_node_depth (sg_graph_get_flow (graph), depth), ==, depth);
  g_assert_true (sg_graph_get_flow (graph)->is_estimated);
}

static void
assert_values_precede_uses (const char *path)
{
  g_autoptr (SgDocument) document = sg_test_open (path);

  for (guint i = 0; i < sg_document_get_n_graphs (document); i++)
    {
      g_autoptr (SgGraph) graph = sg_test_load (document, i);
      g_autofree guint *places = number_nodes (graph);
      const SgFlow *flow = sg_graph_get_flow (graph);

      for (const SgEdge *edge = graph->edges; edge < graph->edges + graph->n_edges; edge++)
        if (edge->kind == SG_EDGE_VALUE &&
            (graph->nodes[edge->to].category != SG_NODE_PHI || graph->dialect->is_dataflow))
          {
            g_assert_cmpuint (places[edge->from], <, places[edge->to]);
            g_assert_true (sg_flow_dominates (flow, flow->block_of_node[edge->from],
                                              flow->block_of_node[edge->to]));
          }
    }
}

static void
test_samples (void)
{
  static const char *const names[] = {
    "data/samples/collatz.bgv.gz",
    "data/samples/network.onnx",
    "data/samples/shader.spv",
    "tests/executor/java/graalvm-23.bgv.gz",
    "tests/executor/java/openjdk-11.bgv.gz",
  };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *path = sg_test_source_path (names[i]);

      assert_values_precede_uses (path);
    }
}

/* Graal's own figure for the loop's header is an independent check of the probabilities. */
static void
test_profile (void)
{
  g_autofree char *path = sg_test_source_path ("data/samples/collatz.bgv.gz");
  g_autoptr (SgDocument) document = sg_test_open (path);
  g_autoptr (SgGraph) graph = sg_test_load (document, 3);
  const SgFlow *flow = sg_graph_get_flow (graph);
  double frequency;

  g_assert_false (flow->is_estimated);
  g_assert_cmpuint (flow->n_loops, ==, 1);
  g_assert_cmpint (graph->nodes[flow->loops[0].header].id, ==, 6);
  g_assert_true (graph->dialect->get_frequency (&graph->nodes[flow->loops[0].header], &frequency));
  g_assert_cmpfloat_with_epsilon (flow->loops[0].iterations, frequency, 1e-6);
}

/* This phase removes node 20, and so gives node 14 an old and a new successor. */
static void
test_diff (void)
{
  g_autofree char *path = sg_test_source_path ("data/samples/collatz.bgv.gz");
  g_autoptr (SgDocument) document = sg_test_open (path);
  g_autoptr (SgGraph) old = sg_test_load (document, 3);
  g_autoptr (SgGraph) new = sg_test_load (document, 4);
  g_autoptr (SgDiff) diff = sg_diff_new (old, new, SG_MATCH_BY_ID, NULL, NULL, NULL);
  g_autoptr (SgDiffUnion) both = sg_diff_union_new (diff);
  const SgFlow *flow = sg_graph_get_flow (both->graph);

  g_assert_false (flow->is_estimated);
  for (guint node = 0; node < new->n_nodes; node++)
    if (!(new->nodes[node].flags &SG_NODE_IS_FLOATING))
      g_assert_cmpfloat_with_epsilon (
          sg_flow_get_node_block (flow, node)->frequency,
          sg_flow_get_node_block (sg_graph_get_flow (new), node)->frequency, 1e-6);
}

int
main (int argc, char **argv)
{
  sg_test_init (&argc, &argv);
  g_test_add_func ("/flow/random", test_random);
  g_test_add_func ("/flow/deep-nest", test_deep_nest);
  g_test_add_func ("/flow/samples", test_samples);
  g_test_add_func ("/flow/profile", test_profile);
  g_test_add_func ("/flow/diff", test_diff);

  return g_test_run ();
}
