#include "config.h"

#include "executor/check/sg-argument-maker.h"
#include "executor/sg-machine-kind.h"
#include "tests/support/sg-altered-sample.h"
#include "tests/support/sg-fault-trial.h"
#include "tests/support/sg-test.h"

#define METHODS "tests/executor/java/graalvm-23.bgv.gz"

static SgDocument *
open_source (const char *relative)
{
  g_autofree char *path = sg_test_source_path (relative);

  return sg_test_open (path);
}

static SgCheckReport *
check (SgDocument *document, const SgEntry *entry, guint n_calls, GCancellable *cancellable)
{
  g_autoptr (SgGraph) graph = sg_test_load (document, entry->graph_index);
  g_autoptr (SgLibrary) library = sg_library_new ();

  sg_library_add_document (library, document);
  return sg_machine_kind_find_for_phases (graph)->check (
      &(SgRunRequest){ { document, entry }, library, .graph = graph }, &(SgCheckOptions){ n_calls },
      cancellable, NULL);
}

/* The benchmark makes many more calls, and takes the corpus too. */
static void
test_sound (gconstpointer relative)
{
  g_autoptr (SgDocument) document = open_source (relative);

  for (guint i = 0; i < sg_document_get_n_entries (document); i++)
    {
      const SgEntry *entry = sg_document_get_entry (document, i);
      g_autoptr (GPtrArray) phases = NULL;
      g_autoptr (SgCheckReport) report = NULL;

      if (entry->parent != NULL || (phases = sg_document_list_phases (document, entry))->len == 0)
        continue;

      report = check (document, phases->pdata[0], 3, NULL);
      if (report->status == SG_CHECK_DIFFERS)
        g_test_fail_printf ("%s: %s", entry->title, report->bad.entry->title);
    }
}

static void
test_branches (void)
{
  g_autoptr (SgDocument) document = open_source (METHODS);
  const SgEntry *entry = sg_test_find_method (document, "Methods.sparse(int)");
  g_autoptr (SgCheckReport) one = check (document, entry, 1, NULL);
  g_autoptr (SgCheckReport) many = check (document, entry, 40, NULL);

  g_assert_cmpint (one->status, ==, SG_CHECK_INCONCLUSIVE);
  g_assert_cmpuint (sg_check_report_count_reached (one), ==, 1);
  g_assert_cmpint (many->status, ==, SG_CHECK_AGREES);
  g_assert_cmpuint (sg_check_report_count_reached (many), ==, many->branches->len);
}

/* The altered phase computes 1 * n + 1, and 3 is the least number that comes to it. */
static void
test_smallest_call (void)
{
  g_autofree char *path = sg_altered_sample_write ();
  g_autoptr (SgDocument) document = sg_test_open (path);
  g_autoptr (SgCheckReport) report =
      check (document, sg_document_get_graph_entry (document, 0), 50, NULL);

  g_assert_cmpint (report->status, ==, SG_CHECK_DIFFERS);
  g_assert_cmpuint (report->bad.entry->graph_index, ==, SG_ALTERED_GRAPH);
  g_assert_cmpuint (report->good.entry->graph_index, ==, SG_ALTERED_GRAPH - 1);
  g_assert_cmpstrv (report->arguments, ((const char *[]){ "3", NULL }));
  g_assert_cmpstr (report->node_name, ==, "35 *");
  g_assert_cmpstr (report->good.value, ==, "9");
  g_assert_cmpstr (report->bad.value, ==, "3");
}

static void
test_cancelled (void)
{
  g_autoptr (SgDocument) document = open_source (SG_SAMPLE);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();

  g_cancellable_cancel (cancellable);
  g_assert_null (
      check (document, sg_document_get_graph_entry (document, 0), G_MAXINT, cancellable));
}

static void
assert_call_fits (const SgGraalSignature *signature, const SgArgument *call)
{
  g_auto (GStrv) literals = sg_argument_print_call (call);
  g_autoptr (GError) error = NULL;

  for (guint i = 0; literals[i] != NULL; i++)
    {
      sg_signature_check (&signature->parent, signature->parent.prompts->pdata[i], literals[i],
                          &error);
      g_assert_no_error (error);
    }
}

/* Whatever is made, mutated or steered is a literal that a run takes. */
static void
test_literals (void)
{
  static const char *const classes[] = {
    "boolean",
    "byte",
    "char",
    "short",
    "int",
    "long",
    "float",
    "double[]",
    "char[][]",
    "java.lang.Character[]",
    "java.lang.Double",
    "java.lang.Object",
    "Methods$Link",
    "java.lang.String",
  };
  g_autoptr (SgDocument) document = open_source (METHODS);
  g_autoptr (SgGraph) graph =
      sg_test_load (document, sg_test_find_method (document, "Methods.chain(int)")->graph_index);
  g_autoptr (SgGraalSignature) signature = sg_graal_signature_new (graph);
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (SgArgumentMaker) maker = sg_argument_maker_new (signature, rand);

  for (guint i = 0; i < G_N_ELEMENTS (classes); i++)
    {
      g_ptr_array_add (signature->parameters, (gpointer) sg_java_intern (classes[i]));
      g_ptr_array_add (signature->parent.prompts,
                       sg_prompt_new (NULL, sg_java_intern (classes[i]), ""));
    }

  for (guint i = 0; i < 100; i++)
    {
      g_autoptr (SgArgument) call = sg_argument_maker_make_call (maker);

      for (int j = 0; j < 10; j++)
        {
          sg_argument_maker_mutate (maker, call);
          sg_argument_maker_steer (maker, call, sg_java_int (j), sg_java_int (j * j));
        }
      assert_call_fits (signature, call);
    }
}

static void
test_faults (void)
{
  g_autoptr (GPtrArray) documents = g_ptr_array_new_with_free_func (g_object_unref);
  SgFaultTally tally;

  g_ptr_array_add (documents, open_source (METHODS));
  tally = sg_fault_trial_run (documents, 10, 40, 30, 1);
  g_assert_cmpuint (tally.all.n_found, >=, 9);
  g_assert_cmpuint (tally.n_misplaced, ==, 0);
}

int
main (int argc, char **argv)
{
  sg_test_init (&argc, &argv);

  g_test_add_data_func ("/check/sound/graalvm-23", METHODS, test_sound);
  g_test_add_data_func ("/check/sound/openjdk-11", "tests/executor/java/openjdk-11.bgv.gz",
                        test_sound);
  g_test_add_func ("/check/branches", test_branches);
  g_test_add_func ("/check/smallest-call", test_smallest_call);
  g_test_add_func ("/check/cancelled", test_cancelled);
  g_test_add_func ("/check/literals", test_literals);
  g_test_add_func ("/check/faults", test_faults);

  return g_test_run ();
}
