#include "config.h"

#include "executor/tensor/sg-tensor-machine.h"

#include <glib/gi18n.h>

#include "executor/tensor/sg-input-choices.h"
#include "executor/tensor/sg-value-store.h"
#include "model/sg-dialect.h"
#include "model/tensor/sg-tensor-text.h"
#include "util/sg-error.h"

struct _SgTensorMachine
{
  SgMachine parent_instance;

  SgTensorLimits limits;
  SgSchedule *schedule;
  SgValueStore *store;
  GHashTable *bindings; /* tensors, by node */
  GHashTable *refusals; /* errors, by node */
};

G_DEFINE_FINAL_TYPE (SgTensorMachine, sg_tensor_machine, SG_TYPE_MACHINE)

static void
fail_at (SgTensorMachine *self, guint node, GError *error)
{
  SG_MACHINE (self)->next.node = node;
  sg_machine_fail (SG_MACHINE (self), error);
}

static void
blame (SgTensorMachine *self, guint index, GError *error)
{
  const SgNode *node = &self->schedule->graph->nodes[index];

  /* Translators: a node’s name and its operator, followed by what went wrong there. */
  g_prefix_error (&error, _ ("Node “%s” (%s): "), node->name, node->class_name);
  fail_at (self, index, error);
}

/* An output may come straight from an initializer, or from nowhere. */
static void
finish (SgTensorMachine *self)
{
  for (guint i = 0; i < self->schedule->n_outputs; i++)
    {
      guint node = self->schedule->outputs[i];
      guint value = sg_schedule_find_value (self->schedule, node, 0);
      GError *error = NULL;
      g_autoptr (SgTensor) tensor =
          value != SG_NONE ? sg_value_store_fetch (self->store, value, &error) : NULL;

      if (tensor == NULL)
        {
          blame (self, node,
                 error != NULL ? error
                               : g_error_new_literal (SG_ERROR, SG_ERROR_DAMAGED,
                                                      _ ("The output has no name")));
          return;
        }
    }

  sg_machine_finish (SG_MACHINE (self), SG_RUN_RETURNED);
}

static void
point_at_next (SgTensorMachine *self)
{
  guint position = sg_value_store_get_position (self->store);

  if (position < self->schedule->n_steps)
    SG_MACHINE (self)->next.node = self->schedule->steps[position];
  else
    finish (self);
}

static GError *
bind_input (SgTensorMachine *self, guint node)
{
  SgTensor *tensor = g_hash_table_lookup (self->bindings, GUINT_TO_POINTER (node));
  const GError *refusal = g_hash_table_lookup (self->refusals, GUINT_TO_POINTER (node));
  GError *error = refusal != NULL ? g_error_copy (refusal) : NULL;
  SgTensorSpec spec;

  if (error == NULL && (tensor != NULL || self->schedule->roles[node] == SG_ROLE_INPUT))
    {
      sg_tensor_spec_init (&spec, self->schedule->graph, node);
      sg_tensor_spec_check (&spec, tensor, &error);
    }

  sg_value_store_bind (self->store, node, error == NULL ? tensor : NULL);
  return error;
}

static void
sg_tensor_machine_start (SgMachine *machine)
{
  SgTensorMachine *self = SG_TENSOR_MACHINE (machine);
  const SgValue *damage = sg_properties_lookup (&machine->graph->properties, SG_DATAFLOW_DAMAGE);

  sg_value_store_rewind (self->store, 0);
  if (damage != NULL)
    fail_at (self, SG_NONE, g_error_new_literal (SG_ERROR, SG_ERROR_DAMAGED, damage->string));

  for (guint node = 0; node < machine->graph->n_nodes; node++)
    {
      SgDataflowRole role = self->schedule->roles[node];
      g_autoptr (GError) error = NULL;

      if (role == SG_ROLE_INPUT || role == SG_ROLE_INITIALIZER)
        error = bind_input (self, node);
      if (error != NULL && machine->status == SG_RUN_READY)
        fail_at (self, node, g_steal_pointer (&error));
    }

  if (machine->status == SG_RUN_READY)
    point_at_next (self);
}

static gboolean
sg_tensor_machine_step (SgMachine *machine, GCancellable *cancellable)
{
  SgTensorMachine *self = SG_TENSOR_MACHINE (machine);
  g_autoptr (GError) error = NULL;

  if (sg_value_store_advance (self->store, cancellable, &error))
    {
      point_at_next (self);
      return TRUE;
    }

  if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    blame (self, machine->next.node, g_steal_pointer (&error));
  return FALSE;
}

static void
sg_tensor_machine_rewind (SgMachine *machine, guint64 n_steps)
{
  SgTensorMachine *self = SG_TENSOR_MACHINE (machine);

  sg_value_store_rewind (self->store, n_steps);
  point_at_next (self);
}

static guint64
sg_tensor_machine_count_runs (SgMachine *machine, SgPlace place)
{
  SgTensorMachine *self = SG_TENSOR_MACHINE (machine);

  if (self->schedule->roles[place.node] == SG_ROLE_OUTPUT)
    return machine->status == SG_RUN_RETURNED;
  return self->schedule->positions[place.node] < sg_value_store_get_position (self->store);
}

static SgTensor *
dup_tensor (SgTensorMachine *self, guint node, guint output)
{
  guint value = sg_schedule_find_value (self->schedule, node, output);

  return value != SG_NONE ? sg_value_store_fetch (self->store, value, NULL) : NULL;
}

static gboolean
sg_tensor_machine_inspect (SgMachine *machine, SgPlace place, guint index, SgOutput *output)
{
  SgTensor *tensor = dup_tensor (SG_TENSOR_MACHINE (machine), place.node, index);

  if (tensor == NULL)
    return FALSE;

  output->text = sg_tensor_to_text (tensor);
  output->object = G_OBJECT (tensor);
  return TRUE;
}

/* An initializer's chip shows its shape already. */
static char *
sg_tensor_machine_summarize (SgMachine *machine, SgPlace place)
{
  SgTensorMachine *self = SG_TENSOR_MACHINE (machine);
  guint value = sg_schedule_find_value (self->schedule, place.node, 0);

  if (value == SG_NONE || self->schedule->roles[place.node] == SG_ROLE_INITIALIZER)
    return NULL;

  return sg_value_store_dup_label (self->store, value);
}

static gboolean
sg_tensor_machine_get_number (SgMachine *machine, SgPlace place, SgValue *number)
{
  g_autoptr (SgTensor) tensor = dup_tensor (SG_TENSOR_MACHINE (machine), place.node, 0);
  double real;

  if (tensor == NULL || tensor->n_elements != 1)
    return FALSE;

  real = sg_tensor_get_double (tensor, 0);
  if (sg_element_type_get_kind (tensor->type) == SG_KIND_FLOAT)
    *number = (SgValue){ tensor->type == SG_ELEMENT_FLOAT64 ? SG_VALUE_DOUBLE : SG_VALUE_FLOAT,
                         .real = real };
  else if (tensor->type == SG_ELEMENT_UINT64 && sg_tensor_get_integer (tensor, 0) < 0)
    *number = (SgValue){ SG_VALUE_DOUBLE, .real = real };
  else
    *number = (SgValue){ SG_VALUE_INTEGER, .integer = sg_tensor_get_integer (tensor, 0) };
  return TRUE;
}

static gboolean
sg_tensor_machine_is_nonfinite (SgMachine *machine, SgPlace place)
{
  SgTensorMachine *self = SG_TENSOR_MACHINE (machine);
  const guint *values = &self->schedule->first_values[place.node];

  for (guint value = values[0]; value < values[1]; value++)
    {
      g_autoptr (SgTensor) tensor = sg_value_store_fetch (self->store, value, NULL);

      if (tensor != NULL && !sg_tensor_is_finite (tensor))
        return TRUE;
    }

  return FALSE;
}

static char *
sg_tensor_machine_describe_result (SgMachine *machine)
{
  SgTensorMachine *self = SG_TENSOR_MACHINE (machine);
  GString *result = g_string_new (NULL);

  for (guint i = 0; i < self->schedule->n_outputs && result->len < SG_MAX_TEXT_LENGTH; i++)
    {
      g_autoptr (SgTensor) tensor = sg_tensor_machine_dup_output (self, i);
      g_autofree char *text = tensor != NULL ? sg_tensor_to_text (tensor) : g_strdup ("?");

      if (self->schedule->n_outputs > 1)
        g_string_append_printf (result, "%s%s = ", i > 0 ? "; " : "",
                                machine->graph->nodes[self->schedule->outputs[i]].name);
      g_string_append (result, text);
    }

  return g_string_free (result, FALSE);
}

static void
sg_tensor_machine_finalize (GObject *object)
{
  SgTensorMachine *self = SG_TENSOR_MACHINE (object);

  g_clear_pointer (&self->store, sg_value_store_free);
  g_clear_pointer (&self->schedule, sg_schedule_free);
  g_clear_pointer (&self->bindings, g_hash_table_unref);
  g_clear_pointer (&self->refusals, g_hash_table_unref);

  G_OBJECT_CLASS (sg_tensor_machine_parent_class)->finalize (object);
}

static void
sg_tensor_machine_class_init (SgTensorMachineClass *klass)
{
  SgMachineClass *machine_class = SG_MACHINE_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = sg_tensor_machine_finalize;

  machine_class->start = sg_tensor_machine_start;
  machine_class->step = sg_tensor_machine_step;
  machine_class->rewind = sg_tensor_machine_rewind;
  machine_class->count_runs = sg_tensor_machine_count_runs;
  machine_class->inspect = sg_tensor_machine_inspect;
  machine_class->summarize = sg_tensor_machine_summarize;
  machine_class->get_number = sg_tensor_machine_get_number;
  machine_class->is_nonfinite = sg_tensor_machine_is_nonfinite;
  machine_class->describe_result = sg_tensor_machine_describe_result;
}

static void
sg_tensor_machine_init (SgTensorMachine *self)
{
  self->limits = SG_TENSOR_LIMITS_DEFAULT;
  self->bindings = g_hash_table_new_full (NULL, NULL, NULL, g_object_unref);
  self->refusals = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_error_free);
}

SgTensorMachine *
sg_tensor_machine_new (SgGraph *graph)
{
  SgTensorMachine *self;

  g_return_val_if_fail (graph->dialect->is_dataflow, NULL);

  self = g_object_new (SG_TYPE_TENSOR_MACHINE, "graph", graph, NULL);
  self->schedule = sg_schedule_new (graph);
  self->store = sg_value_store_new (self->schedule, &self->limits);
  return self;
}

void
sg_tensor_machine_set_limits (SgTensorMachine *self, const SgTensorLimits *limits)
{
  g_return_if_fail (limits->budget <= limits->needed_size);

  self->limits = *limits;
}

void
sg_tensor_machine_bind (SgTensorMachine *self, guint node, SgTensor *tensor)
{
  g_hash_table_remove (self->refusals, GUINT_TO_POINTER (node));
  if (tensor != NULL)
    g_hash_table_insert (self->bindings, GUINT_TO_POINTER (node), g_object_ref (tensor));
  else
    g_hash_table_remove (self->bindings, GUINT_TO_POINTER (node));
}

void
sg_tensor_machine_refuse (SgTensorMachine *self, guint node, const GError *reason)
{
  g_hash_table_insert (self->refusals, GUINT_TO_POINTER (node), g_error_copy (reason));
}

guint
sg_tensor_machine_get_n_outputs (SgTensorMachine *self)
{
  return self->schedule->n_outputs;
}

SgTensor *
sg_tensor_machine_dup_output (SgTensorMachine *self, guint index)
{
  g_return_val_if_fail (index < self->schedule->n_outputs, NULL);

  return dup_tensor (self, self->schedule->outputs[index], 0);
}

gsize
sg_tensor_machine_get_kept_size (SgTensorMachine *self)
{
  return sg_value_store_get_size (self->store);
}

static SgMachine *
create (const SgRunRequest *request)
{
  SgTensorMachine *self = sg_tensor_machine_new (request->graph);

  if (request->choices != NULL)
    sg_input_choices_apply (request->choices, self);
  return SG_MACHINE (self);
}

const SgMachineKind sg_tensor_machine_kind = {
  .name = "tensor",
  .features = SG_MACHINE_TENSORS | SG_MACHINE_CONSTANT_STEPS,
  .create = create,
};
