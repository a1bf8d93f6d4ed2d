#include "config.h"

#include <string.h>

#include "model/pass/sg-rules.h"
#include "tests/support/sg-mock.h"
#include "tests/support/sg-test.h"
#include "util/sg-error.h"

#define GOLDEN "tests/model/rules/version-1.rules"
#define SKETCH                                                                                     \
  "0 Start next>1; 1 Load field=x next>5 @a.B.f:7; 2 Neg v<1; 3 Add x<2 y<2; 4 Neg v<3;"           \
  "5 Return v<4"

static SgRules *
parse (const char *text)
{
  g_autoptr (GError) error = NULL;
  SgRules *rules = sg_rules_from_text (text, -1, "f", &error);

  g_assert_no_error (error);
  return rules;
}

static char *
read_golden (void)
{
  g_autofree char *path = sg_test_source_path (GOLDEN);
  char *text;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return text;
}

static void
test_golden (void)
{
  g_autofree char *golden = read_golden ();
  g_autoptr (SgRules) rules = parse (golden);
  g_autofree char *path = sg_test_scratch_path ("saved.rules");
  g_autofree char *saved = NULL;

  g_assert_cmpuint (sg_rules_get_length (rules), ==, 7);
  for (SgRuleAction action = 0; action < SG_N_RULE_ACTIONS; action++)
    g_assert_cmpint (sg_rules_get (rules, action)->action, ==, action);
  g_assert_cmpstr (sg_rules_get (rules, 4)->argument, ==,
                   "“{p#name}” at \"{p#source}\" \\ {i#condition}");
  g_assert_cmphex (sg_rules_get (rules, 6)->hue, ==, 0x12abef);
  g_assert_false (sg_rules_get (rules, 6)->is_on);

  g_assert_true (sg_rules_save (rules, path, NULL));
  g_assert_true (g_file_get_contents (path, &saved, NULL, NULL));
  g_assert_cmpstr (saved, ==, golden);
}

static void
test_as_typed (void)
{
  static const char *const texts[] = {
    "\xef\xbb\xbfseaglass-rules 1\r\nlabel \"a b\" x\r\noff colour red y\r\n",
    "\xef\xbb\xbf# Mine\r\rlabel 'a b' x\roff colour red y",
    "  LABEL\t“a b”\u00a0x  \n\n\t# no\nOff Color red y\n",
  };
  g_autoptr (SgRules) clean = parse ("label \"a b\" x\noff colour red y");

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (SgRules) rules = parse (texts[i]);

      g_assert_true (sg_rules_equal (rules, clean));
    }
}

static void
assert_refused (const char *text, gssize length, const char *expected)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (sg_rules_from_text (text, length, "f", &error));
  if (!g_pattern_match_simple (expected, error->message))
    g_assert_cmpstr (error->message, ==, expected);
}

static void
test_bad_lines (void)
{
  static const char *const cases[][2] = {
    { "hide a\r\n\r\nhid b", "f, line 3: “hid” is no action*" },
    { "seaglass-rules 2\nnew thing", "f, line 1: These rules are of version 2,*" },
    { "seaglass-rules one", "f, line 1: A version number*" },
    { "hide", "f, line 1: *the query is empty" },
    { "hide (a", "f, line 1: In the query: Column 1: *never closed" },
    { "hide a # why", "f, line 1: A comment needs*" },
    { "colour class=If", "f, line 1: “class=If” is no colour*" },
    { "colour #-12345 a", "f, line 1: *is no colour*" },
    { "label \"a b", "f, line 1: A quotation mark*" },
    { "label \"\" b", "f, line 1: The label is empty" },
    { "hide a\nhide Gr\xf6\xdf", "f, line 2: This is not UTF-8*" },
  };
  g_autoptr (GString) many = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_refused (cases[i][0], -1, cases[i][1]);
  assert_refused ("h\0i\0d\0e\0", 8, "f, line 1: This is not UTF-8*");

  for (guint i = 0; i <= SG_MAX_RULES; i++)
    g_string_append (many, "hide a\n");
  assert_refused (many->str, -1, "f: *no more than 256 rules");
}

/* Any text is refused by its line, or gives rules that survive being written and read. */
static void
test_any_text (void)
{
  static const char *const starts[] = { "hide ", "off fold ", "label ", "colour red ", "" };
  static const char *const pieces[] = {
    " ", " ", " a", " a", "b=1", "\"", "'", "“",  "”",    "\\",     "#",      "(",
    ")", "~", "é",  "\t", "\r",  "{",  "-", "%s", "\xff", "\ufeff", "\u2028",
  };
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  guint n_read = 0;

  for (guint round = 0; round < 20000; round++)
    {
      g_autoptr (GString) text = g_string_new (NULL);
      g_autoptr (GError) error = NULL;
      g_autoptr (SgRules) rules = NULL;
      g_autoptr (SgRules) again = NULL;
      g_autofree char *written = NULL;

      for (int line = g_rand_int_range (rand, 1, 3); line > 0; line--)
        {
          g_string_append (text, starts[g_rand_int (rand) % G_N_ELEMENTS (starts)]);
          for (int i = g_rand_int_range (rand, 1, 7); i > 0; i--)
            g_string_append (text, pieces[g_rand_int (rand) % G_N_ELEMENTS (pieces)]);
          g_string_append_c (text, '\n');
        }

      rules = sg_rules_from_text (text->str, -1, "f", &error);
      if (rules == NULL)
        {
          g_assert_true (g_str_has_prefix (error->message, "f, line "));
          g_assert_true (g_utf8_validate (error->message, -1, NULL));
          continue;
        }

      written = sg_rules_to_text (rules);
      again = parse (written);
      g_assert_true (sg_rules_equal (rules, again));
      n_read += sg_rules_get_length (rules);
    }

  g_assert_cmpuint (n_read, >, 1000);
}

static void
test_join (void)
{
  g_autoptr (SgRules) mine = parse ("off hide a\nchip b");
  g_autoptr (SgRules) theirs = parse ("hide a\nhide b");
  g_autoptr (SgRules) all = sg_rules_join (mine, theirs, NULL);
  g_autoptr (SgRules) expected = parse ("chip b\nhide a\nhide b");

  g_assert_true (sg_rules_equal (all, expected));
}

/* The boxes, with chips in parentheses and colours after them, and then the edges. */
static char *
describe (const SgReduction *reduction, SgOverlay *hues)
{
  const SgGraph *graph = reduction->graph;
  GString *text = g_string_new (NULL);
  SgColor hue;

  for (guint node = 0; node < graph->n_nodes; node++)
    {
      gboolean is_chip = sg_reduction_get_visibility (reduction, node) == SG_VISIBILITY_CHIP;

      g_string_append_printf (text, is_chip ? "(%s)" : "%s", graph->nodes[node].name);
      if (sg_overlays_get_hue (&(SgOverlays){ { hues }, hues != NULL },
                               reduction->node_origins[node].node, &hue))
        g_string_append_printf (text, "#%x", hue);
      g_string_append_c (text, ' ');
    }
  for (const SgEdge *edge = graph->edges; edge < graph->edges + graph->n_edges; edge++)
    g_string_append_printf (text, "%d>%d ", graph->nodes[edge->from].id, graph->nodes[edge->to].id);

  return g_strchomp (g_string_free (text, FALSE));
}

static void
test_actions (void)
{
  static const char *const cases[][2] = {
    { "off hide Neg", "Start Load Neg Add Neg Return 0>1 1>5 1>2 2>3 2>3 3>4 4>5" },
    { "hide Neg", "Start Load Add Return 0>1 1>5" },
    { "bypass Neg", "Start Load Add Return 0>1 1>5 1>3 1>3 3>5" },
    { "bypass Load or 2 or Start", "Start Neg Add Neg Return 0>5 2>3 2>3 3>4 4>5" },
    { "chip Add or Load", "Start Load Neg (Add) Neg Return 0>1 1>5 1>2 3>4 4>5" },
    { "fold Neg", "Start Load Neg Add Neg Return 0>1 1>5 1>2 2>3 2>3 3>4 4>5" },
    { "fold Neg or Add", "Start Load Neg or Add Return 0>1 1>5 1>2 2>5" },
    { "label {i#x} Add\ncolour #000001 4\nfold Neg or Add",
      "Start Load 2#1 Return 0>1 1>5 1>2 2>5" },
    { "hide Neg\nlabel no Load\nlabel '{p#name} {p#field} {p#nothing} {p#id}' field=x",
      "Start Load x ? 1 Add Return 0>1 1>5" },
    { "hide Neg\ncolour #00000a Start or Add\ncolour #00000b Add",
      "Start#a Load Add#b Return 0>1 1>5" },
  };
  g_autoptr (SgGraph) graph = sg_mock_graph (SKETCH);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (SgRules) rules = parse (cases[i][0]);
      g_autoptr (SgReduction) reduction = sg_reduction_new (graph);
      g_autoptr (SgOverlay) hues = sg_rules_apply (rules, reduction);
      g_autofree char *text = describe (reduction, hues);

      g_assert_cmpstr (text, ==, cases[i][1]);
    }
}

static void
test_class_names (void)
{
  static const char *const names[] = { "Load$1", "a*b,", "\"x\"", "(", "#", "or" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *sketch = g_strdup_printf ("1 Other; 2 %s", names[i]);
      g_autofree char *query = sg_query_write_equality ("class", names[i]);
      g_autoptr (SgGraph) graph = sg_mock_graph (sketch);
      g_autoptr (SgRule) rule = sg_rule_new (SG_RULE_HIDE, NULL, query, TRUE, NULL);
      g_autoptr (GArray) nodes = sg_query_find (rule->query, graph, NULL, NULL);

      g_assert_cmpuint (nodes->len, ==, 1);
      g_assert_cmpuint (g_array_index (nodes, guint, 0), ==, 1);
    }
}

static void
test_render (void)
{
  g_autofree char *sample = sg_test_source_path ("data/samples/collatz.bgv.gz");
  g_autofree char *good = sg_test_write_scratch ("good", "label Mine class=Return\r\n", 25);
  g_autofree char *bad = sg_test_write_scratch ("bad", "\nshow a", 7);
  g_autofree char *out = sg_test_scratch_path ("out.dot");
  g_autoptr (SgTestRun) refused =
      sg_test_run_cli (NULL, "render", sample, "--rules", bad, "-o", out, NULL);
  g_autoptr (SgTestRun) run = NULL;
  g_autofree char *picture = NULL;

  g_assert_cmpint (refused->status, ==, 2);
  g_assert_nonnull (strstr (refused->err, "bad, line 2: “show” is no action"));
  g_assert_false (g_file_test (out, G_FILE_TEST_EXISTS));

  run = sg_test_run_cli (NULL, "render", sample, "--rules", good, "-o", out, NULL);
  g_assert_cmpint (run->status, ==, 0);
  g_assert_true (g_file_get_contents (out, &picture, NULL, NULL));
  g_assert_nonnull (strstr (picture, "Mine"));
}

static void
test_long_search (void)
{
  g_autofree char *sample = sg_test_source_path ("data/samples/collatz.bgv.gz");
  g_autoptr (SgTestRun) run = sg_test_run_cli (NULL, "search", sample, "19", "--graph=0", "--long",
                                               "--by=loop", "--json", NULL);

  g_assert_true (g_pattern_match_simple (
      "*\"source\": \"Collatz.java:17\", \"frequency\": 7.3*, \"group\": \"Loop 6, depth 1\"*",
      run->out));
}

int
main (int argc, char **argv)
{
  sg_test_init (&argc, &argv);

  g_test_add_func ("/rules/golden", test_golden);
  g_test_add_func ("/rules/as-typed", test_as_typed);
  g_test_add_func ("/rules/bad-lines", test_bad_lines);
  g_test_add_func ("/rules/any-text", test_any_text);
  g_test_add_func ("/rules/join", test_join);
  g_test_add_func ("/rules/actions", test_actions);
  g_test_add_func ("/rules/class-names", test_class_names);
  g_test_add_func ("/rules/render", test_render);
  g_test_add_func ("/rules/long-search", test_long_search);

  return g_test_run ();
}
