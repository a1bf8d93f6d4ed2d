#include "config.h"

#include "tests/support/sg-bgv-writer.h"
#include "tests/support/sg-onnx-text.h"
#include "tests/support/sg-spirv-mock.h"
#include "tests/support/sg-test.h"

/* Three phases, of which the second changes nothing and the third makes the constant @value. */
static char *
write_dump (const char *name, int base, const char *value)
{
  g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (7);
  g_autofree char *input = g_strdup_printf ("result:Value=%d", base + 1);
  SgBgvTestNode nodes[] = {
    { base + 1, "a.ConstantNode", "C({p#rawvalue})", FALSE, "rawvalue=1" },
    { base + 2, "a.ReturnNode", NULL, TRUE, NULL, input },
    { base + 3, "a.NewInstanceNode" },
  };

  sg_bgv_write_group (writer, "f");
  sg_bgv_write_graph (writer, "Parse", nodes, 3);
  sg_bgv_write_graph (writer, "Idle", nodes, 3);
  nodes[0].properties = value;
  sg_bgv_write_graph (writer, "Fold", nodes, 2);
  sg_bgv_write_close (writer);
  return sg_bgv_writer_save (writer, name);
}

/* Takes @run. @expected is JSON with single quotation marks. */
static void
assert_json (SgTestRun *run, int status, const char *expected)
{
  g_autofree char *text = g_strdelimit (g_strdup (expected), "'", '"');
  g_autoptr (JsonNode) wanted = sg_test_parse_json (text);
  g_autoptr (JsonNode) found = sg_test_parse_json (run->out);

  if (!json_node_equal (found, wanted))
    g_assert_cmpstr (run->out, ==, text);
  g_assert_cmpint (run->status, ==, status);
  sg_test_run_free (run);
}

/* Takes @run. */
static void
assert_says (SgTestRun *run, int status, const char *part)
{
  const char *text = status == 2 ? run->err : run->out;

  if (strstr (text, part) == NULL)
    g_assert_cmpstr (text, ==, part);
  g_assert_cmpint (run->status, ==, status);
  sg_test_run_free (run);
}

#define RUN(...) sg_test_run_cli (NULL, __VA_ARGS__, NULL)

static void
test_search (void)
{
  g_autofree char *dump = write_dump ("a.bgv", 0, "rawvalue=2");

  assert_json (RUN ("search", dump, "rawvalue>1", "--json"), 0,
               "[{'graph':2,'id':1,'name':'C(2)'}]");
  assert_json (RUN ("search", dump, "NewInstance", "--graph=2", "--json"), 1, "[]");
  assert_says (RUN ("search", dump, "NewInstance"), 0, "  3 NewInstance\n");
  assert_says (RUN ("search", dump, "class: “NewInstance”"), 0, "  3 NewInstance\n");
  assert_says (RUN ("search", dump, "class="), 2, "Column 6");
  assert_says (RUN ("search", dump, "x", "--graph=3"), 2, "has no graph 3");
}

static void
test_render_against_file (void)
{
  g_autofree char *dump = write_dump ("a.bgv", 0, "rawvalue=2");
  g_autofree char *other = write_dump ("c.bgv", 10, "rawvalue=3");
  g_autofree char *output = sg_test_scratch_path ("diff.dot");
  g_autofree char *text = NULL;

  assert_says (RUN ("render", dump, other, "-o", output), 2, "--against");
  assert_says (RUN ("render", dump, other, "-o", output, "--against=9"), 2, "c.bgv");
  assert_says (RUN ("render", dump, other, "-o", output, "--graph=2", "--against=2"), 0,
               "+++ c.bgv · ");
  g_assert_true (g_file_get_contents (output, &text, NULL, NULL));
  g_assert_nonnull (strstr (text, "11 "));
}

static void
test_diff (void)
{
  static const char none[] = "{'added':[],'removed':[],'changed':[]}";
  g_autofree char *dump = write_dump ("a.bgv", 0, "rawvalue=2");
  g_autofree char *renumbered = write_dump ("b.bgv", 10, "rawvalue=2");
  g_autofree char *other = write_dump ("c.bgv", 10, "rawvalue=3");

  assert_json (RUN ("diff", dump, "--against=1", "--json"), 0, none);
  assert_json (RUN ("diff", dump, "--graph=2", "--against=0", "--json"), 1,
               "{'added':[3],'removed':[],'changed':[1]}");
  assert_json (RUN ("diff", dump, "--graph=2", "--ignore=rawvalue", "--json"), 1,
               "{'added':[],'removed':[3],'changed':[]}");
  assert_says (RUN ("diff", dump, "--graph=2"), 1, "rawvalue: 1 → 2");

  assert_json (RUN ("diff", dump, renumbered, "--json"), 0, none);
  assert_says (RUN ("diff", dump, renumbered, "--by=id"), 1, "3 added, 3 removed");
  assert_json (RUN ("diff", dump, other, "--graph=1", "--json"), 0, none);
  assert_says (RUN ("diff", dump, other), 1, "Fold”.\n");

  assert_says (RUN ("diff", dump, "--all-phases"), 2, "needs a second file");
  assert_says (RUN ("diff", dump), 2, "No phase comes before");
  assert_says (RUN ("diff", dump, other, "--by=name"), 2, "--by takes");
}

static void
test_phases_and_history (void)
{
  g_autofree char *dump = write_dump ("a.bgv", 0, "rawvalue=2");

  assert_json (RUN ("phases", dump, "--json"), 0,
               "[{'graph':0,'title':'Parse','nodes':3,'unchanged':false},"
               " {'graph':1,'title':'Idle','nodes':3,'unchanged':true},"
               " {'graph':2,'title':'Fold','nodes':2,'unchanged':false}]");
  assert_json (RUN ("history", dump, "--node=1", "--json"), 0,
               "[{'graph':0,'title':'Parse','node':1,'event':'appeared','changes':[]},"
               " {'graph':2,'title':'Fold','node':1,'event':'changed',"
               "  'changes':[{'property':'rawvalue','old':'1','new':'2'}]}]");
  assert_says (RUN ("history", dump, "--node=3"), 0, "Vanished in graph 2");
  assert_says (RUN ("history", dump, "--node=3", "--graph=2"), 2, "no node");
  assert_json (RUN ("source", dump, "--json"), 1, "[]");
}

static void
test_typed_options (void)
{
  g_autofree char *dump = write_dump ("a.bgv", 0, "größe=2");

  assert_says (RUN ("show", dump, "--graph=010"), 2, "has no graph 10:");
  assert_says (RUN ("show", dump, "--graph", "\xef\xbb\xbf 2\r\n"), 0, "Fold");
  assert_says (RUN ("show", dump, "--graph=1x"), 2, "--graph: ");
  assert_says (RUN ("search", dump, "C", "--graph=-2147483648"), 2, "--graph: ");
  assert_json (RUN ("diff", dump, "--graph=2", "--by=id\r", "--ignore=größe", "--ignore= rawvalue",
                    "--json"),
               1, "{'added':[],'removed':[3],'changed':[]}");
}

static void
test_search_past_bad_graph (void)
{
  g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (7);
  const SgBgvTestNode twins[] = { { 1, "a.AddNode" }, { 1, "a.AddNode" } };
  g_autofree char *dump = NULL;

  sg_bgv_write_graph (writer, "Bad", twins, 2);
  sg_bgv_write_graph (writer, "Good", twins, 1);
  dump = sg_bgv_writer_save (writer, "a.bgv");
  assert_json (RUN ("search", dump, "Add", "--json"), 2, "[{'graph':1,'id':1,'name':'Add'}]");
}

static void
test_legend (void)
{
  g_autofree char *dump = write_dump ("a.bgv", 0, "rawvalue=2");
  g_autofree char *picture = sg_test_scratch_path ("a.mmd");
  g_autoptr (SgTestRun) run =
      RUN ("render", dump, "-o", picture, "--engine=layered", "--color-by=rawvalue", "--json");
  g_autoptr (JsonNode) legend = sg_test_parse_json (run->out);
  JsonObject *shade = json_array_get_object_element (json_node_get_array (legend), 0);

  g_assert_cmpstr (json_object_get_string_member (shade, "label"), ==, "1");
  g_assert_cmpint (json_object_get_int_member (shade, "nodes"), ==, 1);
}

/* A compilation for each title and set of properties in @parts. */
static char *
write_compilations (const char *name, const char *const *parts)
{
  g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (7);

  for (; *parts != NULL; parts += 2)
    {
      sg_bgv_write_group (writer, parts[0]);
      sg_bgv_write_graph (writer, "Parse",
                          &(SgBgvTestNode){ 1, "a.ConstantNode", .properties = parts[1] }, 1);
      sg_bgv_write_close (writer);
    }

  return sg_bgv_writer_save (writer, name);
}

static void
test_diff_compilations (void)
{
  g_autofree char *dump =
      write_compilations ("a.bgv", (const char *[]){ "1:f", "v=1", "2:g", "v=2", NULL });
  g_autofree char *reordered = write_compilations (
      "b.bgv", (const char *[]){ "7:g", "v=2", "8:h", "v=0", "9:f", "v=1", NULL });
  g_autofree char *changed =
      write_compilations ("c.bgv", (const char *[]){ "1:f", "v=1", "2:g", "v=3", NULL });
  g_autofree char *renamed = write_compilations ("d.bgv", (const char *[]){ "k", "v=4", NULL });

  assert_says (RUN ("diff", dump, reordered), 0, "b.bgv has, not compared:\n    8:h\n");
  assert_json (RUN ("diff", dump, reordered, "--json"), 0,
               "{'added':[],'removed':[],'changed':[],"
               " 'uncompared':[{'kind':'compilation','side':2,'title':'8:h'}]}");
  assert_json (RUN ("diff", dump, changed, "--json"), 1,
               "{'added':[],'removed':[],'changed':[1],'graph':1,'against':1,'title':'Parse'}");
  assert_says (RUN ("diff", dump, renamed), 1, "v: 1 → 4");
}

static void
test_diff_lone_phase (void)
{
  g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (7);
  g_autofree char *plain = write_compilations ("a.bgv", (const char *[]){ "f", "v=1", NULL });
  g_autofree char *peeled = NULL;

  sg_bgv_write_group (writer, "f");
  sg_bgv_write_graph (writer, "Parse", &(SgBgvTestNode){ 1, "a.ConstantNode", .properties = "v=1" },
                      1);
  sg_bgv_write_graph (writer, "Peel", &(SgBgvTestNode){ 1, "a.ConstantNode", .properties = "v=2" },
                      1);
  sg_bgv_write_close (writer);
  peeled = sg_bgv_writer_save (writer, "b.bgv");

  assert_json (RUN ("diff", peeled, plain, "--json"), 1,
               "{'added':[],'removed':[],'changed':[1],'graph':1,'against':0,'title':'Peel',"
               " 'lone_phase':'Peel','lone_side':1,"
               " 'uncompared':[{'kind':'phase','side':1,'title':'Peel'}]}");
}

/* Takes @bytes. */
static char *
write_bytes (const char *name, GBytes *bytes)
{
  g_autoptr (GBytes) owned = bytes;

  return sg_test_write_scratch (name, g_bytes_get_data (owned, NULL), g_bytes_get_size (owned));
}

/* A function for each letter of @names. That of a capital ends in OpKill. */
static char *
write_shader (const char *name, const char *names)
{
  guint n = strlen (names);
  GArray *words = sg_spirv_mock_new (3 + 2 * n);

  for (guint i = 0; i < n; i++)
    sg_spirv_mock_add_text (words, SpvOpName, 3 + 2 * i,
                            (char[]){ g_ascii_tolower (names[i]), '\0' });
  sg_spirv_mock_add (words, SpvOpTypeVoid, 1);
  sg_spirv_mock_add (words, SpvOpTypeFunction, 2, 1);
  for (guint i = 0; i < n; i++)
    {
      sg_spirv_mock_add (words, SpvOpFunction, 1, 3 + 2 * i, 0, 2);
      sg_spirv_mock_add (words, SpvOpLabel, 4 + 2 * i);
      sg_spirv_mock_add (words, g_ascii_isupper (names[i]) ? SpvOpKill : SpvOpReturn);
      sg_spirv_mock_add (words, SpvOpFunctionEnd);
    }

  return write_bytes (name, sg_spirv_mock_finish (words, FALSE));
}

static void
test_functions (void)
{
  g_autofree char *shader = write_shader ("a.spv", "fGh");
  g_autofree char *reordered = write_shader ("b.spv", "hGf");
  g_autofree char *changed = write_shader ("c.spv", "Hgf");
  g_autofree char *fewer = write_shader ("d.spv", "fh");

  assert_says (RUN ("diff", shader, reordered), 0, "The files agree in every graph.");
  assert_says (RUN ("diff", shader, changed), 1, "The files differ in “g”.");
  assert_says (RUN ("diff", shader, changed), 1, "These differ too:\n    h\n");
  assert_says (RUN ("diff", shader, fewer), 1, "Graphs that only a.spv has:\n    g\n");
  assert_says (RUN ("diff", shader, "--graph=0", "--against=1"), 1, "Kill");

  assert_says (RUN ("diff", shader, "--graph=1"), 2, "has no phases");
  assert_says (RUN ("diff", shader, "--all-phases", "--against=1"), 2, "has no phases");
  assert_says (RUN ("phases", shader), 2, "has no phases");
  assert_says (RUN ("history", shader, "--node=3"), 2, "has no phases");
}

static char *
write_model (const char *name, const char *then_branch)
{
  g_autoptr (GBytes) yes = sg_onnx_text_to_graph (then_branch, NULL);
  g_autoptr (GBytes) no = sg_onnx_text_to_graph ("n = Neg x; output n", NULL);

  return write_bytes (name,
                      sg_onnx_text_to_model ("opset 13; input c bool; input x float32 2;"
                                             "y = If c then_branch=@0 else_branch=@1; output y",
                                             (GBytes *[]){ yes, no }));
}

static void
test_subgraphs (void)
{
  g_autofree char *model = write_model ("a.onnx", "t = Abs x; output t");
  g_autofree char *same = write_model ("b.onnx", "t = Abs x; output t");
  g_autofree char *changed = write_model ("c.onnx", "t = Relu x; output t");

  assert_says (RUN ("diff", model, same), 0, "The files agree in every graph.");
  assert_says (RUN ("diff", model, changed), 1, "y · then_branch");
  assert_says (RUN ("phases", model, "--graph=1"), 2, "has no phases");
}

/* Real runs, in which ids, addresses and the hashes of speculations differ. */
static void
test_corpus_runs (void)
{
  g_autofree char *osr = sg_test_need_corpus ("faults/osr.bgv.gz");
  g_autofree char *other_osr = sg_test_find_corpus ("faults/osr.b.bgv.gz");
  g_autofree char *peeled = sg_test_find_corpus ("bgv/shop/Shop.hot.bgv.gz");
  g_autofree char *plain = sg_test_find_corpus ("faults/no-peeling.bgv.gz");

  if (osr == NULL)
    return;

  assert_says (RUN ("diff", osr, other_osr), 0, "All 2 pairs");
  assert_says (RUN ("diff", peeled, plain), 1, "at “12: After phase LoopPeeling”, which only Shop");
}

static void
test_speculation_hash (void)
{
  g_autofree char *a =
      write_compilations ("a.bgv", (const char *[]){ "f", "s=hash: 0x7a7de4c6", NULL });
  g_autofree char *b =
      write_compilations ("b.bgv", (const char *[]){ "f", "s=hash: 0xa47f8bd", NULL });
  g_autofree char *c =
      write_compilations ("c.bgv", (const char *[]){ "f", "s=mask: 0x7a7de4c6", NULL });
  g_autofree char *d =
      write_compilations ("d.bgv", (const char *[]){ "f", "s=mask: 0xa47f8bd", NULL });

  assert_says (RUN ("diff", a, b), 0, "agree");
  assert_says (RUN ("diff", a, b, "--volatile"), 1, "1 changed");
  assert_says (RUN ("diff", c, d), 1, "1 changed");
}

static void
test_corpus (void)
{
  g_autofree char *folder = sg_test_need_corpus ("bgv/kernels");
  g_autofree char *walk = sg_test_find_corpus ("bgv/kernels/walk.bgv.gz");

  if (folder == NULL)
    return;

  assert_says (RUN ("history", walk, "--node=3"), 0, "FinalPartialEscape");
  assert_says (RUN ("stats", walk, "--by=class", "--json"), 0, "NewInstanceNode\", \"self\": 2,");
  assert_says (RUN ("stats", walk, "--by=loop", "--since=0"), 0, "(outside loops)");
  assert_says (RUN ("source", walk, "--graph=5", "--sources", folder), 0,
               "Kernels.java:16  static final class Point");
}

int
main (int argc, char **argv)
{
  sg_test_init (&argc, &argv);
  g_test_add_func ("/analysis-commands/search", test_search);
  g_test_add_func ("/analysis-commands/diff", test_diff);
  g_test_add_func ("/analysis-commands/render-against-file", test_render_against_file);
  g_test_add_func ("/analysis-commands/phases-and-history", test_phases_and_history);
  g_test_add_func ("/analysis-commands/typed-options", test_typed_options);
  g_test_add_func ("/analysis-commands/search-past-bad-graph", test_search_past_bad_graph);
  g_test_add_func ("/analysis-commands/legend", test_legend);
  g_test_add_func ("/analysis-commands/diff-compilations", test_diff_compilations);
  g_test_add_func ("/analysis-commands/diff-lone-phase", test_diff_lone_phase);
  g_test_add_func ("/analysis-commands/functions", test_functions);
  g_test_add_func ("/analysis-commands/subgraphs", test_subgraphs);
  g_test_add_func ("/analysis-commands/speculation-hash", test_speculation_hash);
  g_test_add_func ("/analysis-commands/corpus-runs", test_corpus_runs);
  g_test_add_func ("/analysis-commands/corpus", test_corpus);
  return g_test_run ();
}
