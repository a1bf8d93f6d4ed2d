#include "config.h"

#include "tests/parser/sg-dump-test.h"

SgDocument *
sg_dump_test_open (SgBgvWriter *writer)
{
  static guint n_files;
  g_autofree char *name = g_strdup_printf ("dump-%u.bgv", n_files++);
  g_autofree char *path = sg_bgv_writer_save (writer, name);
  g_autoptr (GError) error = NULL;
  SgDocument *document = sg_open_file (path, NULL, &error);

  g_assert_no_error (error);
  return document;
}

SgGraph *
sg_dump_test_load (SgBgvWriter *writer)
{
  g_autoptr (SgDocument) document = sg_dump_test_open (writer);

  g_assert_no_error (sg_document_get_error (document));
  return sg_test_load (document, 0);
}

static void
append_properties (const SgProperties *properties, GString *out)
{
  for (guint i = 0; i < properties->n_items; i++)
    {
      const SgValue *value = &properties->items[i].value;
      g_autofree char *text = value->kind == SG_VALUE_GRAPH ? sg_dump_test_describe (value->graph)
                                                            : sg_value_to_text (value);

      g_string_append_printf (out, " %s=%s", properties->items[i].key, text);
    }
}

char *
sg_dump_test_describe (const SgGraph *graph)
{
  GString *out = g_string_new (graph->title);

  append_properties (&graph->properties, out);
  for (guint i = 0; i < graph->n_nodes; i++)
    {
      const SgNode *node = &graph->nodes[i];

      g_string_append_printf (out, "\n%d %s", node->id, node->name);
      if (node->block != SG_NONE)
        g_string_append_printf (out, " B%d", graph->blocks[node->block].id);
      append_properties (&node->properties, out);
    }

  for (guint i = 0; i < graph->n_edges; i++)
    {
      const SgEdge *edge = &graph->edges[i];
      g_autofree char *port = sg_edge_dup_port_label (edge);

      g_string_append_printf (out, "\n%d>%d %s %s%s", graph->nodes[edge->from].id,
                              graph->nodes[edge->to].id, port, sg_edge_kind_to_string (edge->kind),
                              edge->flags & SG_EDGE_IS_BACK ? " back" : "");
      if (edge->caption != NULL)
        g_string_append_printf (out, " “%s”", edge->caption);
    }

  return g_string_free (out, FALSE);
}

char *
sg_dump_test_describe_entry (SgDocument *document, guint graph_index)
{
  g_autoptr (SgGraph) graph = sg_test_load (document, graph_index);
  g_autofree char *body = sg_dump_test_describe (graph);
  GString *out = g_string_new (body);

  for (const SgEntry *entry = sg_document_get_graph_entry (document, graph_index); entry != NULL;
       entry = entry->parent)
    g_string_append_printf (out, "\nin %s", entry->title);

  return g_string_free (out, FALSE);
}

void
sg_dump_test_assert_same (SgDocument *one, guint one_index, SgDocument *other, guint other_index)
{
  g_autofree char *one_text = sg_dump_test_describe_entry (one, one_index);
  g_autofree char *other_text = sg_dump_test_describe_entry (other, other_index);

  g_assert_cmpstr (one_text, ==, other_text);
}

void
sg_dump_test_assert_says (const GError *error, const char *words)
{
  g_assert_nonnull (error);
  if (strstr (error->message, words) == NULL)
    g_error ("“%s” does not say “%s”", error->message, words);
}

void
sg_dump_test_write_method (SgBgvWriter *writer, const char *name)
{
  if (!sg_bgv_write_reference (writer, SG_BGV_METHOD, name))
    return;

  sg_bgv_write_class (writer, "a.b.Map");
  sg_bgv_write_string (writer, name);
  if (sg_bgv_write_reference (writer, SG_BGV_SIGNATURE, "(IJ)V"))
    {
      sg_bgv_write_number (writer, 2, 2);
      sg_bgv_write_string (writer, "I");
      sg_bgv_write_string (writer, "J");
      sg_bgv_write_string (writer, "V");
    }
  sg_bgv_write_number (writer, 4, 8);
  sg_bgv_write_text (writer, "bytecode");
}

void
sg_dump_test_write_position (SgBgvWriter *writer, guint depth)
{
  for (int frame = (int) depth; frame >= 0; frame--)
    {
      g_autofree char *key = g_strdup_printf ("%d", frame);

      if (!sg_bgv_write_reference (writer, SG_BGV_POSITION, key))
        return;

      sg_dump_test_write_method (writer, frame % 2 == 0 ? "put" : "get");
      sg_bgv_write_number (writer, 4, frame);
      sg_bgv_write_string (writer, "Map.java");
      if (writer->layout >= 6)
        sg_bgv_write_text (writer, "Java");
      sg_bgv_write_number (writer, 4, 40 + frame);
      if (writer->layout >= 6)
        {
          sg_bgv_write_number (writer, 8, -1);
          sg_bgv_write_string (writer, NULL);
        }
    }

  sg_bgv_write_string (writer, NULL);
}

static void
write_random_node (SgBgvWriter *writer, GRand *rand, int id, int n_nodes)
{
  g_autofree char *word = g_strdup_printf ("Word%d", g_rand_int_range (rand, 0, 12));
  SgBgvTestNode node = { id, word, "{p#x/s} {i#in}", FALSE, NULL, "in:Value=0" };

  sg_bgv_write_node_head (writer, &node);
  sg_bgv_write_number (writer, 2, 1);
  sg_bgv_write_string (writer, "x");
  sg_bgv_write_number (writer, 1, SG_BGV_VALUE_REFERENCE);

  switch (g_rand_int_range (rand, 0, 4))
    {
    case 0:
      sg_bgv_write_string (writer, word);
      break;
    case 1:
      sg_bgv_write_enum (writer, "a.Reason", word);
      break;
    case 2:
      sg_dump_test_write_method (writer, word);
      break;
    default:
      sg_dump_test_write_position (writer, g_rand_int_range (rand, 0, 9));
    }

  sg_bgv_write_number (writer, 4, g_rand_int_range (rand, -1, n_nodes));
}

void
sg_dump_test_write_random (SgBgvWriter *writer, guint32 seed, guint n_graphs)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  guint depth = 0;

  for (guint i = 0; i < n_graphs; i++)
    {
      g_autofree char *title = g_strdup_printf ("%u/%u", seed, i);
      int n_nodes = g_rand_int_range (rand, 0, 7);

      for (; depth > 0 && g_rand_int_range (rand, 0, 3) == 0; depth--)
        sg_bgv_write_close (writer);
      for (; depth < 3 && g_rand_boolean (rand); depth++)
        sg_bgv_write_group (writer, title);

      sg_bgv_write_graph_head (writer, title, n_nodes);
      for (int id = 0; id < n_nodes; id++)
        write_random_node (writer, rand, id, n_nodes);
      sg_bgv_write_number (writer, 4, 0);
    }
}

GBytes *
sg_dump_test_gzip (const guint8 *data, gsize size)
{
  g_autoptr (GZlibCompressor) gzip = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, 1);
  g_autoptr (GOutputStream) memory = g_memory_output_stream_new_resizable ();
  g_autoptr (GOutputStream) stream = g_converter_output_stream_new (memory, G_CONVERTER (gzip));

  g_assert_true (g_output_stream_write_all (stream, data, size, NULL, NULL, NULL));
  g_assert_true (g_output_stream_close (stream, NULL, NULL));
  return g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (memory));
}
