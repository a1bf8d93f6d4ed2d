/* What a model says before it runs. */

#include "config.h"

#include "model/pass/sg-filters.h"
#include "model/scope/sg-scopes.h"
#include "model/summary/sg-summary.h"
#include "model/tensor/sg-dataflow.h"
#include "parser/onnx/sg-onnx-document.h"
#include "tests/parser/onnx/test-onnx.h"
#include "tests/support/sg-onnx-text.h"
#include "tests/support/sg-test.h"

static void
assert_property (const SgNode *node, const char *key, const char *expected)
{
  g_autofree char *text = sg_value_to_text (sg_properties_lookup (&node->properties, key));

  g_assert_cmpstr (text, ==, expected);
}

static void
test_values (void)
{
  static const char *const cases[][2] = {
    { "raw w bfloat16 [4] c03f00c080ffc07f", "bfloat16[4] [1.5, -2.0, -Infinity, NaN]" },
    { "raw w float8e4m3fn [4] 7e7f01b8", "float8e4m3fn[4] [448.0, NaN, 0.001953125, -1.0]" },
    { "raw w float8e4m3fnuz [3] 7f8040", "float8e4m3fnuz[3] [240.0, NaN, 1.0]" },
    { "raw w float8e5m2 [4] 7b7c7d80", "float8e5m2[4] [57344.0, Infinity, NaN, -0.0]" },
    { "raw w float8e5m2fnuz [3] 7f80c0", "float8e5m2fnuz[3] [57344.0, NaN, -1.0]" },
    { "raw w float8e8m0 [3] 7f82ff", "float8e8m0[3] [1.0, 8.0, NaN]" },
    { "raw w float4e2m1 [3] f103", "float4e2m1[3] [0.5, -6.0, 1.5]" },
    { "raw w int4 [3] e108", "int4[3] [1, -2, -8]" },
    { "raw w uint4 [3] e108", "uint4[3] [1, 14, 8]" },
    { "raw w int2 [4] e4", "int2[4] [0, 1, -2, -1]" },
    { "raw w int4 [3] e1", "int4[3]" },
    { "sparse w int8 [2,3] [5,7] [1,5]", "sparse int8[2×3] [[0, 5, 0], [0, 0, 7]]" },
    { "sparse w int8 [2,3] [5,7] [[0,1],[1,2]]", "sparse int8[2×3] [[0, 5, 0], [0, 0, 7]]" },
    { "sparse w int8 [2,3] [5,7] [[0,3],[1,2]]", "sparse int8[2×3]" },
    { "sparse w int8 [2,3] [5,7] [1]", "sparse int8[2×3]" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (SgGraph) graph = sg_onnx_text_load (cases[i][0]);

      assert_property (&graph->nodes[0], SG_DATAFLOW_VALUE, cases[i][1]);
    }
}

/* Each subgraph that uses it would load it again. */
static void
test_overfull_sparse_tensor (void)
{
  g_autoptr (GString) zeros = g_string_new ("0");
  g_autofree char *text = NULL;
  g_autoptr (SgGraph) graph = NULL;

  for (guint i = 0; i < 3000; i++)
    g_string_append (zeros, ",0");
  text = g_strdup_printf ("sparse w int8 [1] [%s] [%s]", zeros->str, zeros->str);
  graph = sg_onnx_text_load (text);

  assert_property (&graph->nodes[0], SG_DATAFLOW_VALUE, "sparse int8[1]");
}

/* Casting and quantizing to these types depend on attributes that no operator heeds. */
static void
test_narrow_types_do_not_run (void)
{
  static const char *const cases[][2] = {
    { "y = Cast x to=17 saturate=0", "float8e4m3fn" },
    { "y = Cast x to=24 round_mode=down", "float8e8m0" },
    { "y = Cast x to=16", "bfloat16" },
    { "raw w float8e5m2 [1] 3c; y = CastLike x w", "float8e5m2" },
    { "raw w int4 [1] 01; y = QuantizeLinear x x w", "int4" },
    { "y = QuantizeLinear x x output_dtype=17 saturate=0", "float8e4m3fn" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strdup_printf ("const x float32 [1000]; %s; output y", cases[i][0]);
      g_autoptr (GBytes) model = sg_onnx_text_to_model (text, NULL);
      g_autofree char *path = sg_test_write_scratch ("m.onnx", g_bytes_get_data (model, NULL),
                                                     g_bytes_get_size (model));
      g_autoptr (SgTestRun) run = sg_test_run_cli (NULL, "run", path, "--json", NULL);

      g_assert_nonnull (strstr (run->out, "\"unsupported\""));
      g_assert_nonnull (strstr (run->out, cases[i][1]));
    }
}

static void
assert_operand (const SgGraph *graph,
                guint node,
                guint position,
                const char *label,
                const char *caption)
{
  const SgEdge *edge = &graph->edges[sg_graph_get_incoming (graph, node).items[position]];
  g_autofree char *text = sg_edge_dup_label (edge);

  g_assert_cmpstr (text, ==, label);
  g_assert_cmpstr (edge->caption, ==, caption);
}

static void
test_ports (void)
{
  g_autoptr (SgGraph) graph = sg_onnx_text_load (
      "input x float32 N,9; const k int64 [7]; v,i = TopK x k; declare v float32 N,7;"
      "y = Gather v i; declare y float32 N,N,7,7; z = Concat y y; output z");

  assert_operand (graph, 0, 1, "K", NULL);
  assert_operand (graph, 1, 0, "Values → data", "Values: N×7");
  assert_operand (graph, 1, 1, "Indices → indices", "Indices");
  assert_operand (graph, 2, 1, "inputs[1]", "N×N×7×7");
  assert_property (&graph->nodes[0], SG_DATAFLOW_OUTPUT_TYPES, "[float32[N×7], ?]");
}

static void
test_outer_weights (void)
{
  g_autoptr (GBytes) branch = sg_onnx_text_to_graph ("r = Neg w; output r", NULL);
  g_autoptr (GBytes) model = sg_onnx_text_to_model (
      "input c bool; const w float32 [3,4]; y = If c then_branch=@0", &branch);
  g_autoptr (SgDocument) document = sg_onnx_document_new ("model", NULL, model, NULL, NULL);
  g_autoptr (SgGraph) graph = sg_test_load (document, 1);

  assert_property (&graph->nodes[1], SG_DATAFLOW_OUTER_VALUE, "float32[2] [3.0, 4.0]");
}

static void
test_stack_trace (void)
{
  g_autoptr (SgGraph) graph = sg_onnx_text_load (
      "y = Neg x #who=me #pkg.torch.onnx.stack_trace="
      "File%20\"net.py\",%20line%2030,%20in%20forward%0A%20%20return%20block(x)%0A"
      "%20%20File%20\"block.py\",%20line%207,%20in%20negate%0A%20%20return%20-x");
  const SgSourcePosition *frame = graph->nodes[0].position;

  assert_property (&graph->nodes[0], "metadata.who", "me");
  g_assert_cmpstr (frame->locations[0].uri, ==, "block.py");
  g_assert_cmpint (frame->locations[0].line, ==, 7);
  g_assert_cmpint (frame->caller->locations[0].line, ==, 30);
  g_assert_null (frame->caller->caller);
}

static void
test_summary (void)
{
  g_autoptr (SgGraph) graph = sg_onnx_text_load (
      "zeros w float32 4,5; raw q int4 [3] e108; a = Neg w; b = Abs a; c = Neg b;"
      "const n int64 [6,7]; f = ConstantOfShape n");
  g_autoptr (SgSummary) summary = sg_summary_new (graph);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < summary->parts->len; i++)
    {
      const GPtrArray *rows = g_array_index (summary->parts, SgSummaryPart, i).rows;

      for (guint k = 0; k < rows->len; k++)
        {
          const SgSummaryRow *row = rows->pdata[k];

          if (row->note != NULL)
            g_string_append_printf (text, "%s: %s; ", row->name, row->note);
          else
            g_string_append_printf (text, "%u %s; ", row->count, row->name);
        }
    }

  g_assert_cmpstr (text->str, ==,
                   "float32: 20; int64: 2; int4: 3; Stored: 25; Filled in: 42; "
                   "2 Neg; 1 Abs; 1 ConstantOfShape; ");
}

static void
test_simplify (void)
{
  static const char *const cases[][2] = {
    { "a = Identity x; y = Neg a", "Neg" },
    { "a = Neg x; q = QuantizeLinear a s; d = DequantizeLinear q s; y = Abs d", "Neg · QDQ, Abs" },
    { "a = Neg x; q = QuantizeLinear a s; d = DequantizeLinear q t; y = Abs d",
      "Neg, QuantizeLinear, DequantizeLinear, Abs" },
    { "const w int8 [3]; d = DequantizeLinear w s; y = Add x d", "Add" },
    { "a = Shape x; b = Gather a i; c = Concat b i; y = Reshape x c", "from shapes, Reshape" },
    { "const n int64 [4,5]; w = ConstantOfShape n; y = Add x w", "fill [4×5], Add" },
    { "a = Shape x; y = Gather a i", "Shape, Gather" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strdup_printf (
          "input x float32 N; const s float32 1; const t float32 2; const i int64 [0]; %s; output y",
          cases[i][0]);
      g_autoptr (SgGraph) graph = sg_onnx_text_load (text);
      g_autoptr (SgReduction) reduction = sg_reduction_new (graph);
      g_autoptr (GString) left = g_string_new (NULL);

      sg_filters_apply (SG_FILTER_SIMPLIFY, reduction);
      for (guint k = 0; k < reduction->graph->n_nodes; k++)
        {
          const SgNode *node = &reduction->graph->nodes[k];

          if (sg_dataflow_get_role (node) == SG_ROLE_OPERATOR)
            g_string_append_printf (left, "%s%s", left->len > 0 ? ", " : "",
                                    node->detail != NULL ? node->detail : node->class_name);
        }

      g_assert_cmpstr (left->str, ==, cases[i][1]);
    }
}

static void
test_made_weights_join_their_user (void)
{
  g_autoptr (SgGraph) graph =
      sg_onnx_text_load ("input x float32 2; const n int64 [2]; weights/w = ConstantOfShape n;"
                         "one/a = Add x weights/w; two/b = Neg one/a; output two/b");
  const SgScopes *scopes = sg_scopes_get (graph, SG_SCOPES_MODULES, SG_SCOPES_EXACT);

  g_assert_cmpstr (scopes->scopes[scopes->scope_of_node[0]].name, ==, "one");
}

void
sg_add_shown_tests (void)
{
  g_test_add_func ("/shown/values", test_values);
  g_test_add_func ("/shown/overfull-sparse-tensor", test_overfull_sparse_tensor);
  g_test_add_func ("/shown/narrow-types-do-not-run", test_narrow_types_do_not_run);
  g_test_add_func ("/shown/ports", test_ports);
  g_test_add_func ("/shown/outer-weights", test_outer_weights);
  g_test_add_func ("/shown/stack-trace", test_stack_trace);
  g_test_add_func ("/shown/summary", test_summary);
  g_test_add_func ("/shown/simplify", test_simplify);
  g_test_add_func ("/shown/made-weights-join-their-user", test_made_weights_join_their_user);
}
