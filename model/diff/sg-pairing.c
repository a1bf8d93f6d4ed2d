#include "config.h"

#include "model/diff/sg-pairing.h"

#include "model/diff/sg-digest.h"

/* The numbers in “55:Fib.fib(int)”, “29%:Fib.loop()”, “Function %12” and “Lambda$1/0x7f2a10.run()”.
 * The percent sign stays, as it tells a compilation for on-stack replacement from a plain one. */
#define SERIAL_NUMBERS "^\\d+:|^\\d+(?=%:)|(?<= %)\\d+$|(?<=0x|@|_at_|<split-)[0-9a-f]{5,}\\b"

static void
free_unit (gpointer data)
{
  SgUnit *unit = data;

  g_ptr_array_unref (unit->graphs);
  g_free (unit->name);
  g_free (unit->contents);
  g_free (unit);
}

/* NULL for the phases that lie outside any group. */
static const SgEntry *
find_head (const SgEntry *graph, gboolean has_phases)
{
  return has_phases ? sg_entry_get_compilation (graph) : graph;
}

static gboolean
is_in_scope (const SgEntry *graph, const SgEntry *scope, gboolean has_phases)
{
  if (scope == NULL || sg_entry_is_group (scope))
    return sg_entry_is_within (graph, scope);

  return find_head (graph, has_phases) == find_head (scope, has_phases);
}

static SgUnit *
new_unit (const SgEntry *head, const SgEntry *graph, const GRegex *serial_numbers)
{
  SgUnit *unit = g_new0 (SgUnit, 1);
  g_autofree char *name =
      g_regex_replace_literal (serial_numbers, head != NULL ? head->title : "", -1, 0, "", 0, NULL);

  unit->head = head != NULL ? head : graph;
  unit->graphs = g_ptr_array_new ();
  unit->name = g_strconcat (head != NULL && head->parent != NULL ? head->parent->title : "", "/",
                            name, NULL);
  return unit;
}

/* NULL unless @unit is a subgraph. */
static const char *
get_role (const SgUnit *unit)
{
  return g_strrstr (unit->name, " · ");
}

/* Exporters number their operators, so a subgraph's name may be another's in the next export. */
static char *
describe_contents (const SgUnit *unit, SgDocument *document)
{
  const char *role = get_role (unit);
  g_autoptr (SgGraph) graph =
      role != NULL ? sg_document_load (document, unit->head, NULL, NULL) : NULL;

  if (graph == NULL)
    return NULL;

  return g_strdup_printf ("%" G_GUINT64_FORMAT "%s", sg_digest_fingerprint (graph), role);
}

/* A model has one graph outside any group, which is the main one whatever it is called. */
static void
forget_name_of_main (GPtrArray *units)
{
  SgUnit *outside = NULL;
  guint n_outside = 0;

  for (guint i = 0; i < units->len; i++)
    if (((SgUnit *) units->pdata[i])->head->parent == NULL)
      {
        outside = units->pdata[i];
        n_outside++;
      }

  if (n_outside == 1)
    *outside->name = '\0';
}

GPtrArray *
sg_units_list (const SgEntryRef *scope, gboolean has_phases)
{
  g_autoptr (GRegex) serial_numbers = g_regex_new (SERIAL_NUMBERS, 0, 0, NULL);
  g_autoptr (GHashTable) by_head = g_hash_table_new (NULL, NULL);
  GPtrArray *units = g_ptr_array_new_with_free_func (free_unit);
  guint n_graphs = sg_document_get_n_graphs (scope->document);

  for (guint i = 0; i < n_graphs; i++)
    {
      const SgEntry *graph = sg_document_get_graph_entry (scope->document, i);
      const SgEntry *head = find_head (graph, has_phases);
      SgUnit *unit = g_hash_table_lookup (by_head, head);

      if (!is_in_scope (graph, scope->entry, has_phases))
        continue;

      if (unit == NULL)
        {
          unit = new_unit (head, graph, serial_numbers);
          unit->contents = has_phases ? NULL : describe_contents (unit, scope->document);
          g_hash_table_insert (by_head, (gpointer) head, unit);
          g_ptr_array_add (units, unit);
        }

      g_ptr_array_add (unit->graphs, (gpointer) graph);
    }

  if (!has_phases)
    forget_name_of_main (units);

  return units;
}

/* NULL for a unit that takes no part. */
static char *
get_key (const SgUnit *unit, gboolean by_contents)
{
  if (unit->twin != NULL)
    return NULL;

  return by_contents ? unit->contents : unit->name;
}

static gboolean
pair_by_key (GPtrArray *old, GPtrArray *new, gboolean by_contents)
{
  g_autoptr (GHashTable) waiting =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_queue_free);
  gboolean has_twins = FALSE;

  for (guint i = 0; i < new->len; i++)
    {
      SgUnit *unit = new->pdata[i];
      char *key = get_key (unit, by_contents);

      if (key == NULL)
        continue;

      if (!g_hash_table_contains (waiting, key))
        g_hash_table_insert (waiting, key, g_queue_new ());
      g_queue_push_tail (g_hash_table_lookup (waiting, key), unit);
    }

  for (guint i = 0; i < old->len; i++)
    {
      SgUnit *unit = old->pdata[i];
      const char *key = get_key (unit, by_contents);
      GQueue *namesakes = key != NULL ? g_hash_table_lookup (waiting, key) : NULL;

      if (namesakes != NULL && !g_queue_is_empty (namesakes))
        {
          unit->twin = g_queue_pop_head (namesakes);
          unit->twin->twin = unit;
          has_twins = TRUE;
        }
    }

  return has_twins;
}

gboolean
sg_units_pair (GPtrArray *old, GPtrArray *new)
{
  gboolean has_copies = pair_by_key (old, new, TRUE);

  return pair_by_key (old, new, FALSE) || has_copies;
}

static GPtrArray *
name_lone_subgraphs_by_role (GPtrArray *units)
{
  GPtrArray *lone = g_ptr_array_new ();

  for (guint i = 0; i < units->len; i++)
    {
      SgUnit *unit = units->pdata[i];
      const char *role = get_role (unit);

      if (unit->twin == NULL && role != NULL)
        {
          memmove (unit->name, role, strlen (role) + 1);
          g_ptr_array_add (lone, unit);
        }
    }

  return lone;
}

void
sg_units_pair_subgraphs (GPtrArray *old, GPtrArray *new)
{
  g_autoptr (GPtrArray) lone_old = name_lone_subgraphs_by_role (old);
  g_autoptr (GPtrArray) lone_new = name_lone_subgraphs_by_role (new);

  pair_by_key (lone_old, lone_new, FALSE);
}
