#include "config.h"

#include "tests/parser/onnx/test-onnx.h"

#include <glib/gstdio.h>
#include <sys/stat.h>

#include "model/tensor/sg-dataflow.h"
#include "model/tensor/sg-tensor-text.h"
#include "parser/onnx/sg-onnx-document.h"
#include "tests/support/sg-onnx-text.h"
#include "tests/support/sg-test.h"
#include "util/sg-error.h"

#define LAYER                                                                                      \
  "input x float32 batch,1,4; zeros w float32 9,1,4; const b float32 [0.5];"                       \
  "y = Conv x w _ kernel_shape=[4] auto_pad=VALID; p,q = Split y name=7 f=0.25;"                   \
  "z = Add q b; output z"

static SgDocument *
open_bytes (GBytes *model, GError **error)
{
  return sg_onnx_document_new ("model.onnx", NULL, model, NULL, error);
}

static const SgNode *
find (const SgGraph *graph, const char *name)
{
  guint node = sg_dataflow_find_value (graph, name, NULL);

  g_assert_cmpuint (node, !=, SG_NONE);
  return &graph->nodes[node];
}

static void
assert_property (const SgNode *node, const char *key, const char *expected)
{
  g_autofree char *text = sg_value_to_text (sg_properties_lookup (&node->properties, key));

  g_assert_cmpstr (text, ==, expected);
}

/* The entries are made without the graphs. */
static void
assert_entries_are_true (SgDocument *document)
{
  for (guint i = sg_document_get_n_graphs (document); i-- > 0;)
    {
      const SgEntry *entry = sg_document_get_graph_entry (document, i);
      g_autoptr (SgGraph) graph = sg_test_load (document, i);

      g_assert_cmpstr (entry->title, ==, graph->title);
      g_assert_cmpuint (entry->n_nodes, ==, graph->n_nodes);
      g_assert_cmpuint (entry->n_edges, ==, graph->n_edges);
    }
}

static void
test_nodes (void)
{
  g_autoptr (SgGraph) graph = sg_onnx_text_load (LAYER);
  const SgEdge *edge = &graph->edges[sg_graph_get_incoming (graph, 2).items[0]];

  g_assert_cmpstr (graph->dialect->name, ==, "onnx");
  g_assert_cmpuint (graph->n_nodes, ==, 7);
  g_assert_cmpuint (graph->n_edges, ==, 6);

  g_assert_cmpstr (find (graph, "y")->detail, ==, "Conv 4");
  assert_property (find (graph, "y"), "auto_pad", "VALID");
  assert_property (find (graph, "y"), "inputs", "[x, w, ]");
  assert_property (find (graph, "q"), "name", "p");
  assert_property (find (graph, "q"), "attribute.name", "7");
  assert_property (find (graph, "q"), "f", "0.25");

  g_assert_cmpint (find (graph, "x")->category, ==, SG_NODE_PARAMETER);
  g_assert_cmpstr (find (graph, "x")->detail, ==, "float32[batch×1×4]");
  g_assert_cmpint (find (graph, "w")->category, ==, SG_NODE_CONSTANT);
  g_assert_cmpstr (find (graph, "w")->detail, ==, "f32[9×1×4]");
  g_assert_cmpstr (find (graph, "b")->detail, ==, "[0.5]");

  g_assert_cmpuint (edge->from, ==, 1);
  g_assert_cmpuint (edge->output, ==, 1);
}

static void
test_subgraphs (void)
{
  g_autoptr (GBytes) inner = sg_onnx_text_to_graph ("r = Neg x; output r", NULL);
  g_autoptr (GBytes) outer = sg_onnx_text_to_graph ("s = If c then_branch=@0; output s", &inner);
  g_autoptr (GBytes) model = sg_onnx_text_to_model (
      "input c bool; input x int32; y = If c then_branch=@0 else_branch=@1; output y",
      (GBytes *[]){ outer, inner });
  g_autoptr (SgDocument) document = open_bytes (model, NULL);
  g_autoptr (SgGraph) graph = sg_test_load (document, 0);
  g_autoptr (SgGraph) listed = sg_test_load (document, 1);
  const SgGraph *branch = sg_properties_lookup (&graph->nodes[0].properties, "then_branch")->graph;

  g_assert_cmpuint (sg_document_get_n_graphs (document), ==, 4);
  assert_entries_are_true (document);
  g_assert_true (branch == listed);
  g_assert_cmpstr (branch->title, ==, "y · then_branch");
  g_assert_cmpint (sg_dataflow_get_role (find (branch, "x")), ==, SG_ROLE_OUTER);

  /* The condition, and once each what the branches take from outside. */
  g_assert_cmpuint (sg_graph_get_incoming (graph, 0).n_items, ==, 3);
}

static void
test_functions (void)
{
  /* F in the domain d: o = Neg (i). */
  static const char function[] =
      "\xca\x01\x19\x0a\1F\x52\1d\x22\1i\x2a\1o\x3a\x0b\x0a\1i\x12\1o\x22\3Neg";
  GByteArray *data = g_bytes_unref_to_array (sg_onnx_text_to_model (LAYER, NULL));
  g_autoptr (GBytes) model = g_byte_array_free_to_bytes (
      g_byte_array_append (data, (const guint8 *) function, strlen (function)));
  g_autoptr (SgDocument) document = open_bytes (model, NULL);
  g_autoptr (SgGraph) graph = sg_test_load (document, 1);

  g_assert_cmpstr (graph->title, ==, "d.F");
  g_assert_cmpstr (find (graph, "o")->class_name, ==, "Neg");
  g_assert_cmpint (sg_dataflow_get_role (find (graph, "i")), ==, SG_ROLE_INPUT);
  g_assert_cmpuint (graph->n_edges, ==, 2);
  assert_entries_are_true (document);
}

static void
test_text_is_repaired (void)
{
  g_autoptr (SgGraph) graph = sg_onnx_text_load ("a\xff = \xfe x k\xfd=v\xfc");

  g_assert_cmpstr (graph->nodes[0].name, ==, "a�");
  g_assert_cmpstr (graph->nodes[0].class_name, ==, "�");
  assert_property (&graph->nodes[0], "k�", "v�");
}

static void
test_redefinition (void)
{
  g_autoptr (SgGraph) graph = sg_onnx_text_load ("input x int32; y = Neg x; y = Abs x; output y");

  g_assert_nonnull (sg_properties_lookup (&graph->properties, SG_DATAFLOW_DAMAGE));
}

static void
test_every_cut (void)
{
  g_autoptr (GBytes) model = sg_onnx_text_to_model (LAYER, NULL);
  guint n_salvaged = 0;

  for (gsize size = 1; size < g_bytes_get_size (model); size++)
    {
      g_autoptr (GBytes) cut = g_bytes_new (g_bytes_get_data (model, NULL), size);
      g_autoptr (GError) error = NULL;
      g_autoptr (SgDocument) document = open_bytes (cut, &error);
      const GError *reason = document != NULL ? sg_document_get_error (document) : error;

      g_assert_error (reason, SG_ERROR, SG_ERROR_TRUNCATED);
      n_salvaged += document != NULL;
    }

  g_assert_cmpuint (n_salvaged, >, 0);
}

static void
test_random_damage (void)
{
  g_autoptr (GBytes) body = sg_onnx_text_to_graph ("r = Add x z; output r; output b", NULL);
  g_autoptr (GBytes) model =
      sg_onnx_text_to_model (LAYER "; sparse s int8 [3] [5] [1]; u = If s a=@0 b=@0 #k=v", &body);
  g_autoptr (GRand) random = g_rand_new_with_seed (7);
  gsize size = g_bytes_get_size (model);

  for (guint turn = 0; turn < 2000; turn++)
    {
      guint8 *data = g_memdup2 (g_bytes_get_data (model, NULL), size);
      g_autoptr (GBytes) damaged = g_bytes_new_take (data, size);
      g_autoptr (SgDocument) document = NULL;
      g_autoptr (GError) error = NULL;

      for (guint i = 0; i <= turn % 3; i++)
        data[g_rand_int_range (random, 0, size)] = g_rand_int (random);
      document = open_bytes (damaged, &error);
      g_assert_true (document != NULL ? sg_document_get_n_graphs (document) > 0 : error != NULL);
      if (document != NULL)
        assert_entries_are_true (document);
    }
}

static void
test_deep_nesting (void)
{
  g_autoptr (GBytes) graph = sg_onnx_text_to_graph ("", NULL);
  g_autoptr (GBytes) model = NULL;
  g_autoptr (GError) error = NULL;

  for (guint depth = 0; depth < 1000; depth++)
    {
      g_autoptr (GBytes) inner = graph;

      graph = sg_onnx_text_to_graph ("y = If g=@0", &inner);
    }

  model = sg_onnx_text_to_model ("y = If g=@0", &graph);
  g_assert_null (open_bytes (model, &error));
  g_assert_error (error, SG_ERROR, SG_ERROR_LIMIT);
}

/* Two bytes make an empty node, which takes a hundred times that in memory. */
static void
test_too_many_messages (void)
{
  static const char head[] = "\x08\x08\x3a\x80\x80\x80\x08";
  GString *data = g_string_new (head);
  g_autoptr (GBytes) model = NULL;
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < 1 << 23; i++)
    g_string_append_len (data, "\x0a\x00", 2);

  model = g_string_free_to_bytes (data);
  g_assert_null (open_bytes (model, &error));
  g_assert_error (error, SG_ERROR, SG_ERROR_LIMIT);
}

static void
test_sniff (void)
{
  static const char *const others[] = { "", "\x08", ":-) text", "\x08\x03\x10\x01", "\x93NUMPY" };
  g_autoptr (GBytes) model = sg_onnx_text_to_model (LAYER, NULL);

  g_assert_true (sg_onnx_sniff (g_bytes_get_data (model, NULL), 16));
  for (guint i = 0; i < G_N_ELEMENTS (others); i++)
    g_assert_false (sg_onnx_sniff ((const guint8 *) others[i], strlen (others[i])));
}

/* Writes a model to @name and opens "model/m.onnx". Matches its weights as text, or else why not.
 */
static void
assert_external_of (const char *name, const char *location, const char *offset, const char *pattern)
{
  g_autofree char *text = g_strdup_printf ("external w int8 [2] %s %s; output w", location, offset);
  g_autoptr (GBytes) model = sg_onnx_text_to_model (text, NULL);
  g_autofree char *path = sg_test_scratch_path ("model/m.onnx");
  g_autofree char *written G_GNUC_UNUSED =
      sg_test_write_scratch (name, g_bytes_get_data (model, NULL), g_bytes_get_size (model));
  g_autoptr (SgDocument) document = sg_test_open (path);
  g_autoptr (SgGraph) graph = sg_test_load (document, 0);
  const SgValue *value = sg_properties_lookup (&graph->nodes[0].properties, SG_DATAFLOW_VALUE);
  g_autoptr (GError) error = NULL;
  g_autoptr (SgTensor) tensor = sg_stored_tensor_load (sg_dataflow_get_stored (value), &error);
  g_autofree char *result = tensor != NULL ? sg_tensor_to_text (tensor) : g_strdup (error->message);

  if (!g_pattern_match_simple (pattern, result))
    g_assert_cmpstr (result, ==, pattern);
}

static void
assert_external (const char *location, const char *offset, const char *pattern)
{
  assert_external_of ("model/m.onnx", location, offset, pattern);
}

static void
link_scratch (const char *name, const char *target)
{
  g_autofree char *path = sg_test_scratch_path (name);

  g_assert_no_errno (symlink (target, path));
}

static void
test_external (void)
{
  g_autofree char *folder = sg_test_scratch_path ("model/sub");
  g_autofree char *pipe = sg_test_scratch_path ("model/pipe");
  g_autofree char *outside = sg_test_write_scratch ("model-weights", "\7\7", 2);

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  g_assert_no_errno (mkfifo (pipe, 0600));
  g_free (sg_test_write_scratch ("model/sub/w.bin", "\1\2\3", 3));
  link_scratch ("model/near", "sub/w.bin");
  link_scratch ("model/far", outside);
  link_scratch ("model/up", "..");

  assert_external ("sub/w.bin", "1", "int8[2] [2, 3]");
  assert_external ("near", "0", "int8[2] [1, 2]");
  assert_external ("sub/w.bin", "2", "*size of the tensor’s data is 1*");
  assert_external ("sub/w.bin", "-1", "*offset*");
  assert_external ("absent.bin", "0", "*“absent.bin”*missing");
  assert_external ("pipe", "0", "*missing");
  assert_external ("../model-weights", "0", "*not within*");
  assert_external (outside, "0", "*not within*");
  assert_external ("far", "0", "*not within*");
  assert_external ("up/model-weights", "0", "*not within*");

  /* The test framework would follow it when it cleans up. */
  g_free (folder);
  folder = sg_test_scratch_path ("model/up");
  g_assert_no_errno (g_unlink (folder));
}

/* As in Hugging Face's cache. */
static void
test_linked (void)
{
  g_autofree char *folder = sg_test_scratch_path ("model");
  g_autofree char *blobs = sg_test_scratch_path ("blobs");

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  g_assert_no_errno (g_mkdir_with_parents (blobs, 0700));
  g_free (sg_test_write_scratch ("blobs/1", "", 0));
  g_free (sg_test_write_scratch ("blobs/2", "\1\2", 2));
  g_free (sg_test_write_scratch ("other", "\7\7", 2));
  link_scratch ("model/m.onnx", "../blobs/1");
  link_scratch ("model/w.bin", "../blobs/2");
  link_scratch ("model/far", "../other");
  link_scratch ("blobs/away", "../other");

  assert_external_of ("blobs/1", "w.bin", "0", "int8[2] [1, 2]");
  assert_external_of ("blobs/1", "2", "0", "int8[2] [1, 2]");
  assert_external_of ("blobs/1", "far", "0", "*not within*");
  assert_external_of ("blobs/1", "away", "0", "*not within*");
  assert_external_of ("blobs/1", "../other", "0", "*not within*");
}

/* The model is in the folder above the link's target, and not in the one that holds the link. */
static void
test_above_link (void)
{
  g_autofree char *sample = sg_test_source_path ("data/samples/network.onnx");
  g_autofree char *inner = sg_test_scratch_path ("real/inner");
  g_autofree char *scratch = g_path_get_dirname (inner);
  g_autofree char *path = g_build_filename (scratch, "..", "link", "..", "m.onnx", NULL);
  g_autoptr (SgDocument) document = NULL;

  g_assert_no_errno (g_mkdir_with_parents (inner, 0700));
  link_scratch ("real/m.onnx", sample);
  link_scratch ("link", "real/inner");

  document = sg_test_open (path);
  g_assert_true (g_str_has_suffix (sg_document_get_path (document), "/real/m.onnx"));
}

int
main (int argc, char **argv)
{
  sg_test_init (&argc, &argv);

  g_test_add_func ("/onnx/nodes", test_nodes);
  g_test_add_func ("/onnx/subgraphs", test_subgraphs);
  g_test_add_func ("/onnx/functions", test_functions);
  g_test_add_func ("/onnx/text-is-repaired", test_text_is_repaired);
  g_test_add_func ("/onnx/redefinition", test_redefinition);
  g_test_add_func ("/onnx/every-cut", test_every_cut);
  g_test_add_func ("/onnx/random-damage", test_random_damage);
  g_test_add_func ("/onnx/deep-nesting", test_deep_nesting);
  g_test_add_func ("/onnx/too-many-messages", test_too_many_messages);
  g_test_add_func ("/onnx/sniff", test_sniff);
  g_test_add_func ("/onnx/external", test_external);
  g_test_add_func ("/onnx/linked", test_linked);
  g_test_add_func ("/onnx/above-link", test_above_link);
  sg_add_shown_tests ();
  sg_add_tensor_tests ();

  return g_test_run ();
}
