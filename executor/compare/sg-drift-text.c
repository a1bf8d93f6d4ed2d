#include "config.h"

#include "executor/compare/sg-drift.h"

#include <glib/gi18n.h>

#include "util/sg-text.h"

#define MAX_NAME_CHARS 200

char *
sg_tensor_pair_describe (const SgTensorPair *self)
{
  char error[G_ASCII_DTOSTR_BUF_SIZE], cosine[G_ASCII_DTOSTR_BUF_SIZE];

  if (self->remark != NULL)
    return g_strdup (self->remark);

  /* Translators: the largest difference between two tensors, and their cosine similarity. */
  return g_strdup_printf (_ ("max error %s, cosine %s"),
                          g_ascii_formatd (error, sizeof error, "%.3g", self->max_error),
                          g_ascii_formatd (cosine, sizeof cosine, "%.6f", self->cosine));
}

static char *
describe_verdict (const SgDrift *self)
{
  guint n = self->n_compared;

  if (self->first != NULL)
    {
      g_autofree char *name = sg_text_to_line (self->first->names[SG_OLD], MAX_NAME_CHARS);
      g_autofree char *figures = sg_tensor_pair_describe (self->first);

      /* Translators: a tensor's name, and how much it differs. */
      return g_strdup_printf (_ ("First beyond the tolerance: “%s” (%s)."), name, figures);
    }

  if (n == 0)
    return g_strdup (_ ("Inconclusive: no tensor could be compared."));

  if (self->verdict == SG_DRIFT_AGREES)
    return g_strdup_printf (
        ngettext ("The output is within the tolerance (%u tensor compared).",
                  "All outputs and all paired tensors are within the tolerance (%u compared).", n),
        n);

  return g_strdup_printf (
      ngettext ("Inconclusive: %u tensor is within the tolerance, but not all could be checked.",
                "Inconclusive: %u tensors are within the tolerance, but not all could be checked.",
                n),
      n);
}

char *
sg_drift_describe (const SgDrift *self)
{
  guint n = self->pairs->len - self->n_compared;
  g_autofree char *verdict = describe_verdict (self);
  g_autofree char *rest = g_strdup_printf (
      ngettext ("%u tensor was not compared.", "%u tensors were not compared.", n), n);

  return g_strjoin (" ", verdict, n > 0 ? rest : NULL, NULL);
}

/* Takes @line. */
static void
add_line (GStrvBuilder *lines, char *line)
{
  g_strv_builder_add (lines, line);
  g_free (line);
}

static void
add_gaps (const SgDrift *self, GStrvBuilder *lines, gboolean weighty)
{
  for (guint i = 0; i < self->pairs->len; i++)
    {
      const SgTensorPair *pair = sg_drift_get_pair (self, i);

      if (sg_tensor_pair_is_compared (pair) || weighty != sg_tensor_pair_is_gap (pair))
        continue;

      /* Translators: a tensor's name, and why it was not compared. */
      add_line (lines, g_strdup_printf (pair->is_output ? _ ("Output “%s”: %s") : _ ("“%s”: %s"),
                                        sg_tensor_pair_get_name (pair), pair->remark));
    }
}

GStrv
sg_drift_list_stops (const SgDrift *self)
{
  g_autoptr (GStrvBuilder) lines = g_strv_builder_new ();

  if (self->stops[SG_OLD] != NULL)
    /* Translators: %s is the reason. */
    add_line (lines, g_strdup_printf (_ ("The first model stopped: %s"), self->stops[SG_OLD]));
  if (self->stops[SG_NEW] != NULL)
    /* Translators: %s is the reason. */
    add_line (lines, g_strdup_printf (_ ("The second model stopped: %s"), self->stops[SG_NEW]));

  return g_strv_builder_end (lines);
}

GStrv
sg_drift_list_gaps (const SgDrift *self)
{
  g_autoptr (GStrvBuilder) lines = g_strv_builder_new ();

  add_gaps (self, lines, TRUE);
  add_gaps (self, lines, FALSE);
  return g_strv_builder_end (lines);
}
