#include "config.h"

#include "ui/executor/sg-executor-panel.h"

#include <glib/gi18n.h>

#include "ui/common/sg-walk-list.h"
#include "ui/common/sg-widgets.h"
#include "ui/executor/sg-argument-editor.h"
#include "ui/executor/sg-breakpoint-row.h"
#include "ui/executor/sg-phase-results.h"
#include "ui/executor/sg-phase-run.h"
#include "ui/executor/sg-value-view.h"
#include "ui/tensor/sg-tensor-inputs.h"
#include "ui/window/sg-window.h"
#include "util/sg-text.h"

#define MAX_LINE_CHARS 500
#define MILLION 1000000

struct _SgExecutorPanel
{
  SgPageWidget parent_instance;

  GtkWidget *run_button;
  GtkWidget *pause_button;
  GtkWidget *call_buttons;
  GtkWidget *phases_button;
  GtkWidget *check_button;
  GtkWidget *compare_button;
  GtkLabel *status;
  GtkWidget *limits;
  GtkSpinButton *max_steps;
  GtkSpinButton *max_depth;
  GtkCheckButton *on_nan;
  GtkCheckButton *on_infinity;
  GtkLabel *notice;
  GtkWidget *question_bar;
  GtkLabel *question;
  GtkWidget *answer;
  GtkWidget *answer_button;
  SgArgumentEditor *arguments;
  SgTensorInputs *inputs;
  GtkStack *pages;
  SgValueView *value_page;
  GtkWidget *breakpoint_hint;
  GtkBox *breakpoints;
  SgWalkList *steps;
  SgWalkList *calls;
  SgPhaseResults *phase_page;

  gboolean awaits_arguments; /* to run on all phases */
};

G_DEFINE_FINAL_TYPE (SgExecutorPanel, sg_executor_panel, SG_TYPE_PAGE_WIDGET)

static char *
describe_duration (guint64 nanoseconds)
{
  if (nanoseconds < 1000)
    /* Translators: nanoseconds. */
    return g_strdup_printf (_ ("%u ns"), (guint) nanoseconds);
  if (nanoseconds < MILLION)
    /* Translators: microseconds. */
    return g_strdup_printf (_ ("%.1f µs"), (double) nanoseconds / 1000);

  /* Translators: milliseconds. */
  return g_strdup_printf (_ ("%.1f ms"), (double) nanoseconds / MILLION);
}

static const SgStep *
get_step (SgExecutorPanel *self, guint position)
{
  return &g_array_index (sg_runner_get_report (sg_runner_for (self))->steps, SgStep, position);
}

static SgWalkRow
describe_step (gpointer user_data, guint position)
{
  SgWalkRow row = { .is_result = TRUE };
  SgExecutorPanel *self = user_data;
  const SgRunReport *report = sg_runner_get_report (sg_runner_for (self));
  g_autofree char *name = NULL;

  if (report == NULL || position >= report->steps->len)
    return row;

  name = sg_place_describe (get_step (self, position)->place);
  row.text = g_strdup_printf ("#%" G_GUINT64_FORMAT "\u2003%s", report->n_steps - position, name);
  row.detail = describe_duration (get_step (self, position)->nanoseconds);
  return row;
}

static void
step_picked_cb (SgExecutorPanel *self, guint position)
{
  sg_runner_go_to (sg_runner_for (self), get_step (self, position)->place);
}

static void
step_activated_cb (SgExecutorPanel *self, guint position)
{
  sg_runner_rewind (sg_runner_for (self),
                    sg_runner_get_report (sg_runner_for (self))->n_steps - position);
}

static SgWalkRow
describe_call (gpointer user_data, guint position)
{
  SgWalkRow row = { .is_result = TRUE };
  const SgRunReport *report = sg_runner_get_report (sg_runner_for (user_data));
  g_autofree char *name = NULL;
  g_autofree char *line = NULL;
  SgPlace place;

  if (report == NULL || position >= report->frames->len)
    return row;

  place = g_array_index (report->frames, SgPlace, position);
  name = report->kind->name_graph (place.graph);
  line = sg_text_to_line (name ?: place.graph->title, MAX_LINE_CHARS);
  row.text = g_strdup_printf ("#%u\u2003%s", report->depth - position, line);
  row.detail = sg_place_describe (place);
  return row;
}

static void
call_picked_cb (SgExecutorPanel *self, guint position)
{
  sg_runner_choose_call (sg_runner_for (self),
                         sg_runner_get_report (sg_runner_for (self))->depth - position);
}

static void
set_line (GtkLabel *label, const char *text)
{
  g_autofree char *line = sg_text_to_line (text, MAX_LINE_CHARS);

  gtk_label_set_text (label, line);
  sg_widget_set_tooltip (GTK_WIDGET (label), line);
}

static void
update_status (SgExecutorPanel *self, const SgRunReport *report)
{
  static const char *const styles[SG_RUN_ERROR + 1] = {
    [SG_RUN_RETURNED] = "success",    [SG_RUN_THREW] = "warning", [SG_RUN_DEOPTIMIZED] = "warning",
    [SG_RUN_UNSUPPORTED] = "warning", [SG_RUN_LIMIT] = "warning", [SG_RUN_ERROR] = "error",
  };
  gboolean is_running = sg_runner_is_running (sg_runner_for (self));
  gulong n_steps = report != NULL && report->pause == SG_PAUSE_YIELDED ? report->n_steps : 0;
  g_autofree char *text = NULL;

  if (is_running && n_steps > 0)
    text = g_strdup_printf (ngettext ("Running… %lu step", "Running… %lu steps", n_steps), n_steps);
  else if (is_running)
    text = g_strdup (_ ("Running…"));
  else
    text = report != NULL ? sg_run_report_describe (report) : g_strdup ("");

  set_line (self->status, text);
  gtk_widget_set_css_classes (
      GTK_WIDGET (self->status),
      (const char *[]){ report != NULL && !is_running ? styles[report->status] : NULL, NULL });
  gtk_widget_set_visible (self->run_button, !is_running);
  gtk_widget_set_visible (self->pause_button, is_running);
}

/* What does not fit into the status line. */
static void
update_notice (SgExecutorPanel *self, const SgRunReport *report)
{
  g_autoptr (GString) text = g_string_new (NULL);
  guint n_violations = report != NULL ? report->violations->len : 0;

  if (report != NULL &&
      (report->status >= SG_RUN_UNSUPPORTED ||
       (report->status == SG_RUN_WAITING && report->kind->features & SG_MACHINE_TENSORS)))
    g_string_append (text, report->result);
  else if (report != NULL && report->status == SG_RUN_READY && report->forecast != NULL)
    /* Translators: %s is a sentence that lists operators which cannot run. */
    g_string_printf (text, _ ("%s The run will ask for the outputs."), report->forecast);
  if (n_violations > 0)
    g_string_append_printf (text, "%s%s", text->len > 0 ? " · " : "",
                            (char *) g_ptr_array_index (report->violations, 0));
  if (n_violations > 1)
    {
      g_string_append (text, " · ");
      g_string_append_printf (text,
                              ngettext ("%u more node violates its stamp",
                                        "%u more nodes violate their stamps", n_violations - 1),
                              n_violations - 1);
    }

  set_line (self->notice, text->str);
  gtk_widget_set_visible (GTK_WIDGET (self->notice), text->len > 0);
}

static void
update_question (SgExecutorPanel *self, const SgRunReport *report)
{
  gboolean was_asking = gtk_widget_get_visible (self->question_bar);
  const SgPrompt *question = report != NULL ? report->question : NULL;

  gtk_widget_set_visible (self->question_bar, question != NULL);
  if (question == NULL)
    return;

  set_line (self->question, question->label);
  gtk_widget_set_visible (self->answer, question->type != NULL);
  if (was_asking)
    return;

  gtk_editable_set_text (GTK_EDITABLE (self->answer), question->blank);
  gtk_widget_grab_focus (question->type != NULL ? self->answer : self->answer_button);
}

static void
answer_cb (SgExecutorPanel *self)
{
  const SgRunReport *report = sg_runner_get_report (sg_runner_for (self));
  const char *typed = gtk_editable_get_text (GTK_EDITABLE (self->answer));
  g_autoptr (GError) error = NULL;

  /* If another question follows, typing replaces this answer. */
  gtk_editable_select_region (GTK_EDITABLE (self->answer), 0, -1);

  if (report->signature == NULL ||
      sg_signature_check (report->signature, report->question, typed, &error))
    sg_runner_answer (sg_runner_for (self), typed);
  else
    sg_page_report (sg_page_widget_get_page (self), error);
}

static void
update_visibility (SgExecutorPanel *self)
{
  SgPage *page = sg_page_widget_get_page (self);
  gboolean is_loading = sg_page_get_entry (page) != NULL &&
                        sg_page_get_entry_graph (page) == NULL &&
                        sg_page_get_load_error (page) == NULL;

  if (!is_loading)
    gtk_widget_set_visible (GTK_WIDGET (self), sg_runner_get_graph (sg_runner_for (self)) != NULL);
}

static void
update (SgExecutorPanel *self)
{
  const SgRunReport *report = sg_runner_get_report (sg_runner_for (self));

  update_visibility (self);
  update_status (self, report);
  update_notice (self, report);
  update_question (self, report);

  if (self->awaits_arguments && report != NULL)
    {
      self->awaits_arguments = FALSE;
      sg_phase_run_start (sg_page_widget_get_tool (self, SG_TYPE_PHASE_RUN));
    }
}

/* Out of sight the list has no rows, so that stepping does not pay for them. */
static void
update_steps (SgExecutorPanel *self)
{
  const SgRunReport *report = sg_runner_get_report (sg_runner_for (self));
  gboolean has_rows = report != NULL && gtk_widget_get_mapped (GTK_WIDGET (self->steps));

  sg_walk_list_resize (self->steps, 0, has_rows ? report->steps->len : 0);
}

static void
update_lists (SgExecutorPanel *self)
{
  const SgRunReport *report = sg_runner_get_report (sg_runner_for (self));
  guint n_calls = report != NULL ? report->frames->len : 0;

  update_steps (self);
  sg_walk_list_resize (self->calls, 0, n_calls);
  if (n_calls > 0)
    sg_walk_list_select (self->calls, 0);
}

static void
update_breakpoints (SgExecutorPanel *self)
{
  guint n_breakpoints = sg_runner_get_breakpoints (sg_runner_for (self))->len;

  sg_box_clear (self->breakpoints);
  for (guint i = 0; i < n_breakpoints; i++)
    gtk_box_append (self->breakpoints, sg_breakpoint_row_new (sg_runner_for (self), i));

  gtk_widget_set_visible (self->breakpoint_hint, n_breakpoints == 0);
}

static void
choose_inputs (SgExecutorPanel *self)
{
  g_autoptr (SgInputChoices) choices = sg_tensor_inputs_dup_choices (self->inputs);

  sg_runner_set_choices (sg_runner_for (self), choices);
}

static void
inputs_changed_cb (SgExecutorPanel *self)
{
  choose_inputs (self);
  sg_runner_keep_typed_inputs (sg_runner_for (self), sg_tensor_inputs_save (self->inputs));
}

/* Finding a method's parameters can take a while, so it waits until someone looks. */
static void
map_cb (SgExecutorPanel *self)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (self)) &&
      sg_runner_get_report (sg_runner_for (self)) == NULL)
    sg_runner_command (sg_runner_for (self), SG_RUN_COMMAND_LOOK);
}

static void
show_parts (SgExecutorPanel *self, const SgMachineKind *kind)
{
  gboolean has_calls = (kind->features & SG_MACHINE_CALLS) != 0;
  gboolean has_phases = kind->run_phases != NULL;

  gtk_widget_set_visible (self->call_buttons, has_calls);
  gtk_widget_set_visible (self->phases_button, has_phases);
  gtk_widget_set_visible (self->check_button, kind->check != NULL);
  gtk_widget_set_visible (self->compare_button, (kind->features & SG_MACHINE_TENSORS) != 0);
  gtk_widget_set_visible (self->limits, has_calls || kind->features & SG_MACHINE_LOOPS);
  gtk_widget_set_visible (GTK_WIDGET (self->arguments), kind->find_signature != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->inputs), (kind->features & SG_MACHINE_TENSORS) != 0);
  gtk_stack_page_set_visible (gtk_stack_get_page (self->pages, GTK_WIDGET (self->calls)),
                              has_calls);
  gtk_stack_page_set_visible (gtk_stack_get_page (self->pages, GTK_WIDGET (self->phase_page)),
                              has_phases);
}

/* While the next graph loads, the panel stays as it is. */
static void
graph_changed_cb (SgExecutorPanel *self)
{
  const SgMachineKind *kind = sg_runner_get_kind (sg_runner_for (self));
  gboolean has_tensors = kind != NULL && kind->features & SG_MACHINE_TENSORS;

  self->awaits_arguments = FALSE;
  update_lists (self);
  sg_tensor_inputs_set_graph (self->inputs,
                              has_tensors ? sg_runner_get_graph (sg_runner_for (self)) : NULL,
                              sg_runner_get_typed_inputs (sg_runner_for (self)));
  if (kind == NULL)
    return;

  show_parts (self, kind);
  if (has_tensors && !sg_runner_has_choices (sg_runner_for (self)))
    choose_inputs (self);
  map_cb (self);
}

static void
options_changed_cb (SgExecutorPanel *self)
{
  sg_runner_set_breaks_on_nonfinite (
      sg_runner_for (self),
      (gtk_check_button_get_active (self->on_nan) ? SG_NONFINITE_NAN : 0) |
          (gtk_check_button_get_active (self->on_infinity) ? SG_NONFINITE_INFINITY : 0));
  sg_runner_set_limits (sg_runner_for (self),
                        (SgRunLimits){
                            (guint64) gtk_spin_button_get_value (self->max_steps) * MILLION,
                            gtk_spin_button_get_value_as_int (self->max_depth),
                        });
}

static void
page_changed (SgPageWidget *widget)
{
  SgExecutorPanel *self = SG_EXECUTOR_PANEL (widget);

  options_changed_cb (self);
  graph_changed_cb (self);
  update_breakpoints (self);
  update (self);
}

static void
sg_executor_panel_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), SG_TYPE_EXECUTOR_PANEL);
  G_OBJECT_CLASS (sg_executor_panel_parent_class)->dispose (object);
}

static void
sg_executor_panel_class_init (SgExecutorPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sg_executor_panel_dispose;
  SG_PAGE_WIDGET_CLASS (klass)->page_changed = page_changed;

  g_type_ensure (SG_TYPE_ARGUMENT_EDITOR);
  g_type_ensure (SG_TYPE_PHASE_RESULTS);
  g_type_ensure (SG_TYPE_TENSOR_INPUTS);
  g_type_ensure (SG_TYPE_WALK_LIST);
  g_type_ensure (SG_TYPE_VALUE_VIEW);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               SG_RESOURCE ("executor/sg-executor-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, SgExecutorPanel, run_button);
  gtk_widget_class_bind_template_child (widget_class, SgExecutorPanel, pause_button);
  gtk_widget_class_bind_template_child (widget_class, SgExecutorPanel, call_buttons);
  gtk_widget_class_bind_template_child (widget_class, SgExecutorPanel, phases_button);
  gtk_widget_class_bind_template_child (widget_class, SgExecutorPanel, check_button);
  gtk_widget_class_bind_template_child (widget_class, SgExecutorPanel, compare_button);
  gtk_widget_class_bind_template_child (widget_class, SgExecutorPanel, status);
  gtk_widget_class_bind_template_child (widget_class, SgExecutorPanel, limits);
  gtk_widget_class_bind_template_child (widget_class, SgExecutorPanel, max_steps);
  gtk_widget_class_bind_template_child (widget_class, SgExecutorPanel, max_depth);
  gtk_widget_class_bind_template_child (widget_class, SgExecutorPanel, on_nan);
  gtk_widget_class_bind_template_child (widget_class, SgExecutorPanel, on_infinity);
  gtk_widget_class_bind_template_child (widget_class, SgExecutorPanel, notice);
  gtk_widget_class_bind_template_child (widget_class, SgExecutorPanel, question_bar);
  gtk_widget_class_bind_template_child (widget_class, SgExecutorPanel, question);
  gtk_widget_class_bind_template_child (widget_class, SgExecutorPanel, answer);
  gtk_widget_class_bind_template_child (widget_class, SgExecutorPanel, answer_button);
  gtk_widget_class_bind_template_child (widget_class, SgExecutorPanel, arguments);
  gtk_widget_class_bind_template_child (widget_class, SgExecutorPanel, inputs);
  gtk_widget_class_bind_template_child (widget_class, SgExecutorPanel, pages);
  gtk_widget_class_bind_template_child (widget_class, SgExecutorPanel, value_page);
  gtk_widget_class_bind_template_child (widget_class, SgExecutorPanel, breakpoint_hint);
  gtk_widget_class_bind_template_child (widget_class, SgExecutorPanel, breakpoints);
  gtk_widget_class_bind_template_child (widget_class, SgExecutorPanel, steps);
  gtk_widget_class_bind_template_child (widget_class, SgExecutorPanel, calls);
  gtk_widget_class_bind_template_child (widget_class, SgExecutorPanel, phase_page);
  gtk_widget_class_bind_template_callback (widget_class, step_picked_cb);
  gtk_widget_class_bind_template_callback (widget_class, step_activated_cb);
  gtk_widget_class_bind_template_callback (widget_class, call_picked_cb);
  gtk_widget_class_bind_template_callback (widget_class, answer_cb);
  gtk_widget_class_bind_template_callback (widget_class, map_cb);
}

static void
sg_executor_panel_init (SgExecutorPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  gtk_spin_button_set_value (self->max_steps, (double) SG_RUN_DEFAULT_MAX_STEPS / MILLION);
  gtk_spin_button_set_value (self->max_depth, SG_RUN_DEFAULT_MAX_DEPTH);
  sg_walk_list_set_source (self->steps, describe_step, self);
  sg_walk_list_set_label (self->steps, _ ("Steps"));
  sg_walk_list_set_placeholder (
      self->steps, _ ("The steps of a run appear here. Double-click one to go back to it."));
  sg_walk_list_set_source (self->calls, describe_call, self);
  sg_walk_list_set_label (self->calls, _ ("Calls"));
  sg_walk_list_set_placeholder (self->calls, _ ("No call is under way"));

  sg_connect_page (self, SG_TYPE_RUNNER, "graph-changed", graph_changed_cb, self);
  sg_connect_page (self, SG_TYPE_RUNNER, "inputs-copied", graph_changed_cb, self);
  sg_connect_page (self, SG_TYPE_RUNNER, "changed", update, self);
  sg_connect_page (self, SG_TYPE_RUNNER, "moved", update_lists, self);
  sg_connect_page (self, SG_TYPE_RUNNER, "breakpoints-changed", update_breakpoints, self);
  sg_connect (self->inputs, "changed", inputs_changed_cb, self);
  sg_connect (self->steps, "map", update_steps, self);
  sg_connect (self->on_nan, "toggled", options_changed_cb, self);
  sg_connect (self->on_infinity, "toggled", options_changed_cb, self);
  sg_connect (self->max_steps, "value-changed", options_changed_cb, self);
  sg_connect (self->max_depth, "value-changed", options_changed_cb, self);
}

void
sg_executor_panel_run_phases (SgExecutorPanel *self)
{
  g_return_if_fail (SG_IS_EXECUTOR_PANEL (self));

  gtk_stack_set_visible_child (self->pages, GTK_WIDGET (self->phase_page));
  self->awaits_arguments = TRUE;
  sg_runner_command (sg_runner_for (self), SG_RUN_COMMAND_LOOK);
}

void
sg_executor_panel_check (SgExecutorPanel *self)
{
  g_return_if_fail (SG_IS_EXECUTOR_PANEL (self));

  gtk_stack_set_visible_child (self->pages, GTK_WIDGET (self->phase_page));
  self->awaits_arguments = FALSE;
  sg_phase_run_check (sg_page_widget_get_tool (self, SG_TYPE_PHASE_RUN));
}
