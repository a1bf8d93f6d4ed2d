#include "config.h"

#include "model/diff/sg-compilations.h"

#include <string.h>

static GPtrArray *
list_first_graphs (SgDocument *document)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  GPtrArray *firsts = g_ptr_array_new ();

  for (guint i = 0; i < sg_document_get_n_graphs (document); i++)
    {
      const SgEntry *entry = sg_document_get_graph_entry (document, i);

      if (g_hash_table_add (seen, (gpointer) sg_entry_get_compilation (entry)))
        g_ptr_array_add (firsts, (gpointer) entry);
    }

  return firsts;
}

/* Without the number in front, as in “55:Fib.fib(int)”, which differs from run to run. */
static const char *
get_name (const SgEntry *graph)
{
  const SgEntry *compilation = sg_entry_get_compilation (graph);
  const char *title = compilation != NULL ? compilation->title : "";
  const char *rest = title + strspn (title, "0123456789");

  return *rest == ':' ? rest + 1 : title;
}

/* From each name to a queue of graphs. */
static GHashTable *
index_by_name (const GPtrArray *graphs)
{
  GHashTable *queues =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_queue_free);

  for (guint i = 0; i < graphs->len; i++)
    {
      const char *name = get_name (graphs->pdata[i]);

      if (!g_hash_table_contains (queues, name))
        g_hash_table_insert (queues, (gpointer) name, g_queue_new ());
      g_queue_push_tail (g_hash_table_lookup (queues, name), graphs->pdata[i]);
    }

  return queues;
}

GArray *
sg_compilations_pair (SgDocument *old, SgDocument *new, guint *n_unpaired)
{
  g_autoptr (GPtrArray) olds = list_first_graphs (old);
  g_autoptr (GPtrArray) news = list_first_graphs (new);
  g_autoptr (GHashTable) waiting = index_by_name (news);
  GArray *pairs = g_array_new (FALSE, FALSE, sizeof (SgCompilationPair));

  for (guint i = 0; i < olds->len; i++)
    {
      GQueue *namesakes = g_hash_table_lookup (waiting, get_name (olds->pdata[i]));
      SgCompilationPair pair = { { olds->pdata[i],
                                   namesakes != NULL ? g_queue_pop_head (namesakes) : NULL } };

      if (pair.entries[SG_NEW] != NULL)
        g_array_append_val (pairs, pair);
    }

  if (pairs->len == 0)
    g_array_append_vals (pairs, &(SgCompilationPair){ { olds->pdata[0], news->pdata[0] } }, 1);

  *n_unpaired = olds->len + news->len - 2 * pairs->len;
  return pairs;
}
