#include "config.h"

#include "executor/tensor/sg-tensor-machine.h"

#include <glib/gi18n.h>

#include "executor/tensor/sg-call-stack.h"
#include "executor/tensor/sg-input-choices.h"
#include "model/sg-dialect.h"
#include "model/tensor/sg-tensor-text.h"
#include "util/sg-error.h"

struct _SgTensorMachine
{
  SgMachine parent_instance;

  SgCallStack *stack;
  const SgSchedule *schedule; /* the main graph's, like the store */
  SgValueStore *store;
  SgLoadFileFunc load;  /* for answers */
  GPtrArray *answers;   /* to the node that waits, so far */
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
  const SgNode *node = &SG_MACHINE (self)->next.graph->nodes[index];

  /* Translators: a node’s name and its operator, followed by what went wrong there. */
  g_prefix_error (&error, _ ("Node “%s” (%s): "), node->name, node->class_name);
  if (SG_MACHINE (self)->depth > 0)
    /* Translators: the title of a subgraph or a function, followed by what went wrong there. */
    g_prefix_error (&error, _ ("In “%s”: "), SG_MACHINE (self)->next.graph->title);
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

static SgPlace
sg_tensor_machine_get_caller (SgMachine *machine, guint depth)
{
  const SgActivation *activation = sg_call_stack_get (SG_TENSOR_MACHINE (machine)->stack, depth);

  return (SgPlace){ activation->schedule->graph, sg_activation_get_next (activation) };
}

static void
point_at_next (SgTensorMachine *self)
{
  SgMachine *machine = SG_MACHINE (self);
  const SgActivation *innermost =
      sg_call_stack_get (self->stack, sg_call_stack_get_depth (self->stack));
  guint position = sg_value_store_get_position (innermost->store);

  machine->depth = sg_call_stack_get_depth (self->stack);
  machine->returned_to =
      (SgPlace){ innermost->schedule->graph,
                 position > 0 ? innermost->schedule->steps[position - 1] : SG_NONE };
  machine->next = sg_tensor_machine_get_caller (machine, machine->depth);
  if (sg_value_store_get_position (self->store) == self->schedule->n_steps)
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
forget_answers (SgTensorMachine *self)
{
  g_ptr_array_unref (self->answers);
  self->answers = sg_tensors_new (0);
}

static void
sg_tensor_machine_start (SgMachine *machine)
{
  SgTensorMachine *self = SG_TENSOR_MACHINE (machine);
  const SgValue *damage = sg_properties_lookup (&machine->graph->properties, SG_DATAFLOW_DAMAGE);

  forget_answers (self);
  sg_call_stack_rewind (self->stack, 0, NULL, NULL);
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

static const char *
name_wanted_output (SgTensorMachine *self)
{
  SgPlace next = SG_MACHINE (self)->next;

  return sg_dataflow_get_output_name (&next.graph->nodes[next.node], self->answers->len);
}

/* Passes over the outputs that the node leaves out, and says whether one is still wanted. */
static gboolean
wants_answer (SgTensorMachine *self)
{
  while (g_strcmp0 (name_wanted_output (self), "") == 0)
    g_ptr_array_add (self->answers, NULL);

  return name_wanted_output (self) != NULL;
}

static SgPrompt *
sg_tensor_machine_dup_question (SgMachine *machine)
{
  /* Translators: %s is the name of a value in a graph. */
  return sg_prompt_new (g_strdup_printf (_ ("Numbers or a tensor file for “%s”"),
                                         name_wanted_output (SG_TENSOR_MACHINE (machine))),
                        "tensor", "");
}

/* The step that follows asks again, until each output has its answer. */
static gboolean
sg_tensor_machine_answer (SgMachine *machine, const char *typed, GError **error)
{
  SgTensorMachine *self = SG_TENSOR_MACHINE (machine);
  GError *complaint = NULL;
  SgTensor *tensor = sg_input_read_loosely (typed, self->load, &complaint);

  if (tensor == NULL)
    {
      g_clear_error (&machine->error);
      machine->error = g_error_copy (complaint);
      g_propagate_error (error, complaint);
      return FALSE;
    }

  g_ptr_array_add (self->answers, tensor);
  if (!wants_answer (self))
    sg_call_stack_answer (self->stack, self->answers);
  return TRUE;
}

/* A graph without calls ends by itself. */
static gboolean
check_limits (SgMachine *machine, GError **error)
{
  if (machine->depth > machine->limits.depth)
    g_set_error_literal (error, SG_ERROR, SG_ERROR_LIMIT,
                         _ ("The calls are deeper than the limit"));
  else if (machine->depth > 0 && machine->n_steps >= machine->limits.steps)
    g_set_error_literal (error, SG_ERROR, SG_ERROR_LIMIT,
                         _ ("The run has reached the limit on steps"));

  return *error == NULL;
}

static gboolean
sg_tensor_machine_step (SgMachine *machine, GCancellable *cancellable)
{
  SgTensorMachine *self = SG_TENSOR_MACHINE (machine);
  g_autoptr (GError) error = NULL;

  if (check_limits (machine, &error) && sg_call_stack_step (self->stack, cancellable, &error))
    {
      if (self->answers->len > 0)
        forget_answers (self);
      point_at_next (self);
      return TRUE;
    }

  if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    blame (self, machine->next.node, g_steal_pointer (&error));
  if (machine->status == SG_RUN_UNSUPPORTED && machine->asks && wants_answer (self))
    machine->status = SG_RUN_WAITING;
  return FALSE;
}

static void
sg_tensor_machine_rewind (SgMachine *machine, guint64 n_steps)
{
  SgTensorMachine *self = SG_TENSOR_MACHINE (machine);
  g_autoptr (GError) error = NULL;

  forget_answers (self);
  machine->n_steps =
      sg_call_stack_rewind (self->stack, n_steps, g_cancellable_get_current (), &error);
  point_at_next (self);
  if (error != NULL && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    blame (self, machine->next.node, g_steal_pointer (&error));
}

static guint64
sg_tensor_machine_count_runs (SgMachine *machine, SgPlace place)
{
  SgTensorMachine *self = SG_TENSOR_MACHINE (machine);
  const SgActivation *activation = sg_call_stack_find (self->stack, place.graph);
  SgDataflowRole role = sg_dataflow_get_role (&place.graph->nodes[place.node]);
  guint64 count = sg_call_stack_count_ends (self->stack, place.graph);

  if (role == SG_ROLE_OUTPUT)
    return place.graph == machine->graph ? machine->status == SG_RUN_RETURNED : count;
  if (role != SG_ROLE_OPERATOR)
    return 0;

  return count + (activation != NULL && activation->schedule->positions[place.node] <
                                            sg_value_store_get_position (activation->store));
}

/* A graph that has been left has no values. */
static SgTensor *
dup_tensor (SgTensorMachine *self, SgPlace place, guint output)
{
  const SgActivation *activation = sg_call_stack_find (self->stack, place.graph);
  guint value = activation != NULL
                    ? sg_schedule_find_value (activation->schedule, place.node, output)
                    : SG_NONE;

  return value != SG_NONE ? sg_value_store_fetch (activation->store, value, NULL) : NULL;
}

static gboolean
sg_tensor_machine_inspect (SgMachine *machine, SgPlace place, guint index, SgOutput *output)
{
  SgTensor *tensor = dup_tensor (SG_TENSOR_MACHINE (machine), place, index);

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
  const SgActivation *activation = sg_call_stack_find (self->stack, place.graph);
  guint value =
      activation != NULL ? sg_schedule_find_value (activation->schedule, place.node, 0) : SG_NONE;

  if (value == SG_NONE || activation->schedule->roles[place.node] == SG_ROLE_INITIALIZER)
    return NULL;

  return sg_value_store_dup_label (activation->store, value);
}

static gboolean
sg_tensor_machine_get_number (SgMachine *machine, SgPlace place, SgValue *number)
{
  g_autoptr (SgTensor) tensor = dup_tensor (SG_TENSOR_MACHINE (machine), place, 0);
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

static SgNonfinite
sg_tensor_machine_find_nonfinite (SgMachine *machine, SgPlace place)
{
  const SgActivation *activation =
      sg_call_stack_find (SG_TENSOR_MACHINE (machine)->stack, place.graph);
  SgNonfinite found = 0;

  if (activation != NULL)
    for (guint value = activation->schedule->first_values[place.node];
         value < activation->schedule->first_values[place.node + 1]; value++)
      found |= sg_value_store_find_nonfinite (activation->store, value);

  return found;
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

  g_clear_pointer (&self->stack, sg_call_stack_free);
  g_clear_pointer (&self->answers, g_ptr_array_unref);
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
  machine_class->find_nonfinite = sg_tensor_machine_find_nonfinite;
  machine_class->describe_result = sg_tensor_machine_describe_result;
  machine_class->get_caller = sg_tensor_machine_get_caller;
  machine_class->dup_question = sg_tensor_machine_dup_question;
  machine_class->answer = sg_tensor_machine_answer;
}

static void
sg_tensor_machine_init (SgTensorMachine *self)
{
  self->answers = sg_tensors_new (0);
  self->bindings = g_hash_table_new_full (NULL, NULL, NULL, g_object_unref);
  self->refusals = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_error_free);
}

SgTensorMachine *
sg_tensor_machine_new (SgGraph *graph)
{
  SgTensorMachine *self;

  g_return_val_if_fail (graph->dialect->is_dataflow, NULL);

  self = g_object_new (SG_TYPE_TENSOR_MACHINE, "graph", graph, NULL);
  self->stack = sg_call_stack_new (graph);
  self->schedule = sg_call_stack_get (self->stack, 0)->schedule;
  self->store = sg_call_stack_get (self->stack, 0)->store;
  return self;
}

void
sg_tensor_machine_set_limits (SgTensorMachine *self, const SgTensorLimits *limits)
{
  g_return_if_fail (limits->budget <= limits->needed_size);

  sg_call_stack_get (self->stack, 0)->limits = *limits;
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

SgTensor *
sg_tensor_machine_get_binding (SgTensorMachine *self, guint node)
{
  return g_hash_table_lookup (self->bindings, GUINT_TO_POINTER (node));
}

void
sg_tensor_machine_refuse (SgTensorMachine *self, guint node, const GError *reason)
{
  g_hash_table_insert (self->refusals, GUINT_TO_POINTER (node), g_error_copy (reason));
}

void
sg_tensor_machine_supply (SgTensorMachine *self, SgPlace place, guint output, SgTensor *tensor)
{
  sg_call_stack_supply (self->stack, place, output, tensor);
}

void
sg_tensor_machine_set_loader (SgTensorMachine *self, SgLoadFileFunc load)
{
  self->load = load;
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

  return dup_tensor (self, (SgPlace){ self->schedule->graph, self->schedule->outputs[index] }, 0);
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
  if (request->library != NULL && sg_program_has_calls (request->graph))
    sg_library_load_all (request->library, request->source.document);
  return SG_MACHINE (self);
}

static char *
name_graph (const SgGraph *graph)
{
  return g_strdup (graph->title);
}

static char *
foresee (SgGraph *graph)
{
  g_autoptr (SgProgram) program = sg_program_new (graph);
  g_autoptr (GArray) places = sg_program_list_unsupported (program);

  return sg_program_describe_unsupported (places);
}

static const SgMachineKind *
refine (const SgGraph *graph)
{
  static const SgMachineKind with_calls = {
    .name = "tensor",
    .features =
        SG_MACHINE_TENSORS | SG_MACHINE_CONSTANT_STEPS | SG_MACHINE_CALLS | SG_MACHINE_LOOPS,
    .create = create,
    .name_graph = name_graph,
    .foresee = foresee,
  };

  return sg_program_has_calls (graph) ? &with_calls : &sg_tensor_machine_kind;
}

const SgMachineKind sg_tensor_machine_kind = {
  .name = "tensor",
  .features = SG_MACHINE_TENSORS | SG_MACHINE_CONSTANT_STEPS,
  .create = create,
  .foresee = foresee,
  .refine = refine,
};
