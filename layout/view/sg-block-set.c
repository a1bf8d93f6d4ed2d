#include "config.h"

#include "layout/view/sg-block-set.h"

#include <glib/gi18n.h>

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

static SgBlockSet
derive_blocks (const SgGraph *graph, guint *block_of_node, SgArena *arena)
{
  g_autofree Flow *flows = count_flows (graph);
  g_autoptr (GArray) blocks = g_array_new (FALSE, FALSE, sizeof (SgBlock));
  guint *members = sg_arena_new0 (arena, guint, graph->n_nodes);

  for (guint first = 0; first < graph->n_nodes; first++)
    {
      SgBlock block = { .id = graph->nodes[first].id, .nodes.items = members };

      if (flows[first].n_entries + flows[first].n_exits == 0 || continues_run (flows, first))
        continue;

      for (guint node = first;; node = flows[node].next)
        {
          block_of_node[node] = blocks->len;
          members[block.nodes.n_items++] = node;
          if (flows[node].n_exits != 1 || !continues_run (flows, flows[node].next))
            break;
        }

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

SgBlockSet
sg_block_set_find (const SgGraph *graph, SgArena *arena)
{
  guint *block_of_node = sg_arena_new0 (arena, guint, graph->n_nodes);

  for (guint node = 0; node < graph->n_nodes; node++)
    block_of_node[node] = graph->nodes[node].block;

  if (graph->n_blocks == 0 && graph->kind != SG_GRAPH_TREE)
    return derive_blocks (graph, block_of_node, arena);

  return (SgBlockSet){ graph->blocks, graph->n_blocks, block_of_node, FALSE };
}

const char *
sg_block_set_get_title (const SgBlockSet *self, guint block, SgArena *arena)
{
  if (self->is_derived)
    /* Translators: a basic block that has no number of its own. %d is the id of its first node. */
    return sg_arena_printf (arena, _ ("From %d"), self->blocks[block].id);

  return sg_arena_printf (arena, "B%d", self->blocks[block].id);
}
