#pragma once

#include "parser/spirv/sg-spirv-index.h"

G_BEGIN_DECLS

/* Hashes of what instructions mean, which are the same however the ids are numbered. */

/* Fills in the index's identities, once all else in it is known. */
void sg_spirv_find_identities (SgSpirvIndex *index);

/* Of a type, constant or the like: its decorations and all that it is made of. */
guint64 sg_spirv_identify_id (const SgSpirvIndex *index, guint32 id);

/* What an instruction says beyond its type and its annotations. In its own graph, that also leaves
 * out the operands that edges stand for. */
guint64 sg_spirv_identify_instruction (const SgSpirvIndex *index,
                                       guint instruction,
                                       gboolean is_in_own_graph);

/* What a decoration, execution mode or entry point says about its subject. */
guint64 sg_spirv_identify_annotation (const SgSpirvIndex *index, guint instruction);

G_END_DECLS
