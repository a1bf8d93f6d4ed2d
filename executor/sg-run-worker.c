#include "config.h"

#include "executor/sg-run-worker.h"

/* A long run reports this often, which is also when it learns of new breakpoints. */
#define TIME_SLICE ((guint64) 200 * 1000 * 1000)

struct _SgRunWorker
{
  SgLibrary *library;
  SgDebugger *debugger; /* NULL until a run starts */
  SgPause pause;
  GArray *breakpoints; /* of SgBreakpoint, as the debugger has them */
};

typedef struct
{
  SgRunWorker *worker;
  SgRunJob *job;
} Assignment;

static void
user_breakpoint_clear (gpointer data)
{
  SgUserBreakpoint *breakpoint = data;

  g_object_unref (breakpoint->scope.document);
  g_free (breakpoint->title);
}

GArray *
sg_user_breakpoints_new (void)
{
  GArray *breakpoints = g_array_new (FALSE, FALSE, sizeof (SgUserBreakpoint));

  g_array_set_clear_func (breakpoints, user_breakpoint_clear);
  return breakpoints;
}

void
sg_user_breakpoints_append (GArray *breakpoints, const SgUserBreakpoint *breakpoint)
{
  SgUserBreakpoint copy = *breakpoint;

  g_object_ref (copy.scope.document);
  copy.title = g_strdup (copy.title);
  g_array_append_val (breakpoints, copy);
}

SgEntryRef
sg_user_breakpoint_get_scope (SgEntryRef source, const SgGraph *graph)
{
  if (graph->dialect->has_phases && sg_entry_get_compilation (source.entry) != NULL)
    source.entry = sg_entry_get_compilation (source.entry);

  return source;
}

void
sg_run_job_free (SgRunJob *self)
{
  g_clear_pointer (&self->focus.place.graph, sg_graph_unref);
  g_clear_pointer (&self->breakpoints, g_array_unref);
  sg_run_request_clear (&self->request);
  g_free (self->answer);
  g_free (self);
}

SgRunWorker *
sg_run_worker_new (void)
{
  SgRunWorker *self = g_atomic_rc_box_new0 (SgRunWorker);

  self->breakpoints = g_array_new (FALSE, FALSE, sizeof (SgBreakpoint));

  return self;
}

static void
stop (SgRunWorker *self)
{
  g_array_set_size (self->breakpoints, 0);
  g_clear_pointer (&self->debugger, sg_debugger_free);
  g_clear_pointer (&self->library, sg_library_unref);
}

static void
worker_clear (gpointer data)
{
  SgRunWorker *self = data;

  stop (self);
  g_array_unref (self->breakpoints);
}

void
sg_run_worker_unref (SgRunWorker *self)
{
  g_atomic_rc_box_release_full (self, worker_clear);
}

static void
start (SgRunWorker *self, SgRunRequest *request)
{
  g_autoptr (SgMachine) machine = NULL;

  stop (self);
  if (request->signature != NULL)
    {
      g_auto (GStrv) typed = g_steal_pointer (&request->arguments);

      request->arguments =
          sg_signature_complete_arguments (request->signature, (const char *const *) typed);
    }

  machine = sg_machine_new (request);
  sg_machine_set_asks (machine, TRUE);
  if (sg_machine_kind_find (request->graph)->features & SG_MACHINE_CALLS)
    self->library = sg_library_ref (request->library);
  self->debugger = sg_debugger_new (machine);
  sg_debugger_set_time_slice (self->debugger, TIME_SLICE);
}

static SgGraph *
find_graph (SgRunWorker *self, const SgRunRequest *request, SgEntryRef scope)
{
  if (scope.entry == sg_user_breakpoint_get_scope (request->source, request->graph).entry)
    return request->graph;
  if (self->library != NULL && sg_entry_is_group (scope.entry))
    return sg_library_load (self->library, scope);

  return self->library != NULL ? sg_library_peek (self->library, scope.entry) : NULL;
}

static void
apply_breakpoints (SgRunWorker *self, const SgRunJob *job)
{
  for (guint i = 0; i < self->breakpoints->len && self->debugger != NULL; i++)
    sg_debugger_delete_breakpoint (self->debugger,
                                   g_array_index (self->breakpoints, SgBreakpoint, i).place);
  g_array_set_size (self->breakpoints, 0);

  for (guint i = 0; i < job->breakpoints->len; i++)
    {
      const SgUserBreakpoint *user = &g_array_index (job->breakpoints, SgUserBreakpoint, i);
      SgGraph *graph = find_graph (self, &job->request, user->scope);
      SgBreakpoint breakpoint = { { graph }, user->hit_count, user->condition };

      if (graph == NULL)
        continue;

      breakpoint.place.node = sg_graph_find_node (graph, user->id);
      g_array_append_val (self->breakpoints, breakpoint);
      if (self->debugger != NULL)
        sg_debugger_add_breakpoint (self->debugger, &breakpoint);
    }
}

/* A run that stopped at a limit may go on under other limits. */
static void
apply_limits (SgRunWorker *self, SgRunLimits limits)
{
  SgMachine *machine = sg_debugger_get_machine (self->debugger);
  gboolean are_higher =
      limits.steps > machine->limits.steps || limits.depth > machine->limits.depth;

  sg_machine_set_limits (machine, limits);
  if (machine->status == SG_RUN_LIMIT && are_higher)
    sg_debugger_rewind (self->debugger, machine->n_steps);
}

static gboolean
needs_start (SgRunWorker *self, SgRunCommand command)
{
  switch (command)
    {
    case SG_RUN_COMMAND_RESTART:
    case SG_RUN_COMMAND_REPLAY:
      return TRUE;
    case SG_RUN_COMMAND_RUN:
    case SG_RUN_COMMAND_RUN_TO:
      return self->debugger == NULL ||
             sg_debugger_get_machine (self->debugger)->status > SG_RUN_WAITING;
    case SG_RUN_COMMAND_STEP:
    case SG_RUN_COMMAND_STEP_OVER:
      return self->debugger == NULL;
    default:
      return FALSE;
    }
}

/* The command that starts a run by stepping only stands before the first node. */
static SgPause
execute_command (SgRunWorker *self, const SgRunJob *job, gboolean is_new, GCancellable *cancellable)
{
  SgDebugger *debugger = self->debugger;
  SgMachine *machine = sg_debugger_get_machine (debugger);

  switch (job->command)
    {
    case SG_RUN_COMMAND_LOOK:
      return self->pause == SG_PAUSE_YIELDED ? SG_PAUSE_CANCELLED : self->pause;
    case SG_RUN_COMMAND_PROCEED:
      return sg_debugger_proceed (debugger, cancellable);
    case SG_RUN_COMMAND_RUN:
      return sg_debugger_resume (debugger, cancellable);
    case SG_RUN_COMMAND_STEP:
      if (!is_new)
        sg_debugger_step (debugger, cancellable);
      break;
    case SG_RUN_COMMAND_STEP_OVER:
      return is_new ? SG_PAUSE_ARRIVED : sg_debugger_step_over (debugger, cancellable);
    case SG_RUN_COMMAND_STEP_OUT:
      return sg_debugger_step_out (debugger, cancellable);
    case SG_RUN_COMMAND_STEP_BACK:
      sg_debugger_step_back (debugger);
      break;
    case SG_RUN_COMMAND_RUN_TO:
      if (is_new && sg_place_equal (machine->next, job->focus.place))
        break;
      return sg_debugger_run_to (debugger, job->focus.place, cancellable);
    case SG_RUN_COMMAND_REWIND:
      sg_debugger_rewind (debugger, MIN (job->n_steps, machine->n_steps));
      break;
    case SG_RUN_COMMAND_REPLAY:
      while (machine->n_steps < job->n_steps && !g_cancellable_is_cancelled (cancellable) &&
             sg_debugger_step (debugger, cancellable))
        continue;
      break;
    case SG_RUN_COMMAND_ANSWER:
      if (machine->status != SG_RUN_WAITING || !sg_machine_answer (machine, job->answer, NULL))
        break;
      return sg_debugger_proceed (debugger, cancellable);
    default:
      break;
    }

  return SG_PAUSE_ARRIVED;
}

static SgRunReport *
make_report (SgRunWorker *self, const SgRunJob *job)
{
  SgRunReport *report = sg_run_report_new (job->request.graph, self->debugger, self->pause,
                                           self->breakpoints, job->focus);

  if (job->request.signature != NULL)
    report->signature = sg_signature_ref (job->request.signature);
  if (report->shown.graph != job->request.graph)
    report->source = sg_library_get_source (self->library, report->shown.graph);

  return report;
}

static void
run_worker (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  SgRunWorker *self = ((Assignment *) data)->worker;
  SgRunJob *job = ((Assignment *) data)->job;
  gboolean is_new;

  sg_run_request_find_signature (&job->request);
  if (job->command == SG_RUN_COMMAND_STOP)
    stop (self);
  if (self->debugger != NULL)
    apply_limits (self, job->request.limits);

  is_new = needs_start (self, job->command);
  if (is_new)
    start (self, &job->request);

  apply_breakpoints (self, job);
  if (self->debugger != NULL)
    sg_debugger_set_break_on (self->debugger, job->breaks_on_nonfinite);

  /* Going back takes no cancellable, but may have to run a whole call again. */
  g_cancellable_push_current (cancellable);
  self->pause =
      self->debugger != NULL ? execute_command (self, job, is_new, cancellable) : SG_PAUSE_ARRIVED;
  g_cancellable_pop_current (cancellable);

  g_task_return_pointer (task, make_report (self, job), (GDestroyNotify) sg_run_report_free);
}

static void
assignment_free (gpointer data)
{
  Assignment *assignment = data;

  sg_run_worker_unref (assignment->worker);
  sg_run_job_free (assignment->job);
  g_free (assignment);
}

void
sg_run_worker_run_async (SgRunWorker *self,
                         SgRunJob *job,
                         GCancellable *cancellable,
                         GAsyncReadyCallback callback,
                         gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);
  Assignment *assignment = g_new (Assignment, 1);

  *assignment = (Assignment){ g_atomic_rc_box_acquire (self), job };
  g_task_set_check_cancellable (task, FALSE);
  g_task_set_task_data (task, assignment, assignment_free);
  g_task_run_in_thread (task, run_worker);
}

SgRunReport *
sg_run_worker_run_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}
