#pragma once

#include "model/diff/sg-diff.h"

G_BEGIN_DECLS

/* An edge as one of its ends sees it. */
typedef struct
{
  guint64 label; /* of the port and the direction */
  guint other;
} SgArc;

typedef struct
{
  const SgGraph *graph;
  guint *partners;   /* by node: its index on the other side, or SG_NONE */
  guint64 *contents; /* by node */
  guint64 *labels;   /* by edge */
  SgArc *arcs;       /* those of node N run from arc_starts[N] to arc_starts[N + 1] */
  guint *arc_starts;
} SgMatchSide;

/* The state of pairing the nodes of two graphs. */
typedef struct
{
  SgMatchSide sides[SG_N_SIDES];
  SgDigest *digest;
  GCancellable *cancellable;
} SgMatching;

SgMatching *sg_matching_new (SgGraph *const graphs[SG_N_SIDES],
                             const SgDigestRules *rules,
                             GCancellable *cancellable);
void sg_matching_free (SgMatching *self);

/* Each fills in the partners, and ends early if cancelled. */
void sg_matching_by_id (SgMatching *self);
void sg_matching_by_structure (SgMatching *self);

/* The two halves of matching by structure. The first pairs every node or, returning FALSE, none. */
gboolean sg_match_exact (SgMatching *matching);
void sg_match_near (SgMatching *matching);

static inline void
sg_matching_pair (SgMatching *self, guint old_node, guint new_node)
{
  self->sides[SG_OLD].partners[old_node] = new_node;
  self->sides[SG_NEW].partners[new_node] = old_node;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgMatching, sg_matching_free)

G_END_DECLS
