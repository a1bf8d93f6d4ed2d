#include "config.h"

#include "ui/workspace/sg-loaded-graph.h"

static SgLoadedGraph *
copy (const SgLoadedGraph *self)
{
  SgLoadedGraph *other = g_new (SgLoadedGraph, 1);

  *other = (SgLoadedGraph){ g_object_ref (self->document), self->entry, self->revision,
                            self->graph != NULL ? sg_graph_ref (self->graph) : NULL,
                            self->group != NULL ? sg_graph_ref (self->group) : NULL };
  return other;
}

static gboolean
is_of_entry (gconstpointer self, gconstpointer entry)
{
  return ((const SgLoadedGraph *) self)->entry == entry;
}

const SgLoadedGraph *
sg_loaded_graph_find (SgWorkspace *workspace, const SgEntry *entry)
{
  return sg_recent_cache_find (sg_workspace_get_graph_cache (workspace), is_of_entry, entry);
}

SgLoadedGraph *
sg_loaded_graph_new (SgWorkspace *workspace, SgDocument *document, const SgEntry *entry)
{
  const SgLoadedGraph *known = sg_loaded_graph_find (workspace, entry);
  guint64 revision = sg_document_get_revision (document, entry);

  if (known != NULL && known->revision == revision)
    return copy (known);

  sg_recent_cache_make_room (sg_workspace_get_graph_cache (workspace), entry->n_nodes);
  return copy (&(SgLoadedGraph){ document, entry, revision });
}

void
sg_loaded_graph_free (SgLoadedGraph *self)
{
  g_object_unref (self->document);
  g_clear_pointer (&self->graph, sg_graph_unref);
  g_clear_pointer (&self->group, sg_graph_unref);
  g_free (self);
}

gboolean
sg_loaded_graph_load (SgLoadedGraph *self, GCancellable *cancellable, GError **error)
{
  if (self->graph != NULL)
    return TRUE;

  self->graph = sg_document_load (self->document, self->entry, cancellable, error);
  if (self->graph != NULL && self->entry->parent != NULL)
    self->group = sg_document_load (self->document, self->entry->parent, cancellable, NULL);

  return self->graph != NULL;
}

void
sg_loaded_graph_keep (const SgLoadedGraph *self, SgWorkspace *workspace)
{
  const SgLoadedGraph *known = sg_loaded_graph_find (workspace, self->entry);

  if (known == NULL || known->revision != self->revision)
    sg_recent_cache_add (sg_workspace_get_graph_cache (workspace), copy (self),
                         (GDestroyNotify) sg_loaded_graph_free, self->graph->n_nodes);
}
