#include "config.h"

#include "model/diff/sg-diff.h"
#include "model/flow/sg-flow.h"
#include "model/listing/sg-listing-rules.h"
#include "model/pass/sg-filters.h"
#include "tests/parser/c2/test-c2.h"

/* A loop that may trap: id, opcode, type, dump_spec, and the inputs, with “-” for an empty one. */
static const char *const loop[][5] = {
  { "0", "Root", "bottom", "", "0 11" },
  { "1", "Start", "tuple:", "", "1 0" },
  { "2", "Parm", "control", "Control", "1" },
  { "3", "Region", "control", "", "3 2 8" },
  { "4", "Phi", "int:", "", "3 5 4" },
  { "5", "ConI", "int:", "#int:7", "0" },
  { "6", "Bool", "int:", "[lt]", "- 4" },
  { "7", "If", "tuple:", "P=0.750000, C=-1.000000", "3 6" },
  { "8", "IfTrue", "control", "", "7" },
  { "9", "IfFalse", "control", "", "7" },
  { "10", "CallStaticJava", "tuple:", "# Static uncommon_trap(reason='null_check') void ( int )",
    "9 - - - - 5 4" },
  { "11", "Halt", "bottom", "", "10" },
  { "12", "Parm", "int:", "Parm1: int", "1" },
  { "13", "MachProj", "rawptr:", "#3", "1" },
};

static void
write_loop (GString *out, guint first_number)
{
  g_string_append (out, "<graph><nodes>");
  for (guint i = 0; i < G_N_ELEMENTS (loop); i++)
    g_string_append_printf (out,
                            "<node id='%s'><properties><p name='name'>%s</p><p name='type'>%s</p>"
                            "<p name='dump_spec'>%s</p><p name='idx'>%u</p><p name='is_con'>%s</p>"
                            "<p name='bci'>1 4</p><p name='line'>20</p></properties></node>",
                            loop[i][0], loop[i][1], loop[i][2], loop[i][3], first_number + i,
                            i == 5 ? "true" : "false");

  g_string_append (out, "</nodes><edges>");
  for (guint i = 0; i < G_N_ELEMENTS (loop); i++)
    {
      g_auto (GStrv) inputs = g_strsplit (loop[i][4], " ", -1);

      for (guint k = 0; inputs[k] != NULL; k++)
        g_string_append_printf (out, "<edge from='%s' to='%u' index='%u'/>", inputs[k], i, k);
    }
  g_string_append (out, "</edges></graph>");
}

/* The second graph is the first renumbered, and the method comes last. */
static SgDocument *
open_loops (void)
{
  g_autoptr (GString) text = g_string_new ("<graphDocument><group>");

  write_loop (text, 0);
  write_loop (text, 3);
  g_string_append (text,
                   "<method name='static void a.B.f()' shortName=' B::f' bci='-1'><inline>"
                   "<method name='virtual jint a.C$D.g(jint)' shortName=' C$D::g' bci='4'>"
                   "<bytecodes>\n0 iload_0  null\n1 ifeq 9\n  8   bci: 1  BranchData\n"
                   "    not taken(0)\n4: ireturn</bytecodes></method></inline></method></group>");
  return sg_c2_test_open (text->str);
}

static const SgEdge *
get_input (const SgGraph *graph, guint node, guint index)
{
  return &graph->edges[sg_graph_get_incoming (graph, node).items[index]];
}

static void
test_flow (void)
{
  g_autoptr (SgDocument) document = open_loops ();
  g_autoptr (SgGraph) graph = sg_test_load (document, 0);
  const SgFlow *flow = sg_graph_get_flow (graph);

  g_assert_cmpuint (flow->n_loops, ==, 1);
  g_assert_cmpuint (flow->loops[0].header, ==, 3);
  g_assert_cmpfloat_with_epsilon (flow->loops[0].iterations, 4, 1e-6);
  g_assert_true (get_input (graph, 4, 2)->flags & SG_EDGE_IS_BACK);
  g_assert_false (get_input (graph, 4, 1)->flags & SG_EDGE_IS_BACK);
  g_assert_cmpint (get_input (graph, 10, 0)->kind, ==, SG_EDGE_CONTROL);
  g_assert_cmpint (get_input (graph, 10, 1)->kind, ==, SG_EDGE_VALUE);
  g_assert_cmpint (get_input (graph, 10, 2)->kind, ==, SG_EDGE_STATE);
  g_assert_cmpstr (graph->nodes[12].detail, ==, "P1");
  g_assert_cmpint (graph->nodes[13].category, ==, SG_NODE_OTHER);
  g_assert_true (graph->nodes[7].flags & SG_NODE_HAS_PREDECESSOR);
  g_assert_false (graph->nodes[4].flags & SG_NODE_HAS_PREDECESSOR);
}

static void
test_simplify (void)
{
  g_autoptr (SgDocument) document = open_loops ();
  g_autoptr (SgGraph) graph = sg_test_load (document, 0);
  g_autoptr (SgReduction) reduction = sg_reduction_new (graph);

  sg_filters_apply (SG_FILTER_SIMPLIFY | SG_FILTER_CHIPS, reduction);
  g_assert_cmpuint (reduction->graph->n_nodes, ==, 6);
  g_assert_cmpint (reduction->visibility[5], ==, SG_VISIBILITY_CHIP);
  g_assert_cmpuint (reduction->places[11], ==, reduction->places[7]);
  g_assert_cmpstr (reduction->graph->nodes[reduction->places[7]].detail, ==,
                   "false: trap null_check");
}

static void
test_positions (void)
{
  g_autoptr (SgDocument) document = open_loops ();
  g_autoptr (SgGraph) graph = sg_test_load (document, 0);
  g_autoptr (SgArena) arena = sg_arena_new ();
  g_autoptr (GArray) code = g_array_new (FALSE, FALSE, sizeof (SgInstruction));
  const SgSourcePosition *position = graph->nodes[7].position;

  g_assert_cmpstr (position->method->text[SG_TEXT_FULL], ==, "a.C$D.g(jint)");
  g_assert_cmpuint (position->n_locations, ==, 0);
  g_assert_cmpstr (position->caller->locations->uri, ==, "B.java");
  g_assert_cmpint (position->caller->locations->line, ==, 20);

  graph->dialect->listing->disassemble (position->method, code, arena);
  g_assert_cmpuint (code->len, ==, 3);
  g_assert_cmpstr (g_array_index (code, SgInstruction, 0).text, ==, "iload_0");
  g_assert_cmpint (g_array_index (code, SgInstruction, 2).bci, ==, 4);
}

static void
test_renumbering (void)
{
  g_autoptr (SgDocument) document = open_loops ();
  g_autoptr (SgGraph) old = sg_test_load (document, 0);
  g_autoptr (SgGraph) new = sg_test_load (document, 1);

  for (guint i = 0; i < old->n_nodes; i++)
    g_assert_cmpint (new->nodes[sg_diff_find_namesake (new, &old->nodes[i])].id, ==,
                     old->nodes[i].id + 3);
}

/* Every graph has its counts, and keeps the blocks that C2 gave it. */
static void
test_corpus (void)
{
  g_autofree char *table = sg_test_need_corpus ("c2/graphs.tsv");
  g_autoptr (SgDocument) document = NULL;
  g_autofree char *text = NULL;
  g_auto (GStrv) rows = NULL;

  if (table == NULL)
    return;

  g_assert_true (g_file_get_contents (table, &text, NULL, NULL));
  rows = g_strsplit (g_strchomp (text), "\n", -1);
  for (char **row = rows + 1; *row != NULL; row++)
    {
      g_auto (GStrv) cells = g_strsplit (*row, "\t", -1);
      g_autofree char *relative = g_build_filename ("c2", cells[0], NULL);
      g_autofree char *path = sg_test_find_corpus (relative);
      guint index = g_ascii_strtoull (cells[1], NULL, 10);
      g_autoptr (SgGraph) graph = NULL;
      g_autofree char *got = NULL;

      if (index == 0)
        {
          g_clear_object (&document);
          document = sg_test_open (path);
        }

      graph = sg_test_load (document, index);
      got = g_strdup_printf ("%s\t%u\t%s\t%u\t%u", cells[0], index, graph->title, graph->n_nodes,
                             graph->n_edges);
      g_assert_cmpstr (got, ==, *row);
      if (graph->n_blocks > 0 && !g_str_has_suffix (cells[0], "-igv.xml") &&
          sg_graph_get_flow (graph)->is_derived)
        g_test_fail_printf ("Blocks are lost in %s", got);
    }
}

void
sg_add_c2_meaning_tests (void)
{
  g_test_add_func ("/c2/flow", test_flow);
  g_test_add_func ("/c2/simplify", test_simplify);
  g_test_add_func ("/c2/positions", test_positions);
  g_test_add_func ("/c2/renumbering", test_renumbering);
  g_test_add_func ("/c2/corpus", test_corpus);
}
