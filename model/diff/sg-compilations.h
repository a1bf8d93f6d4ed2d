#pragma once

#include "model/diff/sg-diff.h"
#include "model/sg-document.h"

G_BEGIN_DECLS

typedef struct
{
  const SgEntry *entries[SG_N_SIDES]; /* the first graph of each compilation */
} SgCompilationPair;

/* Pairs the compilations of two documents by name, in the order of @old, and namesakes in turn. If
 * no name is shared, the first ones make the only pair. Both documents must hold a graph. */
GArray *sg_compilations_pair (SgDocument *old, SgDocument *new, guint *n_unpaired);

G_END_DECLS
