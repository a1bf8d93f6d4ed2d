#include "config.h"

#include "executor/check/sg-check-report.h"

#include <glib/gi18n.h>

static void
phase_clear (gpointer phase)
{
  g_free (((SgCheckedPhase *) phase)->obstacle);
}

SgCheckReport *
sg_check_report_new (void)
{
  SgCheckReport *self = g_new0 (SgCheckReport, 1);

  self->phases = g_array_new (FALSE, TRUE, sizeof (SgCheckedPhase));
  g_array_set_clear_func (self->phases, phase_clear);
  self->branches = g_array_new (FALSE, FALSE, sizeof (SgBranch));
  self->results = g_ptr_array_new_with_free_func ((GDestroyNotify) sg_run_result_free);
  self->culprit = self->previous = SG_NONE;

  return self;
}

void
sg_check_report_free (SgCheckReport *self)
{
  g_free (self->reason);
  g_array_unref (self->phases);
  g_array_unref (self->branches);
  g_strfreev (self->arguments);
  g_ptr_array_unref (self->results);
  g_free (self->good.value);
  g_free (self->bad.value);
  g_free (self->node_name);
  g_free (self);
}

guint
sg_check_report_count_compared (const SgCheckReport *self)
{
  guint n = 0;

  for (guint i = 0; i < self->phases->len; i++)
    n += g_array_index (self->phases, SgCheckedPhase, i).n_compared > 0;

  return n;
}

guint
sg_check_report_count_reached (const SgCheckReport *self)
{
  guint n = 0;

  for (guint i = 0; i < self->branches->len; i++)
    n += g_array_index (self->branches, SgBranch, i).is_reached;

  return n;
}

static char *
describe_agreement (const SgCheckReport *self)
{
  guint n_compared = sg_check_report_count_compared (self);

  if (self->branches->len == 0)
    /* Translators: how many calls were made, how many phases they ran on, and how many there are.
     */
    return g_strdup_printf (ngettext ("No difference in %u call, on %u of %u phases",
                                      "No difference in %u calls, on %u of %u phases",
                                      self->n_calls),
                            self->n_calls, n_compared, self->phases->len);

  return g_strdup_printf (
      /* Translators: how many calls were made, and how much of the method they reached. */
      ngettext ("No difference in %u call, on %u of %u phases and %u of %u branches",
                "No difference in %u calls, on %u of %u phases and %u of %u branches",
                self->n_calls),
      self->n_calls, n_compared, self->phases->len, sg_check_report_count_reached (self),
      self->branches->len);
}

char *
sg_check_report_sum_up (const SgCheckReport *self)
{
  if (self->status == SG_CHECK_DIFFERS)
    return sg_run_result_accuse (g_ptr_array_index (self->results, self->culprit));
  if (self->status == SG_CHECK_AGREES)
    return describe_agreement (self);

  /* Translators: %s is a sentence. */
  return g_strdup_printf (_ ("Inconclusive: %s"), self->reason);
}

char *
sg_check_report_describe_node (const SgCheckReport *self)
{
  if (self->status != SG_CHECK_DIFFERS)
    return NULL;

  if (self->good.value == NULL || self->bad.value == NULL)
    /* Translators: %s is a node's id and name. */
    return g_strdup_printf (_ ("It first shows at node %s"), self->node_name);

  /* Translators: a node's id and name, a value, another value, and a graph's number. */
  return g_strdup_printf (_ ("Node %s is the first to differ: it gives %s, but %s in graph %u"),
                          self->node_name, self->bad.value, self->good.value,
                          self->good.entry->graph_index);
}

char *
sg_checked_phase_describe (const SgCheckedPhase *self)
{
  if (self->n_compared == 0)
    return g_strdup (self->obstacle ?: _ ("No other phase ran to a result"));

  return g_strdup_printf (ngettext ("Agrees on %u call", "Agrees on %u calls", self->n_compared),
                          self->n_compared);
}

const char *
sg_check_status_to_string (SgCheckStatus status)
{
  static const char *const words[] = {
    [SG_CHECK_AGREES] = "agrees",
    [SG_CHECK_DIFFERS] = "differs",
    [SG_CHECK_INCONCLUSIVE] = "inconclusive",
  };

  return words[status];
}
