#pragma once

#include <gio/gio.h>

#include "model/diff/sg-digest.h"

G_BEGIN_DECLS

typedef enum
{
  SG_OLD,
  SG_NEW,
  SG_N_SIDES,
} SgSide;

typedef enum
{
  SG_MATCH_BY_ID, /* and class, so that a reused id is a removal and an addition */
  SG_MATCH_BY_STRUCTURE,
} SgMatchMode;

/* A node is changed if its content differs, or what one of its own ports is connected to. An edge
 * is never changed, only removed and added. */
typedef enum
{
  SG_DIFF_SAME,
  SG_DIFF_ADDED,
  SG_DIFF_REMOVED,
  SG_DIFF_CHANGED,
  SG_N_DIFF_STATUSES,
} SgDiffStatus;

/* How two graphs differ. It is immutable, and threads share it by reference. */
typedef struct
{
  SgMatchMode mode;
  SgDigestRules rules;
  SgGraph *graphs[SG_N_SIDES];
  guint *partners[SG_N_SIDES]; /* by node: its index in the other graph, or SG_NONE */
  guint8 *node_statuses[SG_N_SIDES];
  guint8 *edge_statuses[SG_N_SIDES];
  guint n_nodes[SG_N_DIFF_STATUSES]; /* a pair counts once */
  guint n_edges[SG_N_DIFF_STATUSES];
  gboolean properties_differ; /* those of the graphs themselves, such as an opset */
  GPtrArray *unread;          /* messages that name what could not be compared */
} SgDiff;

/* @rules may be NULL. Fails only if cancelled. */
SgDiff *sg_diff_new (SgGraph *old,
                     SgGraph *new,
                     SgMatchMode mode,
                     const SgDigestRules *rules,
                     GCancellable *cancellable,
                     GError **error);
SgDiff *sg_diff_ref (SgDiff *self);
void sg_diff_unref (SgDiff *self);

/* No difference was found. The graphs are sure to be the same only if nothing is unread. */
gboolean sg_diff_is_empty (const SgDiff *self);

/* Such as “3 added, 1 removed, 0 changed”. */
char *sg_diff_summarize (const SgDiff *self);

/* The index of the node that has the id and class of @node, or SG_NONE. */
guint sg_diff_find_namesake (const SgGraph *graph, const SgNode *node);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgDiff, sg_diff_unref)

G_END_DECLS
