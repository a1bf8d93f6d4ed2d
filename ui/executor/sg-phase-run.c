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
} Job;

G_DEFINE_FINAL_TYPE (SgPhaseRun, sg_phase_run, SG_TYPE_TOOL)

static guint changed_signal;

SgPhaseMarkKind
sg_phase_run_judge (const SgRunResult *result)
{
  if (result->differs || result->violations->len > 0)
    return SG_PHASE_MARK_BAD;
  if (result->inconclusive != NULL)
    return SG_PHASE_MARK_UNKNOWN;

  return sg_run_result_has_answer (result) ? SG_PHASE_MARK_GOOD : SG_PHASE_MARK_UNKNOWN;
}

char *
sg_phase_run_describe (const SgRunResult *result)
{
  g_autofree char *text = sg_run_result_describe (result);

  return sg_text_to_line (text, MAX_LINE_CHARS);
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
  g_clear_object (&self->source.document);
  self->culprit = SG_NONE;
  set_verdict (self, "");
}

static void
take_results (SgPhaseRun *self, GAsyncQueue *results)
{
  SgRunResult *result;

  while ((result = g_async_queue_try_pop (results)) != NULL)
    {
      g_autofree char *text = sg_phase_run_describe (result);

      g_ptr_array_add (self->results, result);
      sg_page_set_phase_mark (sg_tool_get_page (self), result->entry, sg_phase_run_judge (result),
                              text);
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

void
sg_phase_run_cancel (SgPhaseRun *self)
{
  stop (self);
  set_verdict (self, _ ("Stopped before the last phase"));
}

static void
discard (SgPhaseRun *self)
{
  clear (self);
  sg_page_clear_phase_marks (sg_tool_get_page (self));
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
  if (self->is_put_off &&
      sg_runner_get_graph (sg_page_get_tool (sg_tool_get_page (self), SG_TYPE_RUNNER)) != NULL)
    {
      sg_phase_run_start (self);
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
}

static void
sg_phase_run_dispose (GObject *object)
{
  SgPhaseRun *self = SG_PHASE_RUN (object);

  stop (self);
  g_clear_pointer (&self->results, g_ptr_array_unref);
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

void
sg_phase_run_start (SgPhaseRun *self)
{
  Job *job = g_atomic_rc_box_new (Job);
  g_autoptr (GTask) task = NULL;

  discard (self);
  self->source.document = g_object_ref (sg_page_get_document (sg_tool_get_page (self)));
  self->source.entry = sg_page_get_entry (sg_tool_get_page (self));
  self->cancellable = g_cancellable_new ();
  set_verdict (self, _ ("Running…"));

  *job = (Job){
    self,
    g_object_ref (self->cancellable),
    sg_runner_make_request (sg_page_get_tool (sg_tool_get_page (self), SG_TYPE_RUNNER)),
    g_async_queue_new_full ((GDestroyNotify) sg_run_result_free),
  };

  task = g_task_new (NULL, self->cancellable, done_cb, job);
  g_task_set_task_data (task, job, job_unref);
  g_task_run_in_thread (task, phases_worker);
}
