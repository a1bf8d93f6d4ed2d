#include "config.h"

#include "tests/layout/sg-scene-check.h"

#include "model/sg-dialect.h"
#include "tests/support/sg-bgv-writer.h"
#include "tests/support/sg-test.h"

#define SIMPLE (SG_DEFAULT_FILTERS | SG_FILTER_SIMPLIFY)

static SgGraph *
load_nodes (const SgBgvTestNode *nodes, guint n_nodes)
{
  g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (7);
  g_autoptr (SgDocument) document = NULL;
  g_autofree char *path = NULL;

  sg_bgv_write_graph (writer, "Graph", nodes, n_nodes);
  path = sg_bgv_writer_save (writer, "simplify.bgv");
  document = sg_test_open (path);

  return sg_test_load (document, 0);
}

/* Each box as its ids, name and detail, and what arrives at it: ^ for control, and chips by name.
 */
static char *
describe (SgGraph *source)
{
  g_autoptr (SgReduction) reduction = sg_reduction_new (source);
  g_autofree SgIndexes *members = NULL;
  GString *text = g_string_new (NULL);
  const SgGraph *graph;

  sg_filters_apply (SIMPLE, reduction);
  graph = reduction->graph;
  members = sg_reduction_list_members (reduction);

  for (guint node = 0; node < graph->n_nodes; node++)
    {
      SgIndexes incoming = sg_graph_get_incoming (graph, node);

      if (sg_reduction_get_visibility (reduction, node) == SG_VISIBILITY_CHIP)
        continue;

      g_string_append_printf (text, "%d", graph->nodes[node].id);
      for (guint i = 0; i < members[node].n_items; i++)
        if (source->nodes[members[node].items[i]].id != graph->nodes[node].id)
          g_string_append_printf (text, "+%d", source->nodes[members[node].items[i]].id);
      g_string_append_printf (text, " %s", graph->nodes[node].name);
      if (graph->nodes[node].detail != NULL)
        g_string_append_printf (text, " / %s", graph->nodes[node].detail);

      for (guint i = 0; i < incoming.n_items; i++)
        {
          const SgEdge *edge = &graph->edges[incoming.items[i]];

          g_string_append (text, edge->kind == SG_EDGE_CONTROL ? " ^" : " ");
          if (edge->flags & SG_EDGE_SHOWS_PORT)
            g_string_append_printf (text, "%s=", edge->port);
          if (sg_reduction_get_visibility (reduction, edge->from) == SG_VISIBILITY_CHIP)
            g_string_append_printf (text, "(%s)", graph->nodes[edge->from].name);
          else
            g_string_append_printf (text, "%d", graph->nodes[edge->from].id);
        }
      g_string_append_c (text, '\n');
    }

  return g_string_free (text, FALSE);
}

static void
assert_simplifies (const SgBgvTestNode *nodes, guint n_nodes, const char *expected)
{
  g_autoptr (SgGraph) graph = load_nodes (nodes, n_nodes);
  g_autofree char *text = describe (graph);

  g_assert_cmpstr (text, ==, expected);
}

static const SgBgvTestNode checked_call[] = {
  { 0, "a.StartNode", NULL, FALSE, NULL, "stateAfter:State=20", "next=3" },
  { 1, "a.ParameterNode", "P({p#index})", FALSE, "index=0;stamp=a java.util.List" },
  { 2, "a.IsNullNode", NULL, FALSE, NULL, "value:Value=1" },
  { 3, "a.IfNode", NULL, TRUE, NULL, "condition:Condition=2", "trueSuccessor=4 falseSuccessor=6" },
  { 4, "a.BeginNode", NULL, TRUE, NULL, NULL, "next=5" },
  { 5, "a.DeoptimizeNode", NULL, TRUE, "reason=NullCheck" },
  { 6, "a.BeginNode", NULL, TRUE, NULL, NULL, "next=10" },
  { 7, "a.PiNode", NULL, FALSE, NULL, "guard:Guard=6 object:Value=1" },
  { 8, "a.ConstantNode", NULL, FALSE, "rawvalue=1.5" },
  { 9, "a.OffsetAddressNode", NULL, FALSE, NULL, "base:Value=7 offset:Value=8" },
  { 10, "a.ReadNode", NULL, TRUE, NULL, "address:Association=9", "next=12" },
  { 11, "a.MethodCallTargetNode", NULL, FALSE, "invokeKind=Interface", "arguments:Value=[7,10]" },
  { 12, "a.InvokeNode", NULL, TRUE, "targetMethod=List.get", "callTarget:Extension=11", "next=13" },
  { 13, "a.ReachabilityFenceNode", NULL, TRUE, NULL, "values:Value=[7]", "next=14" },
  { 14, "a.ReturnNode", NULL, TRUE, NULL, "result:Value=12" },
  { 20, "a.FrameState", NULL, FALSE, NULL, "values:Value=[21]" },
  { 21, "a.AddNode", NULL, FALSE, NULL, "x:Value=21 y:Value=8" },
};

static void
test_checked_call (void)
{
  assert_simplifies (checked_call, G_N_ELEMENTS (checked_call),
                     "0 StartNode\n"
                     "2 IsNull (P(0): List)\n"
                     "3+4+5+6 If / true: deopt NullCheck ^0 2\n"
                     "10+9 Read ^3 (P(0): List) (1.5)\n"
                     "12+11+13 Call List.get / interface ^10 (P(0): List) 10\n"
                     "14 Return ^12 12\n");
}

static void
test_odds_of_a_check (void)
{
  static const char *const cases[][2] = {
    { "profileData=designatedSuccessorProbability:0.0", NULL },
    { "profileData=designatedSuccessorProbability:0.25", "false 75%" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      const SgBgvTestNode nodes[] = {
        { 0, "a.StartNode", NULL, FALSE, NULL, NULL, "next=1" },
        { 1, "a.IfNode", NULL, TRUE, cases[i][0], NULL, "trueSuccessor=2 falseSuccessor=3" },
        { 2, "a.DeoptimizeNode", NULL, TRUE, "reason=NullCheck" },
        { 3, "a.ReturnNode", NULL, TRUE },
      };
      g_autoptr (SgGraph) graph = load_nodes (nodes, G_N_ELEMENTS (nodes));
      SgViewOptions options = { .filters = SIMPLE, .engine = SG_ENGINE_LAYERED };
      g_autoptr (SgScene) scene = sg_scene_new (graph, &options, NULL, NULL, NULL, NULL, NULL);

      g_assert_cmpuint (scene->n_wires, ==, 2);
      g_assert_cmpstr (scene->wires[scene->wires[1].from == 1].caption, ==, cases[i][1]);
    }
}

/* The same two arrays are allocated twice, and only the outer one is used. */
static const SgBgvTestNode allocations[] = {
  { 0, "a.StartNode", NULL, FALSE, NULL, NULL, "next=5" },
  { 1, "a.ConstantNode", NULL, FALSE, "rawvalue=Object[null]" },
  { 2, "a.ConstantNode", NULL, FALSE, "rawvalue=1.5" },
  { 3, "a.VirtualArrayNode", NULL, FALSE, "componentType=double[];length=2" },
  { 4, "a.VirtualArrayNode", NULL, FALSE, "componentType=double;length=1" },
  { 5, "a.CommitAllocationNode", NULL, TRUE, NULL,
    "virtualObjects:Value=[3,4] values:Value=[1,4,2]", "next=7" },
  { 6, "a.AllocatedObjectNode", NULL, FALSE, NULL, "virtualObject:Value=3 commit:Extension=5" },
  { 7, "a.CommitAllocationNode", NULL, TRUE, NULL,
    "virtualObjects:Value=[3,4] values:Value=[6,4,2]", "next=9" },
  { 8, "a.AllocatedObjectNode", NULL, FALSE, NULL, "virtualObject:Value=3 commit:Extension=7" },
  { 9, "a.ReturnNode", NULL, TRUE, NULL, "result:Value=8" },
};

static void
test_allocations (void)
{
  assert_simplifies (allocations, G_N_ELEMENTS (allocations),
                     "0 StartNode\n"
                     "4 new double[1] ^0 [0]=(1.5)\n"
                     "5+6 new double[2][] ^4 [1]=4\n"
                     "7+3+8 new double[2][] / with new double[1] ^5 [0]=5 double[1][0]=(1.5)\n"
                     "9 Return ^7 7\n");
}

static void
test_labels (void)
{
  static const char *const rows[][3] = {
    { "a.ConstantNode", "rawvalue=Object[null]", "null" },
    { "a.ConstantNode", "rawvalue=NarrowOop[Instance<java.util.Map$Entry[]>]", "Entry[]" },
    { "a.ConstantNode", "rawvalue=Object[Instance<a.Lo...;toString=Object[Instance<a.Long>]",
      "Long" },
    { "a.ConstantNode", "rawvalue=Object[Instance<a.Shop$1>]", "Shop$1" },
    { "a.ConstantNode", "rawvalue=Object[\"a.b\"]", "\"a.b\"" },
    { "a.ConstantNode", "rawvalue=meta{HotSpotType<[[I, resolved>}", "int[][].class" },
    { "a.ConstantNode", "rawvalue=meta{HotSpotMethod<List.get(int)>}", "List.get" },
    { "a.ParameterNode", "stamp=i32 [0 - 9]", "Parameter: i32" },
    { "a.ParameterNode", "stamp=a!# int[]", "Parameter: int[]" },
    { "a.ParameterNode", "stamp=a -", "Parameter: Object" },
    { "a.FixedGuardNode", "negated=true;reason=NullCheck", "Guard not" },
    { "a.LoadFieldNode", "field=a.b.Shop$Point.x", "LoadField Point.x" },
  };
  g_autoptr (SgArena) arena = sg_arena_new ();

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      SgBgvTestNode nodes[] = { { 0, "a.StartNode" }, { 1, rows[i][0], NULL, FALSE, rows[i][1] } };
      g_autoptr (SgGraph) graph = load_nodes (nodes, G_N_ELEMENTS (nodes));

      g_assert_cmpstr (sg_dialect_label_node (graph->dialect, &graph->nodes[1], arena).name, ==,
                       rows[i][2]);
    }
}

/* Every call has a box of its own, and every other step of the control flow is in one. */
static void
assert_nothing_is_lost (SgGraph *graph, gboolean is_sound)
{
  g_autoptr (SgReduction) reduction = sg_reduction_new (graph);

  sg_scene_unref (sg_test_lay_out (graph, (SgViewOptions){ SIMPLE }));
  sg_filters_apply (SIMPLE, reduction);
  for (guint node = 0; node < graph->n_nodes; node++)
    {
      if (graph->nodes[node].category == SG_NODE_CALL)
        g_assert_cmpint (reduction->visibility[node], ==, SG_VISIBILITY_SHOWN);
      if (is_sound && (graph->nodes[node].flags & SG_NODE_HAS_PREDECESSOR))
        g_assert_cmpuint (reduction->places[node], !=, SG_NONE);
    }
}

static char *
rewire (const char *ports, GRand *rand)
{
  char *copy = g_strdup (ports);

  for (char *c = copy; c != NULL && *c != '\0'; c++)
    if (g_ascii_isdigit (*c) && !g_ascii_isdigit (c[-1]) && !g_ascii_isdigit (c[1]) &&
        g_rand_int_range (rand, 0, 5) == 0)
      *c = (char) g_rand_int_range (rand, '0', '9' + 1);

  return copy;
}

static void
test_miswired (void)
{
  for (guint seed = 0; seed < 300; seed++)
    {
      guint n_nodes = seed % 2 ? G_N_ELEMENTS (allocations) : G_N_ELEMENTS (checked_call);
      g_autofree SgBgvTestNode *nodes =
          g_memdup2 (seed % 2 ? allocations : checked_call, n_nodes * sizeof (SgBgvTestNode));
      g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (SgGraph) graph = NULL;

      for (guint i = 0; i < n_nodes; i++)
        {
          g_ptr_array_add (texts, (gpointer) (nodes[i].inputs = rewire (nodes[i].inputs, rand)));
          g_ptr_array_add (texts,
                           (gpointer) (nodes[i].successors = rewire (nodes[i].successors, rand)));
        }

      graph = load_nodes (nodes, n_nodes);
      assert_nothing_is_lost (graph, FALSE);
    }
}

static void
test_corpus (void)
{
  static const struct
  {
    const char *path;
    guint graph;
    const char *parts[4];
  } rows[] = {
    { "bgv/shop/Shop.alloc.bgv.gz",
      18,
      { "108+92+112 new Point ^0 x=68 y=71\n", "103 new byte[16] ^45\n", " value=103" } },
    { "bgv/seafoam/graalvm-ce-java22-24.0.0/fib-ruby.bgv.gz",
      2,
      { " Unbox ^0 (argument 1)\n", " [5]=(self)", " Call Object#fib / exception: deopt" } },
    { "bgv/seafoam/graalvm-ce-java11-21.2.0/fib-ruby.bgv.gz", 2, { "(argument 1)", "(self)" } },
    { "bgv/seafoam/graalvm-ce-java22-24.0.0/fib-js.bgv.gz", 2, { "(argument 1)", " Call fib" } },
  };

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autofree char *path = sg_test_need_corpus (rows[i].path);
      g_autoptr (SgDocument) document = path != NULL ? sg_test_open (path) : NULL;
      g_autoptr (SgGraph) graph = path != NULL ? sg_test_load (document, rows[i].graph) : NULL;
      g_autofree char *text = path != NULL ? describe (graph) : NULL;

      if (path == NULL)
        return;

      assert_nothing_is_lost (graph, TRUE);
      for (const char *const *part = rows[i].parts; *part != NULL; part++)
        if (g_strstr_len (text, -1, *part) == NULL)
          g_test_fail_printf ("No “%s” in\n%s", *part, text);
    }
}

void
sg_add_simplify_tests (void)
{
  g_test_add_func ("/simplify/checked-call", test_checked_call);
  g_test_add_func ("/simplify/odds-of-a-check", test_odds_of_a_check);
  g_test_add_func ("/simplify/allocations", test_allocations);
  g_test_add_func ("/simplify/labels", test_labels);
  g_test_add_func ("/simplify/miswired", test_miswired);
  g_test_add_func ("/simplify/corpus", test_corpus);
}
