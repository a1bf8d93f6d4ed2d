#include "config.h"

#include <glib/gstdio.h>

#include "model/diff/sg-history.h"
#include "model/flow/sg-flow.h"
#include "model/pass/sg-filters.h"
#include "model/source/sg-source-folder.h"
#include "parser/sg-open.h"
#include "parser/sg-save.h"
#include "parser/v8/sg-v8-document.h"
#include "tests/support/sg-test.h"

#define N_GRAPHS 4

/* Written with ' for ". The function's name has raw quotes, and its first line has two characters
 * of two UTF-16 units each. The third graph renumbers, and the fourth does not. */
#define SHAFT(name, phase, a, b, c, from_a, from_b, from_c)                                        \
  "{'name':'" name "','type':'turboshaft_graph','data':{\n'nodes':["                               \
  "{'id':" a ",'title':'Constant','block_id':0,'origin':{'nodeId':" from_a ",'phase':'" phase      \
  "'}},\n"                                                                                         \
  "{'id':" b ",'title':'WordBinop','block_id':0,'origin':{'nodeId':" from_b ",'phase':'" phase     \
  "'}},\n"                                                                                         \
  "{'id':" c ",'title':'Return','block_id':0,'origin':{'nodeId':" from_c ",'phase':'" phase        \
  "'}}],\n"                                                                                        \
  "'edges':[{'source':" a ",'target':" b "},{'source':" a ",'target':" b "},"                      \
  "{'source':" b ",'target':" c "}],\n'blocks':[{'id':0,'type':'MERGE','predecessors':[]}]}},\n"   \
  "{'name':'Properties', 'type':'turboshaft_custom_data', 'data_target':'operations', 'data':[\n"  \
  "{'key':" a ", 'value':'[word32: 7]'}]},\n"

/* clang-format off */
static const char sample[] =
  "{'function' : { 'sourceId': -1, 'functionName': 'a 'b'' , 'sourceName': 'a.js', 'sourceText': "
  "'(\\ud83d\\ude00\\ud83d\\ude00) {\\n  f();\\n}', 'startPosition': 100, 'endPosition': 120},\n"
  "'phases':[{'name':'V8.TFTyper','type':'graph','data':{\n'nodes':["
  "{'id':0,'opcode':'Start','control':true,'sourcePosition':{'scriptOffset':108,'inliningId':-1}},\n"
  "{'id':5,'opcode':'Int32Constant','label':'Int32Constant[\xe9]'},\n"
  "{'id':6,'opcode':'Int32Add','sourcePosition':{'scriptOffset':16,'inliningId':0}},\n"
  "{'id':7,'opcode':'Return','control':true}],\n'edges':["
  "{'source':5,'target':6,'type':'value'},{'source':6,'target':7,'type':'value'},"
  "{'source':0,'target':7,'type':'control'}]}},\n"
  "{'name':'schedule','type':'schedule','data':'--- BLOCK B0 ---\\n'},\n"
  "{'name':'raw','type':'sequence','data':'a 'b' \\xe9'},\n"
  SHAFT ("Build", "unknown", "0", "1", "2", "5", "6", "7")
  SHAFT ("Copy", "Copy", "1", "2", "3", "0", "1", "2")
  SHAFT ("InPlace", "Copy", "1", "2", "3", "0", "1", "2")
  "{'name':'disassembly','type':'disassembly','data':'ret'}\n],\n'nodePositions':{},\n"
  "'sources' : {'0' : { 'sourceId': 0, 'functionName': 'f' , 'sourceName': 'a.js', "
  "'sourceText': '() {\\n  x + x;\\n}', 'startPosition': 10, 'endPosition': 25}}, 'inlinings' : "
  "{'0' : {'inliningId':0,'sourceId':0,'inliningPosition':{'scriptOffset':111,'inliningId':-1}}},\n"
  "'bytecodeSources' : {'-1' : ['\\xe9'']}\n}\n";
/* clang-format on */

static GString *
make_sample (void)
{
  GString *text = g_string_new (sample);

  g_strdelimit (text->str, "'", '"');
  return text;
}

/* NULL if it is not taken for a trace. */
static SgDocument *
open_text (const char *text, gsize size)
{
  g_autofree char *path = sg_test_write_scratch ("turbo.json", text, size);

  return sg_open_file (path, NULL, NULL);
}

static const char *
get_text (const SgGraph *graph, const char *key)
{
  return sg_value_peek_text (sg_properties_lookup (&graph->properties, key), SG_TEXT_FULL);
}

static void
assert_line (const SgSourcePosition *frame, const char *expected)
{
  g_autofree char *line = sg_source_folder_read_line (NULL, frame);

  g_assert_cmpstr (line, ==, expected);
}

static void
assert_is_sample (SgDocument *document)
{
  g_autoptr (SgGraph) first = sg_test_load (document, 0);
  g_autoptr (SgGraph) last = sg_test_load (document, N_GRAPHS - 1);

  g_assert_no_error ((GError *) sg_document_get_error (document));
  g_assert_cmpuint (sg_document_get_n_graphs (document), ==, N_GRAPHS);
  g_assert_cmpstr (sg_document_get_entry (document, 0)->title, ==, "a \"b\"");
  assert_line (first->nodes[0].position, "(😀😀) {");
  assert_line (first->nodes[2].position, "x + x;");
  assert_line (first->nodes[2].position->caller, "f();");
  g_assert_cmpint (first->nodes[3].flags, ==, SG_NODE_HAS_PREDECESSOR);
  g_assert_cmpstr (get_text (first, "schedule"), ==, "--- BLOCK B0 ---\n");
  g_assert_cmpstr (get_text (last, "disassembly"), ==, "ret");
  g_assert_cmpstr (last->nodes[0].detail, ==, "7");
}

static void
test_meaning (void)
{
  g_autoptr (GString) text = make_sample ();

  for (guint i = 0; i < 2; i++)
    {
      g_autoptr (SgDocument) document = open_text (text->str, text->len);

      assert_is_sample (document);
      g_string_replace (text, "\n", "\r\n", 0);
      g_string_prepend (text, "\xef\xbb\xbf");
    }
}

static void
test_history (void)
{
  static const int ids[N_GRAPHS] = { 6, 1, 2, 2 };
  g_autoptr (GString) text = make_sample ();
  g_autoptr (SgDocument) document = open_text (text->str, text->len);
  g_autoptr (SgGraph) last = sg_test_load (document, N_GRAPHS - 1);
  SgEntryRef phase = { document, sg_document_get_graph_entry (document, N_GRAPHS - 1), last };
  g_autoptr (GArray) events = sg_history_trace (phase, &last->nodes[1], NULL, NULL, NULL);

  g_assert_cmpuint (events->len, ==, N_GRAPHS - 1);
  for (guint i = 0; i < events->len; i++)
    g_assert_cmpint (g_array_index (events, SgEvent, i).id, ==, ids[i]);
}

static void
test_other_json (void)
{
  static const char *const texts[] = { "{}", "{\"function\": \"f\", \"args\": []}",
                                       "{\"phases\": []}" };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    g_assert_false (sg_v8_sniff ((const guint8 *) texts[i], strlen (texts[i])));

  g_assert_false (sg_format_is_stream_name ("package.json"));
}

static guint
count_whole_graphs (const char *text, gsize size)
{
  guint count = 0;

  for (const char *at = text; (at = strstr (at, "]}},\n")) != NULL && at + 3 <= text + size; at++)
    count++;

  return count;
}

/* Wherever a file ends, its whole graphs are there, and the rest follow when it grows. */
static void
test_growth (void)
{
  g_autoptr (GString) text = make_sample ();
  g_autofree char *path = sg_test_scratch_path ("growing.json");
  FILE *file = g_fopen (path, "wb");
  g_autoptr (SgPagedFile) source = sg_paged_file_new ("growing.json", path);
  g_autoptr (SgStreamDocument) stream =
      sg_stream_document_new (sg_format_sniff ((guint8 *) text->str, text->len), source, NULL);

  for (gsize size = 1; size <= text->len; size++)
    {
      fputc (text->str[size - 1], file);
      fflush (file);
      g_assert_true (sg_stream_document_index (stream, NULL));
      g_assert_cmpuint (sg_document_get_n_graphs (SG_DOCUMENT (stream)), ==,
                        count_whole_graphs (text->str, size));
    }

  fclose (file);
  sg_stream_document_finish (stream, NULL, NULL);
  assert_is_sample (SG_DOCUMENT (stream));
}

static void
test_lost_graph (void)
{
  g_autoptr (GString) text = make_sample ();
  g_autoptr (SgDocument) document = NULL;

  g_string_replace (text, "\"Start\"", "Start", 1);
  document = open_text (text->str, text->len);
  g_assert_cmpuint (sg_document_get_n_graphs (document), ==, N_GRAPHS - 1);
  g_assert_error ((GError *) sg_document_get_error (document), SG_ERROR, SG_ERROR_DAMAGED);
}

/* One wrong byte among the phases costs at most one graph, and all others can be drawn. */
static void
test_damage (void)
{
  static const char bytes[] = "\"{}[],:019-x\\\n\xff";
  g_autoptr (GRand) rand = g_rand_new_with_seed (8);

  for (guint round = 0; round < 300; round++)
    {
      g_autoptr (GString) text = make_sample ();
      int start = (int) (strstr (text->str, "\"nodes\"") - text->str);
      char *victim = text->str + g_rand_int_range (rand, start, (int) text->len);
      char byte = bytes[g_rand_int_range (rand, 0, sizeof bytes - 1)];
      g_autoptr (SgDocument) document = NULL;

      /* Between phases, a bracket would end the list in good order. */
      *victim = byte == ']' && (*victim == ',' || *victim == '\n' || *victim == '{') ? 'x' : byte;
      document = open_text (text->str, text->len);
      g_assert_cmpuint (sg_document_get_n_graphs (document), >=, N_GRAPHS - 1);
      for (guint i = 0; i < sg_document_get_n_graphs (document); i++)
        {
          g_autoptr (SgGraph) graph = sg_test_load (document, i);
          g_autoptr (SgReduction) reduction = sg_reduction_new (graph);

          sg_graph_get_flow (graph);
          sg_filters_apply (SG_ALL_FILTERS, reduction);
        }
    }
}

static void
test_save (void)
{
  g_autoptr (GString) text = make_sample ();
  g_autoptr (SgDocument) one = open_text (text->str, text->len);
  g_autoptr (SgDocument) other = open_text (text->str, text->len);
  g_autoptr (SgSaveSet) set = sg_save_set_new ();
  g_autofree char *path = sg_test_scratch_path ("saved.json.gz");
  g_autoptr (SgDocument) saved = NULL;
  g_autoptr (SgGraph) graph = NULL;

  sg_save_set_add (set, one, NULL);
  g_assert_true (sg_save_set_save (set, path, NULL, NULL));
  saved = sg_test_open (path);
  assert_is_sample (saved);
  g_clear_object (&saved);

  sg_save_set_add (set, other, sg_document_get_graph_entry (other, 0));
  g_assert_true (sg_save_set_save (set, path, NULL, NULL));
  saved = sg_test_open (path);
  g_assert_cmpuint (sg_document_get_n_entries (saved), ==, N_GRAPHS + 3);
  graph = sg_test_load (saved, N_GRAPHS);
  assert_line (graph->nodes[2].position, "x + x;");
}

static void
check_corpus_file (const char *folder, GStrv row)
{
  g_autofree char *path = g_build_filename (folder, row[0], NULL);
  g_autoptr (SgDocument) document = sg_open_file (path, NULL, NULL);
  guint64 n_nodes = 0, n_edges = 0;

  g_assert_cmpuint (sg_document_get_n_graphs (document), ==, g_ascii_strtoull (row[1], NULL, 10));
  for (guint i = 0; i < sg_document_get_n_graphs (document); i++)
    {
      const SgEntry *entry = sg_document_get_graph_entry (document, i);
      g_autoptr (SgGraph) graph = sg_test_load (document, i);
      guint n_listed = 0;

      for (guint k = 0; k < graph->n_edges; k++)
        n_listed += g_strcmp0 (graph->edges[k].type, "implied") != 0;

      g_assert_cmpuint (graph->n_nodes, ==, entry->n_nodes);
      g_assert_cmpuint (n_listed, ==, entry->n_edges);
      if (g_str_has_prefix (row[0], "loop") || g_str_has_prefix (row[0], "wasm"))
        g_assert_cmpuint (sg_graph_get_flow (graph)->n_loops, ==, 1);
      n_nodes += entry->n_nodes;
      n_edges += entry->n_edges;
    }

  g_assert_cmpuint (n_nodes, ==, g_ascii_strtoull (row[2], NULL, 10));
  g_assert_cmpuint (n_edges, ==, g_ascii_strtoull (row[3], NULL, 10));
}

static void
test_corpus (void)
{
  g_autofree char *path = sg_test_need_corpus ("v8/counts.tsv");
  g_autofree char *folder = NULL, *table = NULL;
  g_auto (GStrv) lines = NULL;

  if (path == NULL)
    return;

  g_assert_true (g_file_get_contents (path, &table, NULL, NULL));
  folder = g_path_get_dirname (path);
  lines = g_strsplit (g_strchomp (table), "\n", -1);
  for (guint i = 1; lines[i] != NULL; i++)
    {
      g_auto (GStrv) row = g_strsplit (lines[i], "\t", -1);

      check_corpus_file (folder, row);
    }
}

/* This phase only drops dead operations, though calls and projections name others as origins. */
static void
test_copied_calls (void)
{
  g_autofree char *path = sg_test_need_corpus ("v8/loop-node24.json.gz");
  g_autoptr (SgDocument) document = path != NULL ? sg_test_open (path) : NULL;
  g_autoptr (SgGraph) old = path != NULL ? sg_test_load (document, 15) : NULL;
  g_autoptr (SgGraph) new = path != NULL ? sg_test_load (document, 16) : NULL;

  for (guint i = 0; path != NULL && i < new->n_nodes; i++)
    g_assert_cmpuint (sg_diff_find_namesake (old, &new->nodes[i]), !=, SG_NONE);
}

/* Whose allocation fails first, yajl's or ours, depends on the limit. */
static void
test_too_little_memory (void)
{
  g_autofree char *data = g_strnfill (40 << 20, 'x');
  g_autoptr (GString) text = make_sample ();
  g_autofree char *path = NULL;

  g_string_replace (text, "Int32Add", data, 1);
  path = sg_test_write_scratch ("turbo.json", text->str, text->len);

  for (guint mebibytes = 100; mebibytes < 140 && sg_test_limit_memory (mebibytes); mebibytes += 12)
    {
      g_autoptr (SgTestRun) run = sg_test_run_cli (NULL, "list", path, NULL);

      g_assert_nonnull (strstr (run->err, "not enough memory"));
      g_assert_cmpint (run->status, ==, 2);
    }
}

int
main (int argc, char **argv)
{
  sg_test_init (&argc, &argv);
  g_test_add_func ("/v8/meaning", test_meaning);
  g_test_add_func ("/v8/history", test_history);
  g_test_add_func ("/v8/other-json", test_other_json);
  g_test_add_func ("/v8/growth", test_growth);
  g_test_add_func ("/v8/lost-graph", test_lost_graph);
  g_test_add_func ("/v8/damage", test_damage);
  g_test_add_func ("/v8/save", test_save);
  g_test_add_func ("/v8/corpus", test_corpus);
  g_test_add_func ("/v8/copied-calls", test_copied_calls);
  g_test_add_func ("/v8/too-little-memory", test_too_little_memory);
  return g_test_run ();
}
