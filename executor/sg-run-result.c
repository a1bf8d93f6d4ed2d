#include "config.h"

#include "executor/sg-run-result.h"

#include <glib/gi18n.h>

SgRunResult *
sg_run_result_new (const SgEntry *entry, SgRunStatus status, char *text)
{
  SgRunResult *self = g_new (SgRunResult, 1);

  *self =
      (SgRunResult){ entry, status, text, .node_id = -1, .violations = sg_stamp_violations_new () };
  return self;
}

SgRunResult *
sg_run_result_new_for_machine (const SgEntry *entry, SgMachine *machine)
{
  SgRunResult *self =
      sg_run_result_new (entry, machine->status, sg_machine_describe_result (machine));
  SgPlace place =
      machine->next.graph == machine->graph ? machine->next : sg_machine_get_frame (machine, 0);

  if (place.node != SG_NONE)
    self->node_id = place.graph->nodes[place.node].id;
  if (sg_run_result_has_answer (self))
    {
      self->effects = sg_machine_describe_effects (machine);
      self->statics = sg_machine_describe_statics (machine);
    }
  self->frame_states = sg_machine_list_frame_states (machine);

  for (guint i = 0; i < machine->violations->len; i++)
    {
      const SgStampViolation *found = &g_array_index (machine->violations, SgStampViolation, i);
      SgStampViolation copy = {
        .node_id = found->node_id,
        .value = g_strdup (found->value),
        .stamp = g_strdup (found->stamp),
        .sentence = g_strdup (found->sentence),
        .is_access = found->is_access,
      };

      g_array_append_val (self->violations, copy);
    }

  return self;
}

void
sg_run_result_free (SgRunResult *self)
{
  g_free (self->result);
  g_free (self->effects);
  g_free (self->statics);
  g_array_unref (self->violations);
  g_clear_pointer (&self->frame_states, g_ptr_array_unref);
  g_free (self);
}

char *
sg_run_result_describe (const SgRunResult *self)
{
  g_autofree char *status = sg_run_status_describe (self->status, self->result);
  g_autofree char *effects = sg_run_effects_describe (self->effects, self->statics);
  GString *text = g_string_new (status);

  if (effects != NULL)
    g_string_append_printf (text, " · %s", effects);
  if (self->inconclusive != NULL)
    /* Translators: %s is a sentence. */
    g_string_append_printf (g_string_append (text, " · "), _ ("Inconclusive: %s"),
                            self->inconclusive);
  if (self->violations->len > 0)
    g_string_append_printf (text, " · %s",
                            g_array_index (self->violations, SgStampViolation, 0).sentence);

  return g_string_free (text, FALSE);
}

static guint
find_culprit (const GPtrArray *results)
{
  guint violator = SG_NONE;

  for (guint i = 0; i < results->len; i++)
    {
      const SgRunResult *result = g_ptr_array_index (results, i);

      if (result->differs)
        return i;
      if (result->violations->len > 0)
        violator = MIN (violator, i);
    }

  return violator;
}

char *
sg_run_result_accuse (const SgRunResult *result)
{
  if (result->differs)
    /* Translators: a graph's number and title. */
    return g_strdup_printf (_ ("The result first changes in graph %u, “%s”"),
                            result->entry->graph_index, result->entry->title);
  if (g_array_index (result->violations, SgStampViolation, 0).is_access)
    /* Translators: a graph's number and title. */
    return g_strdup_printf (_ ("Memory is first accessed wrongly in graph %u, “%s”"),
                            result->entry->graph_index, result->entry->title);

  /* Translators: a graph's number and title. A stamp is what the compiler claims about a value. */
  return g_strdup_printf (_ ("A stamp is first violated in graph %u, “%s”"),
                          result->entry->graph_index, result->entry->title);
}

char *
sg_run_results_sum_up (const GPtrArray *results, guint *culprit)
{
  guint found = find_culprit (results);
  guint n_answers = 0;

  if (culprit != NULL)
    *culprit = found;
  if (found != SG_NONE)
    return sg_run_result_accuse (g_ptr_array_index (results, found));

  for (guint i = 0; i < results->len; i++)
    {
      const SgRunResult *result = g_ptr_array_index (results, i);

      if (result->inconclusive != NULL)
        /* Translators: a graph's number, and a sentence such as “Java leaves open…”. */
        return g_strdup_printf (_ ("Inconclusive: graph %u gives another result, but %s"),
                                result->entry->graph_index, result->inconclusive);

      n_answers += sg_run_result_has_answer (result);
    }

  if (n_answers == 0)
    return g_strdup (_ ("No phase ran to a result"));

  /* Translators: how many phases gave a result, and how many there are. */
  return g_strdup_printf (ngettext ("No difference: %u of %u phases ran to a result",
                                    "No difference: %u of %u phases ran to the same result",
                                    n_answers),
                          n_answers, results->len);
}
