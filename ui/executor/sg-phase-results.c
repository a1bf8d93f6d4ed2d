#include "config.h"

#include "ui/executor/sg-phase-results.h"

#include <glib/gi18n.h>

#include "ui/common/sg-widgets.h"
#include "ui/executor/sg-run-list.h"
#include "util/sg-text.h"

#define MAX_LINE_CHARS 300

/* Shared by the thread and the main context, which alone may use @page, and only if not cancelled.
 */
typedef struct
{
  SgPhaseResults *panel;
  GCancellable *cancellable;
  SgRunRequest request;
  GAsyncQueue *results;
} Job;

struct _SgPhaseResults
{
  GtkBox parent_instance;

  GtkWidget *bar;
  GtkLabel *verdict;
  GtkWidget *show_button;
  GtkWidget *cancel_button;
  SgRunList *list;

  SgRunner *runner;
  SgPage *page;
  SgEntryRef source; /* of the results; the document is referenced */
  GPtrArray *results;
  guint culprit;
  GCancellable *cancellable; /* while the phases run */
};

G_DEFINE_FINAL_TYPE (SgPhaseResults, sg_phase_results, GTK_TYPE_BOX)

static SgPhaseMarkKind
judge (const SgRunResult *result)
{
  if (result->differs || result->violations->len > 0)
    return SG_PHASE_MARK_BAD;
  if (result->inconclusive != NULL)
    return SG_PHASE_MARK_UNKNOWN;

  return sg_run_result_has_answer (result) ? SG_PHASE_MARK_GOOD : SG_PHASE_MARK_UNKNOWN;
}

static char *
describe (const SgRunResult *result)
{
  g_autofree char *status = sg_run_status_describe (result->status, result->result);
  g_autofree char *effects =
      result->effects != NULL ? sg_run_effects_describe (result->effects) : NULL;
  g_autofree char *inconclusive = sg_run_result_describe_inconclusive (result);
  g_autoptr (GString) text = g_string_new (status);

  if (effects != NULL)
    g_string_append_printf (text, " · %s", effects);
  if (inconclusive != NULL)
    g_string_append_printf (text, " · %s", inconclusive);
  if (result->violations->len > 0)
    g_string_append_printf (text, " · %s",
                            g_array_index (result->violations, SgStampViolation, 0).sentence);

  return sg_text_to_line (text->str, MAX_LINE_CHARS);
}

static void
fill_row_cb (gpointer user_data, guint position, SgRunRow *row)
{
  static const SgRunRow looks[] = {
    [SG_PHASE_MARK_GOOD] = { "object-select-symbolic", "success" },
    [SG_PHASE_MARK_UNKNOWN] = { "action-unavailable-symbolic", "dim-label" },
    [SG_PHASE_MARK_BAD] = { "dialog-warning-symbolic", "error" },
  };
  const SgRunResult *result = g_ptr_array_index (SG_PHASE_RESULTS (user_data)->results, position);

  *row = looks[judge (result)];
  row->title = sg_text_to_line (result->entry->title, MAX_LINE_CHARS);
  row->detail = describe (result);
}

static void
show_verdict (SgPhaseResults *self, const char *text)
{
  g_autofree char *line = sg_text_to_line (text, MAX_LINE_CHARS);

  gtk_label_set_text (self->verdict, line);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->verdict), line);
  gtk_widget_set_css_classes (
      GTK_WIDGET (self->verdict),
      (const char *[]){ "heading", self->culprit != SG_NONE ? "error" : NULL, NULL });
  gtk_widget_set_visible (self->bar, *line != '\0');
  gtk_widget_set_visible (self->show_button, self->culprit != SG_NONE);
  gtk_widget_set_visible (self->cancel_button, self->cancellable != NULL);
}

static void
stop (SgPhaseResults *self)
{
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
}

static void
clear (SgPhaseResults *self)
{
  stop (self);
  sg_run_list_reset (self->list, 0);
  g_ptr_array_set_size (self->results, 0);
  g_clear_object (&self->source.document);
  self->culprit = SG_NONE;
  show_verdict (self, "");
}

static void
take_results (SgPhaseResults *self, GAsyncQueue *results)
{
  SgRunResult *result;

  while ((result = g_async_queue_try_pop (results)) != NULL)
    {
      g_autofree char *text = describe (result);

      g_ptr_array_add (self->results, result);
      sg_page_set_phase_mark (self->page, result->entry, judge (result), text);
    }

  sg_run_list_grow (self->list, self->results->len);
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
    take_results (job->panel, job->results);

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
  SgPhaseResults *self = job->panel;
  g_autoptr (GError) error = NULL;
  g_autofree char *verdict = NULL;

  if (g_cancellable_is_cancelled (job->cancellable))
    return;

  take_results (self, job->results);
  if (g_task_propagate_boolean (G_TASK (result), &error))
    verdict = sg_run_results_sum_up (self->results, &self->culprit);

  stop (self);
  show_verdict (self, error != NULL ? error->message : verdict);
  sg_run_list_select (self->list, self->culprit);
}

static void
picked_cb (SgPhaseResults *self, guint position)
{
  const SgRunResult *result = g_ptr_array_index (self->results, position);
  int id = result->violations->len > 0
               ? g_array_index (result->violations, SgStampViolation, 0).node_id
               : result->node_id;

  if (id >= 0)
    sg_page_show_node (self->page, self->source.document, result->entry, id);
  else
    sg_page_show (self->page, self->source.document, result->entry);
}

static void
show_culprit_cb (SgPhaseResults *self)
{
  sg_run_list_select (self->list, self->culprit);
  picked_cb (self, self->culprit);
}

static void
cancel_cb (SgPhaseResults *self)
{
  stop (self);
  show_verdict (self, _ ("Stopped before the last phase"));
}

static void
discard (SgPhaseResults *self)
{
  clear (self);
  sg_page_clear_phase_marks (self->page);
}

static void
entry_changed_cb (SgPhaseResults *self)
{
  const SgEntry *entry = sg_page_get_entry (self->page);

  if (self->source.document != NULL &&
      (sg_page_get_document (self->page) != self->source.document ||
       sg_entry_get_compilation (entry) != sg_entry_get_compilation (self->source.entry)))
    clear (self);
}

static void
sg_phase_results_dispose (GObject *object)
{
  SgPhaseResults *self = SG_PHASE_RESULTS (object);

  stop (self);
  g_clear_pointer (&self->results, g_ptr_array_unref);
  g_clear_object (&self->source.document);
  g_clear_object (&self->runner);

  gtk_widget_dispose_template (GTK_WIDGET (object), SG_TYPE_PHASE_RESULTS);
  G_OBJECT_CLASS (sg_phase_results_parent_class)->dispose (object);
}

static void
sg_phase_results_class_init (SgPhaseResultsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sg_phase_results_dispose;

  g_type_ensure (SG_TYPE_RUN_LIST);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               SG_RESOURCE ("executor/sg-phase-results.ui"));
  gtk_widget_class_bind_template_child (widget_class, SgPhaseResults, bar);
  gtk_widget_class_bind_template_child (widget_class, SgPhaseResults, verdict);
  gtk_widget_class_bind_template_child (widget_class, SgPhaseResults, show_button);
  gtk_widget_class_bind_template_child (widget_class, SgPhaseResults, cancel_button);
  gtk_widget_class_bind_template_child (widget_class, SgPhaseResults, list);
  gtk_widget_class_bind_template_callback (widget_class, picked_cb);
  gtk_widget_class_bind_template_callback (widget_class, show_culprit_cb);
  gtk_widget_class_bind_template_callback (widget_class, cancel_cb);
}

static void
sg_phase_results_init (SgPhaseResults *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->results = g_ptr_array_new_with_free_func ((GDestroyNotify) sg_run_result_free);
  sg_run_list_set_source (self->list, fill_row_cb, self,
                          _ ("Run on all phases to find the one that changes the result"));
  clear (self);
}

void
sg_phase_results_follow (SgPhaseResults *self, SgRunner *runner)
{
  self->runner = g_object_ref (runner);
  self->page = sg_runner_get_page (runner);
  sg_connect (self->page, "entry-changed", entry_changed_cb, self);
  sg_connect (runner, "arguments-changed", discard, self);
}

void
sg_phase_results_run (SgPhaseResults *self)
{
  Job *job = g_atomic_rc_box_new (Job);
  g_autoptr (GTask) task = NULL;

  discard (self);
  self->source.document = g_object_ref (sg_page_get_document (self->page));
  self->source.entry = sg_page_get_entry (self->page);
  self->cancellable = g_cancellable_new ();
  show_verdict (self, _ ("Running…"));

  *job = (Job){
    self,
    g_object_ref (self->cancellable),
    sg_runner_make_request (self->runner),
    g_async_queue_new_full ((GDestroyNotify) sg_run_result_free),
  };

  task = g_task_new (NULL, self->cancellable, done_cb, job);
  g_task_set_task_data (task, job, job_unref);
  g_task_run_in_thread (task, phases_worker);
}
