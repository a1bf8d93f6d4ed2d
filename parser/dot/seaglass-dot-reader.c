/* Runs Graphviz's parser in a process of its own; see sg-dot-reply.h. It links libcgraph alone,
 * to which attributes are only strings, so nothing here can follow one to a file or an address. */

#include "config.h"

#include <cgraph.h>
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "parser/dot/sg-dot-reply.h"
#include "util/sg-confine.h"

#define MAX_MEMORY (G_GUINT64_CONSTANT (2) << 30)

static GString *complaints;
static const char *charset; /* of the graph in hand; NULL for UTF-8 */

static int
complain_cb (char *message)
{
  g_string_append (complaints, message);

  return 0;
}

static const char *
get_attribute (void *object, const char *key)
{
  const char *value = agget (object, (char *) key);

  return value != NULL ? value : "";
}

static const char *
find_charset (Agraph_t *graph)
{
  static const char *const latin[] = {
    "latin-1", "latin1", "l1", "iso-8859-1", "iso_8859-1", "iso8859-1", "iso-ir-100", NULL,
  };
  g_autofree char *name = g_ascii_strdown (get_attribute (graph, "charset"), -1);

  if (g_str_equal (name, "big-5") || g_str_equal (name, "big5"))
    return "BIG5";

  return g_strv_contains (latin, name) ? "ISO-8859-1" : NULL;
}

static void
write_field (const char *text)
{
  g_autofree char *converted =
      charset != NULL ? g_convert (text, -1, "UTF-8", charset, NULL, NULL, NULL) : NULL;

  fputs (converted != NULL ? converted : text, stdout);
  putchar ('\0');
}

static void
write_attributes (void *object, int kind)
{
  Agraph_t *root = agroot (object);

  for (Agsym_t *key = NULL; (key = agnxtattr (root, kind, key)) != NULL;)
    {
      char *value = agxget (object, key);
      gboolean is_label = kind == AGNODE && g_str_equal (key->name, "label");

      if (value == NULL || g_str_equal (value, is_label ? "\\N" : ""))
        continue;

      putchar (aghtmlstr (value) ? SG_DOT_HTML : SG_DOT_ATTRIBUTE);
      write_field (key->name);
      write_field (value);
    }
}

static void
write_object (SgDotTag tag, void *object, guint number)
{
  const char *name = agnameof (object);

  /* Graphviz makes up “%3” for a graph without a name. */
  putchar (tag);
  write_field (name == NULL || (tag != SG_DOT_NODE && name[0] == '%') ? "" : name);
  printf ("%u%c", number, '\0');
  write_attributes (object, tag == SG_DOT_NODE ? AGNODE : AGRAPH);
}

static int
compare_ages (gconstpointer a, gconstpointer b)
{
  guint64 x = AGSEQ (*(void *const *) a), y = AGSEQ (*(void *const *) b);

  return (x > y) - (x < y);
}

static gboolean
is_cluster (Agraph_t *graph)
{
  const char *name = agnameof (graph);

  return (name != NULL && g_ascii_strncasecmp (name, "cluster", strlen ("cluster")) == 0) ||
         g_ascii_strcasecmp (get_attribute (graph, "cluster"), "true") == 0;
}

static guint
look_up (GHashTable *numbers, void *object)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (numbers, object));
}

/* A node that several clusters name stays in the first, and goes as deep there as it can. */
static void
write_clusters (Agraph_t *graph, guint parent, guint depth, guint *n_clusters, GHashTable *homes)
{
  g_autoptr (GPtrArray) children = g_ptr_array_new ();

  for (Agraph_t *child = agfstsubg (graph); child != NULL; child = agnxtsubg (child))
    g_ptr_array_add (children, child);
  g_ptr_array_sort (children, compare_ages);

  for (guint i = 0; i < children->len && depth < SG_DOT_MAX_DEPTH; i++)
    {
      Agraph_t *child = children->pdata[i];
      guint number = parent;

      if (is_cluster (child))
        {
          number = ++*n_clusters;
          write_object (SG_DOT_CLUSTER, child, parent);
          for (Agnode_t *node = agfstnode (child); node != NULL; node = agnxtnode (child, node))
            if (look_up (homes, node) == parent)
              g_hash_table_insert (homes, node, GUINT_TO_POINTER (number));
        }

      write_clusters (child, number, depth + 1, n_clusters, homes);
    }
}

static void
write_contents (Agraph_t *graph)
{
  g_autoptr (GHashTable) homes = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) numbers = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) edges = g_ptr_array_new ();
  guint n_clusters = 0;

  write_clusters (graph, 0, 0, &n_clusters, homes);

  for (Agnode_t *node = agfstnode (graph); node != NULL; node = agnxtnode (graph, node))
    {
      g_hash_table_insert (numbers, node, GUINT_TO_POINTER (g_hash_table_size (numbers) + 1));
      write_object (SG_DOT_NODE, node, look_up (homes, node));
      for (Agedge_t *edge = agfstout (graph, node); edge != NULL; edge = agnxtout (graph, edge))
        g_ptr_array_add (edges, edge);
    }

  g_ptr_array_sort (edges, compare_ages);
  for (guint i = 0; i < edges->len; i++)
    {
      Agedge_t *edge = edges->pdata[i];

      printf ("%c%u%c%u%c", SG_DOT_EDGE, look_up (numbers, agtail (edge)), '\0',
              look_up (numbers, aghead (edge)), '\0');
      write_attributes (edge, AGEDGE);
    }
}

int
main (int argc, char **argv)
{
  gboolean only_counts = argc > 1 && g_str_equal (argv[1], SG_DOT_ONLY_COUNT);
  Agraph_t *graph;

  sg_confine_self (MAX_MEMORY);
  complaints = g_string_new (NULL);
  agseterrf (complain_cb);

  /* As dot does. It tells a node without a label from one whose label is empty. */
  agattr (NULL, AGNODE, (char *) "label", (char *) "\\N");

  while ((graph = agread (stdin, NULL)) != NULL && agerrors () <= AGWARN)
    {
      charset = find_charset (graph);
      write_object (SG_DOT_GRAPH, graph, agisdirected (graph) != 0);
      if (!only_counts)
        write_contents (graph);
      printf ("%c%d%c%d%c", SG_DOT_COUNTS, agnnodes (graph), '\0', agnedges (graph), '\0');
      g_string_truncate (complaints, 0);
    }

  printf ("%c%s%c%c", SG_DOT_COMPLAINT, complaints->str, '\0', '\0');
  _exit (fflush (stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}
