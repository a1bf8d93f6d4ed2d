/* C2's blocks leave out part of the control flow: a branch's projections, jumps that fall through,
 * Root, and at last Start. Here these get their places. */

#include "config.h"

#include "parser/c2/sg-c2-private.h"

typedef struct
{
  guint block;
  guint previous; /* in the control flow */
  guint next;
  guint n_exits;
} Place;

static Place *
find_places (const SgC2Sketch *sketch, const GArray *blocks)
{
  Place *places = g_new (Place, sketch->n_nodes);

  for (guint i = 0; i < sketch->n_nodes; i++)
    places[i] = (Place){ SG_NONE, SG_NONE, SG_NONE };

  for (guint i = 0; i < blocks->len; i++)
    {
      const GArray *nodes = g_array_index (blocks, SgC2Block, i).nodes;

      for (guint k = 0; k < nodes->len; k++)
        places[g_array_index (nodes, guint, k)].block = i;
    }

  for (guint i = 0; i < sketch->n_edges; i++)
    if (sketch->edges[i].kind == SG_EDGE_CONTROL)
      {
        const SgEdge *edge = &sketch->edges[i];

        places[edge->to].previous = edge->from;
        places[edge->from].next = edge->to;
        places[edge->from].n_exits++;
      }

  return places;
}

/* The block that control comes to from @node, past the few nodes of blocks that were emptied. */
static guint
look_ahead (const Place *places, guint node)
{
  for (guint i = 0; i < 16 && node != SG_NONE; i++, node = places[node].next)
    if (places[node].block != SG_NONE)
      return places[node].block;

  return SG_NONE;
}

/* It has only Root, if anything, and every exit names it as its successor. */
static guint
find_root_block (const SgC2Sketch *sketch, const GArray *blocks, const Place *places)
{
  for (guint i = 0; i < sketch->n_nodes; i++)
    if ((sketch->nodes[i].flags & SG_NODE_IS_START) && places[i].block != SG_NONE)
      return places[i].block;

  for (guint i = 0; i < blocks->len; i++)
    if (g_array_index (blocks, SgC2Block, i).nodes->len == 0 &&
        g_array_index (blocks, SgC2Block, i).successors->len == 1)
      return i;

  return SG_NONE;
}

static void
place_node (const SgC2Sketch *sketch,
            GArray *blocks,
            const Place *places,
            guint root_block,
            guint node,
            GArray **leads)
{
  const Place *before = places[node].previous != SG_NONE ? &places[places[node].previous] : NULL;
  guint block = look_ahead (places, node);

  if ((sketch->nodes[node].flags & SG_NODE_IS_START) && root_block != SG_NONE)
    g_array_append_val (leads[root_block], node);
  else if (before != NULL && before->block != SG_NONE && before->block != root_block &&
           (before->n_exits == 1 || block == SG_NONE))
    g_array_append_val (g_array_index (blocks, SgC2Block, before->block).nodes, node);
  else if (block != SG_NONE)
    g_array_append_val (leads[block], node);
}

/* What leads into a block comes first in it, unless it is a loop, which its header must begin. */
static void
add_block (const SgC2Sketch *sketch,
           SgC2Block *block,
           const GArray *leads,
           int root_id,
           SgGraphBuilder *builder)
{
  GArray *nodes = block->nodes;
  gboolean is_loop = nodes->len > 0 && (sketch->nodes[g_array_index (nodes, guint, 0)].flags &
                                        SG_NODE_IS_LOOP_HEADER);
  int *successors = (int *) block->successors->data;
  g_autofree int *ids = NULL;
  guint n_successors = 0;

  g_array_insert_vals (nodes, is_loop, leads->data, leads->len);
  ids = g_new (int, nodes->len);
  for (guint i = 0; i < nodes->len; i++)
    ids[i] = sketch->nodes[g_array_index (nodes, guint, i)].id;

  for (guint i = 0; i < block->successors->len; i++)
    if (successors[i] != root_id)
      successors[n_successors++] = successors[i];

  sg_graph_builder_add_block (builder, block->id, ids, nodes->len, successors, n_successors);
}

void
sg_c2_add_blocks (const SgC2Sketch *sketch, GArray *blocks, SgGraphBuilder *builder)
{
  g_autofree Place *places = find_places (sketch, blocks);
  g_autoptr (GPtrArray) leads = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  guint root_block = find_root_block (sketch, blocks, places);
  int root_id = root_block != SG_NONE ? g_array_index (blocks, SgC2Block, root_block).id : -1;
  gboolean has_members = FALSE;

  for (guint i = 0; i < blocks->len; i++)
    {
      g_ptr_array_add (leads, g_array_new (FALSE, FALSE, sizeof (guint)));
      has_members |= g_array_index (blocks, SgC2Block, i).nodes->len > 0;
    }

  if (!has_members)
    return;

  for (guint i = 0; i < sketch->n_nodes; i++)
    if (places[i].block == SG_NONE && !(sketch->nodes[i].flags & SG_NODE_IS_FLOATING))
      place_node (sketch, blocks, places, root_block, i, (GArray **) leads->pdata);

  for (guint i = 0; i < blocks->len; i++)
    add_block (sketch, &g_array_index (blocks, SgC2Block, i), leads->pdata[i], root_id, builder);
}
