#pragma once

#include "model/sg-graph.h"

G_BEGIN_DECLS

/* A list of keys names the same nodes in every phase, even if the compiler renumbers them. A key
 * begins as an id, and learns its node's identity from the first graph that it is resolved in. */

GArray *sg_node_keys_new (const int *ids, guint n_ids);

/* @keys, which may be NULL, and then @ids. */
GArray *sg_node_keys_join (const GArray *keys, const GArray *ids);

/* The ids of those nodes that @graph has; without a graph, the last ids known. NULL for no @keys.
 */
GArray *sg_node_keys_resolve (GArray *keys, const SgGraph *graph);

G_END_DECLS
