#pragma once

#include "model/sg-graph.h"

G_BEGIN_DECLS

/* What Graal knows of how often code runs; see SgDialect. */
gboolean sg_graal_get_probabilities (const SgGraph *graph, guint node, double *probabilities);
gboolean sg_graal_get_frequency (const SgNode *node, double *frequency);

G_END_DECLS
