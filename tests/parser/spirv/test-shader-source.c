/* The samples are of fog.frag: lines.spv from “glslangValidator -V -g”, non-semantic.spv from
 * “-V -gVS”, and inlined.spv from that by “spirv-opt -O”. */

#include "config.h"

#include <spirv/unified1/spirv.h>

#include "codec/markv/sg-markv-trace.h"
#include "model/pass/sg-filters.h"
#include "model/scope/sg-sizes.h"
#include "parser/spirv/sg-spirv-document.h"
#include "parser/spirv/sg-spirv-sources.h"
#include "tests/support/sg-test.h"

#define assert_holds(text, part)                                                                   \
  G_STMT_START                                                                                     \
  {                                                                                                \
    if (strstr (text, part) == NULL)                                                               \
      g_assert_cmpstr (text, ==, part);                                                            \
  }                                                                                                \
  G_STMT_END

static char *
find_sample (const char *name)
{
  g_autofree char *relative = g_strconcat ("tests/parser/spirv/samples/", name, NULL);

  return sg_test_source_path (relative);
}

/* What a command prints about a sample's main(). @option may be NULL. */
static char *
run_on_main (const char *command, const char *sample, const char *option)
{
  g_autofree char *path = find_sample (sample);
  g_autoptr (SgTestRun) run = sg_test_run_cli (NULL, command, path, "--graph=0", option, NULL);

  g_assert_cmpint (run->status, ==, 0);
  return g_steal_pointer (&run->out);
}

static SgDocument *
open_sample (const char *name)
{
  g_autofree char *path = find_sample (name);

  return sg_test_open (path);
}

static const SgNode *
find_named (const SgGraph *graph, const char *name)
{
  for (guint i = 0; i < graph->n_nodes; i++)
    if (g_str_equal (graph->nodes[i].name, name))
      return &graph->nodes[i];

  g_assert_not_reached ();
}

static void
test_lines (gconstpointer sample)
{
  g_autofree char *text = run_on_main ("source", sample, NULL);
  g_autoptr (SgDocument) document = open_sample (sample);
  g_autoptr (SgGraph) graph = sg_test_load (document, 0);

  assert_holds (text, "fog.frag:14  vec3 sum = vec3(0.0);\n");
  assert_holds (text, "fog.frag:18  continue;\n");
  g_assert_cmpint (find_named (graph, "Distance")->position->locations[0].line, ==, 16);
  g_assert_null (find_named (graph, "Label")->position);
}

static void
test_directives (void)
{
  static const char *const cases[][3] = {
    /* The embedded text of a, and then what a and b hold. */
    { "x;\ny;", "x;\ny;\n" },
    { "// preamble\n#line 1\nx;\ny;\n", "x;\ny;\n" },
    { "x;\n  #  line 4\r\ny;\r\n", "x;\n  #  line 4\r\n\ny;\r\n" },
    { "#line 2 \"b\"\nx;\n#line 1 \"a\"\ny;\n", "y;\n", "\nx;\n#line 1 \"a\"\n" },
    { "x;\n#line 1\ny;\n#line 1\nz;\nw;\n", "\nw;\n" },
    { "#version 150\n#line 2\nx;\n", "#version 150\n#line 2\nx;\n" },
    { "#if A\n#line 5\nx;\n#endif\ny;\n#line 3\nz;\n", "#if A\n#line 5\nz;\n" },
    { "#line N\nx;\n", "#line N\n" },
    { "#line 999999999\nx;\n", "#line 999999999\n" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      SgSpirvSources *sources = sg_spirv_sources_new ();
      g_autoptr (GHashTable) texts = NULL;

      sg_spirv_sources_add (sources, "a", cases[i][0]);
      texts = sg_spirv_sources_finish (sources);
      g_assert_cmpstr (g_hash_table_lookup (texts, "a"), ==, cases[i][1]);
      g_assert_cmpstr (g_hash_table_lookup (texts, "b"), ==, cases[i][2]);
    }
}

static void
test_inlined (void)
{
  g_autoptr (SgDocument) document = open_sample ("inlined.spv");
  g_autoptr (SgGraph) graph = sg_test_load (document, 0);
  const SgSourcePosition *position = find_named (graph, "Exp")->position;

  g_assert_cmpstr (position->method->text[SG_TEXT_FULL], ==, "falloff");
  g_assert_cmpint (position->locations[0].line, ==, 4);
  assert_holds (position->locations[0].uri, "common.glsl");
  assert_holds (position->locations[0].text, "return exp(-k * d * d);");
  g_assert_cmpstr (position->caller->method->text[SG_TEXT_FULL], ==, "main");
  g_assert_cmpint (position->caller->locations[0].line, ==, 19);
}

static void
test_listing (void)
{
  g_autofree char *text = run_on_main ("listing", "lines.spv", NULL);

  assert_holds (text, "= Load ubo.count : i32\n");
  assert_holds (text, "= Load ubo.lights[i].position : vec3<f32>\n");
  assert_holds (text, "= Load Push.density : f32\n");
  assert_holds (text, "= Load gl_FragCoord.z : f32\n");
  assert_holds (text, "Store i, #0\n");
  assert_holds (text, "= FunctionCall falloff, param%77, param%79 : f32\n");
  assert_holds (text, "LoopMerge  merge B35  continue B36\n");
  assert_holds (text, "35 Label\n");
}

static guint
count_shown (SgGraph *graph, SgFilters filters)
{
  g_autoptr (SgReduction) reduction = sg_reduction_new (graph);

  sg_filters_apply (filters, reduction);
  return reduction->graph->n_nodes;
}

/* What is left is the shader as it is without them. */
static void
test_filter (void)
{
  g_autoptr (SgDocument) plain = open_sample ("lines.spv");
  g_autoptr (SgDocument) debug = open_sample ("non-semantic.spv");
  g_autoptr (SgGraph) plain_main = sg_test_load (plain, 0);
  g_autoptr (SgGraph) debug_main = sg_test_load (debug, 0);
  g_autofree char *whole = run_on_main ("listing", "non-semantic.spv", NULL);
  g_autofree char *filtered = run_on_main ("listing", "non-semantic.spv", "--hide-debug");

  g_assert_cmpuint (debug_main->n_nodes, >, plain_main->n_nodes);
  g_assert_cmpuint (count_shown (debug_main, SG_FILTER_HIDE_DEBUG), ==, plain_main->n_nodes);
  g_assert_cmpuint (count_shown (plain_main, SG_FILTER_HIDE_DEBUG), ==, plain_main->n_nodes);
  assert_holds (whole, "DebugLine");
  g_assert_null (strstr (filtered, "Debug"));
}

static void
test_interface (void)
{
  static const char *const expected[][2] = {
    { "bindings", "ubo: DescriptorSet 0 · Binding 1 · Scene\n"
                  "Push: PushConstant · Push\n"
                  "albedo: DescriptorSet 1 · Binding 0 · SampledImage\n" },
    { "inputs", "world: Location 0 · vec3<f32>\n"
                "uv: Location 1 · vec2<f32>\n"
                "gl_FragCoord: BuiltIn FragCoord · vec4<f32>\n" },
    { "outputs", "color: Location 0 · vec4<f32>\n" },
  };
  g_autofree char *text = run_on_main ("show", "lines.spv", "--json");
  g_autoptr (JsonNode) root = sg_test_parse_json (text);
  JsonObject *summary = json_object_get_object_member (json_node_get_object (root), "summary");

  for (guint i = 0; i < G_N_ELEMENTS (expected); i++)
    {
      JsonArray *rows = json_object_get_array_member (summary, expected[i][0]);
      g_autoptr (GString) found = g_string_new (NULL);

      for (guint j = 0; j < json_array_get_length (rows); j++)
        {
          JsonObject *row = json_array_get_object_element (rows, j);

          g_string_append_printf (found, "%s: %s\n", json_object_get_string_member (row, "name"),
                                  json_object_get_string_member (row, "note"));
        }
      g_assert_cmpstr (found->str, ==, expected[i][1]);
    }
}

/* A line costs what the trace has between its OpLine and the next. */
static void
test_bits (void)
{
  g_autoptr (SgDocument) document = open_sample ("lines.spv");
  g_autoptr (SgGraph) graph = sg_test_load (document, 0);
  g_autoptr (SgSizes) sizes =
      sg_sizes_new (graph, NULL, &(SgSizeOptions){ SG_SIZE_BY_LINE, .by_bits = TRUE });
  g_autoptr (SgMarkvTrace) trace =
      sg_markv_trace_new (sg_spirv_document_get_contents (SG_SPIRV_DOCUMENT (document)), NULL,
                          sg_markv_model_get_builtin (), NULL, NULL, NULL);
  guint row = sizes->row_of_node[find_named (graph, "Distance") - graph->nodes];
  guint n_bits = 0, line = 0;

  for (guint i = 0; i < trace->n_rows; i++)
    {
      SgMarkvRow traced = sg_markv_trace_get_row (trace, i);

      line = sg_spirv_opcode (traced.words) == SpvOpLine ? traced.words[2] : line;
      n_bits += line == 16 ? traced.n_bits : 0;
    }

  g_assert_cmpuint (n_bits, >, 0);
  g_assert_cmpfloat (sizes->rows[row].size.self, ==, n_bits);
}

static void
test_trace (void)
{
  g_autofree char *path = find_sample ("lines.spv");
  g_autoptr (SgTestRun) text = sg_test_run_cli (NULL, "markv", "trace", path, NULL);
  g_autoptr (SgTestRun) json = sg_test_run_cli (NULL, "markv", "trace", path, "--json", NULL);

  assert_holds (text->out, "\n%48 = OpLoad i32 ubo.count  ;");
  assert_holds (text->out, " Pointer = ubo.count: ");
  assert_holds (json->out, "\"text\": \"%48 = OpLoad %29 %47\", "
                           "\"named_text\": \"%48 = OpLoad i32 ubo.count\", \"doubtful\": false");
  assert_holds (json->out, "\"operand\": \"Pointer\", \"value\": \"ubo.count\"");
}

int
main (int argc, char **argv)
{
  sg_test_init (&argc, &argv);

  g_test_add_data_func ("/shader-source/op-line", "lines.spv", test_lines);
  g_test_add_data_func ("/shader-source/non-semantic", "non-semantic.spv", test_lines);
  g_test_add_func ("/shader-source/directives", test_directives);
  g_test_add_func ("/shader-source/inlined", test_inlined);
  g_test_add_func ("/shader-source/listing", test_listing);
  g_test_add_func ("/shader-source/filter", test_filter);
  g_test_add_func ("/shader-source/interface", test_interface);
  g_test_add_func ("/shader-source/bits", test_bits);
  g_test_add_func ("/shader-source/trace", test_trace);

  return g_test_run ();
}
