#include "config.h"

#include "executor/graal/sg-graal-phases.h"

#include <glib/gi18n.h>

#include "executor/graal/sg-graal-machine-private.h"

/* At high dump levels, a compilation also holds the graphs of methods that it inlines. */
static gboolean
is_own_phase (SgGraalPhases *self, const SgEntry *entry, const SgGraph *graph)
{
  g_autoptr (SgJavaMethod) method = NULL;
  const SgJavaMethod *own;

  if (sg_machine_kind_find (graph) != &sg_graal_machine_kind)
    return FALSE;

  if (self->signature == NULL && graph->n_nodes > 1)
    {
      self->signature = sg_graal_signature_find (
          (SgEntryRef){ self->request->source.document, entry }, graph, self->request->library);
      g_free (self->key);
      self->key = sg_graal_dup_method_key (graph);
    }

  if (self->signature == NULL)
    return TRUE;
  if (!sg_graal_has_method_key (graph, self->key))
    return FALSE;

  /* A key has no packages, so two methods may share it. */
  own = self->signature->method;
  method = sg_graal_find_own_method (graph);
  return own == NULL || method == NULL || sg_java_method_is (method, own->holder, own->selector);
}

SgGraalMachine *
sg_graal_phases_prepare (SgGraalPhases *self, const SgEntry *entry, SgGraph *graph)
{
  g_autoptr (SgGraalSignature) own = NULL;
  SgGraalMachine *machine;

  if (!is_own_phase (self, entry, graph))
    return NULL;
  if (self->signature == NULL)
    own = sg_graal_signature_new (graph);

  machine = sg_graal_machine_new (graph, own ?: self->signature, self->request->library);
  sg_graal_machine_set_arguments (machine, (const char *const *) self->request->arguments);
  sg_graal_machine_set_statics (machine, (const char *const *) self->request->statics);
  sg_machine_set_limits (SG_MACHINE (machine), self->request->limits);

  return machine;
}

void
sg_graal_phases_clear (SgGraalPhases *self)
{
  g_clear_pointer (&self->signature, sg_graal_signature_unref);
  g_clear_pointer (&self->key, g_free);
}

/* The choice that Java leaves open, and that may explain why the answer has changed. */
static SgJavaLeeway
find_leeway (const SgGraalBaseline *self, const SgGraalMachine *machine, gboolean has_same_effects)
{
  if (self->leeway != SG_LEEWAY_NONE)
    return self->leeway;
  if (machine->state.leeway != SG_LEEWAY_NONE)
    return machine->state.leeway;
  if (has_same_effects && sg_java_leeway_covers (self->value, machine->latest_value))
    return SG_LEEWAY_LAST_BITS;

  return SG_LEEWAY_NONE;
}

void
sg_graal_baseline_compare (SgGraalBaseline *self,
                           SgRunResult *result,
                           const SgGraalMachine *machine)
{
  g_autofree char *answer = g_steal_pointer (&self->answer);
  g_autofree char *effects = g_steal_pointer (&self->effects);

  self->answer = g_strjoin ("\n", sg_run_status_to_string (result->status), result->result, NULL);
  self->effects = g_strjoin ("\n", result->effects ?: "", result->statics, NULL);
  if (answer != NULL &&
      (!g_str_equal (answer, self->answer) || !g_str_equal (effects, self->effects)))
    {
      result->inconclusive = sg_java_leeway_describe (
          find_leeway (self, machine, g_str_equal (effects, self->effects)));
      if (result->inconclusive == NULL && g_str_equal (answer, self->answer) &&
          (self->has_hidden_effects || machine->has_hidden_effects))
        result->inconclusive = _ ("the content of a constant that it stores is not in the dump");
      result->differs = result->inconclusive == NULL;
    }

  self->has_hidden_effects = machine->has_hidden_effects;
  self->value = machine->latest_value;
  self->leeway = machine->state.leeway;
}

void
sg_graal_baseline_clear (SgGraalBaseline *self)
{
  g_clear_pointer (&self->answer, g_free);
  g_clear_pointer (&self->effects, g_free);
}

static SgRunResult *
run_phase (SgGraalPhases *phases,
           SgGraalBaseline *baseline,
           const SgEntry *entry,
           GCancellable *cancellable,
           GError **error)
{
  g_autoptr (GError) damage = NULL;
  g_autoptr (SgGraph) graph =
      sg_document_load (phases->request->source.document, entry, cancellable, &damage);
  g_autoptr (SgGraalMachine) graal = NULL;
  SgMachine *machine;
  SgRunResult *result;

  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  if (graph == NULL)
    return sg_run_result_new (entry, SG_RUN_ERROR, g_strdup (damage->message));

  graal = sg_graal_phases_prepare (phases, entry, graph);
  if (graal == NULL)
    return sg_run_result_new (entry, SG_RUN_UNSUPPORTED,
                              g_strdup (_ ("This graph is not a phase of the compiled method")));

  machine = SG_MACHINE (graal);
  sg_machine_run (machine, cancellable);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  if (g_error_matches (machine->error, SG_ERROR, SG_ERROR_INVALID))
    {
      g_propagate_error (error, g_error_copy (machine->error));
      return NULL;
    }

  result = sg_run_result_new_for_machine (entry, machine);
  if (sg_run_result_has_answer (result))
    sg_graal_baseline_compare (baseline, result, graal);

  return result;
}

gboolean
sg_graal_run_phases (const SgRunRequest *request,
                     SgRunResultFunc func,
                     gpointer user_data,
                     GCancellable *cancellable,
                     GError **error)
{
  g_autoptr (GPtrArray) entries =
      sg_document_list_phases (request->source.document, request->source.entry);
  g_auto (SgGraalPhases) phases = { request };
  g_auto (SgGraalBaseline) baseline = { 0 };

  for (guint i = 0; i < entries->len; i++)
    {
      SgRunResult *result = run_phase (&phases, &baseline, entries->pdata[i], cancellable, error);

      if (result == NULL)
        return FALSE;

      func (result, user_data);
    }

  return TRUE;
}
