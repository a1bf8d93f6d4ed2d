#pragma once

#include "codec/spirv/sg-spirv-module.h"

G_BEGIN_DECLS

/* Disassembly in the manner of "spirv-dis --raw-id", but one instruction at a time and of any
 * words at all. The text is one line of valid UTF-8 without control characters. */

void sg_spirv_append_instruction (const SgSpirvModule *module, guint index, GString *out);
void sg_spirv_append_operand (const SgSpirvOperand *operand, GString *out);

/* "OpLoad", or "Op9999" for an unknown opcode. */
void sg_spirv_append_opcode (guint opcode, GString *out);

/* Appends bytes in quotes, with escapes for all that could not be shown. */
void sg_spirv_append_quoted (const char *tainted, gsize length, GString *out);

/* The bytes of a string operand, which need not be UTF-8. */
char *sg_spirv_dup_string (const guint32 *words, guint n_words);

G_END_DECLS
