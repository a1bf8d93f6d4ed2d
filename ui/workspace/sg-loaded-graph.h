#pragma once

#include "ui/workspace/sg-workspace.h"

G_BEGIN_DECLS

/* An entry's graph, on its way into or out of the workspace's cache. Whoever loads through this
 * shares one copy of it. */
typedef struct
{
  SgDocument *document;
  const SgEntry *entry;
  guint64 revision;
  SgGraph *graph; /* NULL until it is loaded */
  SgGraph *group; /* the properties of the entry's parent, or NULL */
} SgLoadedGraph;

/* What the cache has for @entry, perhaps of an earlier revision; or NULL. */
const SgLoadedGraph *sg_loaded_graph_find (SgWorkspace *workspace, const SgEntry *entry);

/* Loaded already if the cache has the latest revision. Otherwise the cache makes room. */
SgLoadedGraph *sg_loaded_graph_new (SgWorkspace *workspace,
                                    SgDocument *document,
                                    const SgEntry *entry);
void sg_loaded_graph_free (SgLoadedGraph *self);

/* Blocks, on any thread. */
gboolean sg_loaded_graph_load (SgLoadedGraph *self, GCancellable *cancellable, GError **error);

/* Puts it into the cache, unless it is there. */
void sg_loaded_graph_keep (const SgLoadedGraph *self, SgWorkspace *workspace);

G_END_DECLS
