#include "config.h"

#include "executor/graal/sg-graal-phases.h"

#include <glib/gi18n.h>

#include "util/sg-error.h"

typedef struct
{
  const SgPhaseRequest *request;
  GCancellable *cancellable;
  SgGraalSignature *signature; /* from the first phase that has nodes */
  const char *key;

  /* Of the latest phase that had an answer. */
  char *answer;
  char *effects;
  SgJavaValue value;
  SgJavaLeeway leeway;
} Run;

static gboolean
has_answer (const SgPhaseResult *result)
{
  return result->status == SG_RUN_RETURNED || result->status == SG_RUN_THREW;
}

static void
violation_clear (gpointer data)
{
  SgPhaseViolation *violation = data;

  g_free (violation->value);
  g_free (violation->stamp);
  g_free (violation->sentence);
}

static SgPhaseResult *
result_new (const SgEntry *entry, SgRunStatus status, char *text)
{
  SgPhaseResult *self = g_new (SgPhaseResult, 1);

  *self = (SgPhaseResult){ entry, status, text, .node_id = -1 };
  self->violations = g_array_new (FALSE, FALSE, sizeof (SgPhaseViolation));
  g_array_set_clear_func (self->violations, violation_clear);

  return self;
}

static void
add_graal_findings (SgPhaseResult *self, SgGraalMachine *machine)
{
  const GArray *violations = sg_graal_machine_get_violations (machine);

  if (has_answer (self))
    {
      self->effects = sg_graal_machine_describe_effects (machine);
      self->value = sg_graal_machine_get_result (machine);
      self->leeway = sg_graal_machine_get_leeway (machine);
    }

  for (guint i = 0; i < violations->len; i++)
    {
      const SgStampViolation *found = &g_array_index (violations, SgStampViolation, i);
      SgPhaseViolation copy = {
        found->place.graph->nodes[found->place.node].id,
        g_strdup (found->value),
        g_strdup (found->stamp),
        sg_stamp_violation_describe (found),
      };

      g_array_append_val (self->violations, copy);
    }
}

SgPhaseResult *
sg_phase_result_new (const SgEntry *entry, SgMachine *machine)
{
  SgPhaseResult *self = result_new (entry, machine->status, sg_machine_describe_result (machine));
  SgPlace place = machine->next;

  if (SG_IS_GRAAL_MACHINE (machine))
    {
      add_graal_findings (self, SG_GRAAL_MACHINE (machine));
      place = sg_graal_machine_get_frame (SG_GRAAL_MACHINE (machine),
                                          place.graph == machine->graph ? machine->depth : 0);
    }
  if (place.node != SG_NONE)
    self->node_id = place.graph->nodes[place.node].id;

  return self;
}

void
sg_phase_result_free (SgPhaseResult *self)
{
  g_free (self->result);
  g_free (self->effects);
  g_array_unref (self->violations);
  g_free (self);
}

char *
sg_phase_result_describe_excuse (const SgPhaseResult *self)
{
  if (self->excuse == SG_LEEWAY_NONE)
    return NULL;

  /* Translators: %s is a sentence that starts with “Java leaves open”. */
  return g_strdup_printf (_ ("Inconclusive: %s"), sg_java_leeway_describe (self->excuse));
}

static guint
find_culprit (const GPtrArray *results)
{
  guint violator = SG_NONE;

  for (guint i = 0; i < results->len; i++)
    {
      const SgPhaseResult *result = g_ptr_array_index (results, i);

      if (result->differs)
        return i;
      if (result->violations->len > 0)
        violator = MIN (violator, i);
    }

  return violator;
}

static char *
blame (const SgPhaseResult *result)
{
  if (result->differs)
    /* Translators: a graph's number and title. */
    return g_strdup_printf (_ ("The result first changes in graph %u, “%s”"),
                            result->entry->graph_index, result->entry->title);

  /* Translators: a graph's number and title. A stamp is what the compiler claims about a value. */
  return g_strdup_printf (_ ("A stamp is first violated in graph %u, “%s”"),
                          result->entry->graph_index, result->entry->title);
}

char *
sg_phase_results_sum_up (const GPtrArray *results, guint *culprit)
{
  guint found = find_culprit (results);
  guint n_answers = 0;

  if (culprit != NULL)
    *culprit = found;
  if (found != SG_NONE)
    return blame (g_ptr_array_index (results, found));

  for (guint i = 0; i < results->len; i++)
    {
      const SgPhaseResult *result = g_ptr_array_index (results, i);

      if (result->excuse != SG_LEEWAY_NONE)
        /* Translators: a graph's number, and a sentence that starts with “Java leaves open”. */
        return g_strdup_printf (_ ("Inconclusive: graph %u gives another result, but %s"),
                                result->entry->graph_index,
                                sg_java_leeway_describe (result->excuse));

      n_answers += has_answer (result);
    }

  if (n_answers == 0)
    return g_strdup (_ ("No phase ran to a result"));

  /* Translators: how many phases gave a result, and how many there are. */
  return g_strdup_printf (ngettext ("No difference: %u of %u phases ran to a result",
                                    "No difference: %u of %u phases ran to the same result",
                                    n_answers),
                          n_answers, results->len);
}

/* At high dump levels, a compilation also holds the graphs of methods that it inlines. */
static gboolean
is_own_phase (Run *self, const SgEntry *entry, const SgGraph *graph)
{
  g_autoptr (SgJavaMethod) method = NULL;
  const SgJavaMethod *own;

  if (g_strcmp0 (graph->dialect->machine, "graal") != 0)
    return FALSE;

  if (self->signature == NULL && graph->n_nodes > 1)
    {
      self->signature = sg_graal_signature_find (
          (SgEntryRef){ self->request->source.document, entry }, graph, self->request->library);
      self->key = sg_graal_get_method_key (graph);
    }

  if (self->signature == NULL)
    return TRUE;
  if (self->key != sg_graal_get_method_key (graph))
    return FALSE;

  /* A key has no packages, so two methods may share it. */
  own = self->signature->method;
  method = sg_graal_find_own_method (graph);
  return own == NULL || method == NULL || sg_java_method_is (method, own->holder, own->selector);
}

static SgPhaseResult *
run_graph (Run *self, const SgEntry *entry, SgGraph *graph, GError **error)
{
  g_autoptr (SgGraalSignature) signature = self->signature != NULL
                                               ? sg_graal_signature_ref (self->signature)
                                               : sg_graal_signature_new (graph);
  g_autoptr (SgGraalMachine) graal =
      sg_graal_machine_new (graph, signature, self->request->library);
  SgMachine *machine = SG_MACHINE (graal);

  sg_graal_machine_set_arguments (graal, self->request->arguments);
  sg_graal_machine_set_limits (graal, self->request->limits);
  sg_machine_run (machine, self->cancellable);

  if (g_cancellable_set_error_if_cancelled (self->cancellable, error))
    return NULL;
  if (g_error_matches (machine->error, SG_ERROR, SG_ERROR_INVALID))
    {
      g_propagate_error (error, g_error_copy (machine->error));
      return NULL;
    }

  return sg_phase_result_new (entry, machine);
}

static SgPhaseResult *
run_phase (Run *self, const SgEntry *entry, GError **error)
{
  g_autoptr (GError) damage = NULL;
  g_autoptr (SgGraph) graph =
      sg_document_load (self->request->source.document, entry, self->cancellable, &damage);

  if (g_cancellable_set_error_if_cancelled (self->cancellable, error))
    return NULL;
  if (graph == NULL)
    return result_new (entry, SG_RUN_ERROR, g_strdup (damage->message));
  if (!is_own_phase (self, entry, graph))
    return result_new (entry, SG_RUN_UNSUPPORTED,
                       g_strdup (_ ("This graph is not a phase of the compiled method")));

  return run_graph (self, entry, graph, error);
}

static SgJavaLeeway
find_excuse (const Run *self, const SgPhaseResult *result)
{
  if (self->leeway != SG_LEEWAY_NONE)
    return self->leeway;
  if (result->leeway != SG_LEEWAY_NONE)
    return result->leeway;
  if (g_strcmp0 (self->effects, result->effects) == 0 &&
      sg_java_leeway_covers (self->value, result->value))
    return SG_LEEWAY_LAST_BITS;

  return SG_LEEWAY_NONE;
}

static void
compare (Run *self, SgPhaseResult *result)
{
  g_autofree char *previous = NULL;

  if (!has_answer (result))
    return;

  previous = g_steal_pointer (&self->answer);
  self->answer = g_strjoin ("\n", sg_run_status_to_string (result->status), result->result,
                            result->effects, NULL);
  if (previous != NULL && !g_str_equal (previous, self->answer))
    {
      result->excuse = find_excuse (self, result);
      result->differs = result->excuse == SG_LEEWAY_NONE;
    }

  g_free (self->effects);
  self->effects = g_strdup (result->effects);
  self->value = result->value;
  self->leeway = result->leeway;
}

gboolean
sg_graal_run_phases (const SgPhaseRequest *request,
                     SgPhaseFunc func,
                     gpointer user_data,
                     GCancellable *cancellable,
                     GError **error)
{
  g_autoptr (GPtrArray) phases =
      sg_document_list_phases (request->source.document, request->source.entry);
  Run run = { request, cancellable };
  guint n_done = 0;

  for (; n_done < phases->len; n_done++)
    {
      SgPhaseResult *result = run_phase (&run, g_ptr_array_index (phases, n_done), error);

      if (result == NULL)
        break;

      compare (&run, result);
      func (result, user_data);
    }

  g_clear_pointer (&run.signature, sg_graal_signature_unref);
  g_free (run.answer);
  g_free (run.effects);

  return n_done == phases->len;
}
