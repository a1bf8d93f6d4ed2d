/* Covers what Ideal Graph Visualizer's filters “Simplify graph” and “Condense graph” do. */

#include "config.h"

#include "model/pass/sg-simplify.h"
#include "parser/c2/sg-c2-private.h"

static gboolean
is_floating (const SgNode *node)
{
  return (node->flags & SG_NODE_IS_FLOATING) != 0;
}

/* Top, I/O, the frame pointer, the return address, and registers that are only killed. */
static gboolean
is_plumbing (const SgNode *node)
{
  return sg_c2_has_type (node, "abIO") || (node->category == SG_NODE_OTHER &&
                                           (sg_c2_is_projection (node) || sg_c2_is (node, "Con")));
}

static gboolean
is_trap (const SgNode *node)
{
  return node->category == SG_NODE_CALL && node->detail != NULL &&
         g_str_has_prefix (node->detail, "trap: ");
}

static gboolean
is_noise (const SgGraph *graph, const SgEdge *edge)
{
  const SgNode *to = &graph->nodes[edge->to];

  if (edge->from == edge->to || edge->kind == SG_EDGE_STATE)
    return TRUE;

  /* Constants and parameters hang on Root or Start only to be somewhere. */
  if (to->category == SG_NODE_CONSTANT || to->category == SG_NODE_PARAMETER)
    return edge->list_index == SG_C2_CONTROL;

  return edge->kind != SG_EDGE_CONTROL && is_trap (to);
}

static void
drop_plumbing (SgReduction *reduction)
{
  const SgGraph *graph = reduction->graph;

  for (guint i = 0; i < graph->n_edges; i++)
    {
      const SgEdge *edge = &graph->edges[i];
      const SgNode *from = &graph->nodes[edge->from];

      if (is_noise (graph, edge))
        {
          sg_reduction_edit_edge (reduction, i)->to = SG_NONE;
        }
      else if (edge->kind == SG_EDGE_CONTROL && (from->flags & SG_NODE_IS_START))
        {
          sg_reduction_edit_node (reduction, edge->to)->flags |= SG_NODE_IS_START;
        }
      else if (edge->kind == SG_EDGE_MEMORY && g_str_has_prefix (from->class_name, "Start"))
        {
          /* The memory at the start is a parameter too, and would be wired to most loads. */
          sg_reduction_edit_node (reduction, edge->to)->category = SG_NODE_PARAMETER;
          sg_reduction_edit_node (reduction, edge->to)->detail = "mem";
          sg_reduction_edit_edge (reduction, i)->to = SG_NONE;
        }
    }

  for (guint node = 0; node < graph->n_nodes; node++)
    if (sg_c2_is (&graph->nodes[node], "Root") || is_plumbing (&graph->nodes[node]))
      sg_reduction_hide (reduction, node);
    else if (sg_c2_is (&graph->nodes[node], "ParsePredicate"))
      sg_reduction_edit_node (reduction, node)->detail = NULL; /* its trap will say the same */
}

/* A jump, or a region with one way in and no phi. */
static gboolean
only_passes_control (const SgGraph *graph, guint node)
{
  SgIndexes uses = sg_graph_get_outgoing (graph, node);

  for (guint i = 0; i < uses.n_items; i++)
    if (graph->nodes[graph->edges[uses.items[i]].to].category == SG_NODE_PHI)
      return FALSE;

  return uses.n_items > 0 && (sg_c2_is (&graph->nodes[node], "Region") ||
                              sg_c2_has_type (&graph->nodes[node], "bottom"));
}

/* Projections, conversions and casts join the box of their only input. */
static void
condense (SgReduction *reduction)
{
  const SgGraph *graph = reduction->graph;

  for (guint index = 0; index < graph->n_nodes; index++)
    {
      const SgNode *node = &graph->nodes[index];
      SgIndexes inputs = sg_graph_get_incoming (graph, index);
      guint input = inputs.n_items == 1 ? inputs.items[0] : SG_NONE;

      if (node->flags & SG_NODE_IS_PASS_THROUGH)
        {
          sg_simplify_give_way (reduction, index, sg_simplify_find_first_value (graph, index));
        }
      else if (input == SG_NONE || reduction->node_origins[index].is_pinned)
        {
          continue;
        }
      else if (g_str_has_prefix (node->class_name, "Conv") &&
               graph->nodes[graph->edges[input].from].category != SG_NODE_PARAMETER)
        {
          sg_reduction_edit_edge (reduction, input)->caption = node->class_name + strlen ("Conv");
          sg_simplify_give_way (reduction, index, input);
        }
      else if (sg_c2_is_projection (node) ||
               (!is_floating (node) && only_passes_control (graph, index)))
        {
          sg_simplify_give_way (reduction, index, input);
        }
    }
}

/* A comparison joins its only Bool, and the Halt after a trap joins that. */
static void
join_pairs (SgReduction *reduction)
{
  const SgGraph *graph = reduction->graph;

  for (guint i = 0; i < graph->n_edges; i++)
    {
      const SgEdge *edge = &graph->edges[i];
      const SgNode *from = &graph->nodes[edge->from], *to = &graph->nodes[edge->to];

      if (sg_graph_get_outgoing (graph, edge->from).n_items != 1)
        continue;

      if (sg_c2_is (to, "Bool") && g_str_has_prefix (from->class_name, "Cmp"))
        {
          sg_reduction_merge (reduction, edge->to, edge->from);
          sg_reduction_edit_node (reduction, edge->from)->detail = to->detail;
        }
      else if (is_trap (from) && sg_graph_get_outgoing (graph, edge->to).n_items == 0)
        {
          sg_reduction_merge (reduction, edge->to, edge->from);
        }
    }
}

static const char *
describe_trap (const SgNode *node, SgArena *arena)
{
  const char *reason = sg_c2_find_trap_reason (node, arena);

  return reason != NULL ? sg_arena_printf (arena, "trap %s", reason) : NULL;
}

void
sg_c2_simplify (SgReduction *reduction)
{
  drop_plumbing (reduction);
  sg_reduction_commit (reduction);

  sg_simplify_drop_unused (reduction);
  sg_reduction_commit (reduction);

  condense (reduction);
  sg_reduction_commit (reduction);

  join_pairs (reduction);
  sg_reduction_commit (reduction);

  sg_simplify_join_bailouts (reduction, describe_trap);
}
