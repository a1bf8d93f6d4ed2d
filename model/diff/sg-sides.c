#include "config.h"

#include "model/diff/sg-sides.h"

#include "model/diff/sg-divergence.h"
#include "model/diff/sg-pairing.h"
#include "model/notes/sg-notes.h"

gboolean
sg_sides_share_compilation (const SgEntryRef *a, const SgEntryRef *b)
{
  return a->document == b->document && a->entry != NULL && b->entry != NULL &&
         sg_entry_get_compilation (a->entry) == sg_entry_get_compilation (b->entry);
}

/* The end of the folder of @path, from the last part in which it differs from that of @other. NULL
 * if the folder is the same. */
static char *
name_folder (const char *path, const char *other)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *other_folder = g_path_get_dirname (other);
  g_auto (GStrv) parts = g_strsplit (folder, G_DIR_SEPARATOR_S, -1);
  g_auto (GStrv) other_parts = g_strsplit (other_folder, G_DIR_SEPARATOR_S, -1);
  guint i = g_strv_length (parts) - 1, j = g_strv_length (other_parts) - 1;
  g_autofree char *end = NULL;

  if (g_str_equal (folder, other_folder))
    return NULL;

  for (; i > 0 && j > 0 && g_str_equal (parts[i], other_parts[j]); j--)
    i--;

  end = g_strjoinv (G_DIR_SEPARATOR_S, parts + i);
  return g_filename_display_name (end);
}

static char *
name_document (SgDocument *document, SgDocument *other, gboolean is_brief)
{
  const char *name = sg_document_get_name (document), *run = sg_document_get_run (document);
  const char *path = sg_document_get_path (document), *other_path = sg_document_get_path (other);
  g_autofree char *folder =
      path != NULL && other_path != NULL ? name_folder (path, other_path) : NULL;

  if (folder != NULL && (is_brief || g_str_equal (name, sg_document_get_name (other))))
    return g_strconcat (folder, G_DIR_SEPARATOR_S, is_brief ? "…" : name, NULL);
  if (path == NULL && run != NULL && g_strcmp0 (run, sg_document_get_run (other)) != 0)
    return g_strdup_printf ("%s (%.8s)", name, run);

  return g_strdup (name);
}

static char *
name_plainly (const SgEntryRef sides[SG_N_SIDES], SgSide side, gboolean is_brief)
{
  const SgEntry *compilation =
      sides[side].entry != NULL ? sg_entry_get_compilation (sides[side].entry) : NULL;
  const char *given = sg_entry_ref_get_run_name (sides[side]);

  if (given != NULL && g_strcmp0 (given, sg_entry_ref_get_run_name (sides[!side])) != 0)
    return g_strdup (given);
  if (sides[side].document == sides[!side].document && compilation != NULL)
    return g_strdup (compilation->title);

  return name_document (sides[side].document, sides[!side].document, is_brief);
}

/* Its place among the compilations of its document that have its title, from 1. */
static guint
count_namesakes (const SgEntryRef *side)
{
  const SgEntry *compilation = sg_entry_get_compilation (side->entry);
  guint n = 1;

  for (guint i = 0; i < compilation->index; i++)
    {
      const SgEntry *entry = sg_document_get_entry (side->document, i);

      n += entry->parent == NULL && g_str_equal (entry->title, compilation->title);
    }

  return n;
}

static char *
name_apart (const SgEntryRef sides[SG_N_SIDES], SgSide side, gboolean is_brief)
{
  g_autofree char *name = name_plainly (sides, side, is_brief);
  g_autofree char *other = name_plainly (sides, !side, is_brief);
  gboolean is_grouped = sides[side].document == sides[!side].document &&
                        sides[side].entry != NULL &&
                        sg_entry_get_compilation (sides[side].entry) != NULL;

  if (!g_str_equal (name, other))
    return g_steal_pointer (&name);

  return g_strdup_printf ("%s #%u", name, is_grouped ? count_namesakes (&sides[side]) : side + 1);
}

char *
sg_sides_name (const SgEntryRef sides[SG_N_SIDES], SgSide side)
{
  if (sg_sides_share_compilation (&sides[SG_OLD], &sides[SG_NEW]))
    return g_strdup (sg_document_get_name (sides[side].document));

  return name_apart (sides, side, FALSE);
}

char *
sg_sides_name_briefly (const SgEntryRef sides[SG_N_SIDES], SgSide side)
{
  if (sg_sides_share_compilation (&sides[SG_OLD], &sides[SG_NEW]))
    return NULL;

  return name_apart (sides, side, TRUE);
}

char *
sg_sides_describe (const SgEntryRef sides[SG_N_SIDES], SgSide side)
{
  g_autofree char *name = sg_sides_name_briefly (sides, side);

  if (name == NULL)
    return g_strdup (sides[side].entry->title);

  return g_strjoin (" · ", name, sides[side].entry->title, NULL);
}

const SgEntry *
sg_sides_find_phase (const SgEntryRef *phase, const SgEntryRef *other)
{
  g_autoptr (GPtrArray) own = sg_phases_list_id_space (phase->document, phase->entry);
  g_autoptr (GPtrArray) others = sg_phases_list_id_space (other->document, other->entry);
  guint place = 0;

  g_ptr_array_find (own, phase->entry, &place);
  place = sg_divergence_align (own, others, place);
  return place != SG_NONE ? others->pdata[place] : NULL;
}

/* Adds the document of each unit to @owners. */
static GPtrArray *
list_units (GPtrArray *run, gboolean has_phases, GHashTable *owners)
{
  GPtrArray *all = NULL;

  for (guint i = 0; i < run->len; i++)
    {
      GPtrArray *units = sg_units_list (&(SgEntryRef){ run->pdata[i] }, has_phases);

      for (guint j = 0; j < units->len; j++)
        g_hash_table_insert (owners, units->pdata[j], run->pdata[i]);

      if (all == NULL)
        all = units;
      else
        g_ptr_array_extend_and_steal (all, units);
    }

  return all != NULL ? all : g_ptr_array_new ();
}

SgEntryRef
sg_sides_find_twin (const SgEntryRef *graph, GPtrArray *const runs[SG_N_SIDES], gboolean has_phases)
{
  g_autoptr (GHashTable) owners = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) own = list_units (runs[0], has_phases, owners);
  g_autoptr (GPtrArray) others = list_units (runs[1], has_phases, owners);

  sg_units_pair (own, others);
  if (!has_phases)
    sg_units_pair_subgraphs (own, others);

  for (guint i = 0; i < own->len; i++)
    {
      const SgUnit *unit = own->pdata[i];
      SgEntryRef twin = { g_hash_table_lookup (owners, unit->twin) };

      if (unit->twin == NULL || !g_ptr_array_find (unit->graphs, graph->entry, NULL))
        continue;

      /* A compilation may begin with a call tree, so each of its groups is tried. */
      for (guint j = 0; j < unit->twin->graphs->len; j++)
        {
          const SgEntry *entry = unit->twin->graphs->pdata[j], *phase;

          if (j > 0 && entry->parent == twin.entry->parent)
            continue;

          twin.entry = entry;
          phase = has_phases ? sg_sides_find_phase (graph, &twin) : entry;
          if (phase != NULL)
            return (SgEntryRef){ twin.document, phase };
        }
    }

  return (SgEntryRef){ NULL };
}
