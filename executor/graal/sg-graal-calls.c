#include "config.h"

#include <glib/gi18n.h>

#include "executor/graal/sg-graal-builtins.h"
#include "executor/graal/sg-java-printer.h"
#include "executor/graal/sg-java-string.h"

/* The JVM's own limit. */
#define MAX_ARGUMENTS 255

#define MAX_RESULT_LENGTH ((gsize) 16 << 20)

static gboolean
needs_layout (const SgGraalProgram *program)
{
  for (guint i = 0; i < program->graph->n_nodes; i++)
    if (program->ops[i].opcode >= SG_OP_ARRAYS_EQUAL)
      return TRUE;

  return FALSE;
}

const SgGraalRoutine *
sg_graal_add_routine (SgGraalMachine *self, SgGraph *graph)
{
  SgGraalRoutine *routine = g_new (SgGraalRoutine, 1);

  /* Another method may have been compiled by another VM. */
  *routine = (SgGraalRoutine){
    sg_graal_program_new (graph, self->routines->len == 0 ? self->signature->layout : NULL),
    self->n_counts
  };
  if (self->routines->len > 0 && needs_layout (routine->program))
    {
      routine->layout = sg_graal_layout_new (graph, sg_library_get_source (self->library, graph));
      sg_graal_program_free (routine->program);
      routine->program = sg_graal_program_new (graph, routine->layout);
    }

  g_ptr_array_add (self->routines, routine);
  self->n_counts += graph->n_nodes;

  self->scratch_length = MAX (self->scratch_length, graph->n_nodes + 1);
  self->demands = g_renew (SgGraalDemand, self->demands, self->scratch_length);
  self->stale = g_renew (guint, self->stale, self->scratch_length);

  return routine;
}

void
sg_graal_push_frame (SgGraalMachine *self,
                     const SgGraalRoutine *routine,
                     const SgJavaValue *arguments,
                     guint n_arguments)
{
  const SgGraalProgram *program = routine->program;
  SgGraalState *state = &self->state;
  SgGraalFrame frame = { routine, state->slots->len, SG_NONE, 0, program->start };

  g_array_append_val (state->frames, frame);
  g_array_set_size (state->slots, frame.first_slot + program->n_slots);
  g_array_set_size (state->counts, self->n_counts);
  sg_graal_charge (self, program->n_slots * sizeof (SgGraalSlot) / 8);
  sg_graal_focus (self);

  for (guint i = 0; i < program->presets.n_items; i++)
    {
      guint node = program->presets.items[i];
      gint64 parameter = program->ops[node].preset.parameter;
      SgJavaValue value = program->ops[node].preset.value;

      if (parameter >= 0 && parameter < n_arguments)
        value = arguments[parameter];

      self->slots[node] = (SgGraalSlot){ value, value.kind != SG_KIND_NONE };
      sg_graal_check_stamp (self, node, value);
    }
}

/* Either may be NULL. */
typedef struct
{
  const SgGraalRoutine *routine;
  const SgBuiltin *builtin;
} Callee;

static gboolean
has_unknown_constant (const SgGraalProgram *program)
{
  for (guint i = 0; i < program->graph->n_nodes; i++)
    if (program->ops[i].opcode == SG_OP_NEW_OBJECT &&
        program->ops[i].allocation.shape == SG_OBJECT_CONSTANT &&
        program->ops[i].allocation.content == NULL)
      return TRUE;

  return FALSE;
}

/* What was not found is remembered too, so that a replay takes the same path. */
static Callee
find_callee (SgGraalMachine *self, const char *holder, const SgJavaMethod *method)
{
  const SgJavaMethod *own = self->signature->method;
  GHashTable *by_selector;
  Callee *callee;
  SgGraph *graph;

  if (own != NULL ? sg_java_method_is (own, holder, method->selector)
                  : sg_graal_has_method_key (self->parent_instance.graph, method->key))
    return (Callee){ g_ptr_array_index (self->routines, 0) };

  by_selector = g_hash_table_lookup (self->callees, holder);
  if (by_selector == NULL)
    g_hash_table_insert (self->callees, (gpointer) holder,
                         by_selector = g_hash_table_new_full (
                             NULL, NULL, (GDestroyNotify) g_ref_string_release, g_free));
  if ((callee = g_hash_table_lookup (by_selector, method->selector)) != NULL)
    return *callee;

  callee = g_new0 (Callee, 1);
  graph = self->library != NULL ? sg_graal_find_method (self->library, holder, method) : NULL;
  if (graph != NULL)
    callee->routine = sg_graal_add_routine (self, graph);
  if (callee->routine != NULL && callee->routine->program->start == SG_NONE)
    callee->routine = NULL;
  callee->builtin = sg_builtin_find (holder, method);
  if (callee->builtin != NULL && callee->routine != NULL &&
      has_unknown_constant (callee->routine->program))
    callee->routine = NULL;

  g_hash_table_insert (by_selector, g_ref_string_acquire (method->selector), callee);
  return *callee;
}

/* Without the class hierarchy, a virtual method is found only in the receiver's own class. */
static const char *
find_holder (SgGraalMachine *self, const SgGraalOp *op)
{
  if (op->call.kind != SG_CALL_VIRTUAL)
    return op->call.method->holder;

  return sg_java_heap_get (self->state.heap, sg_graal_get_operand (self, op, 0).reference)
      ->class_name;
}

static SgGraalProgress
enter (SgGraalMachine *self, const SgGraalOp *op, const SgGraalRoutine *routine)
{
  SgJavaValue arguments[MAX_ARGUMENTS];
  guint n_arguments = MIN (op->n_operands, MAX_ARGUMENTS);

  if (self->parent_instance.depth >= self->parent_instance.limits.depth && !self->is_replaying)
    return sg_graal_stop (self, SG_ERROR_LIMIT,
                          _ ("The run has reached the limit on call depth, %u"),
                          self->parent_instance.limits.depth);
  if ((self->state.slots->len + (gsize) routine->program->n_slots) * sizeof (SgGraalSlot) >
      SG_GRAAL_MAX_STACK_SIZE)
    return sg_graal_stop (self, SG_ERROR_LIMIT, _ ("The call stack has reached its limit on size"));
  if (routine->program->expects_wide_strings && !op->call.method->is_static &&
      sg_java_is_string (op->call.method->holder) &&
      sg_graal_check_coder (self, sg_graal_get_operand (self, op, 0).reference) != SG_GRAAL_DONE)
    return SG_GRAAL_STOPPED;

  for (guint i = 0; i < n_arguments; i++)
    arguments[i] = sg_graal_get_operand (self, op, i);

  sg_graal_push_frame (self, routine, arguments, n_arguments);
  return SG_GRAAL_MOVED;
}

static int
compare_answers (gconstpointer a, gconstpointer b)
{
  guint64 first = ((const SgGraalAnswer *) a)->n_steps;
  guint64 second = ((const SgGraalAnswer *) b)->n_steps;

  return (first > second) - (first < second);
}

static void
stop_at_call (SgGraalMachine *self, const SgGraalOp *op, gboolean is_built_in)
{
  const SgJavaMethod *method = op->call.method;
  const char *holder = find_holder (self, op);

  if (is_built_in)
    sg_graal_stop (
        self, SG_ERROR_UNSUPPORTED,
        /* Translators: %s is a Java method. */
        _ ("There is no graph of %s, and Seaglass cannot work out its result for these arguments"),
        method->key);
  else if (holder != method->holder)
    /* Translators: a Java method, and the class of the object that it is called on. */
    sg_graal_stop (self, SG_ERROR_UNSUPPORTED, _ ("There is no graph of %s in %s"), method->key,
                   holder);
  else
    /* Translators: %s is a Java method. */
    sg_graal_stop (self, SG_ERROR_UNSUPPORTED, _ ("There is no graph of %s"), method->key);
}

static SgGraalProgress
ask (SgGraalMachine *self, const SgGraalOp *op, gboolean is_built_in, SgGraalOutcome *outcome)
{
  const SgJavaMethod *method = op->call.method;
  SgGraalAnswer wanted = { self->state.n_steps };
  guint index = 0;

  if (!g_array_binary_search (self->answers, &wanted, compare_answers, &index))
    {
      stop_at_call (self, op, is_built_in);
      return sg_graal_wait (self);
    }

  if (method->result_type != SG_JAVA_VOID &&
      !sg_graal_signature_parse (self->signature, self->state.heap, method->result_class,
                                 g_array_index (self->answers, SgGraalAnswer, index).typed,
                                 &outcome->value, NULL))
    return sg_graal_stop_at_full_heap (self);

  return SG_GRAAL_DONE;
}

/* The compiled code leaves an exception that it has no edge for to the interpreter. */
static SgGraalProgress
throw_at (SgGraalMachine *self, const SgGraalOp *call, gsize exception, SgGraalOutcome *outcome)
{
  if (call->successors.n_items < 2)
    return sg_graal_deoptimize (self, "NotCompiledExceptionHandler");

  self->state.exception = exception;
  *outcome = (SgGraalOutcome){ .successor = 1 };
  return SG_GRAAL_DONE;
}

static SgGraalProgress
throw_new (SgGraalMachine *self, const SgGraalOp *op, const char *name, SgGraalOutcome *outcome)
{
  gsize exception =
      sg_java_heap_add_object (self->state.heap, sg_java_intern_class (name), SG_OBJECT_PARTIAL);

  return exception != 0 ? throw_at (self, op, exception, outcome)
                        : sg_graal_stop_at_full_heap (self);
}

static SgGraalProgress
call_builtin (SgGraalMachine *self,
              const SgGraalOp *op,
              const SgBuiltin *builtin,
              SgGraalOutcome *outcome)
{
  SgBuiltinCall call = { self, self->state.heap, op->call.method, .n_in = op->n_operands };
  guint64 work = self->state.work;

  for (guint i = 0; i < call.n_in; i++)
    {
      call.in[i] = sg_graal_get_operand (self, op, i);
      sg_graal_depend_on (self, sg_java_leeway_of (call.in[i]));
    }

  switch (builtin->run (&call))
    {
    case SG_BUILTIN_RETURNS:
      if (call.method->result_type != SG_JAVA_VOID)
        outcome->value = call.result;
      return SG_GRAAL_DONE;
    case SG_BUILTIN_THROWS:
      return throw_new (self, op, call.thrown, outcome);
    case SG_BUILTIN_DECLINES:
      self->state.work = work;
      return ask (self, op, TRUE, outcome);
    case SG_BUILTIN_OVERFLOWS_HEAP:
      return sg_graal_stop_at_full_heap (self);
    default:
      return SG_GRAAL_STOPPED;
    }
}

static SgGraalProgress
call_math (SgGraalMachine *self, const SgGraalOp *op, SgGraalOutcome *outcome)
{
  if (!sg_graal_can_compute (self, op))
    return sg_graal_stop_at_wrong_type (self);

  outcome->value = sg_java_type_get_default (op->call.method->result_type);
  if (sg_graal_compute (self, op, &outcome->value))
    return SG_GRAAL_DONE;

  return throw_new (self, op, "java.lang.ArithmeticException", outcome);
}

/* The message and the stack trace are not kept, and so must not read as null. */
static SgGraalProgress
call_throwable (SgGraalMachine *self, const SgGraalOp *op, SgGraalOutcome *outcome)
{
  SgJavaValue receiver = sg_graal_get_operand (self, op, 0);
  SgJavaObject *object = sg_java_heap_get (self->state.heap, receiver.reference);

  if (object->shape == SG_OBJECT_INSTANCE)
    object->shape = SG_OBJECT_PARTIAL;
  if (op->call.method->result_type == SG_JAVA_OBJECT)
    outcome->value = receiver;

  return SG_GRAAL_DONE;
}

SgGraalProgress
sg_graal_run_call (SgGraalMachine *self, const SgGraalOp *op, SgGraalOutcome *outcome)
{
  Callee callee;

  if (!op->call.method->is_static)
    {
      SgJavaValue receiver = sg_graal_get_operand (self, op, 0);

      if (receiver.kind != SG_KIND_REFERENCE)
        return sg_graal_stop_at_wrong_type (self);
      if (receiver.reference == 0)
        return sg_graal_deoptimize (self, "NullCheckException");
    }

  switch (op->call.kind)
    {
    case SG_CALL_NOTHING:
      return SG_GRAAL_DONE;
    case SG_CALL_MATH:
      return call_math (self, op, outcome);
    case SG_CALL_THROWABLE:
      return call_throwable (self, op, outcome);
    default:
      callee = find_callee (self, find_holder (self, op), op->call.method);
      if (callee.routine != NULL)
        return enter (self, op, callee.routine);
      return callee.builtin != NULL ? call_builtin (self, op, callee.builtin, outcome)
                                    : ask (self, op, FALSE, outcome);
    }
}

static SgGraalProgress
finish (SgGraalMachine *self, gboolean throws, SgJavaValue value)
{
  const SgJavaMethod *method = self->signature->method;
  g_autoptr (GString) text = g_string_new (NULL);
  SgJavaType type = sg_java_value_get_type (value);

  if (method != NULL && sg_java_type_accepts (method->result_type, value))
    {
      type = method->result_type;
      value = sg_java_type_narrow (type, value);
    }

  if (throws)
    g_string_append (text, sg_java_heap_get (self->state.heap, value.reference)->class_name);
  else if (value.kind == SG_KIND_NONE)
    g_string_append (text, "void");
  else if (type == SG_JAVA_VOID)
    return sg_graal_stop_at_wrong_type (self);
  else if (!sg_java_print_result (self->state.heap, type, value, MAX_RESULT_LENGTH, text))
    return sg_graal_stop (
        self, SG_ERROR_UNSUPPORTED,
        _ ("The result holds a constant object, whose content is not in the dump"));

  self->slots[self->frame->target] = (SgGraalSlot){ value, TRUE };
  g_free (self->result);
  self->result = g_string_free (g_steal_pointer (&text), FALSE);
  sg_machine_finish (SG_MACHINE (self), throws ? SG_RUN_THREW : SG_RUN_RETURNED);

  return SG_GRAAL_MOVED;
}

SgGraalProgress
sg_graal_run_exit (SgGraalMachine *self, const SgGraalOp *op)
{
  SgMachine *machine = &self->parent_instance;
  gboolean throws = op->opcode == SG_OP_UNWIND;
  SgGraalOutcome outcome = { 0 };

  if (op->n_operands > 0)
    self->latest_value = outcome.value = sg_graal_get_operand (self, op, 0);
  if (throws && outcome.value.reference == 0)
    return sg_graal_deoptimize (self, "NullCheckException");
  if (machine->depth == 0)
    return finish (self, throws, outcome.value);

  g_array_set_size (self->state.slots, self->frame->first_slot);
  g_array_set_size (self->state.frames, machine->depth);
  sg_graal_focus (self);
  machine->next.node = self->frame->target;
  machine->returned_to = machine->next;

  if (!throws || throw_at (self, &self->ops[machine->next.node], outcome.value.reference,
                           &outcome) == SG_GRAAL_DONE)
    sg_graal_complete (self, machine->next.node, &outcome);

  return SG_GRAAL_MOVED;
}
