#include "config.h"

#include "model/color/sg-coloring.h"
#include "tests/support/sg-mock.h"
#include "tests/support/sg-test.h"

/* @expected is each node's label, separated by bars. */
static void
assert_labels (const char *sketch, const char *key, const char *expected)
{
  g_autoptr (SgGraph) graph = sg_mock_graph (sketch);
  g_autoptr (SgColoring) coloring = sg_coloring_new (graph, key);
  g_autoptr (GString) labels = g_string_new (NULL);

  for (guint i = 0; i < graph->n_nodes; i++)
    {
      guint8 shade = coloring->shade_of_node[i];

      g_string_append_printf (labels, "%s%s", i > 0 ? "|" : "",
                              shade != SG_NO_SHADE ? coloring->shades[shade].label : "");
    }

  g_assert_cmpstr (labels->str, ==, expected);
  for (guint i = 0; i < coloring->n_shades; i++)
    g_assert_cmpuint (coloring->shades[i].n_nodes, >, 0);
}

static void
test_keys (void)
{
  assert_labels ("1 A relativeFrequency=0.0; 2 A probability=1.0; 3 A relativeFrequency=500; 4 A",
                 SG_COLOR_BY_FREQUENCY, "Below 0.01|Once per call|100 and more|");
  assert_labels ("1 A stamp=i32; 2 A stamp=void; 3 A stamp=a!#; 4 A stamp=illegal; 5 A", "stamp",
                 "Integer|No value|Object, never null|Other stamp|");
  assert_labels ("1 A k=x; 2 A k=7; 3 A", "k", "x|7|");
  assert_labels ("1 p.A; 2 p.B", "class", "A|B");
  assert_labels ("", "k", "");
}

static void
test_many_values (void)
{
  g_autoptr (GString) sketch = g_string_new (NULL);
  g_autoptr (SgGraph) graph = NULL;
  g_autoptr (SgColoring) ranges = NULL;
  g_autoptr (SgColoring) words = NULL;

  for (guint i = 0; i < 70; i++)
    g_string_append_printf (sketch, "%u A number=%u word=w%u;", i, i * i, MAX (i, 40));

  graph = sg_mock_graph (sketch->str);
  ranges = sg_coloring_new (graph, "number");
  g_assert_cmpstr (ranges->shades[1].label, ==, "100 to 361");
  g_assert_cmpuint (ranges->shades[1].n_nodes, ==, 10);

  words = sg_coloring_new (graph, "word");
  g_assert_cmpstr (words->shades[0].label, ==, "w40");
  g_assert_cmpstr (words->shades[SG_MAX_SHADES - 1].label, ==, "Other values");
  g_assert_cmpuint (words->shades[SG_MAX_SHADES - 1].n_nodes, ==, 21);
}

static void
test_truffle_trees (void)
{
  static const char *const keys[] = { NULL, "state", NULL, "cost" };
  g_autofree char *path =
      sg_test_need_corpus ("bgv/seafoam/graalvm-ce-java22-24.0.0/fib-ruby.bgv.gz");
  g_autoptr (SgDocument) document = path != NULL ? sg_test_open (path) : NULL;

  for (guint i = 0; document != NULL && i < G_N_ELEMENTS (keys); i++)
    {
      g_autoptr (SgGraph) graph = sg_test_load (document, i);

      g_assert_cmpstr (sg_coloring_suggest_key (graph), ==, keys[i]);
    }
}

int
main (int argc, char **argv)
{
  sg_test_init (&argc, &argv);
  g_test_add_func ("/coloring/keys", test_keys);
  g_test_add_func ("/coloring/many-values", test_many_values);
  g_test_add_func ("/coloring/truffle-trees", test_truffle_trees);
  return g_test_run ();
}
