#pragma once

#include "model/sg-graph.h"

G_BEGIN_DECLS

/* Sets the category and detail of an operator's node from its class and properties. */
void sg_onnx_operator_decorate (SgNode *node, SgArena *arena);

G_END_DECLS
