#include "config.h"

#include "model/search/sg-hits.h"
#include "model/search/sg-query.h"
#include "tests/support/sg-mock.h"
#include "tests/support/sg-test.h"
#include "util/sg-error.h"

static const char sketch[] =
    "1 a.ConstantNode stamp=i32 rawvalue=9007199254740993 relativeFrequency=1.0;"
    "2 a.LoadFieldNode stamp=i64 field=Größe relativeFrequency=250.5 @a.B.get:12 @a.C.main:4;"
    "3 a.StoreFieldNode stamp=void field=C(1) relativeFrequency=100.0 @a.C.main:12;"
    "12 a.Point.<init>Node odd:key=== text=aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!";

/* The ids of the hits, separated by spaces. */
static char *
find_ids_in (const char *nodes, const char *typed)
{
  g_autoptr (SgGraph) graph = sg_mock_graph (nodes);
  g_autoptr (GError) error = NULL;
  g_autoptr (SgQuery) query = sg_query_parse (typed, NULL, &error);
  g_autoptr (GArray) hits = NULL;
  GString *ids = g_string_new (NULL);

  g_assert_no_error (error);
  hits = sg_query_find (query, graph, NULL, &error);
  g_assert_no_error (error);

  for (guint i = 0; i < hits->len; i++)
    g_string_append_printf (ids, "%d ", graph->nodes[g_array_index (hits, guint, i)].id);

  return g_strchomp (g_string_free (ids, FALSE));
}

static char *
find_ids (const char *typed)
{
  return find_ids_in (sketch, typed);
}

static void
test_terms (void)
{
  static const char *const cases[][2] = {
    { "field", "2 3" },
    { "12", "12" },
    { "\"12\"", "" },
    { "<init>", "12" },
    { "Point.<init>", "" },
    { "==", "" },
    { "class=LoadField", "2" },
    { "class = a.loadfieldnode", "2" },
    { "class=Load", "" },
    { "class!=LoadField", "1 3 12" },
    { "stamp~^i32", "1" },
    { "(stamp~^(i32|i64)$)", "1 2" },
    { "stamp!~^i", "3 12" },
    { "relativeFrequency>100", "2" },
    { "relativeFrequency>=1e2", "2 3" },
    { "relativefrequency<100", "1" },
    { "relativeFrequency=1", "1" },
    { "rawvalue=9007199254740992", "" },
    { "rawvalue>9007199254740992", "1" },
    { "field=GRÖSSE", "2" },
    { "(field=C(1))", "3" },
    { "field~'^C\\(1'", "3" },
    { "\"odd:key\"='=='", "12" },
    { "any=void", "3" },
    { "id<=2", "1 2" },
    { "method=C.main", "2 3" },
    { "file=B.java", "2" },
    { "line=12", "2 3" },
    { "source=C.java:12", "3" },
    { "field stamp=void", "3" },
    { "1 or 2 and stamp=void", "1" },
    { "(1 || 2) && !constant", "2" },
    { "field -load", "3" },
    { "NOT(field or 1)", "12" },
    { "\xef\xbb\xbf  class=LoadField\xc2\xa0\r\n", "2" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *ids = find_ids (cases[i][0]);

      g_test_message ("%s", cases[i][0]);
      g_assert_cmpstr (ids, ==, cases[i][1]);
    }
}

static void
test_number_in_name (void)
{
  g_autoptr (SgGraph) graph = sg_mock_graph ("1 Conv1_2;2 Conv12;12 Pool");
  g_autoptr (SgQuery) query = sg_query_parse ("1_2", NULL, NULL);
  g_autoptr (GArray) hits = sg_query_find (query, graph, NULL, NULL);
  const guint expected[] = { 0, 2 };

  g_assert_cmpmem (hits->data, hits->len * sizeof (guint), expected, sizeof expected);
}

static void
assert_refused (const char *typed, guint start, guint end, const char *reason)
{
  g_autofree char *column = g_strdup_printf ("Column %u: ", start + 1);
  g_autoptr (GError) error = NULL;
  SgTextSpan fault;

  g_assert_null (sg_query_parse (typed, &fault, &error));
  g_assert_error (error, SG_ERROR, SG_ERROR_INVALID);
  g_test_message ("%s", error->message);
  g_assert_true (g_str_has_prefix (error->message, column));
  g_assert_nonnull (strstr (error->message, reason));
  g_assert_cmpuint (fault.start, ==, start);
  g_assert_cmpuint (fault.end, ==, end);
}

static void
test_habits (void)
{
  static const char *const cases[][2] = {
    { "class=“LoadField”", "2" },
    { "„load“ or ‘store’", "2 3" },
    { "field=«C(1)»", "3" },
    { "field=“C(1)\"", "3" },
    { "stamp=`void`", "3" },
    { "\"“load”\"", "" },
    { "field –load", "3" },
    { "relativeFrequency>−1", "1 2 3" },
    { "id≤2", "1 2" },
    { "id ≥ 3 stamp≠void", "12" },
    { "class\u00a0=\u202fLoad\u00adField\u200b", "2" },
    { "（class＝LoadField）", "2" },
    { "class == LoadField", "2" },
    { "class === 'LoadField'", "2" },
    { "id !== 1", "2 3 12" },
    { "id<>1", "2 3 12" },
    { "id=>3", "3 12" },
    { "id =< 2", "1 2" },
    { "name=<init>", "12" },
    { "stamp~=^i", "1 2" },
    { "load | store", "2 3" },
    { "field & store", "3" },
    { "&", "" },
    { "class:LoadField", "2" },
    { "-class:LoadField id:<4", "1 3" },
    { "(stamp: i32) or stamp : “void”", "1 3" },
    { "\"stamp\": \"i64\"", "2" },
    { "name:<init>", "12" },
    { "source:C.java:12", "3" },
    { "relativeFrequency:>100", "2" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *ids = find_ids (cases[i][0]);

      g_test_message ("%s", cases[i][0]);
      g_assert_cmpstr (ids, ==, cases[i][1]);
    }

  assert_refused ("'class=If'", 0, 10, "leave out the quotation marks");
  assert_refused ("class=If, id=2", 8, 9, "join terms");
  assert_refused ("class:Load*", 10, 11, "class~Load");
  assert_refused ("class=If|Loop", 8, 9, "class~Load");
  assert_refused ("\u200bid≤2 “b", 6, 8, "never closed");
  assert_refused ("id≤", 2, 3, "must follow");
}

static void
test_colons_in_names (void)
{
  static const char *const names[] = { "input:0", "onnx::Conv", "loop:" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (SgGraph) graph = sg_mock_graph ("1 input:0; 2 onnx::Conv; 3 loop:");
      g_autoptr (SgQuery) query = sg_query_parse (names[i], NULL, NULL);
      g_autoptr (GArray) hits = sg_query_find (query, graph, NULL, NULL);

      g_assert_cmpmem (hits->data, hits->len * sizeof i, &i, sizeof i);
    }
}

static void
test_errors (void)
{
  g_autofree char *deep = g_strnfill (1000, '(');
  g_autofree char *huge = g_strnfill (SG_QUERY_MAX_LENGTH + 1, 'a');

  assert_refused (" ", 0, 1, "empty");
  assert_refused ("größe=", 5, 6, "a value must follow");
  assert_refused ("=5", 0, 1, "property name");
  assert_refused ("x>fast", 2, 6, "needs a number");
  assert_refused ("a stamp~[", 8, 9, "regular expression");
  assert_refused ("a (b", 2, 3, "never closed");
  assert_refused ("a) b", 1, 2, "never opened");
  assert_refused ("a ()", 2, 3, "must follow");
  assert_refused ("a \"b", 2, 4, "quotation mark");
  assert_refused ("a and", 2, 5, "must follow");
  assert_refused ("a and or b", 6, 8, "must come before");
  assert_refused ("or a", 0, 2, "must come before");
  assert_refused (deep, SG_QUERY_MAX_DEPTH + 1, SG_QUERY_MAX_DEPTH + 2, "too deeply");
  assert_refused (huge, 0, SG_QUERY_MAX_LENGTH + 1, "too long");
}

static void
test_stopping (void)
{
  g_autoptr (SgGraph) graph = sg_mock_graph (sketch);
  g_autoptr (SgQuery) query = sg_query_parse ("text~^(a+)+$", NULL, NULL);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_assert_null (sg_query_find (query, graph, cancellable, &error));
  g_assert_error (error, SG_ERROR, SG_ERROR_LIMIT);
  g_clear_error (&error);

  g_cancellable_cancel (cancellable);
  g_assert_null (sg_query_find (query, graph, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

/* Appends a random formula over the ids 1, 2 and 3, and returns the set of those it holds for. */
static guint
append_formula (GString *out, GRand *rand, guint depth)
{
  int choice = g_rand_int_range (rand, 0, depth > 0 ? 7 : 3);
  guint left, right;

  if (choice < 3)
    {
      g_string_append_printf (out, "%d", choice + 1);
      return 1U << choice;
    }

  g_string_append (out, choice == 3 ? "not (" : "(");
  left = append_formula (out, rand, depth - 1);
  g_string_append (out, choice == 5 ? " and " : choice == 6 ? " " : " or ");
  right = append_formula (out, rand, depth - 1);
  g_string_append_c (out, ')');
  return choice == 3 ? ~(left | right) & 7 : choice == 4 ? left | right : left & right;
}

static void
test_random_formulas (void)
{
  static const char *const sets[] = { "", "1", "2", "1 2", "3", "1 3", "2 3", "1 2 3" };
  g_autoptr (GRand) rand = g_rand_new_with_seed (8);

  for (guint round = 0; round < 500; round++)
    {
      g_autoptr (GString) typed = g_string_new ("id<4 ");
      guint set = append_formula (typed, rand, 5);
      g_autofree char *ids = find_ids (typed->str);

      g_assert_cmpstr (ids, ==, sets[set]);
    }
}

#define NESTED                                                                                     \
  "0 Start n>1; 1 Outer n>2 @a.B.f:3; 2 Inner n>3 @a.B.g:9 @a.B.f:3; 3 If t>2 f>4 @a.B.g:9 @a.B.f:4; 4 If t>1 f>5; 5 Return"

static void
test_flow_keys (void)
{
  static const char *const cases[][2] = {
    { "loop=1", "1 2 3 4" },   { "loop=2", "2 3" },          { "not loop~.", "0 5" },
    { "loop_depth=0", "0 5" }, { "loop_depth>=2", "2 3" },   { "block=2", "2 3" },
    { "frequency=1", "0 5" },  { "frequency>1", "1 2 3 4" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *ids = find_ids_in (NESTED, cases[i][0]);

      g_assert_cmpstr (ids, ==, cases[i][1]);
    }
}

static void
test_grouping (void)
{
  static const char *const expected[] = {
    [SG_GROUP_NONE] = "3;",
    [SG_GROUP_BY_CLASS] = "If 2;Inner 1;",
    [SG_GROUP_BY_METHOD] = "a.B.g 2;No method 1;",
    [SG_GROUP_BY_LINE] = "B.java:9 2;No source line 1;",
    [SG_GROUP_BY_LOOP] = "Loop 2, depth 2 2;Loop 1, depth 1 1;",
  };
  g_autoptr (SgGraph) graph = sg_mock_graph (NESTED);
  g_autoptr (SgQuery) query = sg_query_parse ("If or Inner", NULL, NULL);
  g_autoptr (GArray) hits = sg_query_find (query, graph, NULL, NULL);

  for (SgGrouping grouping = 0; grouping < G_N_ELEMENTS (expected); grouping++)
    {
      g_autoptr (GPtrArray) sets = sg_hits_group (graph, hits, grouping);
      g_autoptr (GString) text = g_string_new (NULL);

      for (guint i = 0; i < sets->len; i++)
        {
          const SgHitSet *set = sets->pdata[i];

          g_string_append_printf (text, "%s %u;", set->title ?: "", set->nodes->len);
        }
      g_assert_cmpstr (g_strchug (text->str), ==, expected[grouping]);
    }
}

int
main (int argc, char **argv)
{
  sg_test_init (&argc, &argv);
  g_test_add_func ("/search/terms", test_terms);
  g_test_add_func ("/search/number-in-name", test_number_in_name);
  g_test_add_func ("/search/habits", test_habits);
  g_test_add_func ("/search/colons-in-names", test_colons_in_names);
  g_test_add_func ("/search/flow-keys", test_flow_keys);
  g_test_add_func ("/search/grouping", test_grouping);
  g_test_add_func ("/search/errors", test_errors);
  g_test_add_func ("/search/stopping", test_stopping);
  g_test_add_func ("/search/random-formulas", test_random_formulas);
  return g_test_run ();
}
