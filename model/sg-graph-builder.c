#include "config.h"

#include "model/sg-graph-builder.h"

/* Its lists hold ids until the graph is finished, and are then turned into indexes in place. */
typedef struct
{
  int id;
  guint *nodes;
  guint *successors;
  guint n_nodes;
  guint n_successors;
} PendingBlock;

struct _SgGraphBuilder
{
  SgGraph *graph;
  GArray *nodes;
  GArray *edges;
  GArray *blocks;
};

SgGraphBuilder *
sg_graph_builder_new (SgArena *arena)
{
  SgGraphBuilder *self = g_new0 (SgGraphBuilder, 1);

  self->graph = g_atomic_rc_box_new0 (SgGraph);
  self->graph->arena = sg_arena_ref (arena);
  self->graph->node_by_id = g_hash_table_new (NULL, NULL);
  self->graph->subgraphs = g_ptr_array_new_with_free_func ((GDestroyNotify) sg_graph_unref);
  self->graph->objects = g_ptr_array_new_with_free_func (g_object_unref);

  /* With room for one, an empty graph's arrays are not NULL, to which C lets nobody add even 0. */
  self->nodes = g_array_sized_new (FALSE, FALSE, sizeof (SgNode), 1);
  self->edges = g_array_sized_new (FALSE, FALSE, sizeof (SgEdge), 1);
  self->blocks = g_array_new (FALSE, FALSE, sizeof (PendingBlock));
  return self;
}

void
sg_graph_builder_free (SgGraphBuilder *self)
{
  g_clear_pointer (&self->graph, sg_graph_unref);
  g_array_unref (self->nodes);
  g_array_unref (self->edges);
  g_array_unref (self->blocks);
  g_free (self);
}

guint
sg_graph_builder_add_node (SgGraphBuilder *self, const SgNode *node)
{
  guint index = self->nodes->len;

  if (sg_graph_builder_find_node (self, node->id) != SG_NONE)
    return SG_NONE;

  g_hash_table_insert (self->graph->node_by_id, GINT_TO_POINTER (node->id),
                       GUINT_TO_POINTER (index + 1));
  g_array_append_vals (self->nodes, node, 1);
  sg_graph_builder_get_node (self, index)->block = SG_NONE;
  return index;
}

guint
sg_graph_builder_find_node (const SgGraphBuilder *self, int id)
{
  return sg_graph_find_node (self->graph, id);
}

guint
sg_graph_builder_get_n_nodes (const SgGraphBuilder *self)
{
  return self->nodes->len;
}

SgNode *
sg_graph_builder_get_node (SgGraphBuilder *self, guint index)
{
  g_assert (index < self->nodes->len);

  return &g_array_index (self->nodes, SgNode, index);
}

void
sg_graph_builder_add_edge (SgGraphBuilder *self, const SgEdge *edge)
{
  g_array_append_vals (self->edges, edge, 1);
}

void
sg_graph_builder_add_block (SgGraphBuilder *self,
                            int id,
                            const int *node_ids,
                            guint n_nodes,
                            const int *successor_ids,
                            guint n_successors)
{
  SgArena *arena = self->graph->arena;
  PendingBlock block = {
    .id = id,
    .nodes = sg_arena_memdup (arena, node_ids, n_nodes * sizeof (int)),
    .successors = sg_arena_memdup (arena, successor_ids, n_successors * sizeof (int)),
    .n_nodes = n_nodes,
    .n_successors = n_successors,
  };

  g_array_append_val (self->blocks, block);
}

void
sg_graph_builder_keep_graph (SgGraphBuilder *self, SgGraph *graph)
{
  g_ptr_array_add (self->graph->subgraphs, sg_graph_ref (graph));
}

void
sg_graph_builder_keep_object (SgGraphBuilder *self, gpointer object)
{
  g_ptr_array_add (self->graph->objects, g_object_ref (object));
}

static SgIndexes
claim_members (SgGraphBuilder *self, PendingBlock *block, guint block_index)
{
  guint n_kept = 0;

  for (guint i = 0; i < block->n_nodes; i++)
    {
      guint node = sg_graph_builder_find_node (self, (int) block->nodes[i]);

      if (node != SG_NONE && sg_graph_builder_get_node (self, node)->block == SG_NONE)
        {
          sg_graph_builder_get_node (self, node)->block = block_index;
          block->nodes[n_kept++] = node;
        }
    }

  return (SgIndexes){ block->nodes, n_kept };
}

static SgIndexes
resolve_successors (PendingBlock *block, GHashTable *block_by_id)
{
  guint n_kept = 0;

  for (guint i = 0; i < block->n_successors; i++)
    {
      gpointer index;

      if (g_hash_table_lookup_extended (block_by_id, GINT_TO_POINTER ((int) block->successors[i]),
                                        NULL, &index))
        block->successors[n_kept++] = GPOINTER_TO_UINT (index);
    }

  return (SgIndexes){ block->successors, n_kept };
}

static SgBlock *
resolve_blocks (SgGraphBuilder *self)
{
  g_autoptr (GHashTable) block_by_id = g_hash_table_new (NULL, NULL);
  PendingBlock *pending = (PendingBlock *) self->blocks->data;
  SgBlock *blocks = g_new (SgBlock, self->blocks->len);

  for (guint i = self->blocks->len; i-- > 0;)
    g_hash_table_insert (block_by_id, GINT_TO_POINTER (pending[i].id), GUINT_TO_POINTER (i));

  for (guint i = 0; i < self->blocks->len; i++)
    {
      blocks[i].id = pending[i].id;
      blocks[i].nodes = claim_members (self, &pending[i], i);
      blocks[i].successors = resolve_successors (&pending[i], block_by_id);
    }

  return blocks;
}

/* A stable counting sort of the edges by one of their ends. */
static const guint *
group_edges (SgGraph *graph, gboolean by_target, const guint **out_starts)
{
  guint *starts = sg_arena_new0 (graph->arena, guint, (gsize) graph->n_nodes + 1);
  guint *grouped = sg_arena_new0 (graph->arena, guint, graph->n_edges);

  for (guint i = 0; i < graph->n_edges; i++)
    {
      guint node = by_target ? graph->edges[i].to : graph->edges[i].from;

      g_assert (node < graph->n_nodes);
      starts[node]++;
    }

  for (guint i = 0; i < graph->n_nodes; i++)
    starts[i + 1] += starts[i];

  for (guint i = graph->n_edges; i-- > 0;)
    grouped[--starts[by_target ? graph->edges[i].to : graph->edges[i].from]] = i;

  *out_starts = starts;
  return grouped;
}

SgGraph *
sg_graph_builder_finish (SgGraphBuilder *self,
                         const SgDialect *dialect,
                         const char *title,
                         SgProperties properties)
{
  SgGraph *graph = self->graph;

  graph->dialect = dialect;
  graph->title = sg_arena_strdup (graph->arena, title);
  graph->properties = properties;
  graph->n_nodes = self->nodes->len;
  graph->n_edges = self->edges->len;
  graph->n_blocks = self->blocks->len;
  graph->blocks = resolve_blocks (self);
  graph->nodes = g_array_steal (self->nodes, NULL);
  graph->edges = g_array_steal (self->edges, NULL);
  graph->incoming = group_edges (graph, TRUE, &graph->incoming_starts);
  graph->outgoing = group_edges (graph, FALSE, &graph->outgoing_starts);

  return g_steal_pointer (&self->graph);
}
