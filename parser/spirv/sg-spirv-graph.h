#pragma once

#include <gio/gio.h>

#include "parser/spirv/sg-spirv-document.h"

G_BEGIN_DECLS

/* Builds one of a module's graphs, which keeps @document. Returns NULL if cancelled. */
SgGraph *sg_spirv_build_graph (SgSpirvDocument *document,
                               guint graph_index,
                               const char *title,
                               GCancellable *cancellable,
                               GError **error);

/* Counts what that graph would hold. The index need not be complete. */
void sg_spirv_measure_graph (const SgSpirvIndex *index,
                             guint graph_index,
                             guint *n_nodes,
                             guint *n_edges);

G_END_DECLS
