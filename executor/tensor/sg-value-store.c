#include "config.h"

#include "executor/tensor/sg-value-store.h"

#include <glib/gi18n.h>

#include "executor/tensor/operators/sg-op.h"
#include "model/tensor/sg-tensor-statistics.h"
#include "model/tensor/sg-tensor-text.h"
#include "util/sg-error.h"

typedef struct
{
  SgTensor *tensor;
  char *label;       /* of a tensor that was dropped */
  guint n_claims;    /* by the steps that are being run or replayed */
  gboolean is_bound; /* given from outside, and so neither counted nor dropped */
  gboolean is_spare; /* in the queue */
  gboolean is_fixed; /* cannot be made again */
  gboolean is_omitted;
  gboolean is_scanned; /* for what follows */
  SgNonfinite nonfinite;
} Slot;

struct _SgValueStore
{
  const SgSchedule *schedule;
  const SgTensorLimits *limits;
  const GArray *attributes;
  Slot *slots;
  gboolean *is_planned; /* by position */
  GQueue spares;        /* values that were not needed when they joined */
  guint position;
  gsize size;
};

SgValueStore *
sg_value_store_new (const SgSchedule *schedule, const SgTensorLimits *limits)
{
  SgValueStore *self = g_new0 (SgValueStore, 1);

  self->schedule = schedule;
  self->limits = limits;
  self->slots = g_new0 (Slot, schedule->n_values);
  self->is_planned = g_new0 (gboolean, schedule->n_steps);
  return self;
}

static void
forget (SgValueStore *self, guint value)
{
  Slot *slot = &self->slots[value];

  if (slot->tensor != NULL && !slot->is_bound)
    self->size -= sg_tensor_get_size (slot->tensor);
  g_clear_object (&slot->tensor);
  g_clear_pointer (&slot->label, g_free);
  slot->is_bound = slot->is_fixed = slot->is_scanned = FALSE;
  slot->nonfinite = 0;
}

void
sg_value_store_free (SgValueStore *self)
{
  for (guint value = 0; value < self->schedule->n_values; value++)
    forget (self, value);

  g_queue_clear (&self->spares);
  g_free (self->is_planned);
  g_free (self->slots);
  g_free (self);
}

guint
sg_value_store_get_position (const SgValueStore *self)
{
  return self->position;
}

gsize
sg_value_store_get_size (const SgValueStore *self)
{
  return self->size;
}

void
sg_value_store_bind (SgValueStore *self, guint node, SgTensor *tensor)
{
  guint value = self->schedule->first_values[node];

  if (tensor == NULL && !self->slots[value].is_bound)
    return;

  forget (self, value);
  g_set_object (&self->slots[value].tensor, tensor);
  self->slots[value].is_bound = tensor != NULL;
}

void
sg_value_store_omit (SgValueStore *self, guint node)
{
  self->slots[self->schedule->first_values[node]].is_omitted = TRUE;
}

gboolean
sg_value_store_is_omitted (const SgValueStore *self, guint value)
{
  return self->slots[value].is_omitted;
}

void
sg_value_store_set_attributes (SgValueStore *self, const GArray *attributes)
{
  self->attributes = attributes;
}

/* SG_NONE unless an operator makes the value. */
static guint
get_birth (const SgValueStore *self, guint value)
{
  return self->schedule->positions[self->schedule->producers[value]];
}

/* Initializers are cheap to load again. */
static gboolean
can_drop (const SgValueStore *self, guint value)
{
  const Slot *slot = &self->slots[value];

  return slot->tensor != NULL && !slot->is_bound && !slot->is_fixed && slot->n_claims == 0 &&
         (get_birth (self, value) == SG_NONE || self->schedule->lifetimes[value] <= self->position);
}

static void
offer (SgValueStore *self, guint value)
{
  if (!self->slots[value].is_spare && can_drop (self, value))
    {
      self->slots[value].is_spare = TRUE;
      g_queue_push_tail (&self->spares, GUINT_TO_POINTER (value));
    }
}

static void
trim (SgValueStore *self)
{
  while (self->size > self->limits->budget && !g_queue_is_empty (&self->spares))
    {
      guint value = GPOINTER_TO_UINT (g_queue_pop_head (&self->spares));

      self->slots[value].is_spare = FALSE;
      if (can_drop (self, value))
        {
          char *label = sg_tensor_to_label (self->slots[value].tensor);
          SgNonfinite nonfinite = sg_value_store_find_nonfinite (self, value);

          forget (self, value);
          self->slots[value].nonfinite = nonfinite;
          self->slots[value].label = label;
        }
    }
}

/* Takes the reference. */
static void
keep (SgValueStore *self, guint value, SgTensor *tensor)
{
  forget (self, value);
  self->slots[value].tensor = tensor;
  self->size += tensor != NULL ? sg_tensor_get_size (tensor) : 0;
  offer (self, value);
}

static gboolean
check_size (SgValueStore *self, GError **error)
{
  g_autofree char *limit = NULL;

  trim (self);
  if (self->size <= self->limits->needed_size)
    return TRUE;

  limit = g_format_size_full (self->limits->needed_size, G_FORMAT_SIZE_IEC_UNITS);
  g_set_error (error, SG_ERROR, SG_ERROR_LIMIT,
               /* Translators: %s is a size such as “8.0 GiB”. */
               _ ("The values that are needed at once are beyond the memory limit of %s"), limit);
  return FALSE;
}

static SgTensor *
load_initializer (const SgNode *node, GError **error)
{
  SgStoredTensor *stored =
      sg_dataflow_get_stored (sg_properties_lookup (&node->properties, SG_DATAFLOW_VALUE));
  SgTensor *tensor = stored != NULL ? sg_stored_tensor_load (stored, error) : NULL;

  if (stored == NULL)
    g_set_error_literal (error, SG_ERROR, SG_ERROR_UNSUPPORTED,
                         _ ("Sparse tensors are not supported"));
  if (tensor == NULL)
    /* Translators: %s is the name of a constant tensor, and what is wrong with it follows. */
    g_prefix_error (error, _ ("Initializer “%s”: "), node->name);
  return tensor;
}

/* For a claimed value that no operator has yet to make. */
static SgTensor *
provide (SgValueStore *self, guint value, GError **error)
{
  guint producer = self->schedule->producers[value];
  const SgNode *node = &self->schedule->graph->nodes[producer];

  if (self->slots[value].tensor != NULL)
    return self->slots[value].tensor;

  if (self->schedule->roles[producer] != SG_ROLE_INITIALIZER)
    {
      /* Translators: %s is the name of a value in a graph. */
      g_set_error (
          error, SG_ERROR, SG_ERROR_INVALID, _ ("“%s” has no value"),
          sg_dataflow_get_output_name (node, value - self->schedule->first_values[producer])
              ?: node->name);
      return NULL;
    }

  keep (self, value, load_initializer (node, error));
  return self->slots[value].tensor != NULL && check_size (self, error) ? self->slots[value].tensor
                                                                       : NULL;
}

static SgIndexes
get_operands (const SgValueStore *self, guint position)
{
  return sg_graph_get_incoming (self->schedule->graph, self->schedule->steps[position]);
}

static gboolean
gather_inputs (SgValueStore *self, guint position, GPtrArray *inputs, GError **error)
{
  SgIndexes edges = get_operands (self, position);

  for (guint i = 0; i < edges.n_items; i++)
    {
      const SgEdge *edge = &self->schedule->graph->edges[edges.items[i]];
      guint value = sg_schedule_get_carried (self->schedule, edges.items[i]);
      guint birth = get_birth (self, value);

      if (birth != SG_NONE && birth >= position)
        {
          g_set_error_literal (error, SG_ERROR, SG_ERROR_DAMAGED,
                               _ ("The node lies on a cycle, so it needs its own result"));
          return FALSE;
        }

      if (!self->slots[value].is_omitted && provide (self, value, error) == NULL)
        return FALSE;

      if (edge->flags & SG_EDGE_IS_LISTED)
        {
          g_ptr_array_set_size (inputs, edge->list_index);
          g_ptr_array_add (inputs, self->slots[value].tensor);
        }
    }

  return TRUE;
}

static gboolean
run_step (SgValueStore *self, guint position, GCancellable *cancellable, GError **error)
{
  const SgSchedule *schedule = self->schedule;
  guint node = schedule->steps[position];
  guint first = schedule->first_values[node];
  guint n_outputs = schedule->first_values[node + 1] - first;
  g_autofree SgTensor **outputs = g_new0 (SgTensor *, n_outputs);
  g_autoptr (GPtrArray) inputs = g_ptr_array_new ();
  g_autoptr (GArray) resolved = NULL;
  SgOp op = { .properties = schedule->graph->nodes[node].properties,
              .opset = schedule->opset,
              .limits = self->limits,
              .cancellable = cancellable,
              .outputs = outputs,
              .n_outputs = n_outputs };

  if (self->attributes != NULL)
    {
      resolved = sg_dataflow_resolve_attributes (&schedule->graph->nodes[node], self->attributes);
      op.properties = (SgProperties){ (SgProperty *) resolved->data, resolved->len };
    }

  op.entry = sg_operator_find (schedule->graph->nodes[node].class_name, op.opset, error);
  if (op.entry == NULL || !gather_inputs (self, position, inputs, error))
    return FALSE;

  op.inputs = (SgTensor **) inputs->pdata;
  op.n_inputs = inputs->len;
  if (!sg_op_run (&op, error))
    return FALSE;

  for (guint i = 0; i < n_outputs; i++)
    keep (self, first + i, outputs[i]);
  return check_size (self, error);
}

static void
release (SgValueStore *self, guint value)
{
  self->slots[value].n_claims--;
  offer (self, value);
}

static void
release_operands (SgValueStore *self, guint position)
{
  SgIndexes edges = get_operands (self, position);

  for (guint i = 0; i < edges.n_items; i++)
    release (self, sg_schedule_get_carried (self->schedule, edges.items[i]));
}

static int
compare_positions (gconstpointer a, gconstpointer b)
{
  return *(const guint *) a < *(const guint *) b ? -1 : 1;
}

/* Lists, in order, the step at @last and all those that remake dropped values for it, and claims
 * their operands. A replay in this order never needs more at once than the run itself did. */
static GArray *
plan_steps (SgValueStore *self, guint last)
{
  GArray *plan = g_array_new (FALSE, FALSE, sizeof (guint));

  g_array_append_val (plan, last);
  for (guint done = 0; done < plan->len; done++)
    {
      guint position = g_array_index (plan, guint, done);
      SgIndexes edges = get_operands (self, position);

      for (guint i = 0; i < edges.n_items; i++)
        {
          guint value = sg_schedule_get_carried (self->schedule, edges.items[i]);
          guint birth = get_birth (self, value);

          self->slots[value].n_claims++;
          if (self->slots[value].label != NULL && birth < position && !self->is_planned[birth])
            {
              self->is_planned[birth] = TRUE;
              g_array_append_val (plan, birth);
            }
        }
    }

  g_array_sort (plan, compare_positions);
  return plan;
}

static gboolean
run_through (SgValueStore *self, guint last, GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) plan = plan_steps (self, last);
  gboolean has_run = TRUE;

  for (guint i = 0; i < plan->len; i++)
    {
      guint position = g_array_index (plan, guint, i);

      has_run = has_run && run_step (self, position, cancellable, error);
      if (has_run && position == self->position)
        self->position++;

      self->is_planned[position] = FALSE;
      release_operands (self, position);
    }

  trim (self);
  return has_run;
}

static void
forget_step (SgValueStore *self, guint position)
{
  const guint *values = &self->schedule->first_values[self->schedule->steps[position]];

  for (guint value = values[0]; value < values[1]; value++)
    forget (self, value);
}

gboolean
sg_value_store_advance (SgValueStore *self, GCancellable *cancellable, GError **error)
{
  if (run_through (self, self->position, cancellable, error))
    return TRUE;

  forget_step (self, self->position);
  return FALSE;
}

static void
clear_tensor (gpointer tensor)
{
  g_clear_object (&tensor);
}

GPtrArray *
sg_tensors_new (guint length)
{
  GPtrArray *tensors = g_ptr_array_new_full (length, clear_tensor);

  g_ptr_array_set_size (tensors, length);
  return tensors;
}

gboolean
sg_value_store_put (SgValueStore *self, const GPtrArray *outputs, GError **error)
{
  const guint *values = &self->schedule->first_values[self->schedule->steps[self->position]];
  SgIndexes edges = get_operands (self, self->position);

  for (guint i = 0; i < MIN (outputs->len, values[1] - values[0]); i++)
    if (outputs->pdata[i] != NULL)
      {
        keep (self, values[0] + i, g_object_ref (outputs->pdata[i]));
        self->slots[values[0] + i].is_fixed = TRUE;
      }

  if (!check_size (self, error))
    {
      forget_step (self, self->position);
      return FALSE;
    }

  self->position++;
  for (guint i = 0; i < edges.n_items; i++)
    offer (self, sg_schedule_get_carried (self->schedule, edges.items[i]));
  return TRUE;
}

void
sg_value_store_rewind (SgValueStore *self, guint position)
{
  while (self->position > position)
    forget_step (self, --self->position);
}

SgTensor *
sg_value_store_fetch (SgValueStore *self, guint value, GError **error)
{
  Slot *slot = &self->slots[value];
  SgTensor *tensor = NULL;
  gboolean was_dropped = slot->label != NULL && get_birth (self, value) != SG_NONE;

  slot->n_claims++;
  if (!was_dropped || run_through (self, get_birth (self, value), NULL, error))
    g_set_object (&tensor, provide (self, value, error));

  release (self, value);
  trim (self);
  return tensor;
}

char *
sg_value_store_dup_label (const SgValueStore *self, guint value)
{
  const Slot *slot = &self->slots[value];

  return slot->tensor != NULL ? sg_tensor_to_label (slot->tensor) : g_strdup (slot->label);
}

SgNonfinite
sg_value_store_find_nonfinite (SgValueStore *self, guint value)
{
  Slot *slot = &self->slots[value];
  SgTensorStatistics statistics;

  if (slot->tensor != NULL && !slot->is_scanned && !sg_tensor_is_finite (slot->tensor))
    {
      sg_tensor_measure (slot->tensor, &statistics);
      slot->nonfinite = (statistics.n_nans > 0 ? SG_NONFINITE_NAN : 0) |
                        (statistics.n_infinities > 0 ? SG_NONFINITE_INFINITY : 0);
    }

  slot->is_scanned = slot->tensor != NULL;
  return slot->nonfinite;
}
