/* If, Loop and local functions, and answers for what cannot run. */

#include "config.h"

#include <string.h>

#include "executor/sg-debugger.h"
#include "executor/tensor/sg-tensor-machine.h"
#include "parser/onnx/sg-onnx-document.h"
#include "tests/executor/tensor/test-tensor-machine.h"
#include "tests/support/sg-onnx-text.h"
#include "tests/support/sg-test.h"

#define START "const x float32 -8; const n int64 3; const t bool true;"
#define BODY "input i int64; input c bool; input a float32;"

/* Three iterations, each with a branch and a function, between plain steps. */
#define NESTED START "z = Neg x; w,s = Loop n t z body=@2; v = Leak w; y = Add s v; output y"

static SgMachine *
make_machine (const char *text)
{
  static const char *const graphs[] = {
    "r = Sub x a; output r",
    "output a",
    BODY
    "b = Leak a k=0.5; p = Greater b x; e = If p then_branch=@0 else_branch=@1; output c; output e; output b",
    BODY "output c; output a",
    BODY "b = Det a; output c; output b",
    BODY "b = Neg a; d = Less b a; output d; output b; output i",
  };
  static const char *const functions[][2] = {
    { "Leak",
      "default k=0.25; input a; input low; l = LeakyRelu a alpha=$k; b = Clip l low; output b" },
    { "Again", "input a; b = Again a; output b" },
  };
  g_autoptr (GPtrArray) subgraphs = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  g_autoptr (SgDocument) document = NULL;
  g_autoptr (SgGraph) graph = NULL;
  g_autoptr (GBytes) model = NULL;
  GByteArray *bytes;

  for (guint i = 0; i < G_N_ELEMENTS (graphs); i++)
    g_ptr_array_add (subgraphs, sg_onnx_text_to_graph (graphs[i], (GBytes **) subgraphs->pdata));

  bytes = g_bytes_unref_to_array (sg_onnx_text_to_model (text, (GBytes **) subgraphs->pdata));
  for (guint i = 0; i < G_N_ELEMENTS (functions); i++)
    {
      g_autoptr (GBytes) function =
          sg_onnx_text_to_function (functions[i][0], functions[i][1], NULL);

      g_byte_array_append (bytes, g_bytes_get_data (function, NULL), g_bytes_get_size (function));
    }

  model = g_byte_array_free_to_bytes (bytes);
  document = sg_onnx_document_new ("model", NULL, model, NULL, NULL);
  graph = sg_test_load (document, 0);
  return SG_MACHINE (sg_tensor_machine_new (graph));
}

static void
assert_result (SgMachine *machine, SgRunStatus status, const char *pattern)
{
  g_autofree char *result = sg_machine_describe_result (machine);

  if (!g_pattern_match_simple (pattern, result))
    g_assert_cmpstr (result, ==, pattern);
  g_assert_cmpint (machine->status, ==, status);
}

static void
test_results (void)
{
  static const struct
  {
    const char *model;
    SgRunStatus status;
    const char *result;
  } cases[] = {
    { NESTED, SG_RUN_RETURNED, "float32[3] [4.0, -12.0, -12.0]" },
    { START "y = Leak x; output y", SG_RUN_RETURNED, "-2.0" },
    { START "const m float32 -3; y = Leak x m k=0.5; output y", SG_RUN_RETURNED, "-3.0" },
    { START "const o int64 0; y = Loop o t x body=@4; output y", SG_RUN_RETURNED, "-8.0" },
    { START "z = Neg x; w,y = Loop _ t z body=@5; output y", SG_RUN_RETURNED, "int64[2] [0, 1]" },
    { START "y = Loop _ t x body=@3; output y", SG_RUN_LIMIT, "*limit on steps" },
    { START "y = Loop n t x body=@4; output y", SG_RUN_UNSUPPORTED, "In “y · body”: *(Det)*" },
    { START "y = Loop n t x x body=@3; output y", SG_RUN_ERROR, "*do not fit*" },
    { START "y = If x then_branch=@0 else_branch=@1; output y", SG_RUN_ERROR, "*“cond”*" },
    { START "y = Again x; output y", SG_RUN_ERROR, "*calls itself" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (SgMachine) machine = make_machine (cases[i].model);

      sg_machine_set_limits (machine, (SgRunLimits){ 1000, 10 });
      sg_machine_run (machine, NULL);
      assert_result (machine, cases[i].status, cases[i].result);
    }
}

/* Each frame's place, with the count and the value of each node of its graph. */
static char *
describe_state (SgMachine *machine)
{
  GString *text = g_string_new (NULL);

  for (guint depth = 0; depth <= machine->depth; depth++)
    {
      SgPlace place = sg_machine_get_frame (machine, depth);

      g_string_append_printf (text, "%s %u:", place.graph->title, place.node);
      for (place.node = 0; place.node < place.graph->n_nodes; place.node++)
        {
          g_autoptr (SgOutput) output = sg_machine_inspect (machine, place, 0);

          g_string_append_printf (text, " %u×%s", (guint) sg_machine_count_runs (machine, place),
                                  output != NULL ? output->text : "");
        }
    }

  return g_string_free (text, FALSE);
}

/* Also with no room to keep values, which are then made again. */
static void
test_rewinding (void)
{
  g_autoptr (SgMachine) machine = make_machine (NESTED);
  g_autoptr (GPtrArray) states = g_ptr_array_new_with_free_func (g_free);
  SgTensorLimits limits = SG_TENSOR_LIMITS_DEFAULT;

  sg_machine_start (machine);
  do
    g_ptr_array_add (states, describe_state (machine));
  while (sg_machine_step (machine, NULL));

  for (guint i = 0; i < 400; i++)
    {
      guint target = g_test_rand_int_range (0, (int) states->len);
      g_autofree char *state = NULL;

      limits.budget = i < 200 ? limits.budget : 0;
      sg_tensor_machine_set_limits (SG_TENSOR_MACHINE (machine), &limits);
      if (target < machine->n_steps)
        sg_machine_rewind (machine, target);
      while (machine->n_steps < target)
        g_assert_true (sg_machine_step (machine, NULL));

      state = describe_state (machine);
      g_assert_cmpstr (state, ==, states->pdata[target]);
    }
}

static void
test_cancelled_rewind (void)
{
  g_autoptr (SgMachine) machine = make_machine (NESTED);
  g_autoptr (SgDebugger) debugger = sg_debugger_new (machine);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();

  sg_debugger_resume (debugger, NULL);
  g_cancellable_cancel (cancellable);
  g_cancellable_push_current (cancellable);
  sg_debugger_rewind (debugger, 10);
  g_cancellable_pop_current (cancellable);

  /* That is before the loop. */
  g_assert_cmpuint (machine->n_steps, ==, 1);
  g_assert_null (sg_debugger_get_step (debugger, 1));
  sg_debugger_resume (debugger, NULL);
  assert_result (machine, SG_RUN_RETURNED, "float32[3] [4.0, -12.0, -12.0]");
}

static void
test_stepping (void)
{
  g_autoptr (SgMachine) machine = make_machine (NESTED);
  g_autoptr (SgDebugger) debugger = sg_debugger_new (machine);
  SgPlace first;

  sg_debugger_step (debugger, NULL);
  sg_debugger_step (debugger, NULL);
  first = machine->next;
  g_assert_cmpstr (first.graph->title, ==, "w · body");

  sg_debugger_step (debugger, NULL);
  g_assert_cmpstr (machine->next.graph->title, ==, "Leak");
  sg_debugger_step_out (debugger, NULL);
  g_assert_cmpuint (machine->depth, ==, 1);

  sg_debugger_add_breakpoint (debugger, &(SgBreakpoint){ first, .hit_count = 3 });
  g_assert_cmpint (sg_debugger_resume (debugger, NULL), ==, SG_PAUSE_BREAKPOINT);
  g_assert_cmpuint (sg_machine_count_runs (machine, first), ==, 2);

  sg_debugger_step_out (debugger, NULL);
  sg_debugger_step_over (debugger, NULL);
  g_assert_cmpstr (machine->next.graph->nodes[machine->next.node].name, ==, "y");
}

static void
answer (SgDebugger *debugger, const char *name, const char *typed)
{
  SgMachine *machine = sg_debugger_get_machine (debugger);
  g_autoptr (SgPrompt) question = sg_machine_dup_question (machine);

  g_assert_nonnull (strstr (question->label, name));
  g_assert_false (sg_machine_answer (machine, "[1", NULL));
  g_assert_true (sg_machine_answer (machine, typed, NULL));
  sg_debugger_resume (debugger, NULL);
}

static void
test_answers (void)
{
  g_autoptr (SgMachine) machine =
      make_machine (START "u,k = Unique x; w = Loop k t u body=@4; y = Add w u; output y");
  g_autoptr (SgDebugger) debugger = sg_debugger_new (machine);

  sg_machine_set_asks (machine, TRUE);
  sg_debugger_resume (debugger, NULL);
  answer (debugger, "“u”", "[1, 2]");
  answer (debugger, "“k”", "int64 2");
  answer (debugger, "“b”", "5");
  answer (debugger, "“b”", "10");
  assert_result (machine, SG_RUN_RETURNED, "float32[2] [11.0, 12.0]");

  /* The first iteration keeps its answer. */
  sg_debugger_rewind (debugger, machine->n_steps - 3);
  sg_debugger_resume (debugger, NULL);
  answer (debugger, "“b”", "20");
  assert_result (machine, SG_RUN_RETURNED, "float32[2] [21.0, 22.0]");
}

void
sg_add_call_tests (void)
{
  g_test_add_func ("/calls/results", test_results);
  g_test_add_func ("/calls/rewinding", test_rewinding);
  g_test_add_func ("/calls/cancelled-rewind", test_cancelled_rewind);
  g_test_add_func ("/calls/stepping", test_stepping);
  g_test_add_func ("/calls/answers", test_answers);
}
