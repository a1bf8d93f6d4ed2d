#include "config.h"

#include "model/pass/sg-fold-private.h"

#include <glib/gi18n.h>
#include <string.h>

/* A smaller part of a box does not explain its size. */
#define MIN_BULK_PERCENT 5

#define N_LISTED_OPERATORS 3

typedef struct
{
  const char *name;
  guint n_nodes;
  guint n_copies;
} Source;

static Source *
ensure_source (GHashTable *sources, const char *key, const char *name)
{
  Source *source = g_hash_table_lookup (sources, key);

  if (source == NULL)
    {
      source = g_memdup2 (&(Source){ name }, sizeof *source);
      g_hash_table_insert (sources, (gpointer) key, source);
    }

  return source;
}

static const SgScope *
skip_regions (const SgScopes *tree, const SgScope *scope)
{
  while (scope->kind == SG_SCOPE_REGION && scope->parent != SG_NONE)
    scope = &tree->scopes[scope->parent];

  return scope;
}

/* The method or class of module whose copies within @scope have most nodes of their own. */
static Source
find_bulk (const SgScopes *tree, const SgScope *scope)
{
  g_autoptr (GHashTable) sources = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  const Source *best = NULL;

  for (const SgScope *inner = scope + 1; inner < tree->scopes + scope->end; inner++)
    {
      const SgScope *owner = skip_regions (tree, inner);
      const char *name =
          owner->kind == SG_SCOPE_MODULE && owner->detail != NULL ? owner->detail : owner->name;
      Source *source;

      if (owner <= scope)
        continue;

      source =
          ensure_source (sources, owner->kind == SG_SCOPE_METHOD ? owner->full_name : name, name);
      source->n_nodes += inner->n_own_nodes;
      source->n_copies += owner == inner;
      if (best == NULL || source->n_nodes > best->n_nodes)
        best = source;
    }

  return best != NULL ? *best : (Source){ 0 };
}

const char *
sg_fold_describe_bulk (const SgScopes *tree, const SgScope *scope, SgArena *arena)
{
  Source bulk = find_bulk (tree, scope);
  double percent = 100.0 * bulk.n_nodes / scope->nodes.n_items;

  if (percent < MIN_BULK_PERCENT)
    return "";

  if (bulk.n_copies == 1)
    /* Translators: the share of a box's nodes that come from the method or module named %s. */
    return sg_arena_printf (arena, _ ("%.0f %% from %s"), percent, bulk.name);

  /* Translators: the share of a box's nodes that come from %u copies of a method or module. */
  return sg_arena_printf (arena, _ ("%.0f %% from %'u × %s"), percent, bulk.n_copies, bulk.name);
}

static int
compare_sources (gconstpointer left, gconstpointer right)
{
  const Source *a = left, *b = right;

  return a->n_nodes != b->n_nodes ? (a->n_nodes < b->n_nodes) - (a->n_nodes > b->n_nodes)
                                  : strcmp (a->name, b->name);
}

const char *
sg_fold_describe_operators (const SgGraph *graph, const SgScope *scope, SgArena *arena)
{
  g_autoptr (GHashTable) counts = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GList) sorted = NULL;
  guint n_listed = 0;

  for (guint i = 0; i < scope->nodes.n_items; i++)
    {
      const SgNode *node = &graph->nodes[scope->nodes.items[i]];

      if (node->category != SG_NODE_CONSTANT && node->category != SG_NODE_PARAMETER)
        ensure_source (counts, node->class_name, node->class_name)->n_nodes++;
    }

  sorted = g_list_sort (g_hash_table_get_values (counts), compare_sources);
  for (const GList *link = sorted; link != NULL && n_listed < N_LISTED_OPERATORS; link = link->next)
    {
      const Source *source = link->data;

      g_string_append_printf (text, "%s%'u %s", n_listed++ > 0 ? ", " : "", source->n_nodes,
                              source->name);
    }

  return sg_arena_strdup (arena, text->str);
}

void
sg_fold_describe (SgFold *self, const SgScopes *scopes, const SgScopeTotals *totals, SgArena *arena)
{
  const SgScope *scope = self->scope;
  gboolean is_whole = scope != NULL && !self->is_rest;
  g_autofree char *contents = sg_scope_totals_describe (is_whole ? &scope->totals : totals);
  g_autofree char *count =
      g_strdup_printf (ngettext ("%'u node", "%'u nodes", self->n_nodes), self->n_nodes);

  /* Translators: the name of a box into which the user has folded some nodes. */
  self->name =
      scope != NULL ? scope->name : sg_arena_printf (arena, _ ("Group %u"), self->group + 1);
  if (self->is_rest && scope->kind == SG_SCOPE_GRAPH)
    self->name = _ ("Rest of the graph");
  else if (self->is_rest)
    /* Translators: %s is a method or module, most of which is drawn beside this box. */
    self->name = sg_arena_printf (arena, _ ("Rest of %s"), scope->name);

  /* Translators: a number of nodes, and their share of the graph. */
  self->size = self->share >= 0.01
                   ? sg_arena_printf (arena, _ ("%s · %.0f %%"), count, 100 * self->share)
                   : sg_arena_strdup (arena, count);
  self->bulk = is_whole && totals != NULL ? sg_fold_describe_bulk (scopes, scope, arena) : "";
  self->contents = sg_arena_strdup (arena, contents);
}
