#include "config.h"

#include "model/diff/sg-diff-union.h"

#include "model/diff/sg-sides.h"
#include "model/sg-graph-builder.h"

static gboolean
is_id_taken (const SgDiff *diff, SgGraphBuilder *builder, int id)
{
  return sg_graph_builder_find_node (builder, id) != SG_NONE ||
         sg_graph_find_node (diff->graphs[SG_OLD], id) != SG_NONE;
}

static int
choose_id (const SgDiff *diff, SgGraphBuilder *builder, int id, int *spare)
{
  if (sg_graph_builder_find_node (builder, id) == SG_NONE)
    return id;

  if (id > 0 && !is_id_taken (diff, builder, -id))
    return -id;

  while (is_id_taken (diff, builder, *spare))
    --*spare;

  return *spare;
}

/* Returns each old node's index in the union. */
static guint *
add_nodes (SgDiffUnion *self, SgGraphBuilder *builder)
{
  const SgDiff *diff = self->diff;
  const SgGraph *old = diff->graphs[SG_OLD], *new = diff->graphs[SG_NEW];
  guint *indexes = g_memdup2 (diff->partners[SG_OLD], old->n_nodes * sizeof (guint));
  int spare = -1;

  for (guint i = 0; i < new->n_nodes; i++)
    {
      sg_graph_builder_add_node (builder, &new->nodes[i]);
      self->node_statuses[i] = diff->node_statuses[SG_NEW][i];
      self->old_nodes[i] = diff->partners[SG_NEW][i];
      if (new->nodes[i].id < G_MAXINT / 2)
        spare = MIN (spare, -MAX (new->nodes[i].id, 0) - 1);
    }

  for (guint i = 0; i < old->n_nodes; i++)
    if (indexes[i] == SG_NONE)
      {
        SgNode node = old->nodes[i];

        node.id = choose_id (diff, builder, node.id, &spare);
        indexes[i] = sg_graph_builder_add_node (builder, &node);
        self->node_statuses[indexes[i]] = SG_DIFF_REMOVED;
        self->old_nodes[indexes[i]] = i;
      }

  return indexes;
}

static void
add_edges (SgDiffUnion *self, SgGraphBuilder *builder, const guint *old_indexes)
{
  const SgDiff *diff = self->diff;
  const SgGraph *old = diff->graphs[SG_OLD], *new = diff->graphs[SG_NEW];
  guint n_edges = 0;

  for (guint i = 0; i < new->n_edges; i++)
    {
      sg_graph_builder_add_edge (builder, &new->edges[i]);
      self->edge_statuses[n_edges++] = diff->edge_statuses[SG_NEW][i];
    }

  for (guint i = 0; i < old->n_edges; i++)
    if (diff->edge_statuses[SG_OLD][i] == SG_DIFF_REMOVED)
      {
        SgEdge edge = old->edges[i];

        edge.from = old_indexes[edge.from];
        edge.to = old_indexes[edge.to];
        edge.flags |= SG_EDGE_IS_REMOVED;
        sg_graph_builder_add_edge (builder, &edge);
        self->edge_statuses[n_edges++] = SG_DIFF_REMOVED;
      }
}

static void
add_block (SgGraphBuilder *builder, const SgGraph *graph, const SgBlock *block)
{
  g_autofree int *nodes = g_new (int, block->nodes.n_items);
  g_autofree int *successors = g_new (int, block->successors.n_items);

  for (guint i = 0; i < block->nodes.n_items; i++)
    nodes[i] = graph->nodes[block->nodes.items[i]].id;
  for (guint i = 0; i < block->successors.n_items; i++)
    successors[i] = graph->blocks[block->successors.items[i]].id;

  sg_graph_builder_add_block (builder, block->id, nodes, block->nodes.n_items, successors,
                              block->successors.n_items);
}

static SgDiffUnion *
unite (SgDiff *diff, const char *old_title, const char *new_title)
{
  SgDiffUnion *self = g_atomic_rc_box_new0 (SgDiffUnion);
  SgGraph *new = diff->graphs[SG_NEW];
  gsize n_nodes = (gsize) new->n_nodes + diff->n_nodes[SG_DIFF_REMOVED];
  g_autoptr (SgArena) arena = sg_arena_new ();
  g_autoptr (SgGraphBuilder) builder = sg_graph_builder_new (arena);
  g_autofree char *title = g_strjoin (" → ", old_title, new_title, NULL);
  g_autofree guint *old_indexes = NULL;

  self->diff = sg_diff_ref (diff);
  self->node_statuses = g_new (guint8, n_nodes);
  self->edge_statuses = g_new (guint8, (gsize) new->n_edges + diff->n_edges[SG_DIFF_REMOVED]);
  self->old_nodes = g_new (guint, n_nodes);

  old_indexes = add_nodes (self, builder);
  add_edges (self, builder, old_indexes);
  for (guint i = 0; i < new->n_blocks; i++)
    add_block (builder, new, &new->blocks[i]);

  sg_graph_builder_keep_graph (builder, diff->graphs[SG_OLD]);
  sg_graph_builder_keep_graph (builder, new);
  self->graph = sg_graph_builder_finish (builder, new->dialect, title, new->properties);
  return self;
}

SgDiffUnion *
sg_diff_union_new (SgDiff *diff)
{
  return unite (diff, diff->graphs[SG_OLD]->title, diff->graphs[SG_NEW]->title);
}

SgDiffUnion *
sg_diff_union_new_between (SgDiff *diff, const SgEntryRef sides[SG_N_SIDES])
{
  g_autofree char *old_title = sg_sides_describe (sides, SG_OLD);
  g_autofree char *new_title = sg_sides_describe (sides, SG_NEW);
  SgDiffUnion *self = unite (diff, old_title, new_title);

  for (SgSide s = 0; s < SG_N_SIDES; s++)
    self->names[s] = sg_sides_name_briefly (sides, s);

  return self;
}

SgDiffUnion *
sg_diff_union_ref (SgDiffUnion *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
sg_diff_union_clear (gpointer data)
{
  SgDiffUnion *self = data;

  sg_diff_unref (self->diff);
  sg_graph_unref (self->graph);
  g_free (self->node_statuses);
  g_free (self->edge_statuses);
  g_free (self->old_nodes);
  g_free (self->names[SG_OLD]);
  g_free (self->names[SG_NEW]);
}

void
sg_diff_union_unref (SgDiffUnion *self)
{
  g_atomic_rc_box_release_full (self, sg_diff_union_clear);
}
