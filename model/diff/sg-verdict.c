#include "config.h"

#include "model/diff/sg-verdict.h"

#include <glib/gi18n.h>

#include "model/diff/sg-pairing.h"
#include "util/sg-error.h"

/* That of the largest graph, and so of the code rather than of a call tree or an inlined method.
 * The other groups are added to @asides. */
static GPtrArray *
list_main_id_space (const SgUnit *unit, GPtrArray *asides)
{
  const SgEntry *const *graphs = (const SgEntry *const *) unit->graphs->pdata;
  const SgEntry *largest = graphs[0];
  GPtrArray *id_space = g_ptr_array_new ();

  for (guint i = 0; i < unit->graphs->len; i++)
    if (graphs[i]->n_nodes > largest->n_nodes)
      largest = graphs[i];

  for (guint i = 0; i < unit->graphs->len; i++)
    if (graphs[i]->parent == largest->parent)
      g_ptr_array_add (id_space, (gpointer) graphs[i]);
    else
      g_ptr_array_add (
          asides, (gpointer) (graphs[i]->parent == unit->head ? graphs[i] : graphs[i]->parent));

  return id_space;
}

static gboolean
compare_twins (SgVerdict *self, const SgUnit *unit, SgDivergenceSearch search, GError **error)
{
  g_autoptr (GPtrArray) old = list_main_id_space (unit, self->gaps[SG_GAP_ASIDE][SG_OLD]);
  g_autoptr (GPtrArray) new = list_main_id_space (unit->twin, self->gaps[SG_GAP_ASIDE][SG_NEW]);
  g_autoptr (SgDiff) diff = NULL;
  SgDivergence divergence;

  search.id_spaces[SG_OLD] = old;
  search.id_spaces[SG_NEW] = new;
  diff = sg_divergence_find (&divergence, &search, error);
  if (diff == NULL)
    return FALSE;

  for (guint i = 0; i < diff->unread->len; i++)
    if (!g_ptr_array_find_with_equal_func (self->unread, diff->unread->pdata[i], g_str_equal, NULL))
      g_ptr_array_add (self->unread, g_strdup (diff->unread->pdata[i]));

  if (self->diff == NULL || (divergence.kind != SG_DIVERGENCE_NONE && self->divergences->len == 0))
    {
      g_clear_pointer (&self->diff, sg_diff_unref);
      self->diff = g_steal_pointer (&diff);
      for (SgSide s = 0; s < SG_N_SIDES; s++)
        self->phases[s] = (SgEntryRef){ self->scopes[s].document, divergence.entries[s] };
    }

  if (divergence.kind != SG_DIVERGENCE_NONE)
    g_array_append_val (self->divergences, divergence);

  self->n_pairs++;
  return TRUE;
}

static void
drop_namesakes (GPtrArray *entries)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  guint n_kept = 0;

  for (guint i = 0; i < entries->len; i++)
    if (g_hash_table_add (seen, (gpointer) ((const SgEntry *) entries->pdata[i])->name))
      entries->pdata[n_kept++] = entries->pdata[i];

  g_ptr_array_set_size (entries, (int) n_kept);
}

static void
finish_gaps (SgVerdict *self, SgSide side, const GPtrArray *units)
{
  for (guint i = 0; i < units->len; i++)
    {
      const SgUnit *unit = units->pdata[i];

      if (unit->twin == NULL)
        g_ptr_array_add (self->gaps[SG_GAP_UNPAIRED][side], (gpointer) unit->head);
    }

  if (!self->has_phases)
    g_ptr_array_set_size (self->gaps[SG_GAP_PHASE][side], 0);

  drop_namesakes (self->gaps[SG_GAP_PHASE][side]);
  drop_namesakes (self->gaps[SG_GAP_ASIDE][side]);
}

static gboolean
compare_units (SgVerdict *self, SgDivergenceSearch search, GError **error)
{
  g_autoptr (GPtrArray) old = sg_units_list (&self->scopes[SG_OLD], self->has_phases);
  g_autoptr (GPtrArray) new = sg_units_list (&self->scopes[SG_NEW], self->has_phases);

  if (old->len == 0 || new->len == 0)
    {
      g_set_error_literal (error, SG_ERROR, SG_ERROR_INVALID,
                           _ ("One of the two has no graph to compare."));
      return FALSE;
    }

  if (!sg_units_pair (old, new))
    {
      ((SgUnit *) old->pdata[0])->twin = new->pdata[0];
      ((SgUnit *) new->pdata[0])->twin = old->pdata[0];
      self->is_forced = self->scopes[SG_OLD].entry == NULL || self->scopes[SG_NEW].entry == NULL;
    }

  if (!self->has_phases)
    sg_units_pair_subgraphs (old, new);

  for (guint i = 0; i < old->len; i++)
    if (((SgUnit *) old->pdata[i])->twin != NULL &&
        !compare_twins (self, old->pdata[i], search, error))
      return FALSE;

  finish_gaps (self, SG_OLD, old);
  finish_gaps (self, SG_NEW, new);
  return TRUE;
}

SgVerdict *
sg_verdict_new (const SgEntryRef scopes[SG_N_SIDES],
                const SgMatchMode *mode,
                const SgDigestRules *rules,
                GCancellable *cancellable,
                GError **error)
{
  g_autoptr (SgVerdict) self = g_new0 (SgVerdict, 1);
  SgDivergenceSearch search = { .mode = mode, .rules = rules, .cancellable = cancellable };

  self->has_phases = TRUE;
  self->unread = g_ptr_array_new_with_free_func (g_free);
  self->divergences = g_array_new (FALSE, FALSE, sizeof (SgDivergence));
  for (SgSide s = 0; s < SG_N_SIDES; s++)
    {
      SgDocument *document = scopes[s].document;
      SgEntryRef first = { document, sg_document_get_graph_entry (document, 0) };

      self->scopes[s] = sg_entry_ref_copy (&scopes[s]);
      self->is_read[s] = sg_document_get_state (document) == SG_DOCUMENT_COMPLETE;
      self->has_phases &= first.entry == NULL || sg_phases_exist (&first, cancellable, NULL);
      for (SgGap gap = 0; gap < SG_N_GAPS; gap++)
        self->gaps[gap][s] = g_ptr_array_new ();

      search.documents[s] = document;
      search.lone_phases[s] = self->gaps[SG_GAP_PHASE][s];
    }

  return compare_units (self, search, error) ? g_steal_pointer (&self) : NULL;
}

void
sg_verdict_free (SgVerdict *self)
{
  g_clear_pointer (&self->diff, sg_diff_unref);
  g_array_unref (self->divergences);
  g_ptr_array_unref (self->unread);
  for (SgSide s = 0; s < SG_N_SIDES; s++)
    {
      for (SgGap gap = 0; gap < SG_N_GAPS; gap++)
        g_ptr_array_unref (self->gaps[gap][s]);
      sg_entry_ref_clear (&self->scopes[s]);
    }

  g_free (self);
}

gboolean
sg_verdict_differs (const SgVerdict *self)
{
  GPtrArray *const *unpaired = self->gaps[SG_GAP_UNPAIRED];

  return self->divergences->len > 0 ||
         (!self->has_phases && unpaired[SG_OLD]->len + unpaired[SG_NEW]->len > 0);
}
