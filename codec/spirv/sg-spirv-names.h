#pragma once

#include "codec/spirv/sg-spirv-module.h"

G_BEGIN_DECLS

/* Short names that stand for ids, in a graph's boxes, its listing and the trace. */

/* Appends a type as "vec3<f32>" or "ptr<Light>". */
void sg_spirv_append_type (const SgSpirvModule *module, guint32 type, GString *out);

/* Says whether a composite constant is a short row of plain numbers, and if so appends them. */
gboolean sg_spirv_append_vector (const SgSpirvModule *module, const guint32 *words, GString *out);

/* Appends a constant's value, a type, or an operation with its literal operands. */
void sg_spirv_append_summary (const SgSpirvModule *module, guint instruction, GString *out);

/* Appends what tells most about an id: a type, a value, "ubo.lights[i].color", a name, which is
 * "param%12" if others have it too, or else "%12". */
void sg_spirv_append_reference (const SgSpirvModule *module, guint32 id, GString *out);

/* As sg_spirv_append_operand() and sg_spirv_append_instruction(), but with references for ids. */
void sg_spirv_append_named_operand (const SgSpirvOperand *operand, GString *out);
void sg_spirv_append_named_instruction (const SgSpirvModule *module,
                                        guint instruction,
                                        GString *out);

G_END_DECLS
