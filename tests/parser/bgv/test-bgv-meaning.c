#include "config.h"

#include "tests/parser/sg-dump-test.h"

static SgGraph *
load_nodes (guint layout, const SgBgvTestNode *nodes, guint n_nodes)
{
  g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (layout);

  sg_bgv_write_graph (writer, "g", nodes, n_nodes);
  return sg_dump_test_load (writer);
}

static void
assert_edges (const SgGraph *graph, const char *expected)
{
  g_autofree char *text = sg_dump_test_describe (graph);

  g_assert_cmpstr (text + MAX ((gssize) (strlen (text) - strlen (expected)), 0), ==, expected);
}

static void
test_templates (void)
{
  static const char *const cases[][2] = {
    { "Phi({i#values}, {p#kind})", "Phi(1, 3, i32)" },
    { "<i#values>/<p#kind>", "1, 3/i32" },
    { "{p#kind/s}{p#kind/m}{p#kind/l}{i#x/s}", "i32i32i324" },
    { "{p#absent} [{i#absent}] [{i#empty}]", "? [] []" },
    { "{p#tricky}", "{p#kind}" },
    { "{p#id} {p#a$_1}", "9 true" },
    { "< << <b> <p#> <p#kind} {p#kind/x} {q#kind} {p#a-b} {p#kind {", NULL },
    { "<<p#kind>> {{p#kind}}", "<i32> {i32}" },
    { "{p", NULL },
    { "", "Sample" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      SgBgvTestNode node = { 9,
                             "a.b.SampleNode",
                             cases[i][0],
                             FALSE,
                             "kind=i32;tricky={p#kind};a$_1=true",
                             "values=[1,-1,3] x=4 empty=-1" };
      g_autoptr (SgGraph) graph = load_nodes (7, &node, 1);

      g_assert_cmpstr (graph->nodes[0].name, ==, cases[i][cases[i][1] != NULL]);
    }
}

static void
test_loop (void)
{
  static const SgBgvTestNode nodes[] = {
    { 0, "g.StartNode", NULL, FALSE, NULL, NULL, "next=1" },
    { 1, "g.EndNode", NULL, TRUE },
    { 2, "g.ValuePhiNode", NULL, FALSE, NULL, "values:Value=[7,2] merge:Association=3" },
    { 3, "g.LoopBeginNode", NULL, FALSE, NULL, "ends:Association=[1] after:State=8", "next=4" },
    { 4, "g.IfNode", NULL, TRUE, NULL, "condition:Condition=2",
      "trueSuccessor=5 falseSuccessor=6" },
    { 5, "g.LoopEndNode", NULL, TRUE, NULL, "loopBegin:Association=3" },
    { 6, "g.LoopExitNode", NULL, TRUE, NULL, "loopBegin:Association=3 last:Memory=0" },
    { 7, "g.NovelNode", NULL, FALSE, "category=floating" },
    { 8, "g.FrameState" },
  };
  g_autoptr (SgGraph) graph = load_nodes (7, nodes, G_N_ELEMENTS (nodes));

  assert_edges (graph, "0>1 next control\n7>2 values[0] value\n2>2 values[1] value back\n"
                       "3>2 merge other\n1>3 ends[0] control\n8>3 after state\n3>4 next control\n"
                       "2>4 condition value\n4>5 trueSuccessor control “true”\n"
                       "4>6 falseSuccessor control “false”\n5>3 loopBegin control back\n"
                       "3>6 loopBegin other\n0>6 last memory");
  g_assert_cmpstr (graph->dialect->name, ==, "graal");
  g_assert_cmpint (graph->nodes[0].flags, ==, SG_NODE_IS_START);
  g_assert_cmpint (graph->nodes[1].flags, ==, SG_NODE_HAS_PREDECESSOR | SG_NODE_IS_TRIVIAL);
  g_assert_cmpint (graph->nodes[3].flags, ==, SG_NODE_IS_LOOP_HEADER);
  g_assert_cmpint (graph->nodes[6].flags, ==, SG_NODE_HAS_PREDECESSOR | SG_NODE_IS_LOOP_EXIT);
  g_assert_cmpint (graph->nodes[7].flags, ==, SG_NODE_IS_FLOATING);
  g_assert_cmpint (graph->nodes[8].category, ==, SG_NODE_STATE);
}

static void
test_predecessor_properties (void)
{
  static const SgBgvTestNode nodes[] = {
    { 0, "StartNode", NULL, FALSE, "hasPredecessor=false", NULL, "next=1 other=2" },
    { 1, "StepNode", NULL, FALSE, "hasPredecessor=true", "x=2 stateAfter#NDF=2" },
    { 2, "LooseNode", NULL, FALSE, "hasPredecessor=false" },
    { 3, "JoinNode", NULL, FALSE, "predecessorCount=1", "in=[1,2]" },
  };
  g_autoptr (SgGraph) graph = load_nodes (SG_BGV_HEADERLESS, nodes, G_N_ELEMENTS (nodes));

  assert_edges (graph, "0>1 next control\n0>2 other value\n2>1 x value\n2>1 stateAfter state\n"
                       "1>3 in[0] control\n2>3 in[1] value");
  for (guint i = 0; i < graph->n_nodes; i++)
    g_assert_cmpint (graph->nodes[i].flags & SG_NODE_HAS_PREDECESSOR, ==, i % 2);
}

static void
test_tree (void)
{
  static const SgBgvTestNode nodes[] = {
    { 1, "t.RubyCallNode", "{p#label}", FALSE, "label=RubyCall;methodName=fib" },
    { 0, "t.RootNode", NULL, FALSE, NULL, NULL, "body=1" },
  };
  g_autoptr (SgGraph) graph = load_nodes (7, nodes, G_N_ELEMENTS (nodes));

  g_assert_cmpstr (graph->dialect->name, ==, "tree");
  g_assert_cmpuint (sg_graph_find_start (graph), ==, 1);
  g_assert_cmpint (graph->nodes[0].category, ==, SG_NODE_CALL);
  g_assert_cmpint (graph->nodes[0].flags, ==, 0);
  g_assert_cmpstr (graph->nodes[0].detail, ==, "fib");
}

static void
test_switch_captions (void)
{
  static const int arrays[][5] = { { 3, 10, 20, 30 }, { 4, 0, 1, 0, 2 } };
  static const int successors[] = { 1, 2, 3 };
  g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (7);
  g_autoptr (SgGraph) graph = NULL;

  sg_bgv_write_graph_head (writer, "g", 4);
  sg_bgv_write_node_head (writer,
                          &(SgBgvTestNode){ 0, "SwitchNode", .successors = "successors=[]" });
  sg_bgv_write_number (writer, 2, 2);
  for (guint i = 0; i < 2; i++)
    {
      sg_bgv_write_string (writer, i == 0 ? "keys" : "keySuccessors");
      sg_bgv_write_number (writer, 2, SG_BGV_VALUE_ARRAY << 8 | SG_BGV_VALUE_INT);
      for (int j = 0; j <= arrays[i][0]; j++)
        sg_bgv_write_number (writer, 4, arrays[i][j]);
    }

  sg_bgv_write_number (writer, 2, 3);
  for (guint i = 0; i < 3; i++)
    sg_bgv_write_number (writer, 4, successors[i]);
  for (guint i = 0; i < 3; i++)
    sg_bgv_write_node (writer, &(SgBgvTestNode){ successors[i], "BeginNode", NULL, TRUE });
  sg_bgv_write_number (writer, 4, 0);

  graph = sg_dump_test_load (writer);
  assert_edges (graph, "0>1 successors[0] control “10, 30”\n0>2 successors[1] control “20”\n"
                       "0>3 successors[2] control “default”");
}

void
sg_add_bgv_meaning_tests (void)
{
  g_test_add_func ("/bgv/meaning/templates", test_templates);
  g_test_add_func ("/bgv/meaning/loop", test_loop);
  g_test_add_func ("/bgv/meaning/predecessor-properties", test_predecessor_properties);
  g_test_add_func ("/bgv/meaning/tree", test_tree);
  g_test_add_func ("/bgv/meaning/switch-captions", test_switch_captions);
}
