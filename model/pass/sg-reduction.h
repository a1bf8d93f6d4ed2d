#pragma once

#include "model/sg-graph.h"

G_BEGIN_DECLS

/* A graph as passes leave it, with the way back to the file's own nodes.
 *
 * A pass reads `graph` and says what becomes of its nodes, by their indexes in it.
 * sg_reduction_commit() then makes the smaller graph that the next pass reads. */

typedef struct _SgFold SgFold;

typedef enum
{
  SG_VISIBILITY_SHOWN,
  SG_VISIBILITY_CHIP,     /* drawn on each of its users */
  SG_VISIBILITY_MERGED,   /* its edges now belong to the box that holds it */
  SG_VISIBILITY_BYPASSED, /* its edges are joined around it */
  SG_VISIBILITY_HIDDEN,
} SgNodeVisibility;

typedef struct
{
  guint node;                   /* in the source; the two have the same id */
  guint8 is_fold;               /* stands for its members alike, and not for itself above all */
  guint8 is_pinned;             /* asked for by id, and so beyond the filters' reach */
  guint8 has_hidden_neighbours; /* some lie outside the focus */
  const SgNode *shown;          /* the source's node, or what a pass has made of it */
  const SgFold *fold;           /* the closed scope or group that it is, or NULL */
} SgNodeOrigin;

/* The two are the same unless the edge was joined around bypassed nodes. */
typedef struct
{
  guint first; /* SG_NONE if it leaves a fold, or stands for others too */
  guint last;
  guint n_others; /* that run alike, and that it stands for */
} SgEdgeOrigin;

typedef struct _SgReduction
{
  SgGraph *source;
  SgGraph *graph; /* what is shown, and the chips; its blocks mean nothing */
  SgArena *arena; /* for the text that passes write */
  SgNodeOrigin *node_origins;
  SgEdgeOrigin *edge_origins;
  guint8 *visibility; /* of each node of the source */
  guint *places; /* of each node of the source: the index in the graph of its box, or SG_NONE */

  /*< private >*/
  guint *bypasses; /* of each bypassed node: the edge by which its input arrives */
  guint *holders;  /* of each node: itself, or one that holds it */
  SgEdge *edited_edges;
  gboolean is_changed;
} SgReduction;

typedef void (*SgPassFunc) (SgReduction *self);

SgReduction *sg_reduction_new (SgGraph *source);

/* Of a committed reduction, which must outlive the copy and all that is drawn from it. */
SgReduction *sg_reduction_copy (const SgReduction *self);
void sg_reduction_free (SgReduction *self);

/* Takes ids, of which there may be none or some that the graph lacks. */
void sg_reduction_pin (SgReduction *self, const GArray *ids);

/* These leave a pinned node as it is. */
void sg_reduction_hide (SgReduction *self, guint node);
void sg_reduction_make_chip (SgReduction *self, guint node);

/* What left @node now leaves the source of @incoming_edge, which may be SG_NONE to do nothing. */
void sg_reduction_bypass (SgReduction *self, guint node, guint incoming_edge);

/* Makes @node a member of @holder's box, which takes over its edges; those between the two go. This
 * loses nothing, and so it applies to pinned nodes too. A node's first holder keeps it. */
void sg_reduction_merge (SgReduction *self, guint node, guint holder);

/* Counts @node, which this pass has hidden or bypassed, among the members of @holder's box. */
void sg_reduction_add_member (SgReduction *self, guint node, guint holder);

/* For a new name, detail, category or flags. Text must be static, the source's or in the arena. */
SgNode *sg_reduction_edit_node (SgReduction *self, guint node);

/* For a new caption, kind or flags, or other ends. A `to` of SG_NONE drops the edge. */
SgEdge *sg_reduction_edit_edge (SgReduction *self, guint edge);

/* A chip that is left without users goes too. */
void sg_reduction_commit (SgReduction *self);

/* For each node of the graph, the nodes of the source that it stands for, itself among them.
 * Free the array; the lists are in the arena. */
SgIndexes *sg_reduction_list_members (const SgReduction *self);

static inline SgNodeVisibility
sg_reduction_get_visibility (const SgReduction *self, guint node)
{
  return self->visibility[self->node_origins[node].node];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgReduction, sg_reduction_free)

G_END_DECLS
