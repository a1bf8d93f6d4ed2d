#pragma once

#include "parser/spirv/sg-spirv-index.h"

G_BEGIN_DECLS

/* What a module says about its source, by OpLine and OpSource or by NonSemantic debug information.
 */

SgSpirvDebug *sg_spirv_debug_new (const SgSpirvModule *module);
void sg_spirv_debug_free (SgSpirvDebug *self);

/* Says whether an instruction is a debug instruction, or a constant or string that only they use.
 */
gboolean sg_spirv_debug_contains (const SgSpirvDebug *self, guint instruction);

/* Is fed a graph's instructions in order, and knows the position in force. */
typedef struct _SgSpirvLocator SgSpirvLocator;

/* Positions go in @arena, and point into the index. */
SgSpirvLocator *sg_spirv_locator_new (const SgSpirvIndex *index,
                                      const char *function,
                                      SgArena *arena);
void sg_spirv_locator_free (SgSpirvLocator *self);
void sg_spirv_locator_feed (SgSpirvLocator *self, guint instruction);

/* NULL if no line is in force. */
const SgSourcePosition *sg_spirv_locator_get_position (SgSpirvLocator *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgSpirvLocator, sg_spirv_locator_free)

G_END_DECLS
