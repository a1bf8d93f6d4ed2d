#include "config.h"

#include "model/flow/sg-flow-private.h"

#include "model/flow/sg-block-set.h"

static void
add_fixed_nodes (SgFlowDraft *draft, const SgBlockSet *set)
{
  guint *members = sg_arena_new0 (draft->flow->arena, guint, draft->graph->n_nodes);

  for (guint node = 0; node < draft->graph->n_nodes; node++)
    draft->block_of_node[node] = SG_NONE;

  for (guint i = 0; i < set->n_blocks; i++)
    {
      SgIndexes nodes = set->blocks[i].nodes;
      SgFlowBlock *block = &draft->blocks[i];

      block->id = set->blocks[i].id;
      block->successors = set->blocks[i].successors;
      block->nodes.items = members;
      for (guint j = 0; j < nodes.n_items; j++)
        if (sg_node_is_fixed (draft->graph, nodes.items[j]))
          {
            draft->block_of_node[nodes.items[j]] = i;
            block->last = members[block->nodes.n_items++] = nodes.items[j];
          }
      members += block->nodes.n_items;
    }
}

static void
add_predecessors (SgFlowDraft *draft)
{
  SgFlowBlock *blocks = draft->blocks;
  guint n_blocks = draft->flow->n_blocks;
  g_autofree guint **ends = g_new (guint *, n_blocks);

  for (guint i = 0; i < n_blocks; i++)
    for (guint j = 0; j < blocks[i].successors.n_items; j++)
      blocks[blocks[i].successors.items[j]].predecessors.n_items++;

  for (guint i = 0; i < n_blocks; i++)
    blocks[i].predecessors.items = ends[i] =
        sg_arena_new0 (draft->flow->arena, guint, blocks[i].predecessors.n_items);

  for (guint i = 0; i < n_blocks; i++)
    for (guint j = 0; j < blocks[i].successors.n_items; j++)
      *ends[blocks[i].successors.items[j]]++ = i;
}

static SgFlow *
analyze (const SgGraph *graph)
{
  SgArena *arena = sg_arena_new ();
  SgBlockSet set = sg_block_set_find (graph, arena);
  SgFlow *self = sg_arena_new0 (arena, SgFlow, 1);
  SgFlowDraft draft = { .graph = graph, .flow = self };
  guint start = sg_graph_find_start (graph);

  self->arena = arena;
  self->has_blocks = set.n_blocks > 0;
  self->is_derived = set.is_derived;
  self->n_blocks = MAX (set.n_blocks, 1);
  self->blocks = draft.blocks = sg_arena_new0 (arena, SgFlowBlock, self->n_blocks);
  self->block_of_node = draft.block_of_node = sg_arena_new0 (arena, guint, graph->n_nodes);

  for (guint i = 0; i < self->n_blocks; i++)
    draft.blocks[i].last = draft.blocks[i].dominator = draft.blocks[i].loop = SG_NONE;
  if (start != SG_NONE && set.block_of_node[start] != SG_NONE)
    draft.entry = set.block_of_node[start];

  add_fixed_nodes (&draft, &set);
  add_predecessors (&draft);
  sg_flow_find_structure (&draft);
  sg_flow_find_frequencies (&draft);
  sg_flow_schedule (&draft);

  return self;
}

const SgFlow *
sg_graph_get_flow (const SgGraph *self)
{
  SgFlow **flow = (SgFlow **) &self->flow;

  if (g_once_init_enter (flow))
    g_once_init_leave (flow, analyze (self));

  return *flow;
}

gboolean
sg_flow_dominates (const SgFlow *self, guint dominator, guint block)
{
  const SgFlowBlock *above = &self->blocks[dominator];

  return self->blocks[block].first_dominated - above->first_dominated < above->n_dominated;
}

guint
sg_flow_find_common_dominator (const SgFlow *self, guint a, guint b)
{
  while (a != SG_NONE && !sg_flow_dominates (self, a, b))
    {
      guint far = self->blocks[a].far_dominator;

      a = far == a || sg_flow_dominates (self, far, b) ? self->blocks[a].dominator : far;
    }

  return a;
}

gboolean
sg_flow_loop_contains (const SgFlow *self, guint loop, guint block)
{
  SgIndexes blocks = self->loops[loop].blocks;

  return self->blocks[block].rank - self->blocks[blocks.items[0]].rank < blocks.n_items;
}

guint
sg_flow_get_block_depth (const SgFlow *self, guint block)
{
  guint loop = self->blocks[block].loop;

  return loop != SG_NONE ? self->loops[loop].depth : 0;
}

char *
sg_flow_dup_block_title (const SgFlow *self, guint block)
{
  return sg_block_dup_title (self->blocks[block].id, self->is_derived);
}
