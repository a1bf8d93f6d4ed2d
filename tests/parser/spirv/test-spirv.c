#include "config.h"

#include "codec/sg-markv.h"
#include "model/listing/sg-line-text.h"
#include "parser/sg-open.h"
#include "parser/spirv/sg-spirv-document.h"
#include "tests/support/sg-spirv-mock.h"
#include "tests/support/sg-test.h"
#include "util/sg-error.h"

static SgDocument *
open_bytes (GBytes *contents, gsize size)
{
  g_autofree char *path = sg_test_write_scratch ("module", g_bytes_get_data (contents, NULL),
                                                 MIN (size, g_bytes_get_size (contents)));

  return sg_open_file (path, NULL, NULL);
}

/* float x = 1.5; while (c) x = x + 1.5; and then a switch. */
static GBytes *
make_loop (void)
{
  GArray *module = sg_spirv_mock_new (30);

  sg_spirv_mock_add (module, SpvOpCapability, SpvCapabilityShader);
  sg_spirv_mock_add (module, SpvOpCapability, SpvCapabilityInt64);
  sg_spirv_mock_add_text (module, SpvOpName, 10, "count");
  sg_spirv_mock_add_text (module, SpvOpName, 7, "result");
  sg_spirv_mock_add (module, SpvOpDecorate, 7, SpvDecorationLocation, 3);
  sg_spirv_mock_add (module, SpvOpDecorate, 7, SpvDecorationFlat);
  sg_spirv_mock_add (module, SpvOpMemberDecorate, 9, 0, SpvDecorationOffset, 16);
  sg_spirv_mock_add (module, SpvOpTypeVoid, 1);
  sg_spirv_mock_add (module, SpvOpTypeFunction, 2, 1);
  sg_spirv_mock_add (module, SpvOpTypeFloat, 3, 32);
  sg_spirv_mock_add (module, SpvOpConstant, 3, 4, 0x3fc00000);
  sg_spirv_mock_add (module, SpvOpTypeBool, 5);
  sg_spirv_mock_add (module, SpvOpTypePointer, 6, SpvStorageClassOutput, 3);
  sg_spirv_mock_add (module, SpvOpVariable, 6, 7, SpvStorageClassOutput);
  sg_spirv_mock_add (module, SpvOpConstantTrue, 5, 8);
  sg_spirv_mock_add (module, SpvOpTypeStruct, 9, 3);
  sg_spirv_mock_add (module, SpvOpFunction, 1, 10, 0, 2);
  sg_spirv_mock_add (module, SpvOpLabel, 11);
  sg_spirv_mock_add (module, SpvOpBranch, 12);
  sg_spirv_mock_add (module, SpvOpLabel, 12);
  sg_spirv_mock_add (module, SpvOpPhi, 3, 13, 4, 11, 15, 14);
  sg_spirv_mock_add (module, SpvOpLoopMerge, 16, 14, 0);
  sg_spirv_mock_add (module, SpvOpBranchConditional, 8, 14, 16);
  sg_spirv_mock_add (module, SpvOpLabel, 14);
  sg_spirv_mock_add (module, SpvOpLine, 20, 42, 1);
  sg_spirv_mock_add (module, SpvOpFAdd, 3, 15, 13, 4);
  sg_spirv_mock_add (module, SpvOpBranch, 12);
  sg_spirv_mock_add (module, SpvOpLabel, 16);
  sg_spirv_mock_add (module, SpvOpStore, 7, 13);
  sg_spirv_mock_add (module, SpvOpSwitch, 8, 17, 5, 18);
  sg_spirv_mock_add (module, SpvOpLabel, 17);
  sg_spirv_mock_add (module, SpvOpReturn);
  sg_spirv_mock_add (module, SpvOpLabel, 18);
  sg_spirv_mock_add (module, SpvOpReturn);
  sg_spirv_mock_add (module, SpvOpFunctionEnd);
  return sg_spirv_mock_finish (module, FALSE);
}

static const SgNode *
get_node (const SgGraph *graph, int id)
{
  g_assert_cmpuint (sg_graph_find_node (graph, id), !=, SG_NONE);
  return &graph->nodes[sg_graph_find_node (graph, id)];
}

static void
assert_property (const SgProperties *properties, const char *key, const char *expected)
{
  g_autofree char *text = sg_value_to_text (sg_properties_lookup (properties, key));

  g_assert_cmpstr (text, ==, expected);
}

static void
assert_inputs (const SgGraph *graph, int id, const char *expected)
{
  SgIndexes incoming = sg_graph_get_incoming (graph, sg_graph_find_node (graph, id));
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < incoming.n_items; i++)
    {
      const SgEdge *edge = &graph->edges[incoming.items[i]];

      g_string_append_printf (
          text, "%s %s%s%s; ", sg_edge_kind_to_string (edge->kind), graph->nodes[edge->from].name,
          edge->flags & SG_EDGE_IS_BACK ? " back" : "", edge->caption != NULL ? edge->caption : "");
    }

  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_function (void)
{
  g_autoptr (GBytes) spirv = make_loop ();
  g_autoptr (SgDocument) document = open_bytes (spirv, G_MAXSIZE);
  g_autoptr (SgGraph) graph = sg_test_load (document, 0);

  g_assert_cmpuint (sg_document_get_n_graphs (document), ==, 2);
  g_assert_cmpstr (graph->title, ==, "count");
  g_assert_cmpint (graph->nodes[sg_graph_find_start (graph)].id, ==, 10);
  g_assert_cmpuint (graph->n_blocks, ==, 6);
  g_assert_cmpuint (graph->blocks[1].successors.n_items, ==, 2);
  g_assert_cmpint (graph->blocks[get_node (graph, 15)->block].id, ==, 14);
  g_assert_true (get_node (graph, 12)->flags & SG_NODE_IS_LOOP_HEADER);

  assert_inputs (graph, 11, "control count; ");
  assert_inputs (graph, 12, "control Branch; control Branch back; ");
  assert_inputs (graph, 13, "other Label; value 1.5; value FAdd back; ");
  assert_inputs (graph, 14, "control BranchConditionaltrue; other LoopMergecontinue; ");
  assert_inputs (graph, 16, "control BranchConditionalfalse; other LoopMergemerge; ");
  assert_inputs (graph, 17, "control Switchdefault; ");
  assert_inputs (graph, 18, "control Switch5; ");

  g_assert_cmpstr (get_node (graph, 7)->name, ==, "result");
  g_assert_cmpstr (get_node (graph, 15)->class_name, ==, "OpFAdd");
  assert_property (&get_node (graph, 15)->properties, "instruction", "%15 = OpFAdd %3 %13 %4");
  assert_property (&get_node (graph, 15)->properties, "line", "42");
}

static void
test_globals (void)
{
  g_autoptr (GBytes) spirv = make_loop ();
  g_autoptr (SgDocument) document = open_bytes (spirv, G_MAXSIZE);
  g_autoptr (SgGraph) graph = sg_test_load (document, 1);

  g_assert_cmpuint (graph->n_nodes, ==, 9);
  assert_inputs (graph, 7, "other ptr<f32>; ");
  assert_property (&get_node (graph, 7)->properties, "name", "result");
  assert_property (&get_node (graph, 7)->properties, "Location", "3");
  assert_property (&get_node (graph, 7)->properties, "Flat", "true");
  assert_property (&get_node (graph, 9)->properties, "member 0 Offset", "16");
  assert_property (&graph->properties, "version", "1.3");
  assert_property (&graph->properties, "OpCapability", "[Shader, Int64]");
}

static void
test_groups (void)
{
  GArray *module = sg_spirv_mock_new (10);
  g_autoptr (GBytes) spirv = NULL;
  g_autoptr (SgDocument) document = NULL;
  g_autoptr (SgGraph) graph = NULL;

  sg_spirv_mock_add (module, SpvOpDecorate, 1, SpvDecorationDescriptorSet, 2);
  sg_spirv_mock_add (module, SpvOpDecorationGroup, 1);
  sg_spirv_mock_add (module, SpvOpGroupDecorate, 1, 5, 6);
  sg_spirv_mock_add (module, SpvOpGroupMemberDecorate, 1, 3, 1);
  sg_spirv_mock_add (module, SpvOpTypeFloat, 2, 32);
  sg_spirv_mock_add (module, SpvOpTypeStruct, 3, 2, 2);
  sg_spirv_mock_add (module, SpvOpTypePointer, 4, SpvStorageClassUniform, 3);
  for (guint id = 5; id <= 7; id++)
    sg_spirv_mock_add (module, SpvOpVariable, 4, id, SpvStorageClassUniform);
  spirv = sg_spirv_mock_finish (module, FALSE);
  document = open_bytes (spirv, G_MAXSIZE);
  graph = sg_test_load (document, 0);

  assert_property (&get_node (graph, 5)->properties, "DescriptorSet", "2");
  assert_property (&get_node (graph, 6)->properties, "DescriptorSet", "2");
  assert_property (&get_node (graph, 3)->properties, "member 1 DescriptorSet", "2");
  g_assert_null (sg_properties_lookup (&get_node (graph, 7)->properties, "DescriptorSet"));
}

static SgDocument *
open_repeated (guint opcode, guint n_instructions, GError **error)
{
  GArray *module = sg_spirv_mock_new (1);
  guint first = module->len;
  g_autoptr (GBytes) spirv = NULL;

  g_array_set_size (module, first + n_instructions);
  for (guint i = first; i < module->len; i++)
    g_array_index (module, guint32, i) = 1 << 16 | opcode;

  spirv = sg_spirv_mock_finish (module, FALSE);
  return sg_spirv_document_new ("repeated", NULL, spirv, NULL, error);
}

static void
test_limits (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (SgDocument) document = open_repeated (SpvOpNop, 4000001, NULL);

  g_assert_null (
      sg_document_load (document, sg_document_get_graph_entry (document, 0), NULL, &error));
  g_assert_error (error, SG_ERROR, SG_ERROR_LIMIT);

  g_clear_error (&error);
  g_assert_null (open_repeated (SpvOpFunction, 1000001, &error));
  g_assert_error (error, SG_ERROR, SG_ERROR_LIMIT);
}

/* Every graph loads, has the promised size, and leads back to its instructions. */
static void
check_document (SgDocument *document)
{
  const SgSpirvIndex *index = sg_spirv_document_get_index (SG_SPIRV_DOCUMENT (document));

  for (guint i = 0; i < sg_document_get_n_graphs (document); i++)
    {
      g_autoptr (SgGraph) graph = sg_test_load (document, i);

      g_assert_cmpuint (graph->n_nodes, ==, sg_document_get_graph_entry (document, i)->n_nodes);
      g_assert_cmpuint (graph->n_edges, ==, sg_document_get_graph_entry (document, i)->n_edges);
      for (const SgNode *node = graph->nodes; node < graph->nodes + graph->n_nodes; node++)
        {
          guint instruction = sg_spirv_index_find_instruction (index, node->id);

          g_assert_cmpint (sg_spirv_index_get_node_id (index, instruction), ==, node->id);
          g_assert_true (g_utf8_validate (node->name, -1, NULL));
        }
    }
}

static void
test_markv (void)
{
  g_autoptr (GBytes) spirv = make_loop ();
  g_autoptr (GBytes) markv =
      sg_markv_encode (spirv, NULL, sg_markv_model_get_builtin (), NULL, NULL);
  GBytes *forms[] = { spirv, markv };

  for (guint i = 0; i < G_N_ELEMENTS (forms); i++)
    {
      g_autoptr (SgDocument) whole = open_bytes (forms[i], G_MAXSIZE);
      g_autoptr (SgDocument) cut = open_bytes (forms[i], g_bytes_get_size (forms[i]) - 3);

      g_assert_no_error (sg_document_get_error (whole));
      g_assert_cmpuint (sg_document_get_graph_entry (whole, 0)->n_nodes, ==, 20);
      g_assert_error (sg_document_get_error (cut), SG_ERROR, SG_ERROR_TRUNCATED);
      g_assert_cmpuint (sg_document_get_graph_entry (cut, 0)->n_nodes, >, 10);
      check_document (cut);
    }
}

static void
word_nodes (SgDocument *document)
{
  for (guint i = 0; i < sg_document_get_n_graphs (document); i++)
    {
      g_autoptr (SgGraph) graph = sg_test_load (document, i);
      g_autoptr (SgLineText) text = sg_line_text_new (0);

      for (guint node = 0; node < graph->n_nodes; node++)
        sg_line_text_add_node (text, graph, node);
      g_assert_true (g_utf8_validate (text->string->str, -1, NULL));
    }
}

static void
test_random (void)
{
  for (guint seed = 0; seed < 300; seed++)
    {
      g_autoptr (GBytes) spirv = sg_spirv_mock_random (seed);
      g_autoptr (SgDocument) document = sg_spirv_document_new ("random", NULL, spirv, NULL, NULL);

      check_document (document);
      word_nodes (document);
    }
}

static void
test_corpus (void)
{
  g_autofree char *folder = sg_test_need_corpus ("spirv");
  g_autoptr (GPtrArray) paths = folder != NULL ? sg_open_list_folder (folder, NULL, NULL) : NULL;

  for (guint i = 0; paths != NULL && i < paths->len; i++)
    {
      g_autoptr (SgDocument) document = sg_test_open (paths->pdata[i]);

      g_assert_cmpuint (sg_document_get_n_graphs (document), >=, 2);
      check_document (document);
    }
}

int
main (int argc, char **argv)
{
  sg_test_init (&argc, &argv);

  g_test_add_func ("/spirv/function", test_function);
  g_test_add_func ("/spirv/globals", test_globals);
  g_test_add_func ("/spirv/groups", test_groups);
  g_test_add_func ("/spirv/limits", test_limits);
  g_test_add_func ("/spirv/markv", test_markv);
  g_test_add_func ("/spirv/random", test_random);
  g_test_add_func ("/spirv/corpus", test_corpus);

  return g_test_run ();
}
