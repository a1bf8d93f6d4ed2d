#include "config.h"

#include "model/scope/sg-sizes.h"
#include "model/sg-graph-builder.h"
#include "parser/bgv/sg-graal-dialect.h"
#include "tests/support/sg-mock.h"
#include "tests/support/sg-test.h"

/* B.f calls itself, and is inlined twice. */
#define RECURSIVE                                                                                  \
  "1 Start n>2 @p.M.main:1; 2 A n>3 @p.B.f:2 @p.M.main:4; 3 A n>4 @p.B.f:2 @p.B.f:3 @p.M.main:4;"  \
  "4 A n>5 x<6 @p.C.g:7 @p.B.f:3 @p.B.f:3 @p.M.main:4; 5 Return @p.M.main:9; 6 Constant"

static void
assert_sound (const SgGraph *graph, const SgScopes *tree, gboolean is_balanced)
{
  g_autoptr (GHashTable) keys = g_hash_table_new (g_int64_hash, g_int64_equal);

  g_assert_cmpuint (tree->scopes[0].end, ==, tree->n_scopes);
  g_assert_cmpuint (tree->scopes[0].nodes.n_items, ==, graph->n_nodes);

  for (guint i = 0; i < tree->n_scopes; i++)
    {
      const SgScope *scope = &tree->scopes[i];
      guint n_nodes = scope->n_own_nodes, width = n_nodes;

      g_assert_nonnull (scope->name);
      g_assert_true (g_hash_table_add (keys, (gpointer) &scope->key));
      for (guint n = 0; n < scope->n_own_nodes; n++)
        {
          g_assert_cmpuint (tree->scope_of_node[scope->nodes.items[n]], ==, i);
          g_assert_true (n == 0 || scope->nodes.items[n - 1] < scope->nodes.items[n]);
        }

      for (guint child = i + 1; child < scope->end; child = tree->scopes[child].end, width++)
        {
          g_assert_cmpuint (tree->scopes[child].parent, ==, i);
          g_assert_true (tree->scopes[child].nodes.items == scope->nodes.items + n_nodes);
          n_nodes += tree->scopes[child].nodes.n_items;
        }

      g_assert_cmpuint (n_nodes, ==, scope->nodes.n_items);
      g_assert_true (!is_balanced || width <= SG_MAX_SCOPE_WIDTH);
    }
}

static void
assert_adds_up (SgGraph *graph, const SgSizeOptions *options)
{
  g_autoptr (SgSizes) sizes = sg_sizes_new (graph, NULL, options);
  double sum = 0;

  for (guint i = 0; i < sizes->n_rows; i++)
    {
      g_autoptr (GArray) nodes = sg_sizes_list_row_nodes (sizes, i);

      sum += sizes->rows[i].size.self;
      g_assert_cmpfloat (sizes->rows[i].size.total, ==, nodes->len);
      g_assert_true (i == 0 || sizes->rows[i - 1].size.self >= sizes->rows[i].size.self);
    }

  g_assert_cmpfloat (sum, ==, graph->n_nodes);
}

static void
assert_all_sound (SgGraph *graph)
{
  for (SgScopesKind kind = 0; kind < SG_N_SCOPES_KINDS; kind++)
    for (SgScopesShape shape = 0; shape < SG_N_SCOPES_SHAPES; shape++)
      assert_sound (graph, sg_scopes_get (graph, kind, shape), shape == SG_SCOPES_BALANCED);

  for (SgSizeGrouping by = 0; by < SG_N_SIZE_GROUPINGS; by++)
    for (gboolean is_guest = FALSE; is_guest <= TRUE; is_guest++)
      assert_adds_up (graph, &(SgSizeOptions){ by, is_guest });
}

static void
test_random (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int n_nodes = 0; n_nodes < 600; n_nodes += 1 + n_nodes / 3)
    {
      g_autoptr (GString) sketch = g_string_new (NULL);
      g_autoptr (SgGraph) graph = NULL;

      for (int i = 0; i < n_nodes; i++)
        {
          g_string_append_printf (sketch, "%d A n>%d x<%d", i, MIN (i + 1, n_nodes - 1),
                                  g_rand_int_range (random, 0, n_nodes));
          if (g_rand_int_range (random, 0, 8) == 0)
            g_string_append_printf (sketch, " m>%d", g_rand_int_range (random, 0, n_nodes));
          for (int depth = g_rand_int_range (random, 0, 4); depth > 0; depth--)
            g_string_append_printf (sketch, " @B.f%d:%d", g_rand_int_range (random, 0, 1 + i / 4),
                                    g_rand_int_range (random, 0, 3));
          g_string_append_c (sketch, ';');
        }

      graph = sg_mock_graph (sketch->str);
      assert_all_sound (graph);
    }
}

static void
assert_row (const SgSizes *sizes, const char *name, SgSize expected)
{
  const SgSizeRow *row = sizes->rows;
  const SgSize *size;

  while (row < sizes->rows + sizes->n_rows && !g_str_equal (row->name, name))
    row++;

  g_assert_true (row < sizes->rows + sizes->n_rows);
  size = sizes->baseline != NULL ? &row->growth : &row->size;
  g_assert_cmpfloat (size->self, ==, expected.self);
  g_assert_cmpfloat (size->total, ==, expected.total);
  g_assert_cmpfloat (size->copies, ==, expected.copies);
}

static void
test_recursion (void)
{
  g_autoptr (SgGraph) graph = sg_mock_graph (RECURSIVE);
  g_autoptr (SgSizes) methods = sg_sizes_new (graph, NULL, &(SgSizeOptions){ SG_SIZE_BY_METHOD });
  g_autoptr (SgSizes) lines = sg_sizes_new (graph, NULL, &(SgSizeOptions){ SG_SIZE_BY_LINE });

  assert_row (methods, "M.main", (SgSize){ 2, 5, 1 });
  assert_row (methods, "B.f", (SgSize){ 2, 3, 2 });
  assert_row (methods, "(no source position)", (SgSize){ 1, 1, 1 });
  assert_row (lines, "B.java:3", (SgSize){ 0, 2, 2 });

  /* Folding gives the constant the scope of its user. */
  g_assert_cmpstr (methods->tree->scopes[methods->tree->scope_of_node[5]].name, ==, "C.g");
}

static void
test_growth (void)
{
  g_autoptr (SgGraph) old = sg_mock_graph (RECURSIVE);
  g_autoptr (SgGraph) new = sg_mock_graph ("7 A @p.D.h:1 @p.M.main:5; 8 A @p.B.f:2 @p.M.main:4");
  g_autoptr (SgSizes) sizes = sg_sizes_new (new, old, &(SgSizeOptions){ SG_SIZE_BY_METHOD });

  g_assert_cmpstr (sizes->rows[0].name, ==, "D.h");
  assert_row (sizes, "B.f", (SgSize){ -1, -2, -1 });
  assert_row (sizes, "C.g", (SgSize){ -1, -1, -1 });

  /* The scope is known again by its key. */
  g_assert_cmpfloat (sizes->growths[sizes->tree->scope_of_node[1]], ==, -2);
}

static void
test_chain (void)
{
  g_autoptr (SgGraph) graph = sg_mock_graph ("1 A @M.main:1; 2 A @C.h:1 @B.g:1 @A.f:1 @M.main:2");
  const SgScopes *joined = sg_scopes_get (graph, SG_SCOPES_METHODS, SG_SCOPES_JOINED);

  g_assert_cmpuint (joined->n_scopes, ==, 2);
  g_assert_cmpstr (joined->scopes[1].outer_name, ==, "A.f");
  g_assert_cmpstr (joined->scopes[1].name, ==, "C.h");
}

/* A call, its state, that state's outer state, and two states that are each other's. */
static void
test_frame_states (void)
{
  static const char *const codes[] = { NULL, "p.B.f(I)", "p.M.main()", "p.C.g()", "p.C.h()" };
  static const guint holds[][2] = { { 0, 1 }, { 1, 2 }, { 3, 4 }, { 4, 3 } };
  g_autoptr (SgArena) arena = sg_arena_new ();
  g_autoptr (SgGraphBuilder) builder = sg_graph_builder_new (arena);
  g_autoptr (SgGraph) graph = NULL;
  g_autoptr (SgSizes) sizes = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (codes); i++)
    {
      SgProperty code = { "code", { SG_VALUE_STRING, .string = codes[i] } };
      SgNode node = { (int) i, i > 0 ? SG_NODE_STATE : SG_NODE_CALL, .class_name = "A", .name = "A",
                      .properties = { sg_arena_memdup (arena, &code, sizeof code), i > 0 } };

      sg_graph_builder_add_node (builder, &node);
    }

  for (guint i = 0; i < G_N_ELEMENTS (holds); i++)
    sg_graph_builder_add_edge (
        builder, &(SgEdge){ holds[i][1], holds[i][0], .kind = SG_EDGE_STATE, .port = "state" });

  graph = sg_graph_builder_finish (builder, &sg_graal_dialect, "", (SgProperties){ 0 });
  assert_all_sound (graph);
  sizes = sg_sizes_new (graph, NULL, &(SgSizeOptions){ SG_SIZE_BY_METHOD });
  g_assert_true (sizes->tree->is_estimate);
  assert_row (sizes, "B.f", (SgSize){ 2, 2, 1 });
  assert_row (sizes, "M.main", (SgSize){ 1, 3, 1 });
}

static SgSizes *
measure_corpus (const char *name, guint index, SgSizeOptions options)
{
  g_autofree char *path = sg_test_find_corpus (name);
  g_autoptr (SgDocument) document = sg_test_open (path);
  g_autoptr (SgGraph) graph = sg_test_load (document, index);

  if (graph->n_nodes < 1000)
    assert_all_sound (graph);
  return sg_sizes_new (graph, NULL, &options);
}

static void
test_corpus (void)
{
  g_autofree char *folder = sg_test_need_corpus ("bgv");
  g_autoptr (SgSizes) functions = NULL;
  g_autoptr (SgSizes) modules = NULL;
  g_autoptr (SgSizes) methods = NULL;

  if (folder == NULL)
    return;

  functions = measure_corpus ("bgv/seafoam/graalvm-ce-java22-24.0.0/fib-js.bgv.gz", 2,
                              (SgSizeOptions){ SG_SIZE_BY_LINE, TRUE });
  assert_row (functions, "fib.js:4", (SgSize){ 3, 92, 1 });

  modules = measure_corpus ("onnx/exported/llama_dynamo_default/model.onnx", 0,
                            (SgSizeOptions){ SG_SIZE_BY_SCOPE });
  assert_row (modules, "layers.0", (SgSize){ 50, 76, 1 });

  methods =
      measure_corpus ("bgv/large/python-type-call.bgv.gz", 2, (SgSizeOptions){ SG_SIZE_BY_METHOD });
  assert_row (methods, "TruffleString$EqualNode.checkContentEquals", (SgSize){ 7704, 21441, 30 });
}

int
main (int argc, char **argv)
{
  sg_test_init (&argc, &argv);
  g_test_add_func ("/scopes/random", test_random);
  g_test_add_func ("/scopes/recursion", test_recursion);
  g_test_add_func ("/scopes/growth", test_growth);
  g_test_add_func ("/scopes/chain", test_chain);
  g_test_add_func ("/scopes/frame-states", test_frame_states);
  g_test_add_func ("/scopes/corpus", test_corpus);
  return g_test_run ();
}
