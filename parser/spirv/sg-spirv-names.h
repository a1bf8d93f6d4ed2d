#pragma once

#include "parser/spirv/sg-spirv-index.h"

G_BEGIN_DECLS

/* Short names for the boxes of a graph. */

/* What OpName, or else OpEntryPoint, calls an instruction's result, or NULL. */
char *sg_spirv_dup_given_name (const SgSpirvIndex *index, guint instruction);

/* Appends a type as "vec3<f32>" or "ptr<Light>". */
void sg_spirv_append_type (const SgSpirvIndex *index, guint32 type, GString *out);

/* Says whether a composite constant is a short row of plain numbers, and if so appends them. */
gboolean sg_spirv_append_vector (const SgSpirvIndex *index, const guint32 *words, GString *out);

/* Appends a constant's value, a type, or an operation with its literal operands. */
void sg_spirv_append_summary (const SgSpirvIndex *index, guint instruction, GString *out);

G_END_DECLS
