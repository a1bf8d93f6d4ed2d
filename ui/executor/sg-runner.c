#include "config.h"

#include "ui/executor/sg-runner-private.h"

#include "executor/tensor/sg-input-choices.h"
#include "ui/common/sg-widgets.h"

/* A key that is held down must not go on stepping long after it is let go. */
#define MAX_QUEUED_JOBS 4

/* Commands that take less, in milliseconds, do not make the buttons flicker. */
#define NOTICEABLE_TIME 150

G_DEFINE_FINAL_TYPE (SgRunner, sg_runner, SG_TYPE_TOOL)

enum
{
  GRAPH_CHANGED,
  CHANGED,
  MOVED,
  ARGUMENTS_CHANGED,
  INPUTS_TYPED,
  INPUTS_COPIED,
  BREAKPOINTS_CHANGED,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

static void start_next_job (SgRunner *self);

SgEntryRef
sg_runner_get_source (SgRunner *self)
{
  return (SgEntryRef){ sg_page_get_document (self->page), sg_page_get_entry (self->page) };
}

const SgEntry *
sg_runner_get_scope (SgRunner *self)
{
  return sg_user_breakpoint_get_scope (sg_runner_get_source (self), self->graph).entry;
}

GHashTable *
sg_runner_get_arguments_of (SgRunner *self, SgDocument *document)
{
  if (!g_hash_table_contains (self->arguments, document))
    g_hash_table_insert (self->arguments, g_object_ref (document),
                         g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_strfreev));

  return g_hash_table_lookup (self->arguments, document);
}

static GHashTable *
get_typed_arguments (SgRunner *self)
{
  return sg_runner_get_arguments_of (self, sg_page_get_document (self->page));
}

static void
show_overlay (SgRunner *self)
{
  SgOverlay *overlay = self->report != NULL ? self->report->overlays[0] : NULL;

  if (overlay != NULL && sg_page_get_graph (self->page) != self->graph)
    overlay = self->report->overlays[1];

  sg_page_set_overlay (self->page, SG_LAYER_EXECUTION, overlay);
}

static void
show_graph (SgRunner *self, SgGraph *graph)
{
  if (sg_page_get_graph (self->page) != graph)
    sg_page_pop_graph (self->page, self);

  if (sg_page_get_graph (self->page) != graph)
    {
      self->pushed = graph;
      sg_page_push_graph (self->page, self, graph, FALSE, NULL);
    }
}

static void
reveal_place (SgRunner *self)
{
  SgPlace place = self->report->shown;

  self->reveals = FALSE;
  if (place.node == SG_NONE && self->report->steps->len > 0)
    place = self->report->latest;

  show_graph (self, place.graph);
  if (place.node != SG_NONE)
    sg_page_reveal (self->page, place.node);
}

static void
notice_cb (gpointer user_data)
{
  SgRunner *self = user_data;

  self->notice_source = 0;
  self->is_noticeable = TRUE;
  g_signal_emit (self, signals[CHANGED], 0);
}

static void
come_to_rest (SgRunner *self)
{
  g_clear_handle_id (&self->notice_source, g_source_remove);
  self->is_noticeable = FALSE;
}

static void
job_done_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (SgRunner) self = user_data;
  g_autoptr (SgRunReport) report = sg_run_worker_run_finish (result);
  gboolean has_moved = self->is_moving;
  gboolean proceeds;

  if (g_task_get_cancellable (G_TASK (result)) != self->cancellable)
    return;

  g_clear_pointer (&self->report, sg_run_report_free);
  self->report = g_steal_pointer (&report);
  proceeds =
      self->report->pause == SG_PAUSE_YIELDED && !g_cancellable_is_cancelled (self->cancellable);

  /* This job still counts as under way, so that what revealing causes waits for the next. */
  if (self->reveals && !proceeds)
    reveal_place (self);
  show_overlay (self);
  g_clear_object (&self->cancellable);

  if (proceeds)
    g_queue_push_head (&self->queue,
                       g_memdup2 (&(SgRunJob){ SG_RUN_COMMAND_PROCEED }, sizeof (SgRunJob)));
  else
    come_to_rest (self);

  start_next_job (self);
  if (has_moved)
    g_signal_emit (self, signals[MOVED], 0);
  g_signal_emit (self, signals[CHANGED], 0);
}

static void
fill_job (SgRunner *self, SgRunJob *job)
{
  job->focus = (SgRunFocus){
    self->chosen_depth,
    { sg_graph_ref (sg_page_get_graph (self->page)), sg_runner_get_selected_node (self) },
  };
  job->breakpoints = sg_user_breakpoints_new ();
  for (guint i = 0; i < self->breakpoints->len; i++)
    sg_user_breakpoints_append (job->breakpoints,
                                &g_array_index (self->breakpoints, SgUserBreakpoint, i));

  job->request = sg_runner_make_request (self);
  job->breaks_on_nonfinite = self->breaks_on_nonfinite;
}

static void
start_next_job (SgRunner *self)
{
  SgRunJob *job;

  /* Another handler may get here before the runner has heard that the graph changed. */
  if (self->cancellable != NULL || self->worker == NULL || sg_page_is_asleep (self->page) ||
      self->graph != sg_page_get_entry_graph (self->page) ||
      (g_queue_is_empty (&self->queue) && !self->is_outdated))
    return;

  job = g_queue_is_empty (&self->queue) ? g_new0 (SgRunJob, 1) : g_queue_pop_head (&self->queue);
  self->is_moving = job->command != SG_RUN_COMMAND_LOOK;
  if (self->is_moving)
    {
      self->chosen_depth = SG_NONE;
      self->reveals = TRUE;
      if (self->notice_source == 0 && !self->is_noticeable)
        self->notice_source = g_timeout_add_once (NOTICEABLE_TIME, notice_cb, self);
    }

  fill_job (self, job);
  self->is_outdated = FALSE;
  self->cancellable = g_cancellable_new ();
  sg_run_worker_run_async (self->worker, job, self->cancellable, job_done_cb, g_object_ref (self));
}

static void
look (SgRunner *self)
{
  self->is_outdated = TRUE;
  start_next_job (self);
}

static void
submit (SgRunner *self, SgRunJob job)
{
  if (job.command == SG_RUN_COMMAND_STOP || job.command == SG_RUN_COMMAND_RESTART)
    sg_runner_pause (self);

  if (self->worker == NULL || self->queue.length >= MAX_QUEUED_JOBS)
    {
      g_free (job.answer);
      return;
    }

  g_queue_push_tail (&self->queue, g_memdup2 (&job, sizeof job));
  start_next_job (self);
}

static void
forget_graph (SgRunner *self)
{
  sg_runner_pause (self);
  come_to_rest (self);
  g_clear_object (&self->cancellable);
  g_clear_pointer (&self->worker, sg_run_worker_unref);
  g_clear_pointer (&self->report, sg_run_report_free);
  g_clear_pointer (&self->graph, sg_graph_unref);
  g_clear_pointer (&self->choices, sg_input_choices_unref);
  self->chosen_depth = SG_NONE;
  self->reveals = FALSE;
}

static void
graph_changed_cb (SgRunner *self)
{
  SgGraph *graph = sg_page_get_entry_graph (self->page);

  if (graph != NULL && sg_machine_kind_find (graph) == NULL)
    graph = NULL;
  if (sg_page_get_graph (self->page) != self->pushed)
    self->pushed = NULL;

  if (graph != self->graph)
    {
      forget_graph (self);
      if (graph != NULL)
        {
          self->graph = sg_graph_ref (graph);
          self->worker = sg_run_worker_new ();
        }

      g_signal_emit (self, signals[GRAPH_CHANGED], 0);
      if (self->breakpoints->len > 0)
        look (self);
    }

  show_overlay (self);
  g_signal_emit (self, signals[CHANGED], 0);
}

static void
selection_changed_cb (SgRunner *self)
{
  if (self->report != NULL && self->report->has_started)
    look (self);
  g_signal_emit (self, signals[CHANGED], 0);
}

static void
sg_runner_constructed (GObject *object)
{
  SgRunner *self = SG_RUNNER (object);

  G_OBJECT_CLASS (sg_runner_parent_class)->constructed (object);

  self->page = sg_tool_get_page (self);
  sg_connect (self->page, "graph-changed", graph_changed_cb, self);
  sg_connect (self->page, "selection-changed", selection_changed_cb, self);
  sg_connect (self->page, "notify::asleep", start_next_job, self);
  sg_runner_watch_documents (self);
  graph_changed_cb (self);
}

static void
sg_runner_dispose (GObject *object)
{
  forget_graph (SG_RUNNER (object));
  G_OBJECT_CLASS (sg_runner_parent_class)->dispose (object);
}

static void
sg_runner_finalize (GObject *object)
{
  SgRunner *self = SG_RUNNER (object);

  g_array_unref (self->breakpoints);
  g_hash_table_unref (self->arguments);
  g_hash_table_unref (self->inputs);

  G_OBJECT_CLASS (sg_runner_parent_class)->finalize (object);
}

static void
sg_runner_class_init (SgRunnerClass *klass)
{
  static const char *const names[N_SIGNALS] = {
    "graph-changed",      "changed", "moved", "arguments-changed", "inputs-typed", "inputs-copied",
    "breakpoints-changed"
  };

  G_OBJECT_CLASS (klass)->constructed = sg_runner_constructed;
  G_OBJECT_CLASS (klass)->dispose = sg_runner_dispose;
  G_OBJECT_CLASS (klass)->finalize = sg_runner_finalize;
  SG_TOOL_CLASS (klass)->save = sg_runner_save;
  SG_TOOL_CLASS (klass)->restore = sg_runner_restore;

  for (guint i = 0; i < N_SIGNALS; i++)
    signals[i] = g_signal_new (names[i], SG_TYPE_RUNNER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
}

static void
sg_runner_init (SgRunner *self)
{
  self->breakpoints = sg_user_breakpoints_new ();
  self->arguments =
      g_hash_table_new_full (NULL, NULL, g_object_unref, (GDestroyNotify) g_hash_table_unref);
  self->inputs =
      g_hash_table_new_full (NULL, NULL, g_object_unref, (GDestroyNotify) g_hash_table_unref);
  self->limits = SG_RUN_LIMITS_DEFAULT;
}

GPtrArray *
sg_runner_list_documents (SgRunner *self)
{
  GListModel *open = sg_workspace_get_documents (sg_page_get_workspace (self->page));
  GPtrArray *documents = g_ptr_array_new_with_free_func (g_object_unref);

  /* In a folder, a method's latest compilation comes last, and is the one to call. */
  for (guint i = g_list_model_get_n_items (open); i-- > 0;)
    {
      SgDocument *document = g_list_model_get_item (open, i);

      g_ptr_array_insert (documents, document == sg_page_get_document (self->page) ? 0 : -1,
                          document);
    }

  return documents;
}

SgGraph *
sg_runner_get_graph (SgRunner *self)
{
  return self->graph;
}

const SgMachineKind *
sg_runner_get_kind (SgRunner *self)
{
  return self->graph != NULL ? sg_machine_kind_find (self->graph) : NULL;
}

const SgRunReport *
sg_runner_get_report (SgRunner *self)
{
  return self->report;
}

gboolean
sg_runner_is_running (SgRunner *self)
{
  return self->is_noticeable;
}

gboolean
sg_runner_is_busy (SgRunner *self)
{
  return self->cancellable != NULL;
}

static void
drop_run (SgRunner *self)
{
  if (self->reveals || !g_queue_is_empty (&self->queue) ||
      (self->report != NULL && self->report->has_started))
    sg_runner_command (self, SG_RUN_COMMAND_STOP);
}

void
sg_runner_set_arguments (SgRunner *self, const char *const *arguments)
{
  g_return_if_fail (SG_IS_RUNNER (self));

  if (self->graph == NULL)
    return;

  g_hash_table_insert (get_typed_arguments (self), (gpointer) sg_runner_get_scope (self),
                       g_strdupv ((GStrv) arguments));
  drop_run (self);
  g_signal_emit (self, signals[ARGUMENTS_CHANGED], 0);
}

static void
keep_static (SgRunner *self, const char *name, const char *typed)
{
  GStrv old = g_hash_table_lookup (get_typed_arguments (self), NULL);
  g_autoptr (GStrvBuilder) settings = g_strv_builder_new ();
  g_autofree char *start = g_strconcat (name, "=", NULL);
  g_autofree char *setting = g_strconcat (start, typed, NULL);

  for (; old != NULL && *old != NULL; old++)
    if (!g_str_has_prefix (*old, start))
      g_strv_builder_add (settings, *old);
  if (*typed != '\0')
    g_strv_builder_add (settings, setting);

  g_hash_table_insert (get_typed_arguments (self), NULL, g_strv_builder_end (settings));
}

void
sg_runner_set_static (SgRunner *self, const char *name, const char *typed)
{
  g_return_if_fail (SG_IS_RUNNER (self));

  if (self->graph == NULL)
    return;

  keep_static (self, name, typed);
  drop_run (self);
  g_signal_emit (self, signals[ARGUMENTS_CHANGED], 0);
}

void
sg_runner_set_choices (SgRunner *self, SgInputChoices *choices)
{
  g_return_if_fail (SG_IS_RUNNER (self) && choices != NULL);

  g_clear_pointer (&self->choices, sg_input_choices_unref);
  self->choices = sg_input_choices_ref (choices);
  drop_run (self);
}

void
sg_runner_keep_typed_inputs (SgRunner *self, GVariant *inputs)
{
  sg_runner_store_inputs (self, inputs);
  g_signal_emit (self, signals[INPUTS_TYPED], 0);
}

void
sg_runner_copy_typed_inputs (SgRunner *self, SgRunner *other)
{
  GVariant *ours = sg_runner_get_typed_inputs (self), *theirs = sg_runner_get_typed_inputs (other);

  if (theirs == NULL || (ours != NULL && g_variant_equal (ours, theirs)))
    return;

  sg_runner_store_inputs (self, theirs);
  g_clear_pointer (&self->choices, sg_input_choices_unref);
  drop_run (self);
  g_signal_emit (self, signals[INPUTS_COPIED], 0);
}

gboolean
sg_runner_has_choices (SgRunner *self)
{
  return self->choices != NULL;
}

SgRunRequest
sg_runner_make_request (SgRunner *self)
{
  g_autoptr (GPtrArray) documents = sg_runner_list_documents (self);
  SgSignature *signature = self->report != NULL ? self->report->signature : NULL;
  gpointer typed = g_hash_table_lookup (get_typed_arguments (self), sg_runner_get_scope (self));
  SgRunRequest request = {
    .source = sg_runner_get_source (self),
    .library = sg_library_new (),
    .arguments =
        signature != NULL ? sg_signature_complete_arguments (signature, typed) : g_strdupv (typed),
    .limits = self->limits,
    .graph = sg_graph_ref (self->graph),
    .signature = signature != NULL ? sg_signature_ref (signature) : NULL,
    .choices = self->choices != NULL ? sg_input_choices_ref (self->choices) : NULL,
    .statics = g_strdupv (g_hash_table_lookup (get_typed_arguments (self), NULL)),
  };

  g_object_ref (request.source.document);
  for (guint i = 0; i < documents->len; i++)
    sg_library_add_document (request.library, g_ptr_array_index (documents, i));

  return request;
}

void
sg_runner_set_limits (SgRunner *self, SgRunLimits limits)
{
  g_return_if_fail (SG_IS_RUNNER (self));

  self->limits = limits;
}

void
sg_runner_set_breaks_on_nonfinite (SgRunner *self, SgNonfinite kinds)
{
  g_return_if_fail (SG_IS_RUNNER (self));

  self->breaks_on_nonfinite = kinds;
}

void
sg_runner_command (SgRunner *self, SgRunCommand command)
{
  g_return_if_fail (SG_IS_RUNNER (self));

  if (command == SG_RUN_COMMAND_LOOK)
    look (self);
  else
    submit (self, (SgRunJob){ command });
}

void
sg_runner_rewind (SgRunner *self, guint64 n_steps)
{
  g_return_if_fail (SG_IS_RUNNER (self));

  submit (self, (SgRunJob){ SG_RUN_COMMAND_REWIND, n_steps });
}

void
sg_runner_replay (SgRunner *self, guint64 n_steps)
{
  g_return_if_fail (SG_IS_RUNNER (self));

  submit (self, (SgRunJob){ SG_RUN_COMMAND_REPLAY, n_steps });
}

void
sg_runner_answer (SgRunner *self, const char *typed)
{
  g_return_if_fail (SG_IS_RUNNER (self));

  if (self->report != NULL && self->report->question != NULL &&
      self->report->question->static_name != NULL)
    {
      keep_static (self, self->report->question->static_name, typed);
      g_signal_emit (self, signals[ARGUMENTS_CHANGED], 0);
    }

  submit (self, (SgRunJob){ SG_RUN_COMMAND_ANSWER, .answer = g_strdup (typed) });
}

void
sg_runner_pause (SgRunner *self)
{
  g_return_if_fail (SG_IS_RUNNER (self));

  g_queue_clear_full (&self->queue, (GDestroyNotify) sg_run_job_free);
  g_cancellable_cancel (self->cancellable);
}

void
sg_runner_choose_call (SgRunner *self, guint depth)
{
  g_return_if_fail (SG_IS_RUNNER (self));

  self->chosen_depth = depth;
  self->reveals = TRUE;
  look (self);
}

void
sg_runner_go_to (SgRunner *self, SgPlace place)
{
  g_return_if_fail (SG_IS_RUNNER (self) && self->report != NULL);

  if (place.graph != self->graph && place.graph != self->report->shown.graph)
    return;

  show_graph (self, place.graph);
  sg_page_go_to (self->page, place.node);
}

guint
sg_runner_get_selected_node (SgRunner *self)
{
  SgGraph *graph = sg_page_get_graph (self->page);

  if (graph == NULL || (graph != self->graph && graph != self->pushed))
    return SG_NONE;

  return sg_page_get_selected_node (self->page);
}
