#include "config.h"

#include "tests/executor/tensor/test-tensor-machine.h"

#include "executor/sg-debugger.h"
#include "executor/sg-run-report.h"
#include "executor/tensor/sg-tensor-machine.h"
#include "tests/support/sg-onnx-text.h"
#include "tests/support/sg-test.h"

#define NEG_ABS_SUM                                                                                \
  "input A int32; input B int32; add = Add A B; abs = Abs add; neg = Neg abs; output neg"

typedef struct
{
  SgGraph *graph;
  SgTensorMachine *tensors;
  SgMachine *machine;
  SgDebugger *debugger;
} Fixture;

static void
fixture_clear (Fixture *self)
{
  sg_debugger_free (self->debugger);
  g_assert_finalize_object (self->machine);
  sg_graph_unref (self->graph);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Fixture, fixture_clear)

static SgPlace
at (Fixture *self, const char *name)
{
  return (SgPlace){ self->graph, sg_dataflow_find_value (self->graph, name, NULL) };
}

static void
bind (Fixture *self, const char *name, const char *typed)
{
  g_autoptr (SgTensor) tensor = NULL;
  SgTensorSpec spec;

  g_assert_true (sg_dataflow_find_input (self->graph, name, &spec));
  tensor = sg_tensor_spec_parse (&spec, typed, NULL);
  g_assert_nonnull (tensor);
  sg_tensor_machine_bind (self->tensors, spec.node, tensor);
}

static Fixture
open_model (const char *text)
{
  Fixture self = { sg_onnx_text_load (text) };

  self.tensors = sg_tensor_machine_new (self.graph);
  self.machine = SG_MACHINE (self.tensors);
  self.debugger = sg_debugger_new (self.machine);
  return self;
}

static Fixture
open_neg_abs_sum (void)
{
  Fixture self = open_model (NEG_ABS_SUM);

  bind (&self, "A", "-1");
  bind (&self, "B", "-776");
  sg_debugger_restart (self.debugger);
  return self;
}

static void
break_on (Fixture *self, const char *name)
{
  g_assert_true (sg_debugger_add_breakpoint (self->debugger, &(SgBreakpoint){ at (self, name) }));
}

static char *
inspect (Fixture *self, const char *name)
{
  g_autoptr (SgOutput) output = sg_machine_inspect (self->machine, at (self, name), 0);

  return output != NULL ? g_strdup (output->text) : NULL;
}

static void
assert_value (Fixture *self, const char *name, const char *expected)
{
  g_autofree char *text = inspect (self, name);

  g_assert_cmpstr (text, ==, expected);
}

static void
assert_values (Fixture *self, const char *add, const char *abs, const char *neg)
{
  assert_value (self, "add", add);
  assert_value (self, "abs", abs);
  assert_value (self, "neg", neg);
}

static void
test_breakpoint (void)
{
  g_auto (Fixture) self = open_neg_abs_sum ();

  break_on (&self, "neg");
  g_assert_cmpint (sg_debugger_call (self.debugger, NULL), ==, SG_PAUSE_BREAKPOINT);
  assert_values (&self, "-777", "777", NULL);
  g_assert_true (sg_debugger_step (self.debugger, NULL));
  assert_values (&self, "-777", "777", "-777");
}

static void
test_stepping (void)
{
  g_auto (Fixture) self = open_neg_abs_sum ();

  break_on (&self, "add");
  sg_debugger_call (self.debugger, NULL);
  assert_values (&self, "-777", NULL, NULL);
  g_assert_true (sg_debugger_step (self.debugger, NULL));
  assert_values (&self, "-777", "777", NULL);
  g_assert_true (sg_debugger_step (self.debugger, NULL));
  assert_values (&self, "-777", "777", "-777");
}

static void
test_deleting (void)
{
  static const char *const names[] = { "add", "abs", "neg" };
  g_auto (Fixture) self = open_neg_abs_sum ();

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    break_on (&self, names[i]);
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    g_assert_true (sg_debugger_delete_breakpoint (self.debugger, at (&self, names[i])));

  g_assert_cmpint (sg_debugger_call (self.debugger, NULL), ==, SG_PAUSE_ENDED);
  assert_values (&self, "-777", "777", "-777");
}

static void
test_stepping_to_the_end (void)
{
  g_auto (Fixture) self = open_neg_abs_sum ();

  g_assert_cmpint (sg_debugger_call (self.debugger, NULL), ==, SG_PAUSE_ENDED);
  break_on (&self, "add");
  g_assert_false (sg_debugger_step (self.debugger, NULL));
  assert_values (&self, "-777", "777", "-777");
}

static void
test_resuming (void)
{
  g_auto (Fixture) self = open_neg_abs_sum ();

  break_on (&self, "abs");
  sg_debugger_call (self.debugger, NULL);
  assert_values (&self, "-777", NULL, NULL);
  g_assert_cmpint (sg_debugger_resume (self.debugger, NULL), ==, SG_PAUSE_ENDED);
  assert_values (&self, "-777", "777", "-777");
}

static void
record_cb (SgMachine *machine, SgPlace place, gpointer log)
{
  g_autoptr (SgOutput) output = sg_machine_inspect (machine, place, 0);

  g_string_append (log, output->text);
}

static void
test_trace_back_and_run_to (void)
{
  g_auto (Fixture) self = open_neg_abs_sum ();
  g_autoptr (GString) log = g_string_new (NULL);

  sg_debugger_add_tracepoint (self.debugger, at (&self, "abs"), 1, record_cb, log);
  sg_debugger_run_to (self.debugger, at (&self, "neg"), NULL);
  assert_values (&self, "-777", "777", NULL);
  g_assert_cmpstr (log->str, ==, "777");

  g_assert_true (sg_debugger_step_back (self.debugger));
  assert_values (&self, "-777", NULL, NULL);
  g_assert_true (sg_place_equal (self.machine->next, at (&self, "abs")));

  bind (&self, "B", "3");
  sg_debugger_call (self.debugger, NULL);
  assert_values (&self, "2", "2", "-2");
}

static void
test_break_on_nonfinite (void)
{
  g_auto (Fixture) self =
      open_model ("const x float32 [1,0]; a = Neg x; b = Log a; c = Abs b; output c");

  sg_debugger_set_break_on_nonfinite (self.debugger, TRUE);
  g_assert_cmpint (sg_debugger_call (self.debugger, NULL), ==, SG_PAUSE_NONFINITE);
  assert_value (&self, "b", "float32[2] [NaN, -Infinity]");
  assert_value (&self, "c", NULL);
}

static void
test_nan_and_infinity (void)
{
  g_auto (Fixture) self =
      open_model ("const x float32 [1,0]; a = Log x; b = Sub a a; c = Abs x; output c");
  g_autoptr (GArray) breakpoints = g_array_new (FALSE, FALSE, sizeof (SgBreakpoint));
  g_autoptr (SgRunReport) report = NULL;
  SgTensorLimits limits = SG_TENSOR_LIMITS_DEFAULT;
  SgOverlays overlays;

  sg_debugger_set_break_on (self.debugger, SG_NONFINITE_INFINITY);
  g_assert_cmpint (sg_debugger_call (self.debugger, NULL), ==, SG_PAUSE_NONFINITE);
  g_assert_cmpuint (self.machine->n_steps, ==, 1);
  g_assert_cmpint (sg_debugger_resume (self.debugger, NULL), ==, SG_PAUSE_ENDED);

  /* Without a budget each value is dropped at once, and stays marked all the same. */
  limits.budget = 0;
  sg_tensor_machine_set_limits (self.tensors, &limits);
  sg_debugger_set_break_on (self.debugger, SG_NONFINITE_NAN);
  g_assert_cmpint (sg_debugger_call (self.debugger, NULL), ==, SG_PAUSE_NONFINITE);
  g_assert_cmpuint (self.machine->n_steps, ==, 2);
  g_assert_cmpint (sg_debugger_get_nonfinite (self.debugger), ==, SG_NONFINITE_NAN);

  report = sg_run_report_new (self.graph, self.debugger, SG_PAUSE_NONFINITE, breakpoints,
                              (SgRunFocus){ SG_NONE, at (&self, "c") });
  overlays = (SgOverlays){ { report->overlays[0] }, 1 };
  g_assert_true (sg_overlays_get_node_marks (&overlays, at (&self, "b").node) & SG_MARK_PROBLEM);
  g_assert_false (sg_overlays_get_node_marks (&overlays, at (&self, "a").node) & SG_MARK_PROBLEM);
}

static void
test_stop_keeps_values (void)
{
  g_auto (Fixture) self = open_model ("const x int32 4; b = Det a; a = Neg x; output b");

  sg_debugger_call (self.debugger, NULL);
  g_assert_cmpint (self.machine->status, ==, SG_RUN_UNSUPPORTED);
  g_assert_true (sg_place_equal (self.machine->next, at (&self, "b")));
  assert_value (&self, "a", "-4");
}

static void
test_wrong_inputs (void)
{
  g_auto (Fixture) self = open_model ("input x float32 n,2; y = Neg x; output y");
  g_autoptr (SgTensor) wrong =
      sg_tensor_new_filled (SG_ELEMENT_FLOAT32, &(SgShape){ 2, { 2, 3 } }, SG_FILL_ONES, 0, NULL);

  g_assert_cmpstr (self.machine->error->message, ==,
                   "Input “x” needs a value of type float32[n×2]");

  sg_tensor_machine_bind (self.tensors, at (&self, "x").node, wrong);
  g_assert_cmpint (sg_machine_run (self.machine, NULL), ==, SG_RUN_ERROR);
  g_assert_true (sg_place_equal (self.machine->next, at (&self, "x")));
  g_assert_cmpstr (self.machine->error->message, ==,
                   "Input “x” must be float32[n×2], not float32[2×3]");

  bind (&self, "x", "1 2 3 4");
  g_assert_cmpint (sg_machine_run (self.machine, NULL), ==, SG_RUN_RETURNED);
  assert_value (&self, "y", "float32[2×2] [[-1.0, -2.0], [-3.0, -4.0]]");
}

static void
test_default_input (void)
{
  g_auto (Fixture) self = open_model ("input x int32; const x int32 5; y = Neg x; output y");

  sg_machine_run (self.machine, NULL);
  assert_value (&self, "y", "-5");
  bind (&self, "x", "6");
  sg_machine_run (self.machine, NULL);
  assert_value (&self, "y", "-6");
}

/* Each value is 32 bytes, and comes from two of the few before it. */
static char *
make_random_chain (GRand *random, guint n_nodes)
{
  GString *text = g_string_new ("const v0 int64 [1,2,3,4];");

  for (guint i = 1; i <= n_nodes; i++)
    g_string_append_printf (text, "v%u = %s v%u v%d;", i, g_rand_boolean (random) ? "Add" : "Sub",
                            i - 1, g_rand_int_range (random, MAX ((int) i - 4, 0), (int) i));
  g_string_append_printf (text, "output v%u", n_nodes);
  return g_string_free (text, FALSE);
}

static void
test_budget (void)
{
  const guint n_nodes = 200;
  g_autoptr (GRand) random = g_rand_new_with_seed (5);
  g_autofree char *text = make_random_chain (random, n_nodes);
  g_auto (Fixture) roomy = open_model (text);
  g_auto (Fixture) tight = open_model (text);
  SgTensorLimits limits = SG_TENSOR_LIMITS_DEFAULT;

  limits.budget = 6 * 32;
  limits.needed_size = 12 * 32;
  sg_tensor_machine_set_limits (tight.tensors, &limits);
  sg_debugger_call (roomy.debugger, NULL);
  sg_debugger_call (tight.debugger, NULL);
  g_assert_cmpuint (sg_tensor_machine_get_kept_size (roomy.tensors), >, n_nodes * 32);

  for (guint turn = 0; turn < 300; turn++)
    {
      guint index = g_rand_int_range (random, 1, n_nodes + 1);
      g_autofree char *name = g_strdup_printf ("v%u", index);
      g_autofree char *expected = index <= tight.machine->n_steps ? inspect (&roomy, name) : NULL;
      g_autofree char *summary = sg_machine_summarize (tight.machine, at (&tight, name));

      g_assert_cmpint (summary != NULL, ==, expected != NULL);
      assert_value (&tight, name, expected);
      g_assert_cmpuint (sg_tensor_machine_get_kept_size (tight.tensors), <=, limits.budget);

      if (index <= tight.machine->n_steps)
        sg_debugger_rewind (tight.debugger, index);
      else
        sg_debugger_run_to (tight.debugger, at (&tight, name), NULL);
      g_assert_no_error (tight.machine->error);
    }
}

static void
test_needed_size (void)
{
  g_auto (Fixture) self = open_model (
      "const s int64 [100]; a = ConstantOfShape s; b = Neg a; c = Neg b; d = Sum a b c; output d");
  SgTensorLimits limits = SG_TENSOR_LIMITS_DEFAULT;

  limits.budget = limits.needed_size = 1000;
  sg_tensor_machine_set_limits (self.tensors, &limits);
  g_assert_cmpint (sg_machine_run (self.machine, NULL), ==, SG_RUN_LIMIT);
  g_assert_true (sg_place_equal (self.machine->next, at (&self, "c")));
  assert_value (&self, "c", NULL);
}

static void
test_cancel_within_a_step (void)
{
  g_auto (Fixture) self = open_model ("const x int32 [[2]]; y = MatMul x x; output y");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();

  g_cancellable_cancel (cancellable);
  g_assert_false (sg_machine_step (self.machine, cancellable));
  g_assert_cmpint (self.machine->status, ==, SG_RUN_READY);
  g_assert_true (sg_machine_step (self.machine, NULL));
  assert_value (&self, "y", "int32[1×1] [[4]]");
}

int
main (int argc, char **argv)
{
  sg_test_init (&argc, &argv);

  g_test_add_func ("/debugger/breakpoint", test_breakpoint);
  g_test_add_func ("/debugger/stepping", test_stepping);
  g_test_add_func ("/debugger/deleting", test_deleting);
  g_test_add_func ("/debugger/stepping-to-the-end", test_stepping_to_the_end);
  g_test_add_func ("/debugger/resuming", test_resuming);
  g_test_add_func ("/debugger/trace-back-and-run-to", test_trace_back_and_run_to);
  g_test_add_func ("/debugger/break-on-nonfinite", test_break_on_nonfinite);
  g_test_add_func ("/debugger/nan-and-infinity", test_nan_and_infinity);
  g_test_add_func ("/machine/stop-keeps-values", test_stop_keeps_values);
  g_test_add_func ("/machine/wrong-inputs", test_wrong_inputs);
  g_test_add_func ("/machine/default-input", test_default_input);
  g_test_add_func ("/machine/budget", test_budget);
  g_test_add_func ("/machine/needed-size", test_needed_size);
  g_test_add_func ("/machine/cancel-within-a-step", test_cancel_within_a_step);
  sg_add_operator_tests ();
  sg_add_call_tests ();
  sg_add_conformance_tests ();

  return g_test_run ();
}
