#include "config.h"

#include <glib/gstdio.h>
#include <sys/stat.h>

#include "tests/parser/sg-dump-test.h"

static void
check_corpus_file (const char *folder, const char *row)
{
  g_auto (GStrv) fields = g_strsplit (row, "\t", -1);
  g_autofree char *path = g_build_filename (folder, fields[0], NULL);
  g_autoptr (SgDocument) document = sg_test_open (path);
  guint n_graphs = sg_document_get_n_graphs (document);
  g_autofree char *counted = NULL;
  guint n_nodes = 0;
  guint n_edges = 0;

  for (guint i = 0; i < n_graphs; i++)
    {
      const SgEntry *entry = sg_document_get_graph_entry (document, i);

      n_nodes += entry->n_nodes;
      n_edges += entry->n_edges;
      if (g_test_thorough () || i == n_graphs / 2)
        {
          g_autoptr (SgGraph) graph = sg_test_load (document, i);

          g_assert_cmpuint (graph->n_nodes, ==, entry->n_nodes);
          g_assert_cmpuint (graph->n_edges, ==, entry->n_edges);
          g_assert_cmpstr (graph->title, ==, entry->title);
        }
    }

  counted = g_strdup_printf ("%s\t%u\t%u\t%u", fields[0], n_graphs, n_nodes, n_edges);
  g_assert_cmpstr (counted, ==, row);
}

static void
test_corpus (void)
{
  g_autofree char *path = sg_test_need_corpus ("bgv/counts.tsv");
  g_autofree char *folder = sg_test_find_corpus ("bgv");
  g_autofree char *table = NULL;
  g_auto (GStrv) rows = NULL;

  if (path == NULL)
    return;

  g_assert_true (g_file_get_contents (path, &table, NULL, NULL));
  rows = g_strsplit (g_strstrip (table), "\n", -1);
  g_assert_cmpuint (g_strv_length (rows), >, 1);
  for (guint i = 1; rows[i] != NULL; i++)
    check_corpus_file (folder, rows[i]);
}

static void
store_result_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  *(SgDocument **) user_data = sg_open_file_finish (result, NULL);
}

/* The pipe is still open when its first graph is loaded, and when opening is cancelled. */
static void
test_usable_before_the_end (void)
{
  g_autofree char *path = sg_test_scratch_path ("pipe");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (7);
  g_autoptr (SgDocument) document = NULL;
  FILE *pipe;

  sg_bgv_write_chain (writer, "early", 2);
  sg_bgv_write_chain (writer, "late", 12000);
  g_assert_no_errno (mkfifo (path, 0600));
  sg_open_file_async (path, cancellable, store_result_cb, &document);

  pipe = fopen (path, "we");
  g_assert_cmpuint (fwrite (writer->bytes->data, writer->bytes->len - 1, 1, pipe), ==, 1);
  g_assert_no_errno (fflush (pipe));
  sg_test_wait_until (document != NULL && sg_document_get_n_graphs (document) == 1);
  sg_graph_unref (sg_test_load (document, 0));

  g_cancellable_cancel (cancellable);
  fclose (pipe);
  sg_test_wait_until (sg_document_get_state (document) == SG_DOCUMENT_STOPPED);
  g_assert_error (sg_document_get_error (document), G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
test_joined_gzip (void)
{
  g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (7);
  g_autoptr (SgBgvWriter) joined = sg_bgv_writer_new (SG_BGV_HEADERLESS);
  g_autoptr (SgDocument) document = NULL;
  g_autoptr (GBytes) packed = NULL;

  sg_bgv_write_chain (writer, "g", 3);
  packed = sg_dump_test_gzip (writer->bytes->data, writer->bytes->len);
  for (guint i = 0; i < 2; i++)
    g_byte_array_append (joined->bytes, g_bytes_get_data (packed, NULL), g_bytes_get_size (packed));

  document = sg_dump_test_open (joined);
  sg_dump_test_assert_same (document, 0, document, 1);
}

static void
test_list_folder (void)
{
  g_autofree char *scratch = sg_test_scratch_path (NULL);
  g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (7);
  g_autofree char *inner = sg_test_scratch_path ("inner");
  g_autofree char *tenth = NULL;
  g_autofree char *ninth = NULL;
  g_autoptr (GPtrArray) paths = NULL;

  g_assert_no_errno (g_mkdir (inner, 0700));
  tenth = sg_bgv_writer_save (writer, "inner/10.bgv");
  ninth = sg_bgv_writer_save (writer, "inner/9.anything");
  g_free (sg_test_write_scratch ("inner/8.cfg", "begin_compilation", 17));

  paths = sg_open_list_folder (scratch, NULL, NULL);
  g_assert_cmpuint (paths->len, ==, 2);
  g_assert_cmpstr (paths->pdata[0], ==, ninth);
  g_assert_cmpstr (paths->pdata[1], ==, tenth);
}

static void
test_list_command (void)
{
  g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (7);
  g_autofree char *path = NULL;
  g_autoptr (SgTestRun) json = NULL;
  g_autoptr (SgTestRun) text = NULL;

  sg_bgv_write_group (writer, "outer");
  sg_bgv_write_group (writer, "inner");
  sg_bgv_write_chain (writer, "whole", 2);
  path = sg_bgv_writer_save (writer, "Test[a <b> #1: c].bgv");
  json = sg_test_run_cli (NULL, "list", "--json", path, NULL);
  g_assert_cmpint (json->status, ==, 0);
  g_assert_cmpstr (json->out, ==,
                   "[{\"index\": 0, \"path\": [\"outer\", \"inner\"], \"title\": \"whole\", "
                   "\"nodes\": 2, \"edges\": 1}]\n");

  sg_bgv_write_graph_head (writer, "cut", 1);
  g_free (sg_bgv_writer_save (writer, "Test[a <b> #1: c].bgv"));
  text = sg_test_run_cli (NULL, "list", path, NULL);
  g_assert_cmpint (text->status, ==, 2);
  g_assert_nonnull (strstr (text->out, "whole  (2 nodes, 1 edge)\n"));
  g_assert_nonnull (strstr (text->err, "“Test[a <b> #1: c].bgv” at byte"));
}

static char *
write_awkward_node (void)
{
  static const char name[] = "\"<b>&\\N\n\0\xff\33[2J";
  g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (7);

  sg_bgv_write_graph_head (writer, "g", 1);
  sg_bgv_write_node_head (writer, &(SgBgvTestNode){ 4, "ANode", "{p#text} {p#half}" });
  sg_bgv_write_number (writer, 2, 3);
  sg_bgv_write_string (writer, "text");
  sg_bgv_write_number (writer, 1, SG_BGV_VALUE_REFERENCE);
  sg_bgv_write_reference (writer, SG_BGV_STRING, "awkward");
  sg_bgv_write_number (writer, 4, sizeof name - 1);
  g_byte_array_append (writer->bytes, (const guint8 *) name, sizeof name - 1);
  for (guint i = 0; i < 2; i++)
    {
      sg_bgv_write_string (writer, i == 0 ? "nan" : "half");
      sg_bgv_write_number (writer, 1, SG_BGV_VALUE_DOUBLE);
      sg_bgv_write_number (writer, 8, i == 0 ? 0x7ff8000000000000 : 0x3fe0000000000000);
    }
  sg_bgv_write_number (writer, 4, 0);

  return sg_bgv_writer_save (writer, "awkward.bgv");
}

static void
test_show_command (void)
{
  g_autofree char *path = write_awkward_node ();
  g_autoptr (SgTestRun) json = sg_test_run_cli (NULL, "show", path, "--json", NULL);
  g_autoptr (SgTestRun) text = sg_test_run_cli (NULL, "show", path, "--node", "4", NULL);
  g_autoptr (SgTestRun) no_node = sg_test_run_cli (NULL, "show", path, "--node", "5", NULL);
  g_autoptr (SgTestRun) no_graph = sg_test_run_cli (NULL, "show", path, "--graph", "1", NULL);
  g_autoptr (JsonNode) root = sg_test_parse_json (json->out);
  JsonArray *nodes = json_object_get_array_member (json_node_get_object (root), "nodes");

  g_assert_cmpstr (json_object_get_string_member (json_array_get_object_element (nodes, 0), "name"),
                   ==, "\"<b>&\\N\n␀�\33[2J 0.5");
  g_assert_nonnull (strstr (json->out, "\"nan\": \"NaN\", \"half\": 0.5"));
  g_assert_true (g_str_has_prefix (text->out, "4 \"<b>&\\N␊␀�␛[2J 0.5\nClass: ANode\n"));
  g_assert_null (strchr (text->out, '\33'));
  g_assert_cmpint (no_node->status, ==, 2);
  g_assert_cmpint (no_graph->status, ==, 2);
}

static void
test_decimal_comma (void)
{
  g_autofree char *path = write_awkward_node ();
  g_autoptr (SgTestRun) run = NULL;

  sg_test_use_decimal_comma (TRUE);
  run = sg_test_run_cli (NULL, "show", path, "--json", NULL);
  g_assert_nonnull (strstr (run->out, "[2J 0.5\""));
  g_assert_nonnull (strstr (run->out, "\"half\": 0.5"));
  sg_test_use_decimal_comma (FALSE);
}

int
main (int argc, char **argv)
{
  sg_test_init (&argc, &argv);

  g_test_add_func ("/bgv/decimal-comma", test_decimal_comma);
  sg_add_bgv_format_tests ();
  sg_add_bgv_meaning_tests ();
  sg_add_bgv_damage_tests ();
  sg_add_bgv_save_tests ();
  g_test_add_func ("/bgv/open/corpus", test_corpus);
  g_test_add_func ("/bgv/open/usable-before-the-end", test_usable_before_the_end);
  g_test_add_func ("/bgv/open/joined-gzip", test_joined_gzip);
  g_test_add_func ("/bgv/open/list-folder", test_list_folder);
  g_test_add_func ("/bgv/open/list-command", test_list_command);
  g_test_add_func ("/bgv/open/show-command", test_show_command);

  return g_test_run ();
}
