#include "config.h"

#include "executor/sg-machine.h"

#include <glib/gi18n.h>

#include "util/sg-error.h"
#include "util/sg-text.h"

#define MAX_NAME_CHARS 120

G_DEFINE_ABSTRACT_TYPE (SgMachine, sg_machine, G_TYPE_OBJECT)

enum
{
  PROP_GRAPH = 1,
};

static void
sg_machine_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  SgMachine *self = SG_MACHINE (object);

  if (id != PROP_GRAPH)
    {
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
      return;
    }

  self->graph = g_value_dup_boxed (value);
  self->next = (SgPlace){ self->graph, SG_NONE };
}

static void
sg_machine_finalize (GObject *object)
{
  SgMachine *self = SG_MACHINE (object);

  g_clear_pointer (&self->graph, sg_graph_unref);
  g_clear_error (&self->error);
  g_array_unref (self->violations);

  G_OBJECT_CLASS (sg_machine_parent_class)->finalize (object);
}

static void
sg_machine_class_init (SgMachineClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->set_property = sg_machine_set_property;
  object_class->finalize = sg_machine_finalize;

  g_object_class_install_property (
      object_class, PROP_GRAPH,
      g_param_spec_boxed ("graph", NULL, NULL, SG_TYPE_GRAPH,
                          G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS));
}

static void
sg_machine_init (SgMachine *self)
{
  self->violations = sg_stamp_violations_new ();
  self->limits = SG_RUN_LIMITS_DEFAULT;
  self->selected_frame = SG_NONE;
}

static void
make_ready (SgMachine *self)
{
  self->status = SG_RUN_READY;
  g_clear_error (&self->error);
}

void
sg_machine_start (SgMachine *self)
{
  make_ready (self);
  self->n_steps = 0;
  self->depth = 0;
  g_array_set_size (self->violations, 0);
  self->next = (SgPlace){ self->graph, SG_NONE };
  SG_MACHINE_GET_CLASS (self)->start (self);
}

gboolean
sg_machine_step (SgMachine *self, GCancellable *cancellable)
{
  if (self->status != SG_RUN_READY || !SG_MACHINE_GET_CLASS (self)->step (self, cancellable))
    return FALSE;

  self->n_steps++;
  return TRUE;
}

SgRunStatus
sg_machine_run (SgMachine *self, GCancellable *cancellable)
{
  sg_machine_start (self);
  while (!g_cancellable_is_cancelled (cancellable) && sg_machine_step (self, cancellable))
    continue;

  return self->status;
}

void
sg_machine_rewind (SgMachine *self, guint64 n_steps)
{
  g_return_if_fail (n_steps <= self->n_steps);

  /* A run that ended as it started has no earlier state. */
  if (self->n_steps == 0)
    return;

  /* A machine that runs again to get there, and is stopped on the way, lowers the count. */
  make_ready (self);
  self->n_steps = n_steps;
  SG_MACHINE_GET_CLASS (self)->rewind (self, n_steps);
}

guint64
sg_machine_count_runs (SgMachine *self, SgPlace place)
{
  g_return_val_if_fail (place.node < place.graph->n_nodes, 0);

  return SG_MACHINE_GET_CLASS (self)->count_runs (self, place);
}

SgOutput *
sg_machine_inspect (SgMachine *self, SgPlace place, guint index)
{
  g_autoptr (SgOutput) output = g_new0 (SgOutput, 1);

  g_return_val_if_fail (place.node < place.graph->n_nodes, NULL);

  if (!SG_MACHINE_GET_CLASS (self)->inspect (self, place, index, output))
    return NULL;

  return g_steal_pointer (&output);
}

char *
sg_machine_summarize (SgMachine *self, SgPlace place)
{
  g_return_val_if_fail (place.node < place.graph->n_nodes, NULL);

  return SG_MACHINE_GET_CLASS (self)->summarize (self, place);
}

char *
sg_machine_describe_result (SgMachine *self)
{
  if (self->status == SG_RUN_READY)
    return NULL;
  if (self->error != NULL)
    return g_strdup (self->error->message);

  return SG_MACHINE_GET_CLASS (self)->describe_result (self);
}

char *
sg_machine_describe_effects (SgMachine *self)
{
  SgMachineClass *klass = SG_MACHINE_GET_CLASS (self);

  return klass->describe_effects != NULL ? klass->describe_effects (self) : NULL;
}

char *
sg_machine_describe_statics (SgMachine *self)
{
  SgMachineClass *klass = SG_MACHINE_GET_CLASS (self);

  return klass->describe_statics != NULL ? klass->describe_statics (self) : NULL;
}

GPtrArray *
sg_machine_list_frame_states (SgMachine *self)
{
  g_autoptr (GPtrArray) states = NULL;

  if (self->status != SG_RUN_DEOPTIMIZED)
    return NULL;

  states = SG_MACHINE_GET_CLASS (self)->list_frame_states (self);
  return states->len > 0 ? g_steal_pointer (&states) : NULL;
}

void
sg_machine_set_limits (SgMachine *self, SgRunLimits limits)
{
  self->limits = limits;
}

SgPlace
sg_machine_get_frame (SgMachine *self, guint depth)
{
  return depth < self->depth ? SG_MACHINE_GET_CLASS (self)->get_caller (self, depth) : self->next;
}

void
sg_machine_select_frame (SgMachine *self, guint depth)
{
  self->selected_frame = depth;
}

void
sg_machine_set_asks (SgMachine *self, gboolean asks)
{
  self->asks = asks;
}

SgPrompt *
sg_machine_dup_question (SgMachine *self)
{
  return self->status == SG_RUN_WAITING ? SG_MACHINE_GET_CLASS (self)->dup_question (self) : NULL;
}

gboolean
sg_machine_answer (SgMachine *self, const char *typed, GError **error)
{
  g_return_val_if_fail (self->status == SG_RUN_WAITING, FALSE);

  if (!SG_MACHINE_GET_CLASS (self)->answer (self, typed, error))
    return FALSE;

  make_ready (self);
  return TRUE;
}

void
sg_machine_finish (SgMachine *self, SgRunStatus status)
{
  self->status = status;
  self->next.node = SG_NONE;
}

void
sg_machine_fail (SgMachine *self, GError *error)
{
  g_clear_error (&self->error);
  self->error = error;

  if (g_error_matches (error, SG_ERROR, SG_ERROR_UNSUPPORTED))
    self->status = SG_RUN_UNSUPPORTED;
  else if (g_error_matches (error, SG_ERROR, SG_ERROR_LIMIT))
    self->status = SG_RUN_LIMIT;
  else
    self->status = SG_RUN_ERROR;
}

void
sg_output_free (SgOutput *self)
{
  g_free (self->text);
  g_clear_object (&self->object);
  g_free (self);
}

static void
violation_clear (gpointer data)
{
  SgStampViolation *violation = data;

  g_free (violation->value);
  g_free (violation->stamp);
  g_free (violation->sentence);
}

GArray *
sg_stamp_violations_new (void)
{
  GArray *violations = g_array_new (FALSE, FALSE, sizeof (SgStampViolation));

  g_array_set_clear_func (violations, violation_clear);
  return violations;
}

const char *
sg_run_status_to_string (SgRunStatus status)
{
  static const char *const words[] = {
    [SG_RUN_READY] = "ready",
    [SG_RUN_WAITING] = "waiting",
    [SG_RUN_RETURNED] = "returned",
    [SG_RUN_THREW] = "threw",
    [SG_RUN_DEOPTIMIZED] = "deoptimized",
    [SG_RUN_UNSUPPORTED] = "unsupported",
    [SG_RUN_LIMIT] = "limit",
    [SG_RUN_ERROR] = "error",
  };

  return words[status];
}

char *
sg_run_status_describe (SgRunStatus status, const char *result)
{
  switch (status)
    {
    case SG_RUN_RETURNED:
      /* Translators: %s is the result of a run. */
      return g_strdup_printf (_ ("Returned %s"), result);
    case SG_RUN_THREW:
      /* Translators: %s is the class of a Java exception. */
      return g_strdup_printf (_ ("Threw %s"), result);
    case SG_RUN_DEOPTIMIZED:
      /* Translators: compiled code handed back to the interpreter; %s is the reason. */
      return g_strdup_printf (_ ("Deoptimized: %s"), result);
    case SG_RUN_UNSUPPORTED:
      /* Translators: %s is a sentence that says what cannot be run. */
      return g_strdup_printf (_ ("Unsupported. %s"), result);
    default:
      return g_strdup (result);
    }
}

char *
sg_run_effects_describe (const char *effects, const char *statics)
{
  g_autoptr (GString) text = g_string_new (NULL);

  if (effects != NULL)
    /* Translators: %s is a list of the arrays and objects that were passed to a method. */
    g_string_append_printf (text, _ ("Arguments afterwards: %s"), effects);
  if (effects != NULL && statics != NULL)
    g_string_append (text, " · ");
  if (statics != NULL)
    /* Translators: %s is a list of Java fields with their values. */
    g_string_append_printf (text, _ ("Static fields afterwards: %s"), statics);

  return text->len > 0 ? g_string_free (g_steal_pointer (&text), FALSE) : NULL;
}

char *
sg_place_describe (SgPlace place)
{
  const SgNode *node = &place.graph->nodes[place.node];
  g_autofree char *name = sg_text_to_line (node->name, MAX_NAME_CHARS);

  return g_strdup_printf ("%d %s", node->id, name);
}
