#pragma once

#include "parser/spirv/sg-spirv-index.h"

G_BEGIN_DECLS

/* How other instructions refer to a node, where that says more than its name. */
#define SG_SPIRV_REFERENCE "reference"

/* An instruction's text, type, name and decorations, and the line of @position, which may be NULL.
 */
SgProperties sg_spirv_describe_instruction (const SgSpirvIndex *index,
                                            guint instruction,
                                            const SgSourcePosition *position,
                                            gboolean is_in_own_graph,
                                            SgArena *arena);

/* The header, and the instructions that belong to no node. */
SgProperties sg_spirv_describe_module (const SgSpirvIndex *index, SgArena *arena);

G_END_DECLS
