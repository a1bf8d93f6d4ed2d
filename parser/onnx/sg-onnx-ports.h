#pragma once

#include "model/sg-graph.h"

G_BEGIN_DECLS

/* Names the two ends of @edge as the operators' specifications do, and captions it with the @shape
 * that it carries, which may be NULL. */
void sg_onnx_ports_describe (SgEdge *edge,
                             const SgNode *from,
                             const SgNode *to,
                             const char *shape,
                             SgArena *arena);

G_END_DECLS
