#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "executor/check/sg-check.h"
#include "executor/graal/sg-graal-machine-private.h"
#include "executor/graal/sg-graal-node.h"
#include "executor/graal/sg-java-literal.h"
#include "executor/graal/sg-java-printer.h"
#include "util/sg-text.h"

#define MAX_SUMMARY_CHARS 24

G_DEFINE_FINAL_TYPE (SgGraalMachine, sg_graal_machine, SG_TYPE_MACHINE)

const SgGraalRoutine *
sg_graal_get_main_routine (SgGraalMachine *self)
{
  if (self->routines->len == 0)
    sg_graal_add_routine (self, SG_MACHINE (self)->graph);

  return g_ptr_array_index (self->routines, 0);
}

static gboolean
check_graph (const SgGraalProgram *program, GError **error)
{
  if (program->graph->n_nodes <= 1)
    g_set_error_literal (error, SG_ERROR, SG_ERROR_UNSUPPORTED,
                         _ ("This graph is still empty: the method is parsed in a later phase"));
  else if (program->start == SG_NONE)
    g_set_error_literal (error, SG_ERROR, SG_ERROR_UNSUPPORTED,
                         _ ("This graph has no start node, and so cannot be run"));
  else
    return TRUE;

  return FALSE;
}

static void
set_count_error (const SgGraalSignature *signature, guint n_given, GError **error)
{
  guint n_wanted = signature->parameters->len;
  g_autoptr (GString) types = g_string_new (NULL);

  for (guint i = 0; i < n_wanted; i++)
    {
      const char *class_name = g_ptr_array_index (signature->parameters, i);

      g_string_append_printf (types, "%s%s", i > 0 ? ", " : "", class_name ? class_name : "?");
    }

  g_set_error (
      error, SG_ERROR, SG_ERROR_INVALID,
      /* Translators: the number of parameters, a list of their types, and the number given. */
      ngettext ("The method takes %u argument (%s), not %u",
                "The method takes %u arguments (%s), not %u", n_wanted),
      n_wanted, types->str, n_given);
}

static gboolean
bind_arguments (SgGraalMachine *self, GError **error)
{
  const SgGraalSignature *signature = self->signature;
  guint n_wanted = signature->parameters->len;
  guint n_given = g_strv_length (self->arguments);
  guint n_implied =
      signature->method != NULL && !signature->method->is_static && n_given < n_wanted;

  /* Without a method, the last parameters may be there but unused. */
  if (n_given + n_implied < n_wanted || (signature->method != NULL && n_given > n_wanted))
    {
      set_count_error (signature, n_given, error);
      return FALSE;
    }

  g_array_set_size (self->inputs, n_wanted);
  for (guint i = 0; i < n_wanted; i++)
    {
      const char *class_name = g_ptr_array_index (signature->parameters, i);

      if (class_name != NULL &&
          !sg_graal_signature_parse (signature, self->state.heap, class_name,
                                     i < n_implied ? "{}" : self->arguments[i - n_implied],
                                     &g_array_index (self->inputs, SgJavaValue, i), error))
        return FALSE;
    }

  return TRUE;
}

static char *
print_inputs (SgGraalMachine *self, const SgJavaHeap *heap)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < self->inputs->len; i++)
    {
      SgJavaValue value = g_array_index (self->inputs, SgJavaValue, i);

      if (value.kind != SG_KIND_REFERENCE)
        continue;
      if (text->len > 0)
        g_string_append (text, ", ");
      if (!sg_java_print (heap, SG_JAVA_OBJECT, value, SG_MAX_TEXT_LENGTH, text))
        self->has_hidden_effects = TRUE;
    }

  return g_string_free (text, FALSE);
}

static void
forget_run (SgGraalMachine *self)
{
  sg_graal_state_clear (&self->state);
  g_clear_pointer (&self->checkpoints, sg_graal_checkpoints_free);
  g_clear_pointer (&self->input_heap, sg_java_heap_free);
  g_clear_pointer (&self->result, g_free);
  g_array_set_size (self->inputs, 0);
  g_array_set_size (self->answers, 0);
  self->has_hidden_effects = FALSE;
  self->latest_place = (SgPlace){ 0 };
}

static void
sg_graal_machine_start (SgMachine *machine)
{
  SgGraalMachine *self = SG_GRAAL_MACHINE (machine);
  const SgGraalRoutine *routine = sg_graal_get_main_routine (self);
  GError *error = NULL;

  forget_run (self);
  sg_graal_state_init (&self->state);
  self->checkpoints = sg_graal_checkpoints_new ();

  if (!check_graph (routine->program, &error) || !bind_arguments (self, &error))
    {
      sg_machine_fail (machine, error);
      return;
    }

  self->input_heap = sg_java_heap_copy (self->state.heap);
  self->end_of_inputs = self->state.heap->words->len;
  sg_graal_push_frame (self, routine, (SgJavaValue *) self->inputs->data, self->inputs->len);
  self->checkpoint_due = sg_graal_checkpoints_add (self->checkpoints, &self->state);
  sg_graal_find_next (self);
}

static gboolean
sg_graal_machine_step (SgMachine *machine, GCancellable *cancellable)
{
  return sg_graal_step ((SgGraalMachine *) machine);
}

static void
forget_future (SgGraalMachine *self, guint64 n_steps)
{
  GArray *answers = self->answers;
  GArray *violations = SG_MACHINE (self)->violations;

  while (answers->len > 0 &&
         g_array_index (answers, SgGraalAnswer, answers->len - 1).n_steps >= n_steps)
    g_array_set_size (answers, answers->len - 1);

  /* Those of step 0 are about constants and arguments, and were found before it. */
  while (violations->len > 0 &&
         g_array_index (violations, SgStampViolation, violations->len - 1).n_steps >=
             MAX (n_steps, 1))
    g_array_set_size (violations, violations->len - 1);
}

static void
sg_graal_machine_rewind (SgMachine *machine, guint64 n_steps)
{
  SgGraalMachine *self = SG_GRAAL_MACHINE (machine);

  forget_future (self, n_steps);
  self->checkpoint_due = sg_graal_checkpoints_restore (self->checkpoints, n_steps, &self->state);
  self->latest_place = (SgPlace){ 0 };
  sg_graal_focus (self);
  sg_graal_find_next (self);

  self->is_replaying = TRUE;
  while (self->state.n_steps < n_steps && sg_graal_step (self))
    continue;
  self->is_replaying = FALSE;
}

static guint64
sg_graal_machine_count_runs (SgMachine *machine, SgPlace place)
{
  SgGraalMachine *self = SG_GRAAL_MACHINE (machine);

  for (guint i = 0; i < self->routines->len; i++)
    {
      const SgGraalRoutine *routine = g_ptr_array_index (self->routines, i);

      if (routine->program->graph == place.graph && routine->first_count < self->state.counts->len)
        return g_array_index (self->state.counts, guint64, routine->first_count + place.node);
    }

  return 0;
}

static SgJavaValue
find_value (SgGraalMachine *self, SgPlace place)
{
  const GArray *frames = self->state.frames;
  guint selected = SG_MACHINE (self)->selected_frame;

  if (frames == NULL || frames->len == 0)
    return (SgJavaValue){ 0 };

  /* A return's own frame is gone by now. */
  if (selected == SG_NONE && sg_place_equal (place, self->latest_place) &&
      self->latest_value.kind != SG_KIND_NONE)
    return self->latest_value;

  for (guint depth = MIN (selected, frames->len - 1) + 1; depth-- > 0;)
    {
      const SgGraalFrame *frame = &g_array_index (frames, SgGraalFrame, depth);

      if (frame->routine->program->graph == place.graph)
        return g_array_index (self->state.slots, SgGraalSlot, frame->first_slot + place.node).value;
    }

  return (SgJavaValue){ 0 };
}

static char *
print_value (SgGraalMachine *self, SgPlace place, gsize max_length)
{
  SgJavaValue value = find_value (self, place);
  GString *text;

  if (value.kind == SG_KIND_ADDRESS)
    return sg_graal_describe_address (self, value);
  if (value.kind == SG_KIND_CLASS && value.bits <= SG_CLASS_ELEMENT)
    return g_strdup (value.class_name != NULL ? value.class_name : "null");
  if (sg_java_value_get_type (value) == SG_JAVA_VOID)
    return NULL;

  text = g_string_new (NULL);
  sg_java_print (self->state.heap, sg_java_value_get_type (value), value, max_length, text);
  return g_string_free (text, FALSE);
}

static gboolean
sg_graal_machine_inspect (SgMachine *machine, SgPlace place, guint index, SgOutput *output)
{
  if (index == 0)
    output->text = print_value (SG_GRAAL_MACHINE (machine), place, SG_MAX_TEXT_LENGTH);

  return output->text != NULL;
}

static char *
sg_graal_machine_summarize (SgMachine *machine, SgPlace place)
{
  g_autofree char *text = print_value (SG_GRAAL_MACHINE (machine), place, MAX_SUMMARY_CHARS);

  return text != NULL ? sg_text_to_line (text, MAX_SUMMARY_CHARS) : NULL;
}

static gboolean
sg_graal_machine_get_number (SgMachine *machine, SgPlace place, SgValue *number)
{
  SgJavaValue value = SG_GRAAL_MACHINE (machine)->latest_value;

  if (value.kind == SG_KIND_REAL)
    *number = (SgValue){ value.bits == 32 ? SG_VALUE_FLOAT : SG_VALUE_DOUBLE, .real = value.real };
  else
    *number = (SgValue){ SG_VALUE_INTEGER, .integer = value.integer };

  return (value.kind & (SG_KIND_NUMBER | SG_KIND_TRUTH)) != 0;
}

static SgNonfinite
sg_graal_machine_find_nonfinite (SgMachine *machine, SgPlace place)
{
  SgJavaValue value = ((SgGraalMachine *) machine)->latest_value;

  if (value.kind != SG_KIND_REAL || isfinite (value.real))
    return 0;

  return isnan (value.real) ? SG_NONFINITE_NAN : SG_NONFINITE_INFINITY;
}

static char *
sg_graal_machine_describe_result (SgMachine *machine)
{
  return g_strdup (SG_GRAAL_MACHINE (machine)->result);
}

static SgPlace
sg_graal_machine_get_caller (SgMachine *machine, guint depth)
{
  const SgGraalFrame *frame =
      &g_array_index (SG_GRAAL_MACHINE (machine)->state.frames, SgGraalFrame, depth);

  return (SgPlace){ frame->routine->program->graph, frame->target };
}

static char *
sg_graal_machine_describe_effects (SgMachine *machine)
{
  SgGraalMachine *self = SG_GRAAL_MACHINE (machine);
  g_autofree char *before = NULL;
  g_autofree char *after = NULL;

  /* Printing takes longer than a short run. */
  if (self->input_heap == NULL ||
      memcmp (self->input_heap->words->data, self->state.heap->words->data,
              self->end_of_inputs * sizeof (guint64)) == 0)
    return NULL;

  before = print_inputs (self, self->input_heap);
  after = print_inputs (self, self->state.heap);
  return !g_str_equal (before, after) ? g_steal_pointer (&after) : NULL;
}

static char *
sg_graal_machine_describe_statics (SgMachine *machine)
{
  return sg_graal_describe_statics (SG_GRAAL_MACHINE (machine));
}

static GPtrArray *
sg_graal_machine_list_frame_states (SgMachine *machine)
{
  return sg_graal_list_frame_states (SG_GRAAL_MACHINE (machine));
}

/* A virtual object comes into being in the commits that list it. */
static void
sg_graal_machine_list_hosts (SgMachine *machine, SgPlace place, GArray *hosts)
{
  sg_graal_node_list_users ((SgGraalNode){ place.graph, place.node }, "virtualObjects", hosts);
}

static SgPrompt *
ask_for_static (const SgJavaField *field)
{
  const char *type = field->class_name;
  /* Translators: a Java type, and a static field. */
  SgPrompt *prompt =
      sg_prompt_new (g_strdup_printf (_ ("Which %s does %s hold?"), type, field->name), type,
                     sg_java_get_blank_literal (type));

  prompt->static_name = g_strdup (field->name);
  return prompt;
}

static SgPrompt *
ask_for_result (const SgJavaMethod *method)
{
  const char *type = method->result_class;

  if (method->result_type == SG_JAVA_VOID)
    /* Translators: %s is a Java method that has no result. */
    return sg_prompt_new (g_strdup_printf (_ ("Go on as if %s did nothing?"), method->key), NULL,
                          "");

  /* Translators: a Java type, and a method. */
  return sg_prompt_new (g_strdup_printf (_ ("Which %s does %s return?"), type, method->key), type,
                        sg_java_get_blank_literal (type));
}

static SgPrompt *
sg_graal_machine_dup_question (SgMachine *machine)
{
  SgGraalMachine *self = SG_GRAAL_MACHINE (machine);
  const SgGraalOp *op = &self->ops[machine->next.node];

  return op->opcode == SG_OP_CALL ? ask_for_result (op->call.method)
                                  : ask_for_static (&self->wanted_static);
}

static gboolean
sg_graal_machine_answer (SgMachine *machine, const char *typed, GError **error)
{
  SgGraalMachine *self = SG_GRAAL_MACHINE (machine);
  g_autoptr (SgPrompt) question = sg_machine_dup_question (machine);
  SgGraalAnswer answer = { self->state.n_steps };

  if (!sg_signature_check (&self->signature->parent, question, typed, error))
    return FALSE;

  if (question->static_name != NULL)
    {
      g_ptr_array_add (self->statics, g_strconcat (question->static_name, "=", typed, NULL));
      return TRUE;
    }

  answer.typed = g_strdup (typed);
  g_array_append_val (self->answers, answer);
  return TRUE;
}

static void
sg_graal_machine_finalize (GObject *object)
{
  SgGraalMachine *self = SG_GRAAL_MACHINE (object);

  forget_run (self);
  g_array_unref (self->inputs);
  g_array_unref (self->answers);
  g_hash_table_unref (self->callees);
  g_ptr_array_unref (self->routines);
  g_clear_pointer (&self->signature, sg_graal_signature_unref);
  g_clear_pointer (&self->library, sg_library_unref);
  g_strfreev (self->arguments);
  g_ptr_array_unref (self->statics);
  g_hash_table_unref (self->static_classes);
  g_hash_table_unref (self->shared_indexes);
  g_free (self->demands);
  g_free (self->stale);

  G_OBJECT_CLASS (sg_graal_machine_parent_class)->finalize (object);
}

static void
sg_graal_machine_class_init (SgGraalMachineClass *klass)
{
  SgMachineClass *machine_class = SG_MACHINE_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = sg_graal_machine_finalize;

  machine_class->start = sg_graal_machine_start;
  machine_class->step = sg_graal_machine_step;
  machine_class->rewind = sg_graal_machine_rewind;
  machine_class->count_runs = sg_graal_machine_count_runs;
  machine_class->inspect = sg_graal_machine_inspect;
  machine_class->summarize = sg_graal_machine_summarize;
  machine_class->get_number = sg_graal_machine_get_number;
  machine_class->find_nonfinite = sg_graal_machine_find_nonfinite;
  machine_class->describe_result = sg_graal_machine_describe_result;
  machine_class->get_caller = sg_graal_machine_get_caller;
  machine_class->describe_effects = sg_graal_machine_describe_effects;
  machine_class->describe_statics = sg_graal_machine_describe_statics;
  machine_class->list_frame_states = sg_graal_machine_list_frame_states;
  machine_class->list_hosts = sg_graal_machine_list_hosts;
  machine_class->dup_question = sg_graal_machine_dup_question;
  machine_class->answer = sg_graal_machine_answer;
}

static void
routine_free (gpointer routine)
{
  sg_graal_program_free (((SgGraalRoutine *) routine)->program);
  g_clear_pointer (&((SgGraalRoutine *) routine)->layout, sg_graal_layout_free);
  g_free (routine);
}

static void
answer_clear (gpointer answer)
{
  g_free (((SgGraalAnswer *) answer)->typed);
}

static void
sg_graal_machine_init (SgGraalMachine *self)
{
  self->arguments = g_new0 (char *, 1);
  self->statics = g_ptr_array_new_with_free_func (g_free);
  self->static_classes = g_hash_table_new (NULL, NULL);
  self->shared_indexes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->routines = g_ptr_array_new_with_free_func (routine_free);
  self->callees = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_hash_table_unref);
  self->inputs = g_array_new (FALSE, TRUE, sizeof (SgJavaValue));
  self->answers = g_array_new (FALSE, FALSE, sizeof (SgGraalAnswer));
  g_array_set_clear_func (self->answers, answer_clear);
}

SgGraalMachine *
sg_graal_machine_new (SgGraph *graph, SgGraalSignature *signature, SgLibrary *library)
{
  SgGraalMachine *self = g_object_new (SG_TYPE_GRAAL_MACHINE, "graph", graph, NULL);

  self->signature = (SgGraalSignature *) sg_signature_ref (&signature->parent);
  self->library = library != NULL ? sg_library_ref (library) : NULL;

  return self;
}

void
sg_graal_machine_set_arguments (SgGraalMachine *self, const char *const *arguments)
{
  g_strfreev (self->arguments);
  self->arguments = arguments != NULL ? g_strdupv ((GStrv) arguments) : g_new0 (char *, 1);
}

void
sg_graal_machine_set_statics (SgGraalMachine *self, const char *const *statics)
{
  g_ptr_array_set_size (self->statics, 0);
  for (; statics != NULL && *statics != NULL; statics++)
    g_ptr_array_add (self->statics, g_strdup (*statics));
}

gsize
sg_graal_machine_get_history_size (SgGraalMachine *self)
{
  return self->checkpoints != NULL ? sg_graal_checkpoints_get_size (self->checkpoints) : 0;
}

static SgSignature *
find_signature (const SgRunRequest *request)
{
  return &sg_graal_signature_find (request->source, request->graph, request->library)->parent;
}

static SgMachine *
create (const SgRunRequest *request)
{
  SgGraalMachine *self = sg_graal_machine_new (
      request->graph, (SgGraalSignature *) request->signature, request->library);

  sg_graal_machine_set_arguments (self, (const char *const *) request->arguments);
  sg_graal_machine_set_statics (self, (const char *const *) request->statics);
  return SG_MACHINE (self);
}

static const char *
get_stamp (SgPlace place)
{
  const char *stamp = sg_graal_node_get_text ((SgGraalNode){ place.graph, place.node }, "stamp");

  return g_strcmp0 (stamp, "void") != 0 ? stamp : NULL;
}

const SgMachineKind sg_graal_machine_kind = {
  .name = "graal",
  .features = SG_MACHINE_CALLS | SG_MACHINE_LOOPS,
  .create = create,
  .find_signature = find_signature,
  .run_phases = sg_graal_run_phases,
  .check = sg_check_compilation,
  .name_graph = sg_graal_dup_method_key,
  .get_stamp = get_stamp,
};
