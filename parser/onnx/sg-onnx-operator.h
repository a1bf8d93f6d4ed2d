#pragma once

#include "model/sg-graph.h"
#include "model/tensor/sg-shape.h"

G_BEGIN_DECLS

/* Sets the category and detail of an operator's node from its class and properties. */
void sg_onnx_operator_decorate (SgNode *node, SgArena *arena);

/* Says whether @node is a ConstantOfShape of a constant, as in a model that was saved without its
 * weights, and if so gives the shape. */
gboolean sg_onnx_operator_get_filling (const SgGraph *graph, guint node, SgShape *shape);

G_END_DECLS
