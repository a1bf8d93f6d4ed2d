#include "config.h"

#include "executor/tensor/sg-call-stack.h"

#include <glib/gi18n.h>

#include "util/sg-error.h"

/* A call from the main graph. Going back to a step within it starts from here. */
typedef struct
{
  guint position;
  guint64 first_step;
  guint64 end_step;   /* G_MAXUINT64 until it has returned */
  GHashTable *n_ends; /* by Callee: its count before the call, if that has changed */
} Call;

typedef struct
{
  SgSchedule *schedule;
  guint64 n_ends;
  SgActivation *activation; /* ONNX has no recursion */
} Callee;

struct _SgCallStack
{
  SgProgram *program;
  GHashTable *callees; /* by graph */
  GPtrArray *activations;
  GArray *calls;
  GHashTable *supplies; /* arrays of tensors, by SgNode */
  GHashTable *answers;  /* likewise, by step */
  guint64 n_steps;
  guint64 plain_since; /* from this step on, no graph was entered or ended */
};

static void
call_clear (gpointer call)
{
  g_hash_table_unref (((Call *) call)->n_ends);
}

static void
callee_free (gpointer callee)
{
  sg_schedule_free (((Callee *) callee)->schedule);
  g_free (callee);
}

static Callee *
get_callee (SgCallStack *self, SgGraph *graph)
{
  if (!g_hash_table_contains (self->callees, graph))
    g_hash_table_insert (self->callees, graph,
                         g_memdup2 (&(Callee){ sg_schedule_new (graph) }, sizeof (Callee)));

  return g_hash_table_lookup (self->callees, graph);
}

SgCallStack *
sg_call_stack_new (SgGraph *graph)
{
  SgCallStack *self = g_new0 (SgCallStack, 1);

  self->program = sg_program_new (graph);
  self->callees = g_hash_table_new_full (NULL, NULL, NULL, callee_free);
  self->activations = g_ptr_array_new_with_free_func ((GDestroyNotify) sg_activation_free);
  self->calls = g_array_new (FALSE, FALSE, sizeof (Call));
  g_array_set_clear_func (self->calls, call_clear);
  self->supplies = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  self->answers = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free,
                                         (GDestroyNotify) g_ptr_array_unref);
  g_ptr_array_add (self->activations, sg_activation_new (get_callee (self, graph)->schedule,
                                                         &SG_TENSOR_LIMITS_DEFAULT));
  return self;
}

void
sg_call_stack_free (SgCallStack *self)
{
  g_ptr_array_unref (self->activations);
  g_array_unref (self->calls);
  g_hash_table_unref (self->supplies);
  g_hash_table_unref (self->answers);
  g_hash_table_unref (self->callees);
  sg_program_free (self->program);
  g_free (self);
}

guint
sg_call_stack_get_depth (const SgCallStack *self)
{
  return self->activations->len - 1;
}

SgActivation *
sg_call_stack_get (const SgCallStack *self, guint depth)
{
  return self->activations->pdata[depth];
}

static SgActivation *
get_innermost (const SgCallStack *self)
{
  return sg_call_stack_get (self, sg_call_stack_get_depth (self));
}

SgActivation *
sg_call_stack_find (const SgCallStack *self, const SgGraph *graph)
{
  const Callee *callee = g_hash_table_lookup (self->callees, graph);

  if (graph == sg_call_stack_get (self, 0)->schedule->graph)
    return sg_call_stack_get (self, 0);
  return callee != NULL ? callee->activation : NULL;
}

guint64
sg_call_stack_count_ends (const SgCallStack *self, const SgGraph *graph)
{
  const Callee *callee = g_hash_table_lookup (self->callees, graph);

  return callee != NULL ? callee->n_ends : 0;
}

void
sg_call_stack_supply (SgCallStack *self, SgPlace place, guint output, SgTensor *tensor)
{
  const SgNode *node = &place.graph->nodes[place.node];
  GPtrArray *outputs = g_hash_table_lookup (self->supplies, node);

  if (outputs == NULL)
    g_hash_table_insert (self->supplies, (gpointer) node, outputs = sg_tensors_new (0));

  g_ptr_array_set_size (outputs, MAX (outputs->len, output + 1));
  g_set_object ((SgTensor **) &outputs->pdata[output], tensor);
}

void
sg_call_stack_answer (SgCallStack *self, GPtrArray *outputs)
{
  g_hash_table_insert (self->answers, g_memdup2 (&self->n_steps, sizeof self->n_steps),
                       g_ptr_array_ref (outputs));
}

static Call *
get_latest_call (SgCallStack *self)
{
  return &g_array_index (self->calls, Call, self->calls->len - 1);
}

static void
pop (SgCallStack *self)
{
  get_callee (self, get_innermost (self)->schedule->graph)->activation = NULL;
  g_ptr_array_set_size (self->activations, sg_call_stack_get_depth (self));
}

static gboolean
enter (SgCallStack *self, SgCallKind kind, SgGraph *function, GError **error)
{
  SgActivation *caller = get_innermost (self);
  SgGraph *graph = function ?: sg_activation_choose_callee (caller, kind, error);
  g_autoptr (SgActivation) entered = NULL;

  if (graph == NULL)
    return FALSE;
  if (sg_call_stack_find (self, graph) != NULL)
    {
      g_set_error_literal (error, SG_ERROR, SG_ERROR_DAMAGED, _ ("The function calls itself"));
      return FALSE;
    }

  entered = sg_activation_enter (caller, kind, get_callee (self, graph)->schedule, error);
  if (entered == NULL || sg_activation_is_done (entered))
    return entered != NULL && sg_activation_return (entered, error);

  if (caller->caller == NULL)
    {
      Call call = { sg_value_store_get_position (caller->store), self->n_steps, G_MAXUINT64,
                    g_hash_table_new_full (NULL, NULL, NULL, g_free) };

      g_array_append_val (self->calls, call);
    }

  self->plain_since = self->n_steps + 1;
  get_callee (self, graph)->activation = entered;
  g_ptr_array_add (self->activations, g_steal_pointer (&entered));
  return TRUE;
}

static gboolean
end (SgCallStack *self, GError **error)
{
  SgActivation *ended = get_innermost (self);
  Callee *callee = get_callee (self, ended->schedule->graph);
  Call *call = get_latest_call (self);

  /* Even a failure leaves its traces. */
  self->plain_since = self->n_steps + 1;
  if (!sg_activation_end (ended, error) ||
      (sg_activation_is_done (ended) && !sg_activation_return (ended, error)))
    return FALSE;

  if (!g_hash_table_contains (call->n_ends, callee))
    g_hash_table_insert (call->n_ends, callee, g_memdup2 (&callee->n_ends, sizeof callee->n_ends));
  callee->n_ends++;

  if (sg_activation_is_done (ended))
    pop (self);
  if (sg_call_stack_get_depth (self) == 0)
    call->end_step = self->n_steps + 1;
  return TRUE;
}

static gboolean
run_operator (SgCallStack *self, GCancellable *cancellable, GError **error)
{
  SgActivation *innermost = get_innermost (self);
  const SgNode *node = &innermost->schedule->graph->nodes[sg_activation_get_next (innermost)];
  GPtrArray *given = g_hash_table_lookup (self->answers, &self->n_steps)
                         ?: g_hash_table_lookup (self->supplies, node);
  SgGraph *function;
  SgCallKind kind = sg_program_classify (self->program, node, &function);

  if (given != NULL)
    return sg_value_store_put (innermost->store, given, error);
  if (kind != SG_CALL_NONE)
    return enter (self, kind, function, error);
  return sg_value_store_advance (innermost->store, cancellable, error);
}

gboolean
sg_call_stack_step (SgCallStack *self, GCancellable *cancellable, GError **error)
{
  SgActivation *innermost = get_innermost (self);
  gboolean is_at_end =
      sg_value_store_get_position (innermost->store) == innermost->schedule->n_steps;
  gboolean has_run = is_at_end ? end (self, error) : run_operator (self, cancellable, error);

  self->n_steps += has_run;
  return has_run;
}

static void
undo_plain_steps (SgCallStack *self, guint64 n_steps)
{
  SgValueStore *store = get_innermost (self)->store;

  sg_value_store_rewind (store, sg_value_store_get_position (store) - (self->n_steps - n_steps));
  self->n_steps = n_steps;
}

static void
undo_latest_call (SgCallStack *self)
{
  Call *call = get_latest_call (self);
  gpointer callee, n_ends;
  GHashTableIter iter;

  for (g_hash_table_iter_init (&iter, call->n_ends);
       g_hash_table_iter_next (&iter, &callee, &n_ends);)
    ((Callee *) callee)->n_ends = *(guint64 *) n_ends;
  while (sg_call_stack_get_depth (self) > 0)
    pop (self);

  sg_value_store_rewind (get_innermost (self)->store, call->position);
  self->n_steps = call->first_step;
  g_array_set_size (self->calls, self->calls->len - 1);
  self->plain_since = self->calls->len > 0 ? get_latest_call (self)->end_step : 0;
}

static gboolean
is_to_come (gpointer step, gpointer outputs, gpointer n_steps)
{
  return *(guint64 *) step >= *(guint64 *) n_steps;
}

guint64
sg_call_stack_rewind (SgCallStack *self, guint64 n_steps, GCancellable *cancellable, GError **error)
{
  while (n_steps < self->plain_since)
    undo_latest_call (self);

  if (n_steps < self->n_steps)
    undo_plain_steps (self, n_steps);
  while (self->n_steps < n_steps && !g_cancellable_is_cancelled (cancellable) &&
         sg_call_stack_step (self, cancellable, error))
    continue;

  g_hash_table_foreach_remove (self->answers, is_to_come, &self->n_steps);
  return self->n_steps;
}
