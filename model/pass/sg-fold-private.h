#pragma once

#include "model/pass/sg-fold.h"

G_BEGIN_DECLS

/* Which scopes are open. */
typedef struct
{
  const SgScopes *scopes;
  SgScopesKind kind;
  guint entered;
  guint *n_own_boxes; /* of each scope, were nothing folded */
  guint *n_boxes;     /* the same with its descendants' */
  guint8 *is_open;    /* which matters only within open scopes */
  guint *ways;        /* see SgFolding */
} SgFoldPlan;

/* Says whether @state folds by scope at all, and not only groups. */
gboolean sg_fold_plan_is_wanted (const SgFoldState *state, const SgReduction *reduction);
void sg_fold_plan_init (SgFoldPlan *self, const SgFoldState *state, const SgReduction *reduction);
void sg_fold_plan_clear (SgFoldPlan *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SgFoldPlan, sg_fold_plan_clear)

/* Gives its words to a fold that has its scope and its numbers. One that is no whole scope needs
 * its @totals, and a frame has none. */
void sg_fold_describe (SgFold *self,
                       const SgScopes *scopes,
                       const SgScopeTotals *totals,
                       SgArena *arena);

const char *sg_fold_describe_bulk (const SgScopes *tree, const SgScope *scope, SgArena *arena);

/* What a part of a network holds: “12 Conv, 12 Relu, 4 Add”. */
const char *sg_fold_describe_operators (const SgGraph *graph, const SgScope *scope, SgArena *arena);

G_END_DECLS
