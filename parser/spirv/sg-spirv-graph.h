#pragma once

#include <gio/gio.h>

#include "parser/spirv/sg-spirv-index.h"

G_BEGIN_DECLS

/* Builds one of a module's graphs. Without a @title it has no text either, and serves only to be
 * measured. Returns NULL if cancelled. */
SgGraph *sg_spirv_build_graph (const SgSpirvIndex *index,
                               guint graph_index,
                               const char *title,
                               GCancellable *cancellable,
                               GError **error);

G_END_DECLS
