#include "config.h"

#include <unistd.h>

#include "tests/parser/sg-dump-test.h"

static void
assert_stops (SgBgvWriter *writer, guint n_graphs, SgError code, const char *words)
{
  g_autoptr (SgDocument) document = sg_dump_test_open (writer);

  g_assert_error (sg_document_get_error (document), SG_ERROR, (int) code);
  sg_dump_test_assert_says (sg_document_get_error (document), words);
  sg_dump_test_assert_says (sg_document_get_error (document), sg_document_get_name (document));
  g_assert_cmpuint (sg_document_get_n_graphs (document), ==, n_graphs);
  for (guint i = 0; i < n_graphs; i++)
    sg_graph_unref (sg_test_load (document, i));
}

static void
test_cut_at_every_byte (void)
{
  g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (7);
  g_autoptr (SgDocument) whole = NULL;
  g_autofree char *path = NULL;

  sg_dump_test_write_random (writer, 3, 4);
  whole = sg_dump_test_open (writer);
  path = sg_bgv_writer_save (writer, "cut.bgv");

  for (guint size = writer->bytes->len; size > 0; size--)
    {
      g_autoptr (SgDocument) cut = NULL;
      guint n_whole = 0;

      g_assert_no_errno (truncate (path, size));
      cut = sg_open_file (path, NULL, NULL);

      for (guint i = 0; i < sg_document_get_n_entries (whole); i++)
        {
          const SgEntry *entry = sg_document_get_entry (whole, i);
          const SgBgvRecord *record = entry->locator;

          n_whole += record->end <= size;
          if (record->start < size && size < record->end)
            g_assert_error (sg_document_get_error (cut), SG_ERROR, SG_ERROR_TRUNCATED);
          if (record->end == size)
            g_assert_no_error (sg_document_get_error (cut));
        }

      g_assert_cmpuint (sg_document_get_n_entries (cut), ==, n_whole);
      for (guint i = 0; i < sg_document_get_n_graphs (cut); i++)
        sg_dump_test_assert_same (cut, i, whole, i);
    }
}

static void
test_any_byte_changed (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (guint round = 0; round < 600; round++)
    {
      g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (4 + round % 5);
      g_autoptr (SgDocument) document = NULL;
      int place;

      sg_dump_test_write_random (writer, round, 3);
      place = g_rand_int_range (rand, SG_BGV_HEADER_SIZE, (int) writer->bytes->len);
      writer->bytes->data[place] = g_rand_int_range (rand, -2, 12);
      document = sg_dump_test_open (writer);

      /* What is listed can be decoded, unless two of its nodes now share an id. */
      for (guint i = 0; i < sg_document_get_n_entries (document); i++)
        {
          const SgEntry *entry = sg_document_get_entry (document, i);
          g_autoptr (GError) error = NULL;
          g_autoptr (SgGraph) graph = sg_document_load (document, entry, NULL, &error);

          if (graph != NULL)
            g_assert_cmpuint (graph->n_nodes, ==, entry->n_nodes);
          else
            sg_dump_test_assert_says (error, "two nodes have the id");
        }
    }
}

static void
test_cut_gzip (void)
{
  g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (7);
  g_autoptr (GBytes) packed = NULL;
  guint n_before = 0;

  sg_dump_test_write_random (writer, 1, 200);
  packed = sg_dump_test_gzip (writer->bytes->data, writer->bytes->len);

  for (gsize quarter = 1; quarter <= 4; quarter++)
    {
      g_autofree char *path = sg_test_write_scratch ("cut.gz", g_bytes_get_data (packed, NULL),
                                                     g_bytes_get_size (packed) * quarter / 4 - 1);
      g_autoptr (SgDocument) document = sg_open_file (path, NULL, NULL);

      sg_dump_test_assert_says (sg_document_get_error (document), "gzip data of “cut.gz” is cut");
      g_assert_cmpuint (sg_document_get_n_graphs (document), >, n_before);
      n_before = sg_document_get_n_graphs (document);
      sg_graph_unref (sg_test_load (document, n_before - 1));
    }

  g_assert_cmpuint (n_before, ==, 200);
}

static void
test_undefined_slot (void)
{
  g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (7);
  g_autofree char *words = NULL;

  sg_bgv_write_chain (writer, "first", 3);
  sg_bgv_write_graph_head (writer, "second", 1);
  sg_bgv_write_number (writer, 4, 0);
  words = g_strdup_printf ("byte %u: pool slot 999 is used before", writer->bytes->len);
  sg_bgv_write_number (writer, 3, SG_BGV_NODE_CLASS << 16 | 999);
  sg_bgv_write_number (writer, 7, 0);
  sg_bgv_write_chain (writer, "third", 3);

  assert_stops (writer, 1, SG_ERROR_DAMAGED, words);
}

static void
test_bad_records (void)
{
  static const struct
  {
    const char *bytes;
    gsize size;
    SgError code;
    const char *words;
  } cases[] = {
    { "\2", 1, SG_ERROR_DAMAGED, "never opened" },
    { "\77", 1, SG_ERROR_DAMAGED, "no kind of record 63" },
    { "BIGV\11\0", 6, SG_ERROR_UNSUPPORTED, "version 9.0" },
    { "BIGV\7\0\0\1\0\0", 10, SG_ERROR_DAMAGED, "slot 0 is used before" },
    { "\0\0\0\0\2\2\0\0", 8, SG_ERROR_DAMAGED, "slot 0 is used before" },
    { "\3\0\1\1\0\0", 6, SG_ERROR_DAMAGED, "wrong kind" },
    { "\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\377\0\0\0", 19, SG_ERROR_DAMAGED, "negative" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (7);

      sg_bgv_write_chain (writer, "sound", 1);
      g_byte_array_append (writer->bytes, (const guint8 *) cases[i].bytes, cases[i].size);
      assert_stops (writer, 1, cases[i].code, cases[i].words);
    }
}

static void
test_wrong_files (void)
{
  static const char *const cases[][2] = {
    { "", "is empty" },
    { "BIGV\11\1", "version 9.1" },
    { "version https://git-lfs.github.com/spec/v1\n", "Git LFS" },
    { "begin_compilation\n", ".cfg" },
    { "\xef\xbb\xbf\r\n<?xml version", "XML" },
    { "Dear diary", "not in a format" },
  };
  g_autoptr (GError) folder_error = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = sg_test_write_scratch ("a.bgv", cases[i][0], strlen (cases[i][0]));
      g_autoptr (GError) error = NULL;

      g_assert_null (sg_open_file (path, NULL, &error));
      sg_dump_test_assert_says (error, "“a.bgv”");
      sg_dump_test_assert_says (error, cases[i][1]);
    }

  g_assert_null (sg_open_file (g_get_home_dir (), NULL, &folder_error));
  sg_dump_test_assert_says (folder_error, "is a folder");
}

static void
test_long_port_list (void)
{
  g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (7);
  g_autoptr (SgGraph) graph = NULL;

  sg_bgv_write_graph_head (writer, "g", 1);
  sg_bgv_write_node_head (writer, &(SgBgvTestNode){ 1, "WideNode", .inputs = "values:Value=[]" });
  sg_bgv_write_number (writer, 4, G_MAXUINT16);
  for (guint i = 0; i < G_MAXUINT16; i++)
    sg_bgv_write_number (writer, 4, 1);
  sg_bgv_write_number (writer, 4, 0);

  graph = sg_dump_test_load (writer);
  g_assert_cmpuint (graph->n_edges, ==, G_MAXUINT16);
  g_assert_cmpuint (graph->edges[G_MAXUINT16 - 1].list_index, ==, G_MAXUINT16 - 1);
}

/* The length of the title, and the counts of its arguments, of nodes, blocks and members. */
static void
test_two_billion (void)
{
  static const guint n_zeros_before[] = { 4, 8, 14, 18, 26 };

  for (guint i = 0; i < G_N_ELEMENTS (n_zeros_before); i++)
    {
      g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (7);

      sg_bgv_write_number (writer, 1, SG_BGV_RECORD_GRAPH);
      for (guint j = 0; j < n_zeros_before[i]; j++)
        sg_bgv_write_number (writer, 1, j == 21);
      sg_bgv_write_number (writer, 4, 2000000000);
      assert_stops (writer, 0, SG_ERROR_TRUNCATED, "cut short");
    }
}

static void
test_deep_subgraphs (void)
{
  g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (7);

  sg_bgv_write_chain (writer, "sound", 1);
  sg_bgv_write_number (writer, 1, SG_BGV_RECORD_PROPERTIES);
  for (guint i = 0; i < 200000; i++)
    {
      sg_bgv_write_number (writer, 2, 1);
      sg_bgv_write_string (writer, "ir");
      sg_bgv_write_number (writer, 1, SG_BGV_VALUE_SUBGRAPH);
    }

  assert_stops (writer, 1, SG_ERROR_LIMIT, "subgraphs are nested more than 64");
}

static void
test_deep_groups (void)
{
  g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (7);

  for (guint i = 0; i < 1000; i++)
    sg_bgv_write_group (writer, "deeper");

  assert_stops (writer, 0, SG_ERROR_LIMIT, "groups are nested more than 256");
}

static void
test_names_that_fill_memory (void)
{
  g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (7);
  g_autofree char *text = g_strnfill (100000, 'x');
  g_autofree char *property = g_strconcat ("x=", text, NULL);
  g_autoptr (SgDocument) document = NULL;
  g_autoptr (GError) error = NULL;

  sg_bgv_write_graph_head (writer, "g", 400);
  for (int id = 0; id < 400; id++)
    sg_bgv_write_node (
        writer,
        &(SgBgvTestNode){ id, "A", "{p#x}{p#x}{p#x}{p#x}{p#x}{p#x}{p#x}{p#x}", FALSE, property });
  sg_bgv_write_number (writer, 4, 0);

  document = sg_dump_test_open (writer);
  g_assert_null (sg_document_load (document, sg_document_get_entry (document, 0), NULL, &error));
  g_assert_error (error, SG_ERROR, SG_ERROR_LIMIT);
}

static void
test_edge_to_absent_node (void)
{
  SgBgvTestNode node = { 0, "ANode", .inputs = "x=5 y=0 z=-1000000003", .successors = "next=6" };
  g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (7);
  g_autoptr (SgDocument) document = NULL;
  g_autoptr (SgGraph) graph = NULL;

  sg_bgv_write_graph (writer, "g", &node, 1);
  document = sg_dump_test_open (writer);
  graph = sg_test_load (document, 0);
  g_assert_cmpuint (sg_document_get_entry (document, 0)->n_edges, ==, 3);
  g_assert_cmpuint (graph->n_edges, ==, 1);
}

static void
test_changed_while_open (void)
{
  g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (7);
  g_autoptr (SgDocument) document = NULL;
  g_autofree char *path = NULL;
  const SgEntry *entry;

  sg_bgv_write_chain (writer, "long", 3000);
  path = sg_bgv_writer_save (writer, "changing.bgv");
  document = sg_test_open (path);
  entry = sg_document_get_entry (document, 0);

  sg_bgv_write_chain (writer, "growth is no change", 1);
  g_free (sg_bgv_writer_save (writer, "changing.bgv"));
  sg_graph_unref (sg_test_load (document, 0));

  for (guint round = 0; round < 3; round++)
    {
      g_autoptr (GError) error = NULL;

      writer->bytes->data[50000]++;
      g_free (sg_bgv_writer_save (writer, "changing.bgv"));
      if (round > 0)
        g_assert_no_errno (truncate (path, round == 1 ? 40000 : 0));

      g_assert_null (sg_document_load (document, entry, NULL, &error));
      g_assert_error (error, SG_ERROR, SG_ERROR_CHANGED);
    }
}

void
sg_add_bgv_damage_tests (void)
{
  g_test_add_func ("/bgv/damage/cut-at-every-byte", test_cut_at_every_byte);
  g_test_add_func ("/bgv/damage/any-byte-changed", test_any_byte_changed);
  g_test_add_func ("/bgv/damage/cut-gzip", test_cut_gzip);
  g_test_add_func ("/bgv/damage/undefined-slot", test_undefined_slot);
  g_test_add_func ("/bgv/damage/bad-records", test_bad_records);
  g_test_add_func ("/bgv/damage/wrong-files", test_wrong_files);
  g_test_add_func ("/bgv/damage/long-port-list", test_long_port_list);
  g_test_add_func ("/bgv/damage/two-billion", test_two_billion);
  g_test_add_func ("/bgv/damage/deep-subgraphs", test_deep_subgraphs);
  g_test_add_func ("/bgv/damage/deep-groups", test_deep_groups);
  g_test_add_func ("/bgv/damage/names-that-fill-memory", test_names_that_fill_memory);
  g_test_add_func ("/bgv/damage/edge-to-absent-node", test_edge_to_absent_node);
  g_test_add_func ("/bgv/damage/changed-while-open", test_changed_while_open);
}
