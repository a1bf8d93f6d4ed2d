#pragma once

#include "model/diff/sg-changes.h"
#include "model/diff/sg-phases.h"
#include "model/diff/sg-replacement.h"

G_BEGIN_DECLS

/* What one phase did to a node: it was added, changed or removed. */
typedef struct
{
  SgDiffStatus status;
  const SgEntry *entry;
  int id;                     /* the node's in that phase; if it was removed, in the one before */
  GArray *changes;            /* of SgChange, if it was changed */
  SgReplacement *replacement; /* if it was removed, and the graphs tell */
} SgEvent;

/* The life of a node that @phase has: an array of SgEvent in the order of the phases. It begins
 * with the addition, which may be in the first phase dumped. Blocks. */
GArray *sg_history_trace (SgEntryRef phase,
                          const SgNode *node,
                          const SgDigestRules *rules,
                          GCancellable *cancellable,
                          GError **error);

G_END_DECLS
