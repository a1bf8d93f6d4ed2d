#include "config.h"

#include "executor/graal/sg-graal-machine.h"
#include "executor/sg-debugger.h"
#include "parser/sg-open.h"
#include "tests/support/sg-bench.h"

#define N_RUNS 3
#define TARGET_RATE 5 /* million nodes a second */

static SgDebugger *
debug_kernel (const char *name, const char *argument)
{
  g_autofree char *relative = g_strdup_printf ("bgv/kernels/%s.bgv.gz", name);
  g_autofree char *path = sg_bench_need_corpus (relative);
  g_autoptr (SgDocument) document = sg_open_file (path, NULL, NULL);
  g_autoptr (SgGraph) graph =
      sg_document_load (document, sg_document_get_graph_entry (document, 0), NULL, NULL);
  g_autoptr (SgGraalSignature) signature = sg_graal_signature_new (graph);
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
  g_autoptr (SgDebugger) brief = debug_kernel (name, small);
  g_autoptr (SgDebugger) lengthy = debug_kernel (name, large);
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

/* The larger run of each has about ten times the steps. */
int
main (void)
{
  measure_kernel ("triangle", "400", "1300");
  measure_kernel ("fib", "23", "28");
  measure_kernel ("sieve", "50000", "500000");

  return sg_bench_finish ();
}
