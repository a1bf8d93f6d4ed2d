#pragma once

#include "model/sg-graph.h"

G_BEGIN_DECLS

/* A graph's basic blocks: the file's own if they match its control flow, or else the straight runs
 * of that flow. A derived block has the id of its first node, and no floating nodes. */
typedef struct
{
  const SgBlock *blocks;
  guint n_blocks;
  const guint *block_of_node;
  gboolean is_derived;
} SgBlockSet;

/* Says whether a node has a place in the control flow, as opposed to floating. */
gboolean sg_node_is_fixed (const SgGraph *graph, guint node);

char *sg_block_dup_title (int id, gboolean is_derived);

SgBlockSet sg_block_set_find (const SgGraph *graph, SgArena *arena);
const char *sg_block_set_get_title (const SgBlockSet *self, guint block, SgArena *arena);

G_END_DECLS
