#pragma once

#include "model/sg-arena.h"
#include "model/sg-value.h"

G_BEGIN_DECLS

/* A symbol whose text says less than it means, such as a type's name, or more, such as ids.
 * Comparisons go by its @identity, which is a hash of what it means. @text is not copied. */
SgValue sg_summary_new (SgArena *arena, const char *text, guint64 identity);

/* Returns FALSE for any other value. */
gboolean sg_summary_get_identity (const SgValue *value, guint64 *identity);

G_END_DECLS
