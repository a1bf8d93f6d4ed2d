#pragma once

#include "model/pass/sg-fold-state.h"
#include "model/pass/sg-reduction.h"

G_BEGIN_DECLS

/* A graph that would have more boxes is too big to read. */
#define SG_MAX_READABLE_BOXES 200

/* A deeper scope can only be entered. */
#define SG_MAX_NESTED_FRAMES 64

/* A scope or a group as it is on show: closed, as a box, or open, as a frame. */
struct _SgFold
{
  const SgScope *scope; /* NULL for a group */
  guint group;          /* its index in the state, or SG_NONE */
  guint frame;          /* the innermost around it, or SG_NONE */
  guint n_nodes;        /* the file's, hidden ones too */
  double share;         /* of the nodes of the entered scope */
  double weight;        /* compared with the heaviest box on show */
  gboolean is_rest;     /* the scope without the descendant that is most of it */
  const char *name;
  const char *size;     /* “1,204 nodes · 12 %” */
  const char *contents; /* “3 calls, 1 loop”, or an empty string */
  const char *bulk;     /* where most of its nodes come from, or an empty string */
};

/* What the fold pass made of a graph. It lives in the reduction's arena. */
typedef struct
{
  const SgScopes *scopes; /* NULL if only groups are folded */
  SgScopesKind kind;
  guint entered;        /* the root if no other scope is */
  const SgFold *frames; /* each after the one around it */
  const SgFold *boxes;
  guint n_frames;
  guint n_boxes;
  guint n_folded_nodes;
  const char *bulk;            /* as of a box, for the entered scope */
  const guint *frame_of_scope; /* its own, or the innermost around it, or SG_NONE */

  /* A scope that mostly wraps one child is passed through: that child is drawn beside one box for
   * all the rest. Of each scope this is that child, or 0. */
  const guint *ways;
} SgFolding;

/* Says whether @state may fold anything of what @reduction shows. */
gboolean sg_fold_applies (const SgFoldState *state, const SgReduction *reduction);

/* Makes one box of each closed scope and each group, and one edge of those that then run alike. */
const SgFolding *sg_fold_apply (const SgFoldState *state, SgReduction *reduction);

/* The innermost frame around a node of the source, or SG_NONE. */
static inline guint
sg_folding_find_frame (const SgFolding *self, guint node)
{
  return self->scopes != NULL ? self->frame_of_scope[self->scopes->scope_of_node[node]] : SG_NONE;
}

G_END_DECLS
