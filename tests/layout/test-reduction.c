#include "config.h"

#include "tests/layout/sg-scene-check.h"

#include "tests/support/sg-mock.h"

#define CALL "0 Start next>3; 1 Param; 2 Target arg<1; 3 Invoke target<2 next>4; 4 Return v<3"

/* Boxes with their members, and then the edges. */
static void
assert_reduced (SgReduction *reduction, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree SgIndexes *members = NULL;
  const SgGraph *graph;

  sg_reduction_commit (reduction);
  graph = reduction->graph;
  members = sg_reduction_list_members (reduction);

  for (guint node = 0; node < graph->n_nodes; node++)
    {
      g_string_append_printf (text, "%s:", graph->nodes[node].name);
      for (guint i = 0; i < members[node].n_items; i++)
        g_string_append_printf (text, "%u", members[node].items[i]);
      g_string_append_c (text, ' ');
    }
  for (const SgEdge *edge = graph->edges; edge < graph->edges + graph->n_edges; edge++)
    g_string_append_printf (text, "%d>%d ", graph->nodes[edge->from].id, graph->nodes[edge->to].id);

  g_assert_cmpstr (g_strchomp (text->str), ==, expected);
}

static void
test_merge (void)
{
  g_autoptr (SgGraph) graph = sg_mock_graph (CALL);
  g_autoptr (SgReduction) reduction = sg_reduction_new (graph);

  sg_reduction_merge (reduction, 2, 3);
  sg_reduction_merge (reduction, 3, 2);
  sg_reduction_edit_node (reduction, 3)->name = "f()";
  assert_reduced (reduction, "Start:0 Param:1 f():23 Return:4 0>3 1>3 3>4 3>4");

  sg_reduction_hide (reduction, 1);
  sg_reduction_add_member (reduction, 1, 2);
  sg_reduction_merge (reduction, 2, 3);
  assert_reduced (reduction, "Start:0 Return:1234 0>4");
}

/* Whatever the passes ask for, each node is in one box at most, and each box holds its own node. */
static void
test_random_passes (void)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (7);
  g_autoptr (SgGraph) graph = sg_mock_graph (CALL "; 5 A x<6 y<3; 6 B x<5 y<1; 7 C x<7 y<6");

  for (guint round = 0; round < 3000; round++)
    {
      g_autoptr (SgReduction) self = sg_reduction_new (graph);

      for (guint step = 1; step <= 12 && self->graph->n_nodes > 0; step++)
        {
          guint node = g_rand_int (dice) % self->graph->n_nodes;
          guint other = g_rand_int (dice) % self->graph->n_nodes;
          SgIndexes inputs = sg_graph_get_incoming (self->graph, node);
          guint move = g_rand_int (dice) % 6;

          if (move == 0)
            sg_reduction_hide (self, node);
          else if (move == 1)
            sg_reduction_make_chip (self, node);
          else if (move == 2 && inputs.n_items > 0)
            sg_reduction_bypass (self, node, inputs.items[0]);
          else if (move == 3)
            sg_reduction_merge (self, node, other);
          sg_reduction_add_member (self, node, other);

          if (step % 4 == 0)
            sg_reduction_commit (self);
        }

      for (guint box = 0; box < self->graph->n_nodes; box++)
        {
          g_assert_cmpuint (self->places[self->node_origins[box].node], ==, box);
          g_assert_cmpint (self->graph->nodes[box].id, ==, self->node_origins[box].shown->id);
          g_assert_cmpint (sg_reduction_get_visibility (self, box), <=, SG_VISIBILITY_CHIP);
        }
      for (guint edge = 0; edge < self->graph->n_edges; edge++)
        g_assert_cmpuint (self->graph->edges[edge].to, ==,
                          self->places[graph->edges[self->edge_origins[edge].last].to]);
    }
}

static SgMarks
project_marks (SgMarks own, SgMarks other, gboolean is_fold)
{
  g_autoptr (SgGraph) graph = sg_mock_graph (CALL);
  g_autoptr (SgOverlay) overlay = sg_overlay_new (graph);
  SgMergedBox box = { { (const guint[]){ 2, 3 }, 2 }, 3, is_fold };
  SgOverlays projected;
  SgMarks marks;

  sg_overlay_mark_node (overlay, 3, own);
  sg_overlay_mark_node (overlay, 2, other);
  projected = sg_overlays_project (&(SgOverlays){ { overlay }, 1 }, &box, 1);
  marks = sg_overlays_get_node_marks (&projected, 3);
  sg_overlays_clear (&projected);

  return marks;
}

static void
test_projection (void)
{
  g_assert_cmpint (project_marks (SG_MARK_DIMMED, SG_MARK_HIT, FALSE), ==, SG_MARK_HIT);
  g_assert_cmpint (project_marks (SG_MARK_DIMMED, SG_MARK_DIMMED, FALSE), ==, SG_MARK_DIMMED);
  g_assert_cmpint (project_marks (0, SG_MARK_ADDED, FALSE), ==, SG_MARK_CHANGED);
  g_assert_cmpint (project_marks (SG_MARK_ADDED, 0, FALSE), ==, SG_MARK_ADDED);
  g_assert_cmpint (project_marks (SG_MARK_ADDED, 0, TRUE), ==, SG_MARK_CHANGED);
  g_assert_cmpint (project_marks (SG_MARK_ADDED, SG_MARK_ADDED, TRUE), ==, SG_MARK_ADDED);
}

void
sg_add_reduction_tests (void)
{
  g_test_add_func ("/reduction/merge", test_merge);
  g_test_add_func ("/reduction/random-passes", test_random_passes);
  g_test_add_func ("/reduction/projection", test_projection);
}
