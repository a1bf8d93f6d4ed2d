#include "config.h"

#include "ui/executor/sg-phase-run.h"

#include <glib/gi18n.h>

#include "ui/common/sg-widgets.h"
#include "util/sg-text.h"

#define MAX_LINE_CHARS 300

/* Shared by the thread and the main context, which alone may use @run, and only if not cancelled.
 */
typedef struct
{
  SgPhaseRun *run;
  GCancellable *cancellable;
  SgRunRequest request;
  GAsyncQueue *results;
  int percent; /* of a check; atomic */
} Job;

G_DEFINE_FINAL_TYPE (SgPhaseRun, sg_phase_run, SG_TYPE_TOOL)

static guint changed_signal;

static SgPhaseMarkKind
judge (const SgRunResult *result)
{
  if (result->differs || result->violations->len > 0)
    return SG_PHASE_MARK_BAD;
  if (result->inconclusive != NULL)
    return SG_PHASE_MARK_UNKNOWN;

  return sg_run_result_has_answer (result) ? SG_PHASE_MARK_GOOD : SG_PHASE_MARK_UNKNOWN;
}

guint
sg_phase_run_count_outcomes (SgPhaseRun *self)
{
  return self->check != NULL ? self->check->phases->len : self->results->len;
}

SgPhaseOutcome
sg_phase_run_get_outcome (SgPhaseRun *self, guint position)
{
  g_autofree char *text = NULL;
  SgPhaseOutcome outcome;

  if (self->results->len > 0)
    {
      const SgRunResult *result = g_ptr_array_index (self->results, position);

      outcome = (SgPhaseOutcome){ result->entry, judge (result) };
      text = sg_run_result_describe (result);
    }
  else
    {
      const SgCheckedPhase *phase = &g_array_index (self->check->phases, SgCheckedPhase, position);

      outcome = (SgPhaseOutcome){ phase->entry, phase->n_compared > 0 ? SG_PHASE_MARK_GOOD
                                                                      : SG_PHASE_MARK_UNKNOWN };
      text = sg_checked_phase_describe (phase);
    }

  outcome.text = sg_text_to_line (text, MAX_LINE_CHARS);
  return outcome;
}

static SgRunner *
get_runner (SgPhaseRun *self)
{
  return sg_page_get_tool (sg_tool_get_page (self), SG_TYPE_RUNNER);
}

static void
mark_phase (SgPhaseRun *self, guint position)
{
  SgPhaseOutcome outcome = sg_phase_run_get_outcome (self, position);

  sg_page_set_phase_mark (sg_tool_get_page (self), outcome.entry, outcome.mark, outcome.text);
  g_free (outcome.text);
}

static void
set_verdict (SgPhaseRun *self, const char *text)
{
  g_free (self->verdict);
  self->verdict = g_strdup (text);
  g_signal_emit (self, changed_signal, 0);
}

static void
stop (SgPhaseRun *self)
{
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  self->is_put_off = FALSE;
}

static void
clear (SgPhaseRun *self)
{
  stop (self);
  g_ptr_array_set_size (self->results, 0);
  g_clear_pointer (&self->check, sg_check_report_free);
  g_clear_object (&self->source.document);
  self->awaited = NULL;
  self->culprit = SG_NONE;
  set_verdict (self, "");
}

static void
discard (SgPhaseRun *self)
{
  clear (self);
  sg_page_clear_phase_marks (sg_tool_get_page (self));
}

static void
take_results (SgPhaseRun *self, GAsyncQueue *results)
{
  SgRunResult *result;

  while ((result = g_async_queue_try_pop (results)) != NULL)
    {
      g_ptr_array_add (self->results, result);
      mark_phase (self, self->results->len - 1);
    }

  g_signal_emit (self, changed_signal, 0);
}

static void
job_clear (gpointer data)
{
  Job *job = data;

  g_object_unref (job->cancellable);
  sg_run_request_clear (&job->request);
  g_async_queue_unref (job->results);
}

static void
job_unref (gpointer job)
{
  g_atomic_rc_box_release_full (job, job_clear);
}

static gboolean
progress_cb (gpointer data)
{
  Job *job = data;

  if (!g_cancellable_is_cancelled (job->cancellable))
    take_results (job->run, job->results);

  return G_SOURCE_REMOVE;
}

static void
post_result (SgRunResult *result, gpointer data)
{
  Job *job = data;

  g_async_queue_push (job->results, result);
  g_idle_add_full (SG_PRIORITY_NEWS, progress_cb, g_atomic_rc_box_acquire (job), job_unref);
}

static void
phases_worker (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  GError *error = NULL;

  if (sg_machine_kind_find (job->request.graph)
          ->run_phases (&job->request, post_result, job, cancellable, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
done_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  Job *job = data;
  SgPhaseRun *self = job->run;
  g_autoptr (GError) error = NULL;
  g_autofree char *verdict = NULL;

  if (g_cancellable_is_cancelled (job->cancellable))
    return;

  take_results (self, job->results);
  if (g_task_propagate_boolean (G_TASK (result), &error))
    verdict = sg_run_results_sum_up (self->results, &self->culprit);

  stop (self);
  set_verdict (self, error != NULL ? error->message : verdict);
}

static gboolean
check_progress_cb (gpointer data)
{
  Job *job = data;
  /* Translators: %d is a percentage. */
  g_autofree char *text = g_strdup_printf (_ ("Checking… %d%%"), g_atomic_int_get (&job->percent));

  if (!g_cancellable_is_cancelled (job->cancellable))
    set_verdict (job->run, text);

  return G_SOURCE_REMOVE;
}

static void
post_progress (guint n_done, gpointer data)
{
  Job *job = data;
  int percent = (int) (10 * n_done / SG_CHECK_DEFAULT_CALLS) * 10;

  if (g_atomic_int_exchange (&job->percent, percent) != percent)
    g_idle_add_full (SG_PRIORITY_NEWS, check_progress_cb, g_atomic_rc_box_acquire (job), job_unref);
}

static void
check_worker (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  SgCheckOptions options = { SG_CHECK_DEFAULT_CALLS, .progress = post_progress, .user_data = job };

  g_task_return_pointer (
      task,
      sg_machine_kind_find (job->request.graph)->check (&job->request, &options, cancellable, NULL),
      (GDestroyNotify) sg_check_report_free);
}

/* The results are those of this very call, so they stay. */
static void
give_arguments (SgPhaseRun *self)
{
  g_signal_handlers_block_by_func (get_runner (self), discard, self);
  sg_runner_set_arguments (get_runner (self), (const char *const *) self->check->arguments);
  g_signal_handlers_unblock_by_func (get_runner (self), discard, self);
}

static void
catch_up (SgPhaseRun *self)
{
  SgRunner *runner = get_runner (self);
  SgPage *page = sg_tool_get_page (self);
  const SgCheckSpot *spot;

  if (self->awaited == NULL || sg_runner_get_graph (runner) == NULL ||
      sg_runner_get_graph (runner) != sg_page_get_entry_graph (page))
    return;

  spot = g_steal_pointer (&self->awaited);
  if (sg_page_get_entry (page) == spot->entry)
    {
      give_arguments (self);
      sg_runner_replay (runner, spot->n_steps);
    }
}

static void
check_done_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  Job *job = data;
  SgPhaseRun *self = job->run;
  g_autofree char *verdict = NULL;

  if (g_cancellable_is_cancelled (job->cancellable))
    return;

  self->check = g_task_propagate_pointer (G_TASK (result), NULL);
  stop (self);
  g_ptr_array_unref (self->results);
  self->results = g_ptr_array_ref (self->check->results);
  self->culprit = self->check->culprit;
  for (guint i = 0; i < self->check->phases->len; i++)
    mark_phase (self, i);

  if (self->check->status == SG_CHECK_DIFFERS)
    give_arguments (self);
  set_verdict (self, verdict = sg_check_report_sum_up (self->check));
}

void
sg_phase_run_show (SgPhaseRun *self, guint position)
{
  SgPhaseOutcome outcome = sg_phase_run_get_outcome (self, position);
  const SgRunResult *result = self->results->len > 0 ? self->results->pdata[position] : NULL;
  const SgCheckSpot *spot = NULL;
  int id = result != NULL ? result->node_id : -1;

  if (self->check != NULL &&
      (position == self->check->culprit || position == self->check->previous))
    spot = position == self->check->culprit ? &self->check->bad : &self->check->good;

  if (spot != NULL)
    id = spot->node_id;
  else if (result != NULL && result->violations->len > 0)
    id = g_array_index (result->violations, SgStampViolation, 0).node_id;

  if (id >= 0)
    sg_page_show_node (sg_tool_get_page (self), self->source.document, outcome.entry, id);
  else
    sg_page_show (sg_tool_get_page (self), self->source.document, outcome.entry);

  self->awaited = spot;
  catch_up (self);
  g_free (outcome.text);
}

void
sg_phase_run_cancel (SgPhaseRun *self)
{
  stop (self);
  set_verdict (self, self->is_check ? _ ("Stopped before the last call")
                                    : _ ("Stopped before the last phase"));
}

static void
entry_changed_cb (SgPhaseRun *self)
{
  const SgEntry *entry = sg_page_get_entry (sg_tool_get_page (self));

  if (self->source.document != NULL &&
      (sg_page_get_document (sg_tool_get_page (self)) != self->source.document ||
       sg_entry_get_compilation (entry) != sg_entry_get_compilation (self->source.entry)))
    clear (self);
}

static void
asleep_changed_cb (SgPhaseRun *self)
{
  if (self->is_put_off && sg_runner_get_graph (get_runner (self)) != NULL)
    {
      (self->is_check ? sg_phase_run_check : sg_phase_run_start) (self);
    }
  else if (self->cancellable != NULL)
    {
      sg_phase_run_cancel (self);
      self->is_put_off = TRUE;
    }
}

static void
sg_phase_run_constructed (GObject *object)
{
  SgPage *page = sg_tool_get_page (object);

  G_OBJECT_CLASS (sg_phase_run_parent_class)->constructed (object);

  sg_connect (page, "entry-changed", entry_changed_cb, object);
  sg_connect (page, "notify::asleep", asleep_changed_cb, object);
  sg_connect (sg_page_get_tool (page, SG_TYPE_RUNNER), "arguments-changed", discard, object);
  sg_connect (sg_page_get_tool (page, SG_TYPE_RUNNER), "changed", catch_up, object);
}

static void
sg_phase_run_dispose (GObject *object)
{
  SgPhaseRun *self = SG_PHASE_RUN (object);

  stop (self);
  g_clear_pointer (&self->results, g_ptr_array_unref);
  g_clear_pointer (&self->check, sg_check_report_free);
  g_clear_pointer (&self->verdict, g_free);
  g_clear_object (&self->source.document);

  G_OBJECT_CLASS (sg_phase_run_parent_class)->dispose (object);
}

static void
sg_phase_run_class_init (SgPhaseRunClass *klass)
{
  G_OBJECT_CLASS (klass)->constructed = sg_phase_run_constructed;
  G_OBJECT_CLASS (klass)->dispose = sg_phase_run_dispose;

  changed_signal = g_signal_new ("changed", SG_TYPE_PHASE_RUN, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
sg_phase_run_init (SgPhaseRun *self)
{
  self->results = g_ptr_array_new_with_free_func ((GDestroyNotify) sg_run_result_free);
  self->culprit = SG_NONE;
}

static void
start (SgPhaseRun *self, gboolean is_check)
{
  Job *job = g_atomic_rc_box_new (Job);
  g_autoptr (GTask) task = NULL;

  discard (self);
  self->source.document = g_object_ref (sg_page_get_document (sg_tool_get_page (self)));
  self->source.entry = sg_page_get_entry (sg_tool_get_page (self));
  self->cancellable = g_cancellable_new ();
  self->is_check = is_check;
  set_verdict (self, _ ("Running…"));

  *job = (Job){
    self,
    g_object_ref (self->cancellable),
    sg_runner_make_request (get_runner (self)),
    g_async_queue_new_full ((GDestroyNotify) sg_run_result_free),
  };

  task = g_task_new (NULL, self->cancellable, is_check ? check_done_cb : done_cb, job);
  g_task_set_task_data (task, job, job_unref);
  g_task_run_in_thread (task, is_check ? check_worker : phases_worker);
}

void
sg_phase_run_start (SgPhaseRun *self)
{
  start (self, FALSE);
}

void
sg_phase_run_check (SgPhaseRun *self)
{
  start (self, TRUE);
}
