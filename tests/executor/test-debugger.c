/* The debugger on graphs with loops and calls. */

#include "config.h"

#include "executor/graal/sg-graal-state.h"
#include "tests/executor/sg-run-test.h"

#define METHODS "tests/executor/java/graalvm-23.bgv.gz"

static SgDebugger *
debug (const char *relative, const char *key, const char *arguments)
{
  g_autoptr (SgMachine) machine = sg_run_test_load (relative, key, arguments);

  return sg_debugger_new (machine);
}

static void
test_floating_breakpoint (void)
{
  g_autoptr (SgDebugger) debugger = debug (SG_SAMPLE, "steps(long)", "6");
  SgMachine *machine = sg_debugger_get_machine (debugger);
  SgBreakpoint triple = { sg_run_test_find_node (machine, "*") };

  /* 6, 3, 10, 5, 16, 8, 4, 2, 1 */
  g_assert_true (sg_debugger_add_breakpoint (debugger, &triple));
  g_assert_cmpint (sg_debugger_call (debugger, NULL), ==, SG_PAUSE_BREAKPOINT);
  g_assert_true (sg_place_equal (machine->next, triple.place));
  sg_run_test_assert_value (machine, triple.place, NULL);
  g_assert_true (sg_debugger_step (debugger, NULL));
  sg_run_test_assert_value (machine, triple.place, "9");

  g_assert_cmpint (sg_debugger_resume (debugger, NULL), ==, SG_PAUSE_BREAKPOINT);
  g_assert_cmpint (sg_debugger_resume (debugger, NULL), ==, SG_PAUSE_ENDED);
  sg_run_test_assert_result (machine, SG_RUN_RETURNED, "8");
  sg_run_test_assert_value (machine, triple.place, "15");
  g_assert_cmpuint (sg_machine_count_runs (machine, triple.place), ==, 2);
  g_assert_false (sg_debugger_step (debugger, NULL));

  triple.place.node = machine->graph->n_nodes;
  g_assert_false (sg_debugger_add_breakpoint (debugger, &triple));
  g_assert_false (sg_debugger_delete_breakpoint (debugger, triple.place));
}

static void
test_hit_count_and_condition (void)
{
  g_autoptr (SgDebugger) debugger = debug (SG_SAMPLE, "steps(long)", "27");
  SgMachine *machine = sg_debugger_get_machine (debugger);
  SgBreakpoint triple = { sg_run_test_find_node (machine, "*"), 4 };

  sg_debugger_add_breakpoint (debugger, &triple);
  sg_debugger_call (debugger, NULL);
  g_assert_cmpuint (sg_machine_count_runs (machine, triple.place), ==, 3);

  g_assert_true (sg_condition_parse (&triple.condition, "\xef\xbb\xbf >9000\r\n", NULL));
  sg_debugger_add_breakpoint (debugger, &triple);
  g_assert_cmpint (sg_debugger_resume (debugger, NULL), ==, SG_PAUSE_BREAKPOINT);
  sg_run_test_assert_value (machine, triple.place, "9231");
  g_assert_cmpint (sg_debugger_resume (debugger, NULL), ==, SG_PAUSE_ENDED);
}

static void
test_conditions (void)
{
  static const struct
  {
    const char *typed;
    SgValue number;
    gboolean holds;
  } cases[] = {
    { "5", { SG_VALUE_INTEGER, .integer = 5 }, TRUE },
    { "!= 9007199254740993", { SG_VALUE_INTEGER, .integer = 9007199254740992 }, TRUE },
    { "<= -1.5", { SG_VALUE_INTEGER, .integer = -1 }, FALSE },
    { "== 0.1", { SG_VALUE_FLOAT, .real = 0.1f }, TRUE },
    { "NaN", { SG_VALUE_DOUBLE, .real = __builtin_nan ("") }, TRUE },
    { ">= 0", { SG_VALUE_DOUBLE, .real = __builtin_nan ("") }, FALSE },
    { "= true", { SG_VALUE_INTEGER, .integer = 1 }, TRUE },
  };
  SgCondition condition;

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = NULL;

      g_assert_true (sg_condition_parse (&condition, cases[i].typed, NULL));
      text = sg_condition_to_text (&condition);
      g_assert_true (sg_condition_parse (&condition, text, NULL));
      g_assert_cmpint (sg_condition_holds (&condition, &cases[i].number), ==, cases[i].holds);
    }

  g_assert_false (sg_condition_parse (&condition, "> x", NULL));
  g_assert_false (sg_condition_parse (&condition, "<", NULL));
}

static void
record_cb (SgMachine *machine, SgPlace place, gpointer text)
{
  g_autoptr (SgOutput) output = sg_machine_inspect (machine, place, 0);

  g_string_append_printf (text, "%s ", output->text);
}

static void
test_trace_call (void)
{
  g_autoptr (SgDebugger) debugger = debug (SG_SAMPLE, "slowest(int)", "9");
  SgMachine *machine = sg_debugger_get_machine (debugger);
  SgPlace call = sg_run_test_find_node (machine, "Invoke");
  g_autoptr (GString) text = g_string_new (NULL);

  sg_debugger_add_tracepoint (debugger, call, 2, record_cb, text);
  sg_debugger_call (debugger, NULL);
  g_assert_cmpstr (text->str, ==, "7 5 16 19 ");

  sg_debugger_delete_tracepoint (debugger, call);
  sg_debugger_call (debugger, NULL);
  g_assert_cmpstr (text->str, ==, "7 5 16 19 ");
  sg_run_test_assert_result (machine, SG_RUN_RETURNED, "9");
}

static void
test_into_over_out (void)
{
  g_autoptr (SgDebugger) debugger = debug (SG_SAMPLE, "slowest(int)", "9");
  SgMachine *machine = sg_debugger_get_machine (debugger);
  SgPlace call = sg_run_test_find_node (machine, "Invoke");

  g_assert_cmpint (sg_debugger_run_to (debugger, call, NULL), ==, SG_PAUSE_ARRIVED);
  g_assert_cmpint (sg_debugger_step_over (debugger, NULL), ==, SG_PAUSE_ARRIVED);
  g_assert_cmpuint (machine->depth, ==, 0);
  sg_run_test_assert_value (machine, call, "1");

  sg_debugger_run_to (debugger, call, NULL);
  sg_debugger_step (debugger, NULL);
  g_assert_cmpuint (machine->depth, ==, 1);
  g_assert_true (machine->next.graph != machine->graph);
  g_assert_true (sg_place_equal (sg_machine_get_frame (machine, 0), call));

  sg_debugger_set_time_slice (debugger, 1);
  g_assert_cmpint (sg_debugger_step_out (debugger, NULL), ==, SG_PAUSE_YIELDED);
  sg_debugger_set_time_slice (debugger, 0);
  g_assert_cmpint (sg_debugger_proceed (debugger, NULL), ==, SG_PAUSE_ARRIVED);
  sg_run_test_assert_value (machine, call, "7");
  g_assert_true (sg_debugger_step_back (debugger));
  g_assert_cmpuint (machine->depth, ==, 1);
  g_assert_cmpstr (machine->next.graph->nodes[machine->next.node].name, ==, "Return");
}

static char *
describe_state (SgMachine *machine)
{
  GString *text = g_string_new (NULL);

  g_string_printf (text, "%u %u", machine->depth, machine->next.node);
  for (guint i = 0; i < machine->next.graph->n_nodes; i++)
    {
      SgPlace place = { machine->next.graph, i };
      g_autoptr (SgOutput) output = sg_machine_inspect (machine, place, 0);

      g_string_append_printf (text, " %s×%u", output != NULL ? output->text : "",
                              (guint) sg_machine_count_runs (machine, place));
    }

  return g_string_free (text, FALSE);
}

static void
check_step_back (const char *key, const char *arguments)
{
  g_autoptr (SgDebugger) debugger = debug (METHODS, key, arguments);
  SgMachine *machine = sg_debugger_get_machine (debugger);
  g_autoptr (GPtrArray) states = g_ptr_array_new_with_free_func (g_free);

  do
    g_ptr_array_add (states, describe_state (machine));
  while (sg_debugger_step (debugger, NULL));
  g_assert_cmpint (machine->status, ==, SG_RUN_RETURNED);

  while (sg_debugger_step_back (debugger))
    {
      g_autofree char *state = describe_state (machine);

      g_assert_cmpstr (state, ==, states->pdata[machine->n_steps]);
    }
  g_assert_cmpuint (machine->n_steps, ==, 0);
  g_assert_null (sg_debugger_get_step (debugger, 0));
}

static void
test_step_back (void)
{
  check_step_back ("sort(int[])", "[3, 1, 2]");
  check_step_back ("ackermann(int, int)", "1;3");
  check_step_back ("chain(int)", "3");
}

static void
test_long_history (void)
{
  g_autoptr (SgDebugger) debugger = debug (SG_SAMPLE, "slowest(int)", "3000");
  SgMachine *machine = sg_debugger_get_machine (debugger);
  g_autofree char *before = NULL;
  g_autofree char *after = NULL;
  SgPlace latest;

  for (guint i = 0; i < 100000; i++)
    sg_debugger_step (debugger, NULL);
  before = describe_state (machine);

  sg_debugger_resume (debugger, NULL);
  g_assert_cmpuint (machine->n_steps, >, SG_GRAAL_MAX_CHECKPOINTS << 15);
  g_assert_cmpuint (sg_graal_machine_get_history_size (SG_GRAAL_MACHINE (machine)), <, 1 << 18);
  g_assert_nonnull (sg_debugger_get_step (debugger, SG_HISTORY_LENGTH - 1));
  g_assert_null (sg_debugger_get_step (debugger, SG_HISTORY_LENGTH));

  latest = sg_debugger_get_step (debugger, 0)->place;
  sg_debugger_step_back (debugger);
  g_assert_true (sg_place_equal (machine->next, latest));

  sg_debugger_rewind (debugger, 100000);
  after = describe_state (machine);
  g_assert_cmpstr (after, ==, before);
}

static gpointer
pause_worker (gpointer cancellable)
{
  g_usleep (2000);
  g_cancellable_cancel (cancellable);
  return NULL;
}

static void
test_pause_and_limits (void)
{
  g_autoptr (SgDebugger) debugger = debug (SG_SAMPLE, "slowest(int)", "2000000000");
  SgMachine *machine = sg_debugger_get_machine (debugger);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  GThread *thread = g_thread_new ("pause", pause_worker, cancellable);
  guint64 limit;

  sg_machine_set_limits (machine, (SgRunLimits){ G_MAXUINT64, 1 });
  g_assert_cmpint (sg_debugger_resume (debugger, cancellable), ==, SG_PAUSE_CANCELLED);
  g_thread_join (thread);

  limit = machine->n_steps + 1000;
  sg_machine_set_limits (machine, (SgRunLimits){ limit, 1 });
  g_assert_cmpint (sg_debugger_resume (debugger, NULL), ==, SG_PAUSE_ENDED);
  sg_run_test_assert_result (machine, SG_RUN_LIMIT, "*limit on steps*");
  g_assert_cmpuint (machine->n_steps, <=, limit);

  sg_machine_set_limits (machine, (SgRunLimits){ G_MAXUINT64, 0 });
  sg_debugger_rewind (debugger, machine->n_steps);
  sg_debugger_resume (debugger, NULL);
  sg_run_test_assert_result (machine, SG_RUN_LIMIT, "*Invoke*limit on call depth*");
}

static void
test_nonfinite (void)
{
  g_autoptr (SgDebugger) debugger = debug (METHODS, ".floats(float, float)", "1;0");
  SgMachine *machine = sg_debugger_get_machine (debugger);

  sg_debugger_set_break_on_nonfinite (debugger, TRUE);
  g_assert_cmpint (sg_debugger_call (debugger, NULL), ==, SG_PAUSE_NONFINITE);
  sg_run_test_assert_value (machine, sg_debugger_get_step (debugger, 0)->place, "Infinity");
}

static void
test_ask (void)
{
  g_autoptr (SgMachine) loaded = sg_run_test_load (SG_SAMPLE, "slowest(int)", "3");
  g_autoptr (SgGraalSignature) signature = sg_graal_signature_new (loaded->graph);
  g_autoptr (SgGraalMachine) graal = sg_graal_machine_new (loaded->graph, signature, NULL);
  g_autoptr (SgPrompt) question = NULL;
  SgMachine *machine = SG_MACHINE (graal);
  g_autoptr (SgDebugger) debugger = sg_debugger_new (machine);

  sg_graal_machine_set_arguments (graal, (const char *[]){ "3", NULL });
  sg_debugger_call (debugger, NULL);
  sg_run_test_assert_result (machine, SG_RUN_UNSUPPORTED, "*no graph of Collatz.steps(long)");

  sg_machine_set_asks (SG_MACHINE (graal), TRUE);
  sg_debugger_call (debugger, NULL);
  question = sg_machine_dup_question (SG_MACHINE (graal));
  g_assert_cmpstr (question->type, ==, "int");
  g_assert_false (sg_machine_answer (SG_MACHINE (graal), "many", NULL));
  g_assert_true (sg_machine_answer (SG_MACHINE (graal), "50", NULL));
  sg_debugger_resume (debugger, NULL);
  g_assert_true (sg_machine_answer (SG_MACHINE (graal), "40", NULL));
  sg_debugger_resume (debugger, NULL);
  sg_run_test_assert_result (machine, SG_RUN_RETURNED, "2");

  /* A replay uses the answers that came before, and asks for the others again. */
  sg_debugger_step_back (debugger);
  sg_debugger_resume (debugger, NULL);
  sg_run_test_assert_result (machine, SG_RUN_RETURNED, "2");
  sg_debugger_rewind (debugger, 1);
  sg_debugger_resume (debugger, NULL);
  g_assert_cmpint (machine->status, ==, SG_RUN_WAITING);
}

void
sg_add_debugger_tests (void)
{
  g_test_add_func ("/debugger/floating-breakpoint", test_floating_breakpoint);
  g_test_add_func ("/debugger/hit-count-and-condition", test_hit_count_and_condition);
  g_test_add_func ("/debugger/conditions", test_conditions);
  g_test_add_func ("/debugger/trace-call", test_trace_call);
  g_test_add_func ("/debugger/into-over-out", test_into_over_out);
  g_test_add_func ("/debugger/step-back", test_step_back);
  g_test_add_func ("/debugger/long-history", test_long_history);
  g_test_add_func ("/debugger/pause-and-limits", test_pause_and_limits);
  g_test_add_func ("/debugger/nonfinite", test_nonfinite);
  g_test_add_func ("/debugger/ask", test_ask);
}
