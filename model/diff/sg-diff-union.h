#pragma once

#include "model/diff/sg-diff.h"
#include "model/sg-document.h"

G_BEGIN_DECLS

/* Both graphs of a diff as one. The new graph's nodes and edges come first, at their own indexes,
 * and the removed ones follow. A removed node whose id the new graph has given to another gets the
 * negative of it or, failing that, an id below all others. */
typedef struct
{
  SgDiff *diff;
  SgGraph *graph;
  guint8 *node_statuses;
  guint8 *edge_statuses;
  guint *old_nodes;        /* by node: its index in the old graph, or SG_NONE */
  char *names[SG_N_SIDES]; /* see sg_sides_name_briefly(); may be NULL */
} SgDiffUnion;

SgDiffUnion *sg_diff_union_new (SgDiff *diff);

/* The same, with a title that says where each of @sides is from. */
SgDiffUnion *sg_diff_union_new_between (SgDiff *diff, const SgEntryRef sides[SG_N_SIDES]);
SgDiffUnion *sg_diff_union_ref (SgDiffUnion *self);
void sg_diff_union_unref (SgDiffUnion *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgDiffUnion, sg_diff_union_unref)

G_END_DECLS
