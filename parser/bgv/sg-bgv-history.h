#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Where each pool slot was defined, over a whole file. With it, any reference can be resolved
 * without reading what precedes it. One thread adds; any may look up. */
typedef struct _SgBgvHistory SgBgvHistory;

typedef struct
{
  guint64 offset;
  guint slot;
} SgBgvDefinition;

/* The offsets over which a slot keeps one meaning. The definition is at the start. */
typedef struct
{
  guint64 start;
  guint64 end;
} SgBgvSpan;

SgBgvHistory *sg_bgv_history_new (void);
SgBgvHistory *sg_bgv_history_ref (SgBgvHistory *self);
void sg_bgv_history_unref (SgBgvHistory *self);

/* Adds, in file order, all the remaining definitions that begin before @horizon. */
void sg_bgv_history_add (SgBgvHistory *self,
                         const SgBgvDefinition *definitions,
                         guint n_definitions,
                         guint64 horizon);

/* Finds the last definition of @slot that begins before @offset. */
gboolean sg_bgv_history_find (SgBgvHistory *self, guint slot, guint64 offset, SgBgvSpan *span);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgBgvHistory, sg_bgv_history_unref)

G_END_DECLS
