#pragma once

#include "parser/spirv/sg-spirv-index.h"

G_BEGIN_DECLS

/* An instruction's text, type, name and decorations, and the OpLine in force, or SG_NONE. */
SgProperties sg_spirv_describe_instruction (const SgSpirvIndex *index,
                                            guint instruction,
                                            guint line,
                                            gboolean is_in_own_graph,
                                            SgArena *arena);

/* The header, and the instructions that belong to no node. */
SgProperties sg_spirv_describe_module (const SgSpirvIndex *index, SgArena *arena);

G_END_DECLS
