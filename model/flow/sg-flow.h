#pragma once

#include "model/sg-graph.h"

G_BEGIN_DECLS

/* A graph's control flow: its blocks, with every node in exactly one; their dominators and loops;
 * and how often each runs. A graph without control flow is one block. */

typedef struct
{
  int id;          /* the file's, or that of a derived block's first node */
  SgIndexes nodes; /* values precede their uses, but for phis and for states that hold their user */
  SgIndexes successors;
  SgIndexes predecessors;
  const double *probabilities; /* of each successor */
  guint last;                  /* the node by which control leaves, or SG_NONE */
  guint rank;                  /* its place in the flow's order */
  guint dominator;             /* the immediate one, or SG_NONE */
  guint loop;                  /* the innermost, or SG_NONE */
  double frequency;            /* runs for each run of the graph */
  gboolean is_guessed;         /* it branches, and the file does not say how often which way */

  /*< private >*/
  guint first_dominated;
  guint n_dominated;
  guint far_dominator;
} SgFlowBlock;

/* The blocks from which a header is reached again. A cycle with several entries is headed by one.
 */
typedef struct
{
  guint header;      /* a node */
  guint parent;      /* an earlier loop, or SG_NONE */
  guint depth;       /* 1 if it has no parent */
  SgIndexes blocks;  /* a stretch of the flow's order, from the header's block; inner loops' too */
  double iterations; /* for each time that it is entered */
} SgLoop;

struct _SgFlow
{
  const SgFlowBlock *blocks; /* indexed like the graph's, if it has any and they are not derived */
  const guint *order;        /* of blocks: each after its predecessors, back edges aside */
  const SgLoop *loops;
  guint n_blocks;
  guint n_loops;
  const guint *block_of_node;
  const double *probabilities; /* of each control edge, once its source has run */
  gboolean has_blocks;         /* or else the one block is only a stand-in */
  gboolean is_derived;         /* the file has no blocks, or stale ones */
  gboolean is_estimated;       /* frequencies rest on guesses */

  /*< private >*/
  SgArena *arena;
};

/* Computed on first use, from any thread, in nearly linear time. It lives as long as the graph. */
const SgFlow *sg_graph_get_flow (const SgGraph *self);

/* Every block dominates itself. */
gboolean sg_flow_dominates (const SgFlow *self, guint dominator, guint block);

/* The nearest block that dominates both, or SG_NONE. */
guint sg_flow_find_common_dominator (const SgFlow *self, guint a, guint b);

/* Says whether @block is in @loop, or in a loop within it. */
gboolean sg_flow_loop_contains (const SgFlow *self, guint loop, guint block);

/* 0 outside loops. */
guint sg_flow_get_block_depth (const SgFlow *self, guint block);

/* "B3", or "From 17" for a derived block. */
char *sg_flow_dup_block_title (const SgFlow *self, guint block);

static inline const SgFlowBlock *
sg_flow_get_node_block (const SgFlow *self, guint node)
{
  return &self->blocks[self->block_of_node[node]];
}

static inline guint
sg_flow_get_node_depth (const SgFlow *self, guint node)
{
  return sg_flow_get_block_depth (self, self->block_of_node[node]);
}

G_END_DECLS
