#include "config.h"

#include "model/diff/sg-diff-union.h"
#include "model/diff/sg-history.h"
#include "model/sg-graph-builder.h"
#include "tests/support/sg-mock.h"
#include "tests/support/sg-test.h"

static SgDiff *
diff_sketches (const char *old, const char *new, SgMatchMode mode, const SgDigestRules *rules)
{
  g_autoptr (SgGraph) old_graph = sg_mock_graph (old);
  g_autoptr (SgGraph) new_graph = sg_mock_graph (new);

  return sg_diff_new (old_graph, new_graph, mode, rules, NULL, NULL);
}

/* @expected is like “+3 ~4 -2”, in the order and with the ids of the union. */
static void
assert_diff (const char *old,
             const char *new,
             SgMatchMode mode,
             const SgDigestRules *rules,
             const char *expected)
{
  g_autoptr (SgDiff) diff = diff_sketches (old, new, mode, rules);
  g_autoptr (SgDiffUnion) both = sg_diff_union_new (diff);
  g_autoptr (GString) found = g_string_new (NULL);

  for (guint i = 0; i < both->graph->n_nodes; i++)
    if (both->node_statuses[i] != SG_DIFF_SAME)
      g_string_append_printf (found, "%c%d ", " +-~"[both->node_statuses[i]],
                              both -> graph -> nodes[i].id);

  g_assert_cmpstr (g_strchomp (found->str), ==, expected);
  g_assert_cmpint (sg_diff_is_empty (diff), ==, *expected == '\0');
}

static void
test_by_id (void)
{
  static const char *const cases[][3] = {
    { "", "", "" },
    { "1 A", "", "-1" },
    { "1 A k=1 j=2", "1 A j=2 k=1", "" },
    { "1 A k=1", "1 A k=2", "~1" },
    { "1 A k=0.0", "1 A k=-0.0", "~1" },
    { "1 A @a.B.f:1", "1 A @a.B.f:2", "~1" },
    { "1 A; 2 U x<1", "1 B; 2 U x<1", "+1 ~2 --1" },
    { "1 A; 2 A; 3 U x<1 y<2", "1 A; 2 A; 3 U x<2 y<1", "~3" },
    { "1 If t>2 f>3; 2 B; 3 B", "1 If t>3 f>2; 2 B; 3 B", "~1" },
    { "1 A k=%12", "1 A k=%7", "~1" },
    { "1 A k=N[0x7f8204572800]", "1 A k=N[0x7f81e4642b38]", "" },
    { "1 A k=long[0|0x7f8204572800]", "1 A k=long[0|0x7f81e4642b38]", "~1" },
    { "1 A relativeFrequency=1.0 op=Op@1b6d3586", "1 A relativeFrequency=2.0 op=Op@4554617c", "" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (SgGraph) old = sg_mock_graph (cases[i][0]);
      g_autoptr (SgGraph) new = sg_mock_graph (cases[i][1]);

      assert_diff (cases[i][0], cases[i][1], SG_MATCH_BY_ID, NULL, cases[i][2]);
      g_assert_cmpint (sg_digest_fingerprint (old) == sg_digest_fingerprint (new), ==,
                       *cases[i][2] == '\0');
    }
}

static void
test_rules (void)
{
  g_auto (GStrv) keys = g_strsplit ("k", " ", -1);

  assert_diff ("1 A nodeToBlock=B1", "1 A nodeToBlock=B2", SG_MATCH_BY_ID,
               &(SgDigestRules){ .counts_volatile = TRUE }, "~1");
  assert_diff ("1 A k=1; 2 A j=1", "1 A k=2; 2 A j=2", SG_MATCH_BY_ID,
               &(SgDigestRules){ .ignored_keys = keys }, "~2");
}

static void
test_by_structure (void)
{
  assert_diff ("1 old.pkg.A; 2 U x<1", "7 U x<9; 9 new.pkg.A", SG_MATCH_BY_STRUCTURE, NULL, "");
  assert_diff ("1 C v=1; 2 U x<1", "2 C v=5; 1 U x<2", SG_MATCH_BY_STRUCTURE, NULL, "~2");
  assert_diff ("1 C v=1; 2 C v=2; 3 U x<1", "1 C v=2; 2 C v=1; 3 U x<1", SG_MATCH_BY_STRUCTURE,
               NULL, "~3");
  assert_diff ("1 S n>2; 2 R", "5 S n>6; 6 G n>7; 7 R", SG_MATCH_BY_STRUCTURE, NULL, "~5 +6");
}

static void
test_changes (void)
{
  g_autoptr (SgDiff) diff =
      diff_sketches ("1 A; 2 B; 3 U x<1 y<1 k=1 gone=yes same=1",
                     "1 A; 2 B; 3 U x<1 y<2 k=2 same=1", SG_MATCH_BY_ID, NULL);
  g_autoptr (GArray) changes = sg_changes_in_diff (diff, 2);
  g_autoptr (GArray) keys = sg_changes_count_keys (diff);
  static const char *const lines[] = { "y: 1 A → 2 B", "k: 1 → 2", "gone: yes → (none)" };

  g_assert_cmpuint (changes->len, ==, G_N_ELEMENTS (lines));
  for (guint i = 0; i < changes->len; i++)
    {
      g_autofree char *line = sg_change_to_line (&g_array_index (changes, SgChange, i));

      g_assert_cmpstr (line, ==, lines[i]);
    }

  g_assert_cmpuint (keys->len, ==, 2);
  g_assert_cmpuint (diff->n_edges[SG_DIFF_SAME], ==, 1);
  g_assert_cmpuint (diff->n_edges[SG_DIFF_ADDED], ==, 1);
  g_assert_cmpuint (diff->n_edges[SG_DIFF_REMOVED], ==, 1);
}

/* The same graph with its nodes in another order and under other ids. Node @altered, unless it is
 * SG_NONE, gets other properties. */
static SgGraph *
shuffle (SgGraph *graph, GRand *rand, guint altered)
{
  static const SgProperty property = { "value", { SG_VALUE_STRING, .string = "altered" } };
  g_autoptr (SgArena) arena = sg_arena_new ();
  g_autoptr (SgGraphBuilder) builder = sg_graph_builder_new (arena);
  guint *order = sg_arena_new0 (arena, guint, graph->n_nodes);
  guint *places = sg_arena_new0 (arena, guint, graph->n_nodes);

  for (guint i = 0; i < graph->n_nodes; i++)
    {
      guint j = g_rand_int_range (rand, 0, i + 1);

      order[i] = order[j];
      order[j] = i;
    }

  for (guint i = 0; i < graph->n_nodes; i++)
    {
      SgNode node = graph->nodes[order[i]];

      node.id = i;
      if (order[i] == altered)
        node.properties = (SgProperties){ &property, 1 };
      places[order[i]] = sg_graph_builder_add_node (builder, &node);
    }

  for (guint i = 0; i < graph->n_edges; i++)
    {
      SgEdge edge = graph->edges[i];

      edge.from = places[edge.from];
      edge.to = places[edge.to];
      sg_graph_builder_add_edge (builder, &edge);
    }

  sg_graph_builder_keep_graph (builder, graph);
  return sg_graph_builder_finish (builder, graph->dialect, graph->title, graph->properties);
}

static guint
count_differences_when_shuffled (SgGraph *graph, GRand *rand, guint altered)
{
  g_autoptr (SgGraph) shuffled = shuffle (graph, rand, altered);
  g_autoptr (SgDiff) diff = sg_diff_new (graph, shuffled, SG_MATCH_BY_STRUCTURE, NULL, NULL, NULL);

  return diff->n_nodes[SG_DIFF_ADDED] + diff->n_nodes[SG_DIFF_REMOVED] +
         diff->n_nodes[SG_DIFF_CHANGED];
}

/* Few classes and many copies of one part, as after unrolling, leave little but shape to go by. */
static SgGraph *
make_random_graph (GRand *rand)
{
  g_autoptr (GString) sketch = g_string_new ("0 Start;");
  int n_copies = g_rand_int_range (rand, 1, 6), size = g_rand_int_range (rand, 1, 40);
  gboolean is_chained = g_rand_boolean (rand);
  guint32 seed = g_rand_int (rand);

  for (int copy = 0; copy < n_copies; copy++)
    {
      g_autoptr (GRand) same = g_rand_new_with_seed (seed);
      int base = 1 + copy * size;

      g_string_append_printf (sketch, "%d Head in<%d;", base, is_chained ? base - 1 : 0);
      for (int i = 1; i < size; i++)
        {
          g_string_append_printf (sketch, "%d Op%d x<%d", base + i, g_rand_int_range (same, 0, 2),
                                  base + g_rand_int_range (same, MAX (i - 3, 0), i));
          if (g_rand_int_range (same, 0, 3) == 0)
            g_string_append_printf (sketch, " y<%d", base + g_rand_int_range (same, 0, size));
          g_string_append_c (sketch, ';');
        }
    }

  return sg_mock_graph (sketch->str);
}

static void
test_random_shuffles (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (8);
  guint n_rounds = 400, n_differences = 0;

  for (guint round = 0; round < n_rounds; round++)
    {
      g_autoptr (SgGraph) graph = make_random_graph (rand);
      guint altered = g_rand_int_range (rand, 0, graph->n_nodes);
      guint n = count_differences_when_shuffled (graph, rand, altered);

      g_assert_cmpuint (count_differences_when_shuffled (graph, rand, SG_NONE), ==, 0);
      g_assert_cmpuint (n, >=, 1);
      n_differences += n;
    }

  g_test_message ("%u differences in %u rounds", n_differences, n_rounds);
  g_assert_cmpuint (n_differences, <=, n_rounds * 11 / 10);
}

/* Whatever the matching, a node is changed exactly if there is a change to show for it. */
static void
test_random_pairs (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (9);

  for (guint round = 0; round < 100; round++)
    {
      g_autoptr (SgGraph) old = make_random_graph (rand);
      g_autoptr (SgGraph) new = make_random_graph (rand);
      g_autoptr (SgDiff) diff = sg_diff_new (old, new, round % 2, NULL, NULL, NULL);
      g_autoptr (SgDiffUnion) both = sg_diff_union_new (diff);

      g_assert_cmpuint (both->graph->n_nodes, ==, old->n_nodes + diff->n_nodes[SG_DIFF_ADDED]);
      g_assert_cmpuint (both->graph->n_edges, ==, old->n_edges + diff->n_edges[SG_DIFF_ADDED]);

      for (guint i = 0; i < new->n_nodes; i++)
        if (diff->partners[SG_NEW][i] != SG_NONE)
          {
            g_autoptr (GArray) changes = sg_changes_in_diff (diff, i);

            g_assert_cmpuint (diff->partners[SG_OLD][diff->partners[SG_NEW][i]], ==, i);
            g_assert_cmpint (changes->len > 0, ==, both->node_statuses[i] == SG_DIFF_CHANGED);
          }
    }
}

static void
test_corpus_shuffles (void)
{
  g_autofree char *path = sg_test_need_corpus ("bgv/large/python-nbody.bgv.gz");
  g_autoptr (SgDocument) document = path != NULL ? sg_test_open (path) : NULL;
  g_autoptr (GRand) rand = g_rand_new_with_seed (10);

  for (guint i = 0; document != NULL && i < sg_document_get_n_graphs (document); i++)
    {
      g_autoptr (SgGraph) graph = sg_test_load (document, i);
      guint constant = g_rand_int_range (rand, 0, graph->n_nodes);

      while (constant > 0 && graph->nodes[constant].category != SG_NODE_CONSTANT)
        constant--;

      g_assert_cmpuint (count_differences_when_shuffled (graph, rand, SG_NONE), ==, 0);
      g_assert_cmpuint (count_differences_when_shuffled (graph, rand, constant), ==, 1);
    }
}

static SgDocument *
make_compilation (void)
{
  return sg_mock_document ("0: Parse", "1 A", "1: Add", "1 A; 2 B k=1", "2: Idle", "2 B k=1; 1 A",
                           "3: Alter", "1 A; 2 B k=2", "4: Reuse", "1 A; 2 C", NULL);
}

static void
test_unchanged_phases (void)
{
  static const gboolean expected[] = { FALSE, FALSE, TRUE, FALSE, FALSE };
  g_autoptr (SgDocument) document = make_compilation ();
  g_autoptr (GPtrArray) phases =
      sg_document_list_phases (document, sg_document_get_graph_entry (document, 0));
  g_autofree gboolean *unchanged = sg_phases_find_unchanged (document, phases, 0, NULL, NULL);

  g_assert_cmpmem (unchanged, phases->len * sizeof (gboolean), expected, sizeof expected);
}

static void
test_history (void)
{
  g_autoptr (SgDocument) document = make_compilation ();

  for (guint start = 1; start <= 3; start++)
    {
      g_autoptr (SgGraph) graph = sg_test_load (document, start);
      SgEntryRef phase = { document, sg_document_get_graph_entry (document, start) };
      g_autoptr (GArray) events =
          sg_history_trace (phase, &graph->nodes[sg_graph_find_node (graph, 2)], NULL, NULL, NULL);
      const SgEvent *event = (const SgEvent *) events->data;

      g_assert_cmpuint (events->len, ==, 3);
      g_assert_true (event[0].status == SG_DIFF_ADDED && event[0].entry->graph_index == 1);
      g_assert_true (event[1].status == SG_DIFF_CHANGED && event[1].entry->graph_index == 3);
      g_assert_cmpstr (g_array_index (event[1].changes, SgChange, 0).values[SG_NEW], ==, "2");
      g_assert_true (event[2].status == SG_DIFF_REMOVED && event[2].entry->graph_index == 4);
    }
}

static void
test_replacement (void)
{
  static const struct
  {
    const char *old, *new, *expected;
    SgEvidence evidence;
  } cases[] = {
    { "1 Mul; 2 Return result<1", "3 Shift; 2 Return result<3", "3 Shift", SG_EVIDENCE_EDGES },
    { "1 Load @a.B.f:3; 2 Load @a.B.f:3 @a.B.g:9", "3 Read @a.B.f:3; 4 Read @a.B.f:3 @a.B.g:9",
      "3 Read", SG_EVIDENCE_POSITION },
    /* Users that disagree, swapped operands, a rival for the position, and dead code */
    { "1 Mul; 2 Neg x<1; 3 Not x<1", "4 A; 5 B; 2 Neg x<4; 3 Not x<5" },
    { "1 Mul; 2 Param; 3 Add x<1 y<2", "4 Shift; 2 Param; 3 Add x<2 y<4" },
    { "1 Load @a.B.f:3; 2 Load @a.B.f:3", "3 Read @a.B.f:3" },
    { "1 Mul; 2 Neg x<1", "3 Return" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (SgGraph) old = sg_mock_graph (cases[i].old);
      g_autoptr (SgGraph) new = sg_mock_graph (cases[i].new);
      g_autoptr (SgReplacement) found = sg_replacement_find (old, 0, new);

      g_assert_cmpstr (found != NULL ? found->labels->pdata[0] : NULL, ==, cases[i].expected);
      g_assert_true (found == NULL ||
                     (found->ids->len == 1 && found->evidence == cases[i].evidence));
    }
}

static void
test_tiers (void)
{
  static const char *const expected[] = { "parsing", "high", "high", "high", NULL };
  g_autoptr (SgDocument) document = sg_mock_document (
      "0: After parsing", "", "1: After subphase Schedule", "", "2: After phase Lowering", "",
      "3: After high tier", "", "4: After phase FloatingRead", "", NULL);
  g_autoptr (GPtrArray) phases =
      sg_document_list_phases (document, sg_document_get_graph_entry (document, 0));
  g_autofree const SgTier **tiers = sg_phases_find_tiers (document, phases);

  for (guint i = 0; i < G_N_ELEMENTS (expected); i++)
    {
      g_assert_cmpstr (tiers[i] != NULL ? tiers[i]->word : NULL, ==, expected[i]);
      g_assert_cmpint (sg_phases_read_name (document, phases->pdata[i]).is_subphase, ==, i == 1);
    }
  g_assert_cmpstr (sg_phases_read_name (document, phases->pdata[2]).brief, ==, "Lowering");
}

int
main (int argc, char **argv)
{
  sg_test_init (&argc, &argv);
  g_test_add_func ("/diff/by-id", test_by_id);
  g_test_add_func ("/diff/rules", test_rules);
  g_test_add_func ("/diff/by-structure", test_by_structure);
  g_test_add_func ("/diff/changes", test_changes);
  g_test_add_func ("/diff/random-shuffles", test_random_shuffles);
  g_test_add_func ("/diff/random-pairs", test_random_pairs);
  g_test_add_func ("/diff/unchanged-phases", test_unchanged_phases);
  g_test_add_func ("/diff/history", test_history);
  g_test_add_func ("/diff/replacement", test_replacement);
  g_test_add_func ("/diff/tiers", test_tiers);
  g_test_add_func ("/diff/corpus-shuffles", test_corpus_shuffles);
  return g_test_run ();
}
