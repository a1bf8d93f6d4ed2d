#include "config.h"

#include "executor/graal/sg-graal-library.h"

#include "executor/graal/sg-graal-signature.h"

typedef struct
{
  SgEntryRef source;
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

static SgGraph *
load_entry (SgGraalLibrary *self, SgDocument *document, const SgEntry *entry)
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
sg_graal_library_load (SgGraalLibrary *self, SgEntryRef compilation)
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

/* The title is like "17:a.b.Fib.fib(int)", or has "17%:" if the compilation starts inside a loop.
 * Whether it names packages depends on the producer, so it only narrows the search. */
static gboolean
may_be_compilation_of (const SgEntry *entry, const char *part)
{
  return entry->parent == NULL && sg_entry_is_group (entry) &&
         strstr (entry->title, part) != NULL && strstr (entry->title, "%:") == NULL;
}

static gboolean
is_graph_of (const SgGraph *graph, const char *holder, const char *selector)
{
  g_autoptr (SgJavaMethod) own = sg_graal_find_own_method (graph);

  return own != NULL && sg_java_method_is (own, holder, selector);
}

SgGraph *
sg_graal_library_find_method (SgGraalLibrary *self, const char *holder, const SgJavaMethod *method)
{
  g_autofree char *part = g_strdup_printf ("%s.%s(", sg_java_drop_package (holder), method->name);

  for (guint i = 0; i < self->documents->len; i++)
    {
      SgDocument *document = g_ptr_array_index (self->documents, i);
      guint n_entries = sg_document_get_n_entries (document);

      /* A later compilation has learned from the paths on which an earlier one deoptimized. */
      for (guint j = n_entries; j-- > 0;)
        {
          const SgEntry *entry = sg_document_get_entry (document, j);
          SgGraph *graph = NULL;

          if (may_be_compilation_of (entry, part))
            graph = sg_graal_library_load (self, (SgEntryRef){ document, entry });
          if (graph != NULL && is_graph_of (graph, holder, method->selector))
            return graph;
        }
    }

  return NULL;
}

SgEntryRef
sg_graal_library_get_source (SgGraalLibrary *self, const SgGraph *graph)
{
  const Item *item = g_hash_table_lookup (self->by_graph, graph);

  g_return_val_if_fail (item != NULL, (SgEntryRef){ 0 });

  return item->source;
}
