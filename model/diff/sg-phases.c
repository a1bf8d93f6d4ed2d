#include "config.h"

#include "model/diff/sg-phases.h"

#include <glib/gi18n.h>

#include "util/sg-error.h"

gboolean
sg_phases_exist (const SgEntryRef *phase, GCancellable *cancellable, GError **error)
{
  g_autoptr (SgGraph) graph = sg_entry_ref_load (phase, cancellable, NULL);

  if (graph == NULL || graph->dialect->has_phases)
    return TRUE;

  g_set_error (error, SG_ERROR, SG_ERROR_INVALID,
               /* Translators: %s is the file name of a model or a shader. */
               _ ("“%s” has no phases: its graphs are parts of one program."),
               sg_document_get_name (phase->document));
  return FALSE;
}

GPtrArray *
sg_phases_list_id_space (SgDocument *document, const SgEntry *entry)
{
  g_autoptr (GPtrArray) phases = sg_document_list_phases (document, entry);
  GPtrArray *id_space = g_ptr_array_new ();

  for (guint i = 0; i < phases->len; i++)
    if (((const SgEntry *) phases->pdata[i])->parent == entry->parent)
      g_ptr_array_add (id_space, phases->pdata[i]);

  return id_space;
}

static guint
find_previous (GPtrArray *phases, guint index)
{
  const SgEntry *const *entries = (const SgEntry *const *) phases->pdata;

  for (guint i = index; i-- > 0;)
    if (entries[i]->parent == entries[index]->parent)
      return i;

  return SG_NONE;
}

const SgEntry *
sg_phases_find_previous (SgDocument *document, const SgEntry *entry)
{
  g_autoptr (GPtrArray) phases = sg_document_list_phases (document, entry);
  guint index;

  if (!g_ptr_array_find (phases, entry, &index))
    return NULL;

  index = find_previous (phases, index);
  return index != SG_NONE ? phases->pdata[index] : NULL;
}

/* 0 stands for a fingerprint that has not been taken. */
static gboolean
ensure_fingerprint (SgEntryRef phase,
                    guint64 *fingerprint,
                    GCancellable *cancellable,
                    GError **error)
{
  g_autoptr (SgGraph) graph = NULL;

  if (*fingerprint != 0)
    return TRUE;

  graph = sg_entry_ref_load (&phase, cancellable, error);
  if (graph != NULL)
    *fingerprint = sg_digest_fingerprint (graph);

  return graph != NULL;
}

gboolean *
sg_phases_find_unchanged (SgDocument *document,
                          GPtrArray *phases,
                          guint first,
                          GCancellable *cancellable,
                          GError **error)
{
  g_autofree gboolean *unchanged = g_new0 (gboolean, MAX (phases->len, 1));
  g_autofree guint64 *fingerprints = g_new0 (guint64, phases->len);

  for (guint i = first; i < phases->len; i++)
    {
      guint previous = find_previous (phases, i);
      SgEntryRef old = { document, previous != SG_NONE ? phases->pdata[previous] : NULL };
      SgEntryRef new = { document, phases->pdata[i] };

      /* The index alone tells most changes, and spares decoding the largest graphs. */
      if (old.entry == NULL || old.entry->n_nodes != new.entry->n_nodes ||
          old.entry->n_edges != new.entry->n_edges)
        continue;

      if (!ensure_fingerprint (old, &fingerprints[previous], cancellable, error) ||
          !ensure_fingerprint (new, &fingerprints[i], cancellable, error))
        return NULL;

      unchanged[i] = fingerprints[i] == fingerprints[previous];
    }

  return g_steal_pointer (&unchanged);
}

SgPhaseName
sg_phases_read_name (SgDocument *document, const SgEntry *entry)
{
  const SgDialect *dialect = SG_DOCUMENT_GET_CLASS (document)->title_dialect;

  if (dialect == NULL || dialect->read_phase_name == NULL || sg_entry_is_group (entry))
    return (SgPhaseName){ entry->name };

  return dialect->read_phase_name (entry->name);
}

const SgTier **
sg_phases_find_tiers (SgDocument *document, GPtrArray *phases)
{
  const SgTier **tiers = g_new (const SgTier *, MAX (phases->len, 1));
  const SgEntry *last = NULL;
  const SgTier *tier = NULL;

  for (guint i = phases->len; i-- > 0;)
    {
      const SgEntry *entry = phases->pdata[i];
      const SgTier *ended = sg_phases_read_name (document, entry).ended_tier;

      /* A method that is inlined on the way has phases of its own, in another group. */
      if (ended != NULL && (last == NULL || entry->parent == last->parent))
        {
          tier = ended;
          last = entry;
        }
      tiers[i] = tier;
    }

  return tiers;
}

static SgMatchMode
choose_mode (const SgEntryRef *old, const SgEntryRef *new, const SgDialect *dialect)
{
  if (!dialect->has_phases || old->document != new->document ||
      sg_entry_get_compilation (old->entry) != sg_entry_get_compilation (new->entry))
    return SG_MATCH_BY_STRUCTURE;

  return SG_MATCH_BY_ID;
}

SgDiff *
sg_phases_compare (const SgEntryRef phases[SG_N_SIDES],
                   const SgMatchMode *mode,
                   const SgDigestRules *rules,
                   GCancellable *cancellable,
                   GError **error)
{
  const SgEntryRef *old = &phases[SG_OLD], *new = &phases[SG_NEW];
  g_autoptr (SgGraph) old_graph = sg_entry_ref_load (old, cancellable, error);
  g_autoptr (SgGraph) new_graph = NULL;

  if (old_graph == NULL)
    return NULL;

  new_graph = sg_entry_ref_load (new, cancellable, error);
  if (new_graph == NULL)
    return NULL;

  return sg_diff_new (old_graph, new_graph,
                      mode != NULL ? *mode : choose_mode (old, new, new_graph->dialect), rules,
                      cancellable, error);
}
