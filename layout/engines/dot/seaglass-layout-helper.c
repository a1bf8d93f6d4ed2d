/* Runs Graphviz's dot in a process of its own, because libgvc can neither be interrupted nor
 * trusted not to abort. See sg-dot-protocol.h. */

#include "config.h"

#include <glib.h>
#include <gvc.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "layout/engines/dot/sg-dot-protocol.h"
#include "util/sg-confine.h"

#define MAX_MEMORY (G_GUINT64_CONSTANT (4) << 30)

static GString *complaints;

static int
complain_cb (char *message)
{
  g_string_append (complaints, message);

  return 0;
}

static void
put_by_id (GPtrArray *table, void *object)
{
  const char *text = agget (object, (char *) "id");
  guint64 id;

  if (text == NULL || !g_ascii_string_to_unsigned (text, 10, 0, G_MAXINT - 1, &id, NULL))
    return;

  if (id >= table->len)
    g_ptr_array_set_size (table, id + 1);
  table->pdata[id] = object;
}

static void
put_clusters (GPtrArray *table, Agraph_t *graph)
{
  for (Agraph_t *cluster = agfstsubg (graph); cluster != NULL; cluster = agnxtsubg (cluster))
    {
      put_by_id (table, cluster);
      put_clusters (table, cluster);
    }
}

static GVariant *
describe_node (void *node)
{
  pointf centre = node != NULL ? ND_coord ((Agnode_t *) node) : (pointf){ 0 };

  return g_variant_new ("(dd)", centre.x, -centre.y);
}

static GVariant *
describe_cluster (void *cluster)
{
  boxf box = cluster != NULL ? GD_bb ((Agraph_t *) cluster) : (boxf){ 0 };

  return g_variant_new ("(dddd)", box.LL.x, -box.UR.y, box.UR.x - box.LL.x, box.UR.y - box.LL.y);
}

static GVariant *
describe_edge (void *edge)
{
  const splines *curves = edge != NULL ? ED_spl ((Agedge_t *) edge) : NULL;
  GVariantBuilder points;

  g_variant_builder_init (&points, G_VARIANT_TYPE ("a(dd)"));
  if (curves != NULL && curves->size > 0)
    for (gsize i = 0; i < (gsize) curves->list->size; i++)
      g_variant_builder_add (&points, "(dd)", curves->list->list[i].x, -curves->list->list[i].y);

  return g_variant_builder_end (&points);
}

static GVariant *
describe_all (GPtrArray *table, const char *type, GVariant *(*describe) (void *object))
{
  GVariantBuilder builder;

  g_variant_builder_init (&builder, G_VARIANT_TYPE (type));
  for (guint i = 0; i < table->len; i++)
    g_variant_builder_add_value (&builder, describe (table->pdata[i]));

  return g_variant_builder_end (&builder);
}

static GVariant *
lay_out (GVC_t *context, Agraph_t *graph)
{
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();
  g_autoptr (GPtrArray) clusters = g_ptr_array_new ();
  g_autoptr (GPtrArray) edges = g_ptr_array_new ();
  g_autofree char *complaint = NULL;

  /* gvLayout() reports success even when dot gives up. */
  if (graph == NULL || gvLayout (context, graph, "dot") != 0 || agerrors () > AGWARN)
    complaint = g_utf8_make_valid (complaints->len > 0 ? complaints->str : "?", -1);
  else
    {
      put_clusters (clusters, graph);

      for (Agnode_t *node = agfstnode (graph); node != NULL; node = agnxtnode (graph, node))
        {
          put_by_id (nodes, node);
          for (Agedge_t *edge = agfstout (graph, node); edge != NULL; edge = agnxtout (graph, edge))
            put_by_id (edges, edge);
        }
    }

  return g_variant_new (SG_DOT_REPLY_FORMAT, complaint != NULL ? complaint : "",
                        describe_all (nodes, "a(dd)", describe_node),
                        describe_all (clusters, "a(dddd)", describe_cluster),
                        describe_all (edges, "aa(dd)", describe_edge));
}

int
main (void)
{
  GVC_t *context;
  GVariant *reply;

  sg_confine_self (MAX_MEMORY);

  complaints = g_string_new (NULL);
  agseterrf (complain_cb);
  context = gvContext ();
  agreseterrors ();

  reply = lay_out (context, agread (stdin, NULL));
  fwrite (g_variant_get_data (reply), 1, g_variant_get_size (reply), stdout);

  /* Graphviz's teardown is slow, leaks, and can crash after a good layout. */
  _exit (fflush (stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}
