#include "config.h"

#include <string.h>

#include "model/summary/sg-summary.h"
#include "tests/support/sg-mock.h"
#include "tests/support/sg-test.h"

/* The rows of one topic, a line each. */
static char *
describe (SgGraph *graph, const char *topic)
{
  g_autoptr (SgSummary) summary = sg_summary_new (graph);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < summary->parts->len; i++)
    {
      const SgSummaryPart *part = &g_array_index (summary->parts, SgSummaryPart, i);

      for (guint j = 0; g_str_equal (part->topic->word, topic) && j < part->rows->len; j++)
        {
          g_autofree char *title = sg_summary_row_dup_title (part->rows->pdata[j]);
          g_autofree char *details = sg_summary_row_dup_details (part->rows->pdata[j], " · ");

          g_string_append_printf (text, "%s: %s\n", title, details);
        }
    }

  return g_string_free (text, FALSE);
}

static void
test_sketches (void)
{
  static const char *const cases[][3] = {
    { "calls",
      "1 InvokeNode targetMethod=B.g @a.B.f:3; 2 InvokeNode targetMethod=B.h @a.C.i:7 @a.B.f:4;"
      "3 InvokeNode targetMethod=B.h @a.C.i:7 @a.B.f:4",
      "2 × B.h: B.java:4 › C.java:7\nB.g: B.java:3\n" },
    { "allocations",
      "1 NewInstanceNode stamp=a.P; 2 MethodCallTargetNode arguments<1;"
      "3 InvokeNode targetMethod=B.g callTarget<2; 4 ReturnNode result<1; 5 VirtualInstanceNode",
      "P: passed to B.g, returned\n" },
    { "guards", "1 ReadNode deoptReasonAndAction=int[-13067|0x0]",
      "NullCheckException: by a trap\n" },
    { "guards", "1 ConstantNode value=int[-22299|0x0]; 2 DynamicDeoptimizeNode actionAndReason<1",
      "BoundsCheckException: \n" },
    { "guards",
      "1 ConstantNode rawvalue=1; 2 ConstantNode rawvalue=2; 3 ParameterNode;"
      "4 PiArrayNode object<3 length<2; 5 PiNode object<4; 6 LoadIndexedNode array<5 index<1;"
      "7 LoadIndexedNode array<5 index<2; 8 LoadIndexedNode array<3 index<1;"
      "9 StoreIndexedNode array<4 index<6",
      "3 × BoundsCheckException: part of an array access\n" },
    { "guards", "1 DynamicDeoptimizeNode", "Unknown reason: \n" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (SgGraph) graph = sg_mock_graph (cases[i][1]);
      g_autofree char *text = describe (graph, cases[i][0]);

      g_assert_cmpstr (text, ==, cases[i][2]);
    }
}

/* Every walk must end, however the nodes are wired. */
static void
test_tangles (void)
{
  static const char *const classes[] = {
    "DynamicDeoptimizeNode",
    "DeoptimizeNode reason=R",
    "GuardNode reason=R",
    "CommitAllocationNode",
    "AllocatedObjectNode",
    "NewArrayNode",
    "InvokeNode",
    "ForeignCallNode",
  };
  static const char *const ports[] = {
    "merge<",          "ends<",   "values<",    "actionAndReason<",
    "virtualObjects<", "commit<", "arguments<", "next>",
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint round = 0; round < 300; round++)
    {
      g_autoptr (GString) sketch = g_string_new ("0 InvokeNode");
      g_autoptr (SgGraph) graph = NULL;
      g_autoptr (SgSummary) summary = NULL;
      guint n_calls = 1;

      for (int id = 1; id < 8; id++)
        {
          const char *class = classes[g_rand_int (random) % G_N_ELEMENTS (classes)];

          n_calls += g_str_equal (class, "InvokeNode");
          g_string_append_printf (sketch, "; %d %s", id, class);
          for (guint i = 0; i < G_N_ELEMENTS (ports); i++)
            if (g_rand_int (random) % 4 > 0)
              g_string_append_printf (sketch, " %s%u", ports[i], g_rand_int (random) % 8);
        }

      graph = sg_mock_graph (sketch->str);
      summary = sg_summary_new (graph);
      g_assert_cmpuint (g_array_index (summary->parts, SgSummaryPart, 0).count, ==, n_calls);
    }
}

static void
test_corpus (void)
{
  static const struct
  {
    const char *file;
    guint first, last; /* graphs */
    const char *topic, *start;
  } cases[] = {
    { "bgv/shop/Shop.alloc.bgv.gz", 15, 54, "allocations",
      "Shop$Point: stored in Shop.sink · Shop.java:16 › Shop.java:5\n"
      "StringBuilder: passed to AbstractStringBuilder.append · Shop.java:18\nbyte[]: " },
    { "bgv/shop/Shop.hot.bgv.gz", 19, 25, "guards", "3 × BoundsCheckException: in a loop · Shop" },
    { "bgv/shop/Shop.hot.bgv.gz", 26, 54, "guards", "BoundsCheckException: in a loop · Shop" },
    { "bgv/seafoam/graalvm-ce-java22-24.0.0/fib-ruby.bgv.gz", 0, 0, "calls", "2 × Object#fib: " },
    { "bgv/seafoam/graalvm-ce-java22-24.0.0/fib-ruby.bgv.gz", 4, 5, "calls",
      "2 × Object#fib: callee defined at fib.rb:3 · fib.rb:7\n" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = sg_test_need_corpus (cases[i].file);
      g_autoptr (SgDocument) document = path != NULL ? sg_test_open (path) : NULL;

      for (guint index = cases[i].first; document != NULL && index <= cases[i].last; index++)
        {
          g_autoptr (SgGraph) graph = sg_test_load (document, index);
          g_autofree char *text = describe (graph, cases[i].topic);
          g_autofree char *start = g_strndup (text, strlen (cases[i].start));

          g_test_message ("%s, graph %u", cases[i].file, index);
          g_assert_cmpstr (start, ==, cases[i].start);
        }
    }
}

/* Loops over the nodes and edges add their number to these pointers. */
static void
test_empty_graph (void)
{
  g_autoptr (SgGraph) graph = sg_mock_graph ("");
  g_autofree char *text = describe (graph, "calls");

  g_assert_cmpuint (graph->n_nodes, ==, 0);
  g_assert_nonnull (graph->nodes);
  g_assert_nonnull (graph->edges);
  g_assert_cmpstr (text, ==, "");
}

int
main (int argc, char **argv)
{
  sg_test_init (&argc, &argv);
  g_test_add_func ("/summary/sketches", test_sketches);
  g_test_add_func ("/summary/tangles", test_tangles);
  g_test_add_func ("/summary/empty-graph", test_empty_graph);
  g_test_add_func ("/summary/corpus", test_corpus);
  return g_test_run ();
}
