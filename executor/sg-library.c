#include "config.h"

#include "executor/sg-library.h"

typedef struct
{
  SgEntryRef source;
  SgGraph *graph;
} Item;

struct _SgLibrary
{
  GPtrArray *documents;
  GHashTable *by_entry; /* owns the items */
  GHashTable *by_graph;
};

static void
item_free (gpointer data)
{
  Item *item = data;

  sg_graph_unref (item->graph);
  g_object_unref (item->source.document);
  g_free (item);
}

SgLibrary *
sg_library_new (void)
{
  SgLibrary *self = g_atomic_rc_box_new0 (SgLibrary);

  self->documents = g_ptr_array_new_with_free_func (g_object_unref);
  self->by_entry = g_hash_table_new_full (NULL, NULL, NULL, item_free);
  self->by_graph = g_hash_table_new (NULL, NULL);

  return self;
}

SgLibrary *
sg_library_ref (SgLibrary *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
library_clear (gpointer data)
{
  SgLibrary *self = data;

  g_hash_table_unref (self->by_graph);
  g_hash_table_unref (self->by_entry);
  g_ptr_array_unref (self->documents);
}

void
sg_library_unref (SgLibrary *self)
{
  g_atomic_rc_box_release_full (self, library_clear);
}

void
sg_library_add_document (SgLibrary *self, SgDocument *document)
{
  g_ptr_array_add (self->documents, g_object_ref (document));
}

const GPtrArray *
sg_library_get_documents (SgLibrary *self)
{
  return self->documents;
}

static SgGraph *
load_entry (SgLibrary *self, SgDocument *document, const SgEntry *entry)
{
  Item *item = g_hash_table_lookup (self->by_entry, entry);
  SgGraph *graph = item != NULL ? item->graph : sg_document_load (document, entry, NULL, NULL);

  if (item == NULL && graph != NULL)
    {
      item = g_new (Item, 1);
      *item = (Item){ { g_object_ref (document), entry }, graph };
      g_hash_table_insert (self->by_entry, (gpointer) entry, item);
      g_hash_table_insert (self->by_graph, graph, item);
    }

  return graph;
}

SgGraph *
sg_library_load (SgLibrary *self, SgEntryRef compilation)
{
  g_autoptr (GPtrArray) phases = sg_document_list_phases (compilation.document, compilation.entry);

  for (guint i = 0; i < phases->len; i++)
    {
      const SgEntry *entry = g_ptr_array_index (phases, i);

      if (entry->n_nodes > 1 && entry->parent == compilation.entry)
        return load_entry (self, compilation.document, entry);
    }

  return NULL;
}

void
sg_library_load_all (SgLibrary *self, SgDocument *document)
{
  for (guint i = 0; i < sg_document_get_n_graphs (document); i++)
    load_entry (self, document, sg_document_get_graph_entry (document, i));
}

SgGraph *
sg_library_peek (SgLibrary *self, const SgEntry *entry)
{
  const Item *item = g_hash_table_lookup (self->by_entry, entry);

  return item != NULL ? item->graph : NULL;
}

SgEntryRef
sg_library_get_source (SgLibrary *self, const SgGraph *graph)
{
  const Item *item = g_hash_table_lookup (self->by_graph, graph);

  g_return_val_if_fail (item != NULL, (SgEntryRef){ 0 });

  return item->source;
}
