#include "config.h"

#include "ui/diff/sg-link-match.h"

#include <glib/gi18n.h>

#include "layout/paint/sg-analysis-overlays.h"
#include "model/diff/sg-changes.h"
#include "model/diff/sg-phases.h"
#include "util/sg-error.h"

/* With the signs that the nodes carry, to fit a heading. */
static char *
summarize (const SgDiff *diff)
{
  if (diff->n_nodes[SG_DIFF_ADDED] + diff->n_nodes[SG_DIFF_REMOVED] +
          diff->n_nodes[SG_DIFF_CHANGED] ==
      0)
    return sg_diff_summarize (diff);

  return g_strdup_printf ("+%'u −%'u ~%'u", diff->n_nodes[SG_DIFF_ADDED],
                          diff->n_nodes[SG_DIFF_REMOVED], diff->n_nodes[SG_DIFF_CHANGED]);
}

void
sg_link_match_by_diff (SgLinkMatch *match, GCancellable *cancellable, GError **error)
{
  static const SgMatchMode by_structure = SG_MATCH_BY_STRUCTURE;
  g_autoptr (SgDiff) diff = NULL;

  if (match->sides[SG_OLD].graph->dialect != match->sides[SG_NEW].graph->dialect)
    {
      g_set_error_literal (error, SG_ERROR, SG_ERROR_INVALID,
                           _ ("The graphs are of different kinds."));
      return;
    }

  diff = sg_phases_compare (match->sides, match->by_structure ? &by_structure : NULL, &match->rules,
                            cancellable, error);
  if (diff == NULL)
    return;

  for (SgSide s = 0; s < SG_N_SIDES; s++)
    {
      match->partners[s] = g_memdup2 (diff->partners[s], diff->graphs[s]->n_nodes * sizeof (guint));
      match->overlays[s] = sg_overlay_new_for_side (diff, s);
    }

  match->summary = summarize (diff);
  match->both = sg_diff_union_new_between (diff, match->sides);
  match->key_counts = sg_changes_count_keys (diff);
}

void
sg_link_match_free (SgLinkMatch *self)
{
  g_clear_pointer (&self->key_counts, g_array_unref);
  g_clear_pointer (&self->both, sg_diff_union_unref);
  for (SgSide s = 0; s < SG_N_SIDES; s++)
    {
      g_clear_pointer (&self->overlays[s], sg_overlay_unref);
      g_free (self->partners[s]);
      sg_entry_ref_clear (&self->sides[s]);
    }

  g_strfreev (self->rules.ignored_keys);
  g_free (self->summary);
  g_free (self);
}
