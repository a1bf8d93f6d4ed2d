#pragma once

#include "model/sg-graph.h"

G_BEGIN_DECLS

/* Says whether two graphs are sure to run alike, since they have the same nodes and edges
 * in the same order. Unlike a diff, it passes over no property that a machine could read. */
gboolean sg_is_same_graph (const SgGraph *a, const SgGraph *b);

G_END_DECLS
