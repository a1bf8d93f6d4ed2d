#pragma once

#include "model/sg-value.h"

G_BEGIN_DECLS

/* The innermost frame of the Python stack that PyTorch has left in an operator's @properties, or
 * NULL. Stacks share their frames through @known, a table of strings that frees its keys. */
const SgSourcePosition *sg_onnx_trace_read (const SgProperties *properties,
                                            GHashTable *known,
                                            SgArena *arena);

G_END_DECLS
