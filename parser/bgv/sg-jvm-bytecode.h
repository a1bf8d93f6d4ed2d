#pragma once

#include "model/listing/sg-listing-rules.h"

G_BEGIN_DECLS

/* Appends SgInstructions, up to the first that is cut short. A dump has no constant pool, so
 * references to that stay numbers. */
void sg_jvm_disassemble (const SgSymbol *method, GArray *instructions, SgArena *arena);

G_END_DECLS
