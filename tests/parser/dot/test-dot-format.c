#include "config.h"

#include <string.h>
#include <sys/stat.h>

#include "model/diff/sg-changes.h"
#include "model/flow/sg-flow.h"
#include "model/pass/sg-filters.h"
#include "model/scope/sg-scopes.h"
#include "parser/dot/sg-dot-label.h"
#include "parser/sg-open.h"
#include "parser/sg-save.h"
#include "tests/support/sg-test.h"

#define GCC_PASS(name, body, odds)                                                                 \
  "digraph \"a.c." name "\" { subgraph cluster_f { label=\"f ()\"\n"                               \
  "fn_0_basic_block_3 [shape=record, label=\"{COUNT:9\\<bb\\ 3\\>:\\l\\\r\n|" body                 \
  "\\l|x\\ =\\ g\\ (i);\\l"                                                                        \
  "|goto\\ \\<bb\\ 3\\>;\\ [" odds "%]\\l}\"]\n"                                                   \
  "fn_0_basic_block_0 [label=ENTRY] fn_0_basic_block_1 [label=EXIT]\n"                             \
  "fn_0_basic_block_0:s -> fn_0_basic_block_3:n\n"                                                 \
  "fn_0_basic_block_3:s -> fn_0_basic_block_3:n [color=blue, label=\"[75%]\"]\n"                   \
  "fn_0_basic_block_3:s -> fn_0_basic_block_1:n [color=darkorange, label=\"[25%]\"]\n"             \
  "fn_0_basic_block_0 -> fn_0_basic_block_1 [style=invis] } }\n"

static SgDocument *
open_text (const char *text)
{
  g_autofree char *path = sg_test_write_scratch ("a.dot", text, strlen (text));

  return sg_open_file (path, NULL, NULL);
}

static void
test_corpus (void)
{
  g_autofree char *table = sg_test_need_corpus ("dot/graphs.tsv");
  g_autofree char *text = NULL;
  g_auto (GStrv) rows = NULL;

  if (table == NULL)
    return;

  g_assert_true (g_file_get_contents (table, &text, NULL, NULL));
  rows = g_strsplit (g_strchomp (text), "\n", -1);
  for (char **row = rows + 1; *row != NULL; row++)
    {
      g_auto (GStrv) cells = g_strsplit (*row, "\t", -1);
      g_autofree char *name = g_build_filename ("dot", cells[0], NULL);
      g_autofree char *path = sg_test_need_corpus (name);
      g_autoptr (SgDocument) document = sg_test_open (path);
      g_autoptr (SgGraph) graph = sg_test_load (document, g_ascii_strtoull (cells[1], NULL, 10));

      g_assert_cmpuint (graph->n_nodes, ==, g_ascii_strtoull (cells[3], NULL, 10));
      g_assert_cmpuint (graph->n_edges, ==, g_ascii_strtoull (cells[4], NULL, 10));
      g_assert_false (sg_graph_get_flow (graph)->is_derived);
    }
}

static void
test_labels (void)
{
  static const struct
  {
    SgDotLabelKind kind;
    const char *label;
    const char *lines;
  } cases[] = {
    { SG_DOT_LABEL_PLAIN, "\\N of \\G\\l  a|b &amp; &#955;\\\\n", "n of g\n  a|b & λ\\n" },
    { SG_DOT_LABEL_RECORD, "<l> left | mid\\|dle |<r> right", "left | mid|dle | right" },
    { SG_DOT_LABEL_RECORD, "{a|{b|c}|\\ \\ d\\<\\l}", "a\nb | c\n  d<" },
    { SG_DOT_LABEL_HTML,
      "<TABLE><TR><TD>a &lt;\n b</TD><TD><IMG SRC=\"x\"/>c</TD></TR><!-- > --><tr><td>d<br/>&e;</td></tr></TABLE>",
      "a < b | c\nd\n&e;" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (SgArena) arena = sg_arena_new ();
      g_autoptr (GPtrArray) lines = sg_dot_label_read (
          cases[i].label, &(SgDotLabelOptions){ cases[i].kind, "n", "g" }, arena);
      g_autofree char *text = NULL;

      g_ptr_array_add (lines, NULL);
      text = g_strjoinv ("\n", (char **) lines->pdata);
      g_assert_cmpstr (text, ==, cases[i].lines);
    }
}

static void
test_any_graph (void)
{
  g_autoptr (SgDocument) document = open_text (
      "\xef\xbb\xbf/* } */ Strict GRAPH { charset=latin1; subgraph cluster_a { label=A; \"caf\xe9\" }\r\n"
      "r [shape=record, label=\"<p>left|right\", text=own] r:p:s -- \"caf\xe9\"; r -- \"caf\xe9\" }");
  g_autoptr (SgGraph) graph = sg_test_load (document, 0);
  const SgScopes *scopes = sg_scopes_get (graph, SG_SCOPES_MODULES, SG_SCOPES_EXACT);

  g_assert_cmpstr (graph->nodes[0].name, ==, "café");
  g_assert_cmpstr (scopes->scopes[scopes->scope_of_node[0]].name, ==, "A");
  g_assert_cmpuint (scopes->scope_of_node[1], ==, 0);
  g_assert_cmpstr (sg_properties_lookup (&graph->nodes[1].properties, "dot.text")->string, ==,
                   "own");
  g_assert_cmpuint (graph->n_edges, ==, 1);
  g_assert_cmpstr (graph->edges[0].caption, ==, "left");
  g_assert_true (graph->edges[0].flags & SG_EDGE_IS_UNDIRECTED);
}

static void
test_passes (void)
{
  g_autoptr (SgDocument) document = open_text (GCC_PASS (
      "1t.a", "i\\ =\\ i\\ *\\ 2;", "50.00") GCC_PASS ("2t.b", "i\\ =\\ i\\ \\<\\<\\ 1;", "75.00"));
  g_autoptr (SgGraph) old = sg_test_load (document, 0);
  g_autoptr (SgGraph) new = sg_test_load (document, 1);
  g_autoptr (SgDiff) diff = sg_diff_new (old, new, SG_MATCH_BY_ID, NULL, NULL, NULL);
  g_autoptr (GArray) changes = sg_changes_in_diff (diff, 0);
  g_autofree char *line = sg_change_to_line (&g_array_index (changes, SgChange, 0));

  g_assert_true (new->dialect->has_phases);
  g_assert_cmpint (new->nodes[0].id, ==, 3);
  g_assert_cmpstr (new->edges[1].caption, ==, "true");
  g_assert_true (new->edges[1].flags &SG_EDGE_IS_BACK);
  g_assert_cmpuint (sg_graph_get_flow (new)->n_loops, ==, 1);
  g_assert_cmpfloat_with_epsilon (sg_flow_get_node_block (sg_graph_get_flow (new), 0)->frequency, 4,
                                  1e-6);
  g_assert_cmpuint (diff->n_nodes[SG_DIFF_CHANGED], ==, 1);
  g_assert_cmpuint (changes->len, ==, 1);
  g_assert_cmpstr (line, ==, "text[0]: i = i * 2; → i = i << 1;");
}

static void
test_invisible (void)
{
  g_autoptr (SgDocument) document =
      open_text ("digraph { { node [style=invis] start; spacer } start -> a -> b; "
                 "b -> spacer -> a [style=invis] }");
  g_autoptr (SgGraph) graph = sg_test_load (document, 0);
  g_autoptr (SgReduction) reduction = sg_reduction_new (graph);

  sg_filters_apply (SG_DEFAULT_FILTERS, reduction);
  g_assert_cmpuint (reduction->graph->n_nodes, ==, 3);
  g_assert_cmpuint (reduction->graph->n_edges, ==, 2);
}

/* From 1000 on, a block's number is not its id. */
static void
test_long_function (void)
{
  g_autoptr (SgDocument) document =
      open_text ("digraph { subgraph cluster_f { fn_0_basic_block_1200 fn_0_basic_block_1201 } }"
                 "digraph { subgraph cluster_f { fn_0_basic_block_1201 } }");
  g_autoptr (SgGraph) old = sg_test_load (document, 0);
  g_autoptr (SgGraph) new = sg_test_load (document, 1);

  g_assert_cmpuint (sg_diff_find_namesake (new, &old->nodes[0]), ==, SG_NONE);
  g_assert_cmpuint (sg_diff_find_namesake (new, &old->nodes[1]), ==, 0);
}

static void
test_passes_in_two_files (void)
{
  static const char a[] = GCC_PASS ("1t.a", "i\\ =\\ 1;", "50.00");
  static const char b[] = GCC_PASS ("2t.b", "i\\ =\\ 2;", "50.00");
  g_autofree char *old = sg_test_write_scratch ("a.dot", a, strlen (a));
  g_autofree char *new = sg_test_write_scratch ("b.dot", b, strlen (b));
  g_autoptr (SgTestRun) run = sg_test_run_cli (NULL, "diff", old, new, NULL);

  g_assert_cmpint (run->status, ==, 1);
  g_assert_nonnull (strstr (run->out, "i = 1; → i = 2;"));
}

static void
test_functions (void)
{
  g_autoptr (SgDocument) document = open_text (
      "digraph { bb0__0_3 [label=0] bb0__0_4 [label=0] bb1__0_4 [label=1] bb2__0_4 [label=2] bb0__0_4 -> bb1__0_4 }");
  g_autoptr (SgGraph) graph = sg_test_load (document, 0);
  const SgFlow *flow = sg_graph_get_flow (graph);

  g_assert_cmpfloat (sg_flow_get_node_block (flow, sg_graph_find_node (graph, 4001))->frequency, ==,
                     1);
  g_assert_cmpfloat (sg_flow_get_node_block (flow, sg_graph_find_node (graph, 4002))->frequency, ==,
                     0);
}

static void
test_commands (void)
{
  static const char text[] = GCC_PASS ("1t.a", "i\\ =\\ needle;", "50.00");
  g_autofree char *path = sg_test_write_scratch ("a.dot", text, strlen (text));
  g_autoptr (SgTestRun) search = sg_test_run_cli (NULL, "search", path, "needle", NULL);
  g_autoptr (SgTestRun) listing = sg_test_run_cli (NULL, "listing", path, NULL);
  g_autoptr (SgTestRun) show = sg_test_run_cli (NULL, "show", path, NULL);

  g_assert_nonnull (strstr (search->out, "3 bb 3"));
  g_assert_nonnull (strstr (listing->out, " i = needle;\n"));
  g_assert_nonnull (strstr (show->out, "g: in a loop"));
}

static void
test_damage (void)
{
  static const char *const cases[][2] = {
    { "digraph { a }\n\ndigraph {\n a -> -> }", "line 4" },
    { "digraph { a } digraph { \"b }", "ends inside a graph" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (SgDocument) document = open_text (cases[i][0]);

      g_assert_cmpuint (sg_document_get_n_graphs (document), ==, 1);
      g_assert_nonnull (strstr (sg_document_get_error (document)->message, cases[i][1]));
    }

  g_assert_null (open_text ("graph TD\n  a --> b\n"));
}

/* Opening a pipe that nobody writes to would never return. */
static void
test_files_are_not_followed (void)
{
  g_autofree char *pipe = sg_test_scratch_path ("pipe");
  g_autofree char *text = g_strdup_printf (
      "digraph { a [image=\"%s\", shapefile=\"%s\", URL=\"%s\"] a -> b; b [label=<<TABLE><TR><TD><IMG SRC=\"%s\"/></TD></TR></TABLE>>] }",
      pipe, pipe, pipe, pipe);
  g_autofree char *path = sg_test_write_scratch ("a.dot", text, strlen (text));
  g_autofree char *output = sg_test_scratch_path ("b.dot");
  g_autofree char *exported = NULL;
  g_autoptr (SgTestRun) run = NULL;
  g_autoptr (SgDocument) again = NULL;

  g_assert_no_errno (mkfifo (pipe, 0600));
  run = sg_test_run_cli (NULL, "render", path, "--engine", "dot", "-o", output, NULL);
  g_assert_cmpint (run->status, ==, 0);
  g_assert_true (g_file_get_contents (output, &exported, NULL, NULL));
  g_assert_null (strstr (exported, pipe));

  again = sg_test_open (output);
  g_assert_cmpuint (sg_document_get_graph_entry (again, 0)->n_nodes, ==, 2);
}

/* However braces hide in strings and comments, each graph is found, read and saved by itself. */
static void
test_random (void)
{
  static const char *const noise[] = {
    " ",       "\r\n",           "/* }\" **/",   "// {<\n",
    "\n# }\n", " k=\"}\\\"{\" ", " k=\"\\\\\" ", " k=<<b>}\"</b>> ",
    " {} ",
  };
  g_autoptr (GRand) rand = g_rand_new_with_seed (18);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (SgSaveSet) set = sg_save_set_new ();
  g_autoptr (SgDocument) document = NULL;
  g_autoptr (SgDocument) saved = NULL;
  g_autofree char *path = sg_test_scratch_path ("saved.dot.gz");
  guint sizes[60];

  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      sizes[i] = g_rand_int_range (rand, 1, 20);
      g_string_append (text, "digraph {");
      for (guint k = 0; k < sizes[i]; k++)
        g_string_append_printf (text, "%s n%u -> n%d;",
                                noise[g_rand_int_range (rand, 0, G_N_ELEMENTS (noise))], k,
                                g_rand_int_range (rand, 0, (int) sizes[i]));
      g_string_append_printf (text, "}%s", noise[g_rand_int_range (rand, 0, 5)]);
    }

  document = open_text (text->str);
  g_assert_no_error (sg_document_get_error (document));
  g_assert_cmpuint (sg_document_get_n_graphs (document), ==, G_N_ELEMENTS (sizes));
  for (guint i = 0; i < G_N_ELEMENTS (sizes); i += 3)
    sg_save_set_add (set, document, sg_document_get_graph_entry (document, i));

  g_assert_true (sg_save_set_save (set, path, NULL, NULL));
  saved = sg_test_open (path);
  for (guint i = 0; i < G_N_ELEMENTS (sizes); i += 3)
    {
      g_autoptr (SgGraph) graph = sg_test_load (saved, i / 3);

      g_assert_cmpuint (graph->n_nodes, ==, sizes[i]);
      g_assert_cmpuint (graph->n_edges, ==, sizes[i]);
    }
}

int
main (int argc, char **argv)
{
  sg_test_init (&argc, &argv);
  g_test_add_func ("/dot/corpus", test_corpus);
  g_test_add_func ("/dot/labels", test_labels);
  g_test_add_func ("/dot/any-graph", test_any_graph);
  g_test_add_func ("/dot/passes", test_passes);
  g_test_add_func ("/dot/passes-in-two-files", test_passes_in_two_files);
  g_test_add_func ("/dot/long-function", test_long_function);
  g_test_add_func ("/dot/invisible", test_invisible);
  g_test_add_func ("/dot/commands", test_commands);
  g_test_add_func ("/dot/functions", test_functions);
  g_test_add_func ("/dot/damage", test_damage);
  g_test_add_func ("/dot/files-are-not-followed", test_files_are_not_followed);
  g_test_add_func ("/dot/random", test_random);
  return g_test_run ();
}
