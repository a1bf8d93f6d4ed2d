#include "config.h"

#include "executor/graal/sg-graal-machine.h"
#include "executor/sg-debugger.h"
#include "parser/sg-open.h"
#include "tests/support/sg-bench.h"

#define N_RUNS 3
#define TARGET_RATE 5 /* million nodes a second */

/* Phases of a compilation. */
#define PARSED 0
#define BEFORE_LOWERING 18
#define AFTER_MID_TIER 41
#define AFTER_LOW_TIER 54

static SgDebugger *
debug_phase (const char *folder, const char *name, guint phase, const char *argument)
{
  g_autofree char *relative = g_strdup_printf ("bgv/%s/%s.bgv.gz", folder, name);
  g_autofree char *path = sg_bench_need_corpus (relative);
  g_autoptr (SgDocument) document = sg_open_file (path, NULL, NULL);
  SgEntryRef source = { document, sg_document_get_graph_entry (document, phase) };
  g_autoptr (SgGraph) graph = sg_document_load (document, source.entry, NULL, NULL);
  g_autoptr (SgGraalSignature) signature = sg_graal_signature_find (source, graph, NULL);
  g_autoptr (SgGraalMachine) machine = sg_graal_machine_new (graph, signature, NULL);

  sg_graal_machine_set_arguments (machine, (const char *[]){ argument, NULL });
  return sg_debugger_new (SG_MACHINE (machine));
}

static void
call (gpointer debugger)
{
  sg_debugger_call (debugger, NULL);
  g_assert_cmpint (sg_debugger_get_machine (debugger)->status, ==, SG_RUN_RETURNED);
}

static void
step_back (gpointer debugger)
{
  sg_debugger_step_back (debugger);
}

/* Under the debugger, which times every step, while the machine takes its snapshots. */
static double
measure_rate (SgDebugger *debugger)
{
  double seconds = sg_bench_time (N_RUNS, call, debugger);

  return (double) sg_debugger_get_machine (debugger)->n_steps / seconds / 1e6;
}

static void
measure_kernel (const char *name, const char *small, const char *large)
{
  g_autoptr (SgDebugger) brief = debug_phase ("kernels", name, PARSED, small);
  g_autoptr (SgDebugger) lengthy = debug_phase ("kernels", name, PARSED, large);
  g_autofree char *speed = g_strdup_printf ("Graal: %s(%s) with history", name, large);
  g_autofree char *growth =
      g_strdup_printf ("Graal: %s(%s) against %s(%s)", name, large, name, small);
  g_autofree char *back = g_strdup_printf ("Graal: a step back in %s(%s)", name, large);
  double brief_rate = measure_rate (brief);
  double rate = measure_rate (lengthy);

  sg_bench_at_least (speed, rate, TARGET_RATE, "M nodes/s", 1);
  sg_bench_at_most (growth, 1e3 / rate, 1e3 / brief_rate, "ns/node", 1.5);
  sg_bench_note (back, 1e3 * sg_bench_time (N_RUNS, step_back, lengthy), "ms");
}

static void
measure_lowering (const char *name, const char *argument)
{
  static const guint phases[] = { AFTER_MID_TIER, AFTER_LOW_TIER };
  g_autoptr (SgDebugger) high = debug_phase ("heap/g1", name, BEFORE_LOWERING, argument);
  double high_rate = measure_rate (high);

  for (guint i = 0; i < G_N_ELEMENTS (phases); i++)
    {
      g_autoptr (SgDebugger) low = debug_phase ("heap/g1", name, phases[i], argument);
      g_autofree char *label = g_strdup_printf ("Graal: %s(%s) in phase %u against %u", name,
                                                argument, phases[i], BEFORE_LOWERING);

      sg_bench_at_least (label, measure_rate (low), high_rate, "M nodes/s", 0.5);
    }
}

/* The larger run of each has about ten times the steps. */
int
main (void)
{
  measure_kernel ("triangle", "400", "1300");
  measure_kernel ("fib", "23", "28");
  measure_kernel ("sieve", "50000", "500000");
  measure_lowering ("primes", "200000");
  measure_lowering ("chain", "100000");

  return sg_bench_finish ();
}
