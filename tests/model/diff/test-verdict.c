#include "config.h"

#include "model/diff/sg-sides.h"
#include "model/diff/sg-verdict-text.h"
#include "model/notes/sg-notes.h"
#include "tests/support/sg-mock.h"
#include "tests/support/sg-test.h"

/* From words such as “Parse=1”: a phase, and the value of the one node that it leaves. A word
 * without a value begins a compilation, or, after a slash, a group within it. */
static SgDocument *
make_run (const char *name, const char *words)
{
  g_autoptr (SgDocument) model = sg_mock_document (NULL, NULL);
  SgDocument *document = g_object_new (G_OBJECT_TYPE (model), "name", name, NULL);
  g_auto (GStrv) parts = g_strsplit (words, " ", -1);
  const SgEntry *compilation = NULL, *group = NULL;

  for (char **part = parts; *part != NULL; part++)
    {
      g_auto (GStrv) halves = g_strsplit (*part, "=", 2);
      g_autofree char *sketch = g_strconcat ("1 A v=", halves[1], NULL);

      if (halves[1] != NULL)
        sg_document_add_graph (document, group, halves[0], 1, 0, sketch, strlen (sketch) + 1);
      else if (**part == '/')
        group = sg_document_add_group (document, compilation, *part + 1, "", 1);
      else
        group = compilation = sg_document_add_group (document, NULL, *part, "", 1);
    }

  return document;
}

/* The summary and the remarks, with bars between them. */
static char *
judge (SgDocument *old, SgDocument *new)
{
  g_autoptr (SgVerdict) verdict =
      sg_verdict_new ((SgEntryRef[]){ { old }, { new } }, NULL, NULL, NULL, NULL);
  g_autofree char *summary = sg_verdict_summarize (verdict);
  g_autoptr (GArray) remarks = sg_verdict_list_remarks (verdict);
  GString *text = g_string_new (summary);

  g_assert_cmpint (sg_verdict_differs (verdict), ==, !sg_diff_is_empty (verdict->diff));
  for (guint i = 0; i < remarks->len; i++)
    {
      const SgRemark *remark = &g_array_index (remarks, SgRemark, i);

      g_string_append_printf (text, "|%s", remark->heading);
      for (guint j = 0; j < remark->items->len; j++)
        g_string_append_printf (text, " %s", (const char *) remark->items->pdata[j]);
    }

  return g_string_free (text, FALSE);
}

static void
assert_verdict (const char *old_words, const char *new_words, const char *expected)
{
  g_autoptr (SgDocument) old = make_run ("a", old_words);
  g_autoptr (SgDocument) new = make_run ("b", new_words);
  g_autofree char *text = NULL;

  sg_document_set_state (old, SG_DOCUMENT_COMPLETE);
  sg_document_set_state (new, SG_DOCUMENT_COMPLETE);
  text = judge (old, new);
  g_assert_cmpstr (text, ==, expected);
}

#define PARTIAL "No difference was found, but not everything could be compared."

static void
test_blame (void)
{
  assert_verdict ("P=1 Q=2", "P=1 Q=2", "The compilations agree in every phase.");
  assert_verdict ("P=1 Q=2", "P=0 Q=2", "The compilations diverge at “P”.");
  assert_verdict (
      "P=1 Peel=2 Idle=2", "P=1 Idle=1",
      "The compilations diverge at “Peel”, which only a has.|Phases that only a has: Peel");
  assert_verdict ("P=1 Idle=1", "P=1 Nop=1 Peel=2 Idle=2",
                  "The compilations diverge at “Peel”, which only b has."
                  "|Phases that only b has: Nop Peel");
  assert_verdict ("P=1 Nop=1 Q=2", "P=1 Q=3",
                  "The compilations diverge at “Q”.|Phases that only a has: Nop");
  assert_verdict ("P=1 Peel=2 Q=3", "P=1 Q=4",
                  "The compilations diverge between “Peel”, which only a has, and “Q”."
                  "|Phases that only a has: Peel");
  assert_verdict ("P=1", "P=1 Q=2 R=3",
                  "The compilations diverge at “Q”, which only b has.|Phases that only b has: Q R");
  assert_verdict ("P=1 Q=2", "Q=3",
                  "The compilations already differ at “Q”, the first phase compared."
                  "|Phases that only a has: P");
}

static void
test_dump_levels (void)
{
  g_autofree char *many = g_strnfill (3000, 'x');
  g_auto (GStrv) gaps = g_strsplit (many, "x", -1);
  g_autofree char *middle = g_strjoinv (" Sub=2", gaps);
  g_autofree char *detailed = g_strconcat ("P=1", middle, " Tier=3 End=4", NULL);

  assert_verdict ("P=1 Tier=3", "P=1 Sub=2 Tier=3", PARTIAL "|Phases that only b has: Sub");
  assert_verdict ("P=1 Fold=3 End=4", "P=1 Fold=2 Fold=3 End=4",
                  PARTIAL "|Phases that only b has: Fold");
  assert_verdict ("P=1 Inline=3 Fold=4", "P=1 Fold=2 Inline=3 Fold=4",
                  PARTIAL "|Phases that only b has: Fold");
  assert_verdict ("P=1 Tier=3 End=4", detailed, PARTIAL "|Phases that only b has: Sub");
  assert_verdict (detailed, "P=1 Tier=3 End=4", PARTIAL "|Phases that only a has: Sub");
}

static void
test_pairing (void)
{
  assert_verdict ("1:f P=1 2%:f P=2 3:L/0x7f00a1.g P=3", "7%:f P=2 8:L/0x7fbb20.g P=3 9:f P=1",
                  "All 3 pairs of compilations agree in every phase.");
  assert_verdict ("1:f P=1 2%:g P=2 3:h P=3", "4:f P=1 5%:g P=0 6:h P=0",
                  "5%:g · The compilations diverge at “P”."
                  "|These differ too: 6:h · The compilations diverge at “P”.");
  assert_verdict ("1:f P=1 2:f P=2", "3:f P=1 4%:f P=2",
                  PARTIAL "|Compilations that only a has, not compared: 2:f"
                          "|Compilations that only b has, not compared: 4%:f");
  assert_verdict (
      "f P=1", "g P=2",
      "The compilations diverge at “P”.|No name is shared, so “f” was compared with “g”.");
  assert_verdict ("f P=1 /Calls T=1", "f P=1 /Calls T=2",
                  PARTIAL "|Side graphs of a, not compared: Calls"
                          "|Side graphs of b, not compared: Calls");
}

static void
test_unfinished (void)
{
  g_autoptr (SgDocument) old = make_run ("a", "P=1");
  g_autoptr (SgDocument) new = make_run ("b", "P=1");
  g_autoptr (SgDocument) empty = make_run ("c", "f");
  g_autoptr (GError) error = NULL;
  g_autofree char *text = NULL;

  sg_document_set_state (old, SG_DOCUMENT_COMPLETE);
  text = judge (old, new);
  g_assert_cmpstr (text, ==, PARTIAL "|b was compared only as far as it had been read.");

  g_assert_null (sg_verdict_new ((SgEntryRef[]){ { old }, { empty } }, NULL, NULL, NULL, &error));
  g_assert_nonnull (strstr (error->message, "no graph"));
}

static SgEntryRef
get_graph (SgDocument *document, guint index)
{
  return (SgEntryRef){ document, sg_document_get_graph_entry (document, index) };
}

static void
assert_names (SgEntryRef old, SgEntryRef new, const char *expected)
{
  g_autofree char *first = sg_sides_name ((SgEntryRef[]){ old, new }, SG_OLD);
  g_autofree char *second = sg_sides_name ((SgEntryRef[]){ old, new }, SG_NEW);
  g_autofree char *text = g_strjoin ("|", first, second, NULL);

  g_assert_cmpstr (text, ==, expected);
}

static void
test_namesakes (void)
{
  g_autoptr (SgDocument) run = make_run ("a", "f P=1 Q=1 g P=1 f P=1");
  g_autoptr (SgDocument) again = make_run ("a", "f P=1");
  g_autoptr (SgDocument) good =
      g_object_new (G_OBJECT_TYPE (run), "name", "a", "path", "/x/good/dumps/a", NULL);
  g_autoptr (SgDocument) bad =
      g_object_new (G_OBJECT_TYPE (run), "name", "a", "path", "/bad/dumps/a", NULL);
  g_autoptr (SgNotes) notes = sg_notes_new ();

  assert_names (get_graph (run, 0), get_graph (run, 1), "a|a");
  assert_names (get_graph (run, 0), get_graph (run, 2), "f|g");
  assert_names (get_graph (run, 3), get_graph (run, 0), "f #2|f #1");
  assert_names (get_graph (run, 0), get_graph (again, 0), "a #1|a #2");
  assert_names ((SgEntryRef){ good }, (SgEntryRef){ bad }, "good/dumps/a|bad/dumps/a");

  sg_notes_attach (notes, run);
  sg_notes_set_run_name (notes, get_graph (run, 0), "before");
  assert_names (get_graph (run, 0), get_graph (again, 0), "before|a");
  assert_names (get_graph (run, 0), get_graph (run, 2), "f|g");
}

static void
test_corresponding_phases (void)
{
  static const guint expected[] = { 0, 1, 1, 1, 2, 3 };
  g_autoptr (SgDocument) longer =
      make_run ("a", "f Parse=1 Fold=1 Unswitch=1 Peel=1 Lower=1 Fold=1");
  g_autoptr (SgDocument) shorter = make_run ("b", "f Parse=1 Fold=1 Lower=1 Fold=1 g Other=1");
  SgEntryRef other = get_graph (shorter, 0), unrelated = get_graph (shorter, 4);

  for (guint i = 0; i < G_N_ELEMENTS (expected); i++)
    {
      SgEntryRef phase = get_graph (longer, i);

      g_assert_cmpuint (sg_sides_find_phase (&phase, &other)->graph_index, ==, expected[i]);
      g_assert_null (sg_sides_find_phase (&phase, &unrelated));
    }
}

int
main (int argc, char **argv)
{
  sg_test_init (&argc, &argv);
  g_test_add_func ("/verdict/blame", test_blame);
  g_test_add_func ("/verdict/dump-levels", test_dump_levels);
  g_test_add_func ("/verdict/pairing", test_pairing);
  g_test_add_func ("/verdict/unfinished", test_unfinished);
  g_test_add_func ("/verdict/namesakes", test_namesakes);
  g_test_add_func ("/verdict/corresponding-phases", test_corresponding_phases);
  return g_test_run ();
}
