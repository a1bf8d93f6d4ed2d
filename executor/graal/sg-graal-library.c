#include "config.h"

#include "executor/graal/sg-graal-library.h"

#include "executor/graal/sg-graal-signature.h"

typedef struct
{
  SgGraalSource source;
  SgGraph *graph;
} Item;

struct _SgGraalLibrary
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

SgGraalLibrary *
sg_graal_library_new (void)
{
  SgGraalLibrary *self = g_atomic_rc_box_new0 (SgGraalLibrary);

  self->documents = g_ptr_array_new_with_free_func (g_object_unref);
  self->by_entry = g_hash_table_new_full (NULL, NULL, NULL, item_free);
  self->by_graph = g_hash_table_new (NULL, NULL);

  return self;
}

SgGraalLibrary *
sg_graal_library_ref (SgGraalLibrary *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
library_clear (gpointer data)
{
  SgGraalLibrary *self = data;

  g_hash_table_unref (self->by_graph);
  g_hash_table_unref (self->by_entry);
  g_ptr_array_unref (self->documents);
}

void
sg_graal_library_unref (SgGraalLibrary *self)
{
  g_atomic_rc_box_release_full (self, library_clear);
}

void
sg_graal_library_add_document (SgGraalLibrary *self, SgDocument *document)
{
  g_ptr_array_add (self->documents, g_object_ref (document));
}

void
sg_graal_library_add_graph (SgGraalLibrary *self, SgGraalSource source, SgGraph *graph)
{
  Item *item;

  g_return_if_fail (!g_hash_table_contains (self->by_entry, source.entry));

  item = g_new (Item, 1);
  *item = (Item){ { g_object_ref (source.document), source.entry }, sg_graph_ref (graph) };
  g_hash_table_insert (self->by_entry, (gpointer) source.entry, item);
  g_hash_table_insert (self->by_graph, graph, item);
}

SgGraph *
sg_graal_library_load (SgGraalLibrary *self, SgGraalSource source)
{
  const Item *item = g_hash_table_lookup (self->by_entry, source.entry);
  g_autoptr (SgGraph) graph = NULL;

  if (item != NULL)
    return item->graph;

  graph = sg_document_load (source.document, source.entry, NULL, NULL);
  if (graph != NULL)
    sg_graal_library_add_graph (self, source, graph);

  return graph;
}

/* The title is like "17:Fib.fib(int)". A compilation that starts inside a loop has "17%:". */
static gboolean
is_compilation_of (const SgEntry *group, const char *key)
{
  const char *name = group->title + strspn (group->title, "0123456789");

  return g_str_equal (*name == ':' ? name + 1 : name, key);
}

/* A key has no package, so two classes may share it. */
static gboolean
is_graph_of (const SgGraph *graph, const char *holder, const char *key)
{
  g_autoptr (SgGraalSignature) signature = sg_graal_signature_new (graph);

  return signature->method != NULL && signature->method->key == key &&
         signature->method->holder == holder;
}

static SgGraph *
find_in_compilation (SgGraalLibrary *self, SgGraalSource group, const char *holder, const char *key)
{
  g_autoptr (GPtrArray) phases = sg_document_list_phases (group.document, group.entry);

  for (guint i = 0; i < phases->len; i++)
    {
      const SgEntry *entry = g_ptr_array_index (phases, i);
      SgGraph *graph;

      if (entry->n_nodes <= 1 || entry->parent != group.entry)
        continue;

      graph = sg_graal_library_load (self, (SgGraalSource){ group.document, entry });
      return graph != NULL && is_graph_of (graph, holder, key) ? graph : NULL;
    }

  return NULL;
}

SgGraph *
sg_graal_library_find_method (SgGraalLibrary *self, const char *holder, const char *key)
{
  SgGraph *graph = NULL;

  for (guint i = 0; i < self->documents->len; i++)
    {
      SgDocument *document = g_ptr_array_index (self->documents, i);
      guint n_entries = sg_document_get_n_entries (document);

      for (guint j = 0; j < n_entries && graph == NULL; j++)
        {
          const SgEntry *entry = sg_document_get_entry (document, j);

          if (entry->parent == NULL && sg_entry_is_group (entry) && is_compilation_of (entry, key))
            graph = find_in_compilation (self, (SgGraalSource){ document, entry }, holder, key);
        }
    }

  return graph;
}

SgGraalSource
sg_graal_library_get_source (SgGraalLibrary *self, const SgGraph *graph)
{
  const Item *item = g_hash_table_lookup (self->by_graph, graph);

  g_return_val_if_fail (item != NULL, (SgGraalSource){ 0 });

  return item->source;
}
