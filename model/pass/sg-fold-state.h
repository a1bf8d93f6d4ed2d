#pragma once

#include "model/scope/sg-scopes.h"

G_BEGIN_DECLS

typedef enum
{
  SG_FOLD_OFF,
  SG_FOLD_AUTO,   /* as the next, but only a graph that is too big to read */
  SG_FOLD_SCOPES, /* by the kind of scope that tells most about the graph */
  SG_FOLD_METHODS,
  SG_FOLD_FUNCTIONS,
  SG_FOLD_LOOPS,
  SG_FOLD_REGIONS,
  SG_N_FOLD_MODES,
} SgFoldMode;

/* What the user has asked to be folded. It names scopes by key and nodes by id, and so holds for
 * every phase. The arrays may be NULL, and are never changed, only replaced. */
typedef struct
{
  SgFoldMode mode;
  guint64 entered;   /* the key of the only scope on show, or 0 */
  GArray *choices;   /* the scopes opened or closed by hand; the others go by their weight */
  GPtrArray *groups; /* folded selections, as arrays of ids; a later one takes from an earlier */
} SgFoldState;

SgFoldState sg_fold_state_copy (const SgFoldState *self);
void sg_fold_state_clear (SgFoldState *self);
gboolean sg_fold_state_equal (const SgFoldState *self, const SgFoldState *other);

/* Says whether the user has decided about @scope, and if so sets @is_open. */
gboolean sg_fold_state_find_choice (const SgFoldState *self,
                                    const SgScope *scope,
                                    gboolean *is_open);

/* @scopes holds SgScope. */
void sg_fold_state_choose (SgFoldState *self, const GPtrArray *scopes, gboolean is_open);

void sg_fold_state_add_group (SgFoldState *self, const SgGraph *graph, SgIndexes nodes);
void sg_fold_state_remove_group (SgFoldState *self, guint group);

/* The mode's word, the entered key, whether each key is open, and the groups. */
#define SG_FOLD_STATE_TYPE "(sta(tb)aai)"

/* Floating. */
GVariant *sg_fold_state_serialize (const SgFoldState *self);

/* Leaves @self as it is, and returns FALSE, if @variant is no such state. */
gboolean sg_fold_state_deserialize (SgFoldState *self, GVariant *variant);

/* Untranslated words, for scripts. */
const char *sg_fold_mode_to_string (SgFoldMode mode);
gboolean sg_fold_mode_parse (const char *word, SgFoldMode *mode);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SgFoldState, sg_fold_state_clear)

G_END_DECLS
