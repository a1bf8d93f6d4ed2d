#pragma once

#include "model/pass/sg-fold.h"
#include "model/sg-document.h"

G_BEGIN_DECLS

/* The window's words for the parts of a graph. All are plain text. */

/* Its id and label on one line. */
char *sg_describe_node (const SgGraph *graph, guint node);

/* Its id, its whole name, its detail and its class, for a tooltip. */
char *sg_describe_node_fully (const SgNode *node);
char *sg_describe_fold (const SgFold *fold);
char *sg_describe_edge (const SgGraph *graph, guint edge);

/* The file and the compilation that an entry is in. */
char *sg_describe_compilation (SgDocument *document, const SgEntry *entry);

const char *sg_describe_edge_kind (SgEdgeKind kind);

/* "21 nodes", and so on. */
char *sg_describe_node_count (guint n_nodes);
char *sg_describe_edge_count (guint n_edges);

G_END_DECLS
