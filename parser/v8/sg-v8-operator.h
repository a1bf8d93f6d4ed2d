#pragma once

#include "model/sg-graph.h"

G_BEGIN_DECLS

/* Gives @node the category and flags of its class, an operator of TurboFan or Turboshaft. */
void sg_v8_operator_classify (SgNode *node);

G_END_DECLS
