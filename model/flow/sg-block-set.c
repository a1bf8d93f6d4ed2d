#include "config.h"

#include "model/flow/sg-block-set.h"

#include <glib/gi18n.h>

#include "model/sg-dialect.h"

typedef struct
{
  guint n_entries;
  guint n_exits;
  guint previous;
  guint next;
} Flow;

static gboolean
continues_run (const Flow *flows, guint node)
{
  return flows[node].n_entries == 1 && flows[flows[node].previous].n_exits == 1;
}

static Flow *
count_flows (const SgGraph *graph)
{
  Flow *flows = g_new0 (Flow, graph->n_nodes);

  for (guint i = 0; i < graph->n_edges; i++)
    {
      const SgEdge *edge = &graph->edges[i];

      if (edge->kind != SG_EDGE_CONTROL)
        continue;

      flows[edge->from].n_exits++;
      flows[edge->from].next = edge->to;
      flows[edge->to].n_entries++;
      flows[edge->to].previous = edge->from;
    }

  return flows;
}

static void
link_blocks (const SgGraph *graph, GArray *blocks, const guint *block_of_node, SgArena *arena)
{
  for (guint i = 0; i < blocks->len; i++)
    {
      SgBlock *block = &g_array_index (blocks, SgBlock, i);
      SgIndexes exits = sg_graph_get_outgoing (graph, block->nodes.items[block->nodes.n_items - 1]);
      guint *successors = sg_arena_new0 (arena, guint, exits.n_items);

      block->successors.items = successors;
      for (guint j = 0; j < exits.n_items; j++)
        if (graph->edges[exits.items[j]].kind == SG_EDGE_CONTROL)
          successors[block->successors.n_items++] = block_of_node[graph->edges[exits.items[j]].to];
    }
}

static SgBlock
follow_run (const SgGraph *graph,
            const Flow *flows,
            guint first,
            guint index,
            guint *block_of_node,
            guint *members)
{
  SgBlock block = { .id = graph->nodes[first].id, .nodes.items = members };

  for (guint node = first; block_of_node[node] == SG_NONE; node = flows[node].next)
    {
      block_of_node[node] = index;
      members[block.nodes.n_items++] = node;
      if (flows[node].n_exits != 1 || !continues_run (flows, flows[node].next))
        break;
    }

  return block;
}

static gboolean
has_control_flow (const SgGraph *graph)
{
  for (guint i = 0; i < graph->n_edges; i++)
    if (graph->edges[i].kind == SG_EDGE_CONTROL)
      return TRUE;

  return FALSE;
}

static gboolean
has_control_edge (const SgGraph *graph, SgIndexes edges)
{
  for (guint i = 0; i < edges.n_items; i++)
    if (graph->edges[edges.items[i]].kind == SG_EDGE_CONTROL)
      return TRUE;

  return FALSE;
}

gboolean
sg_node_is_fixed (const SgGraph *graph, guint node)
{
  SgNodeCategory category = graph->nodes[node].category;

  return (!(graph->nodes[node].flags & SG_NODE_IS_FLOATING) && category >= SG_NODE_CONTROL &&
          category <= SG_NODE_GUARD) ||
         has_control_edge (graph, sg_graph_get_incoming (graph, node)) ||
         has_control_edge (graph, sg_graph_get_outgoing (graph, node));
}

static SgBlockSet
derive_blocks (const SgGraph *graph, const Flow *flows, guint *block_of_node, SgArena *arena)
{
  g_autoptr (GArray) blocks = g_array_new (FALSE, FALSE, sizeof (SgBlock));
  guint *members = sg_arena_new0 (arena, guint, graph->n_nodes);

  for (guint node = 0; node < graph->n_nodes; node++)
    block_of_node[node] = SG_NONE;

  /* What the first pass leaves are rings that nothing enters. */
  for (guint pass = 0; pass < 2; pass++)
    for (guint first = 0; first < graph->n_nodes; first++)
      if (block_of_node[first] == SG_NONE && sg_node_is_fixed (graph, first) &&
          (pass > 0 || !continues_run (flows, first)))
        {
          SgBlock block = follow_run (graph, flows, first, blocks->len, block_of_node, members);

          members += block.nodes.n_items;
          g_array_append_val (blocks, block);
        }

  link_blocks (graph, blocks, block_of_node, arena);

  return (SgBlockSet){
    .blocks = sg_arena_memdup (arena, blocks->data, blocks->len * sizeof (SgBlock)),
    .n_blocks = blocks->len,
    .block_of_node = block_of_node,
    .is_derived = TRUE,
  };
}

/* Says whether control goes from @node to the successors of its block, to all and no others.
 * @marks is scratch space for each block. */
static gboolean
ends_block (const SgGraph *graph, guint node, const guint *first_of_block, guint *marks)
{
  SgIndexes successors = graph->blocks[graph->nodes[node].block].successors;
  SgIndexes exits = sg_graph_get_outgoing (graph, node);
  guint expected = 2 * node + 1;
  guint reached = expected + 1;

  for (guint i = 0; i < successors.n_items; i++)
    marks[successors.items[i]] = expected;

  for (guint i = 0; i < exits.n_items; i++)
    {
      const SgEdge *edge = &graph->edges[exits.items[i]];
      guint target = graph->nodes[edge->to].block;

      if (edge->kind != SG_EDGE_CONTROL)
        continue;
      if (first_of_block[target] != edge->to ||
          (marks[target] != expected && marks[target] != reached))
        return FALSE;
      marks[target] = reached;
    }

  for (guint i = 0; i < successors.n_items; i++)
    if (marks[successors.items[i]] != reached)
      return FALSE;

  return TRUE;
}

/* A compiler may dump its last schedule, however the graph has changed since. */
static gboolean
blocks_match_flow (const SgGraph *graph, const Flow *flows)
{
  g_autofree guint *firsts = g_new (guint, graph->n_blocks);
  g_autofree guint *lasts = g_new (guint, graph->n_blocks);
  g_autofree guint *marks = g_new0 (guint, graph->n_blocks);

  for (guint node = 0; node < graph->n_nodes; node++)
    if (flows[node].n_entries + flows[node].n_exits > 0 && graph->nodes[node].block == SG_NONE)
      return FALSE;

  if (graph->dialect->has_fresh_blocks)
    return TRUE;

  for (guint i = 0; i < graph->n_blocks; i++)
    {
      SgIndexes nodes = graph->blocks[i].nodes;

      firsts[i] = lasts[i] = SG_NONE;
      for (guint j = 0; j < nodes.n_items; j++)
        {
          guint node = nodes.items[j];

          if (flows[node].n_entries + flows[node].n_exits == 0)
            continue;
          if (firsts[i] == SG_NONE)
            firsts[i] = node;
          else if (!continues_run (flows, node) || flows[node].previous != lasts[i])
            return FALSE;
          lasts[i] = node;
        }
    }

  for (guint i = 0; i < graph->n_blocks; i++)
    if (lasts[i] != SG_NONE && !ends_block (graph, lasts[i], firsts, marks))
      return FALSE;

  return TRUE;
}

SgBlockSet
sg_block_set_find (const SgGraph *graph, SgArena *arena)
{
  guint *block_of_node = sg_arena_new0 (arena, guint, graph->n_nodes);
  g_autofree Flow *flows = count_flows (graph);

  if (!graph->dialect->is_tree && has_control_flow (graph) && !blocks_match_flow (graph, flows))
    return derive_blocks (graph, flows, block_of_node, arena);

  for (guint node = 0; node < graph->n_nodes; node++)
    block_of_node[node] = graph->nodes[node].block;

  return (SgBlockSet){ graph->blocks, graph->n_blocks, block_of_node, FALSE };
}

char *
sg_block_dup_title (int id, gboolean is_derived)
{
  /* Translators: a basic block that has no number of its own. %d is the id of its first node. */
  return g_strdup_printf (is_derived ? _ ("From %d") : "B%d", id);
}

const char *
sg_block_set_get_title (const SgBlockSet *self, guint block, SgArena *arena)
{
  g_autofree char *title = sg_block_dup_title (self->blocks[block].id, self->is_derived);

  return sg_arena_strdup (arena, title);
}
