#include "config.h"

#include "executor/sg-debugger.h"

#include <time.h>

/* What the user has attached to one node. */
typedef struct
{
  gboolean breaks;
  SgBreakpoint breakpoint;
  SgTraceFunc trace;
  gpointer trace_data;
  guint trace_every;
  GArray *guests; /* the nodes that are no steps and that this one stands for, or NULL */
} Watch;

/* Where a run pauses of its own accord: at a node, or once fewer calls than @depth are under way.
 */
typedef struct
{
  SgPlace place;
  guint depth;
} Goal;

struct _SgDebugger
{
  SgMachine *machine;
  SgNonfinite breaks_on;
  SgNonfinite found;
  guint64 time_slice;
  Goal goal;

  GHashTable *watches; /* SgGraph → GPtrArray of Watch or NULL, by node */
  SgGraph *cached_graph;
  GPtrArray *cached_watches;

  SgStep *history; /* a ring, indexed by the step's number */
  guint n_remembered;
  guint64 clock; /* when the running step began */

  SgPlace completed[2]; /* the nodes that the latest step gave a value */
  guint n_completed;
};

static guint64
read_clock (void)
{
  struct timespec now;

  clock_gettime (CLOCK_MONOTONIC, &now);
  return (guint64) now.tv_sec * 1000000000 + now.tv_nsec;
}

SgDebugger *
sg_debugger_new (SgMachine *machine)
{
  SgDebugger *self = g_new0 (SgDebugger, 1);

  self->machine = g_object_ref (machine);
  self->watches = g_hash_table_new_full (NULL, NULL, (GDestroyNotify) sg_graph_unref,
                                         (GDestroyNotify) g_ptr_array_unref);
  self->history = g_new (SgStep, SG_HISTORY_LENGTH);
  sg_debugger_restart (self);

  return self;
}

void
sg_debugger_free (SgDebugger *self)
{
  g_object_unref (self->machine);
  g_hash_table_unref (self->watches);
  g_free (self->history);
  g_free (self);
}

SgMachine *
sg_debugger_get_machine (SgDebugger *self)
{
  return self->machine;
}

static const Watch *
find_watch (SgDebugger *self, SgPlace place)
{
  if (place.graph != self->cached_graph)
    {
      self->cached_graph = place.graph;
      self->cached_watches = g_hash_table_lookup (self->watches, place.graph);
    }

  return self->cached_watches != NULL ? g_ptr_array_index (self->cached_watches, place.node) : NULL;
}

static void
watch_free (gpointer data)
{
  Watch *watch = data;

  if (watch != NULL)
    g_clear_pointer (&watch->guests, g_array_unref);
  g_free (watch);
}

/* Returns NULL if there is no such node. */
static Watch *
ensure_watch (SgDebugger *self, SgPlace place)
{
  GPtrArray *watches = NULL;

  if (place.node >= place.graph->n_nodes)
    return NULL;

  watches = g_hash_table_lookup (self->watches, place.graph);
  if (watches == NULL)
    {
      watches = g_ptr_array_new_with_free_func (watch_free);
      g_ptr_array_set_size (watches, (int) place.graph->n_nodes);
      g_hash_table_insert (self->watches, sg_graph_ref (place.graph), watches);
      self->cached_graph = NULL;
    }
  if (watches->pdata[place.node] == NULL)
    watches->pdata[place.node] = g_new0 (Watch, 1);

  return watches->pdata[place.node];
}

static gboolean
stands_for (SgDebugger *self, SgPlace step, SgPlace place)
{
  const Watch *watch = step.graph == place.graph ? find_watch (self, step) : NULL;

  for (guint i = 0; watch != NULL && watch->guests != NULL && i < watch->guests->len; i++)
    if (g_array_index (watch->guests, guint, i) == place.node)
      return TRUE;

  return sg_place_equal (step, place);
}

static void
introduce_to_hosts (SgDebugger *self, SgPlace guest)
{
  SgMachineClass *klass = SG_MACHINE_GET_CLASS (self->machine);
  g_autoptr (GArray) hosts = g_array_new (FALSE, FALSE, sizeof (guint));

  if (ensure_watch (self, guest) != NULL && klass->list_hosts != NULL)
    klass->list_hosts (self->machine, guest, hosts);

  for (guint i = 0; i < hosts->len; i++)
    {
      SgPlace place = { guest.graph, g_array_index (hosts, guint, i) };
      Watch *host = ensure_watch (self, place);

      if (host->guests == NULL)
        host->guests = g_array_new (FALSE, FALSE, sizeof (guint));
      if (!stands_for (self, place, guest))
        g_array_append_val (host->guests, guest.node);
    }
}

static gboolean
is_due (SgDebugger *self, const Watch *watch, SgPlace step)
{
  return watch->breaks && watch->breakpoint.condition.accepted == 0 &&
         sg_machine_count_runs (self->machine, step) + 1 >= watch->breakpoint.hit_count;
}

static gboolean
breaks_before (SgDebugger *self, SgPlace place)
{
  const Watch *watch = find_watch (self, place);

  for (guint i = 0; watch != NULL && watch->guests != NULL && i < watch->guests->len; i++)
    if (is_due (
            self,
            find_watch (self, (SgPlace){ place.graph, g_array_index (watch->guests, guint, i) }),
            place))
      return TRUE;

  return watch != NULL && is_due (self, watch, place);
}

static gboolean
breaks_after (SgDebugger *self, SgPlace place)
{
  const Watch *watch = find_watch (self, place);
  SgValue number = { 0 };

  return watch != NULL && watch->breaks && watch->breakpoint.condition.accepted != 0 &&
         sg_machine_count_runs (self->machine, place) >= watch->breakpoint.hit_count &&
         SG_MACHINE_GET_CLASS (self->machine)->get_number (self->machine, place, &number) &&
         sg_condition_holds (&watch->breakpoint.condition, &number);
}

static void
trace (SgDebugger *self, SgPlace place)
{
  const Watch *watch = find_watch (self, place);

  if (watch == NULL || watch->trace == NULL ||
      sg_machine_count_runs (self->machine, place) % watch->trace_every != 0)
    return;

  watch->trace (self->machine, place, watch->trace_data);
  self->clock = read_clock ();
}

/* One step ends when the next begins, so that each costs a single reading of the clock. */
static gboolean
take_step (SgDebugger *self, GCancellable *cancellable)
{
  SgMachine *machine = self->machine;
  SgStep step = { machine->next, machine->depth, 0 };
  guint64 began = self->clock;

  if (!sg_machine_step (machine, cancellable))
    return FALSE;

  self->clock = read_clock ();
  step.nanoseconds = self->clock - began;
  self->history[machine->n_steps % SG_HISTORY_LENGTH] = step;
  self->n_remembered = MIN (self->n_remembered + 1, SG_HISTORY_LENGTH);

  /* A call has its value only once it returns. */
  self->n_completed = 0;
  if (machine->depth <= step.depth)
    self->completed[self->n_completed++] = step.place;
  if (machine->depth < step.depth)
    self->completed[self->n_completed++] = machine->returned_to;
  for (guint i = 0; i < self->n_completed; i++)
    trace (self, self->completed[i]);

  return TRUE;
}

static gboolean
gave_nonfinite (SgDebugger *self)
{
  SgMachineClass *klass = SG_MACHINE_GET_CLASS (self->machine);

  self->found = self->n_completed > 0
                    ? klass->find_nonfinite (self->machine, self->completed[0]) & self->breaks_on
                    : 0;
  return self->found != 0;
}

static gboolean
breaks_now (SgDebugger *self)
{
  for (guint i = 0; i < self->n_completed; i++)
    if (breaks_after (self, self->completed[i]))
      return TRUE;

  return breaks_before (self, self->machine->next);
}

static SgPause
run (SgDebugger *self, Goal goal, GCancellable *cancellable)
{
  SgMachine *machine = self->machine;
  gboolean overdue = machine->status == SG_RUN_READY && machine->n_steps == 0 &&
                     breaks_before (self, machine->next);
  guint64 began = self->clock = read_clock ();

  self->goal = goal;
  for (;;)
    {
      if (!take_step (self, cancellable))
        return machine->status == SG_RUN_READY ? SG_PAUSE_CANCELLED : SG_PAUSE_ENDED;
      if (self->breaks_on != 0 && gave_nonfinite (self))
        return SG_PAUSE_NONFINITE;
      if (machine->status != SG_RUN_READY)
        return SG_PAUSE_ENDED;
      if (overdue || breaks_now (self))
        return SG_PAUSE_BREAKPOINT;
      if (machine->depth < goal.depth || stands_for (self, machine->next, goal.place))
        return SG_PAUSE_ARRIVED;
      if (g_cancellable_is_cancelled (cancellable))
        return SG_PAUSE_CANCELLED;
      if (self->time_slice > 0 && self->clock - began >= self->time_slice)
        return SG_PAUSE_YIELDED;
    }
}

void
sg_debugger_restart (SgDebugger *self)
{
  self->n_remembered = 0;
  sg_machine_start (self->machine);
}

SgPause
sg_debugger_call (SgDebugger *self, GCancellable *cancellable)
{
  sg_debugger_restart (self);
  return sg_debugger_resume (self, cancellable);
}

SgPause
sg_debugger_resume (SgDebugger *self, GCancellable *cancellable)
{
  return run (self, (Goal){ 0 }, cancellable);
}

SgPause
sg_debugger_step_over (SgDebugger *self, GCancellable *cancellable)
{
  return run (self, (Goal){ .depth = self->machine->depth + 1 }, cancellable);
}

SgPause
sg_debugger_step_out (SgDebugger *self, GCancellable *cancellable)
{
  return run (self, (Goal){ .depth = self->machine->depth }, cancellable);
}

SgPause
sg_debugger_run_to (SgDebugger *self, SgPlace place, GCancellable *cancellable)
{
  introduce_to_hosts (self, place);
  return run (self, (Goal){ .place = place }, cancellable);
}

void
sg_debugger_set_time_slice (SgDebugger *self, guint64 nanoseconds)
{
  self->time_slice = nanoseconds;
}

SgPause
sg_debugger_proceed (SgDebugger *self, GCancellable *cancellable)
{
  return run (self, self->goal, cancellable);
}

gboolean
sg_debugger_step (SgDebugger *self, GCancellable *cancellable)
{
  self->goal = (Goal){ .depth = G_MAXUINT };
  self->clock = read_clock ();
  return take_step (self, cancellable);
}

gboolean
sg_debugger_step_back (SgDebugger *self)
{
  if (self->machine->n_steps == 0)
    return FALSE;

  sg_debugger_rewind (self, self->machine->n_steps - 1);
  return TRUE;
}

void
sg_debugger_rewind (SgDebugger *self, guint64 n_steps)
{
  guint64 before = self->machine->n_steps;

  g_return_if_fail (n_steps <= before);

  sg_machine_rewind (self->machine, n_steps);
  self->n_remembered -= MIN (self->n_remembered, before - self->machine->n_steps);
}

gboolean
sg_debugger_add_breakpoint (SgDebugger *self, const SgBreakpoint *breakpoint)
{
  Watch *watch = ensure_watch (self, breakpoint->place);

  if (watch == NULL)
    return FALSE;

  introduce_to_hosts (self, breakpoint->place);
  watch->breaks = TRUE;
  watch->breakpoint = *breakpoint;
  return TRUE;
}

gboolean
sg_debugger_delete_breakpoint (SgDebugger *self, SgPlace place)
{
  Watch *watch = ensure_watch (self, place);

  if (watch == NULL)
    return FALSE;

  watch->breaks = FALSE;
  return TRUE;
}

gboolean
sg_debugger_add_tracepoint (SgDebugger *self,
                            SgPlace place,
                            guint every,
                            SgTraceFunc func,
                            gpointer user_data)
{
  Watch *watch = ensure_watch (self, place);

  if (watch == NULL)
    return FALSE;

  watch->trace = func;
  watch->trace_data = user_data;
  watch->trace_every = MAX (every, 1);
  return TRUE;
}

gboolean
sg_debugger_delete_tracepoint (SgDebugger *self, SgPlace place)
{
  return sg_debugger_add_tracepoint (self, place, 0, NULL, NULL);
}

void
sg_debugger_set_break_on_nonfinite (SgDebugger *self, gboolean enabled)
{
  sg_debugger_set_break_on (self, enabled ? SG_NONFINITE_NAN | SG_NONFINITE_INFINITY : 0);
}

void
sg_debugger_set_break_on (SgDebugger *self, SgNonfinite kinds)
{
  self->breaks_on = kinds;
}

SgNonfinite
sg_debugger_get_nonfinite (SgDebugger *self)
{
  return self->found;
}

const SgStep *
sg_debugger_get_step (SgDebugger *self, guint age)
{
  if (age >= self->n_remembered)
    return NULL;

  return &self->history[(self->machine->n_steps - age) % SG_HISTORY_LENGTH];
}
