#include "config.h"

#include "executor/sg-machine-kind.h"
#include "parser/sg-open.h"
#include "tests/support/sg-bench.h"
#include "tests/support/sg-fault-trial.h"
#include "tests/support/sg-test.h"

#define N_FAULTS 100
#define N_BLIND_CALLS 1000
#define TARGET_SECONDS 1

static void
open_folder (GPtrArray *documents, const char *relative)
{
  g_autofree char *folder = sg_bench_need_corpus (relative);
  g_autoptr (GPtrArray) paths = sg_open_list_folder (folder, NULL, NULL);

  for (guint i = 0; i < paths->len; i++)
    g_ptr_array_add (documents, sg_test_open (paths->pdata[i]));
}

static void
check (gpointer document)
{
  g_autoptr (SgGraph) graph = sg_test_load (document, 0);
  SgRunRequest request = { { document, sg_document_get_graph_entry (document, 0) },
                           .graph = graph };
  g_autoptr (SgCheckReport) report = sg_machine_kind_find (graph)->check (
      &request, &(SgCheckOptions){ SG_CHECK_DEFAULT_CALLS }, NULL, NULL);

  g_assert_cmpint (report->status, !=, SG_CHECK_DIFFERS);
}

static void
measure_time (const GPtrArray *documents)
{
  double total = 0;
  double longest = 0;

  for (guint i = 0; i < documents->len; i++)
    {
      double seconds = sg_bench_time (2, check, documents->pdata[i]);

      total += seconds;
      longest = MAX (longest, seconds);
    }

  sg_bench_note ("Check: a method of 55 phases, on average", total / documents->len, "s");
  sg_bench_at_most ("Check: the slowest of them", longest, TARGET_SECONDS, "s", 1.5);
}

/* Every compilation in the dumps that come with the source. */
static void
check_samples (void)
{
  g_autofree char *folder = sg_test_source_path ("tests/executor/java");
  g_autoptr (SgTestRun) run = sg_test_run_cli (NULL, "check", folder, NULL);

  if (run->status != 0)
    g_error ("A sound phase is accused:\n%s%s", run->out, run->err);
}

static void
note_count (const char *name, SgFaultCount count)
{
  g_autofree char *work = g_strdup_printf ("Check: %s: %u planted, %u can change a result", name,
                                           count.n_planted, count.n_harmful);

  sg_bench_note (work, count.n_found, "found");
}

static void
measure_faults (const GPtrArray *documents, guint32 seed)
{
  static const char *const plants[] = { "inputs", "constants", "branches", "offsets" };
  static const char *const tiers[] = { "high tier", "mid tier", "low tier" };
  SgFaultTally tally =
      sg_fault_trial_run (documents, N_FAULTS, N_BLIND_CALLS, SG_CHECK_DEFAULT_CALLS, seed);

  for (guint i = 0; i < G_N_ELEMENTS (plants); i++)
    note_count (plants[i], tally.by_plant[i]);
  for (guint i = 0; i < G_N_ELEMENTS (tiers); i++)
    note_count (tiers[i], tally.by_tier[i]);

  sg_bench_note ("Check: found, though no blind call showed them", tally.n_others_found, "faults");
  sg_bench_at_least ("Check: faults found at their own phase", tally.all.n_found,
                     tally.all.n_harmful, "faults", 0.9);
  sg_bench_at_most ("Check: faults laid at another phase", tally.n_misplaced, tally.all.n_planted,
                    "faults", 0.02);
}

/* Given a seed, it only plants other faults. */
int
main (int argc, char **argv)
{
  g_autoptr (GPtrArray) documents = g_ptr_array_new_with_free_func (g_object_unref);

  open_folder (documents, "bgv/kernels");
  open_folder (documents, "bgv/heap");
  if (argc == 1)
    {
      check_samples ();
      measure_time (documents);
    }
  measure_faults (documents, argc > 1 ? g_ascii_strtoull (argv[1], NULL, 10) : 1);

  return sg_bench_finish ();
}
