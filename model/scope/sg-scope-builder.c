#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/diff/sg-digest.h"
#include "model/scope/sg-scopes-private.h"

void
sg_scope_builder_init (SgScopeBuilder *self, const SgGraph *graph)
{
  static const SgScopeRules no_rules = { NULL };
  const char *name = _ ("Whole graph");
  SgScope root = { .kind = SG_SCOPE_GRAPH, .name = name, .full_name = name, .parent = SG_NONE };

  *self = (SgScopeBuilder){
    .graph = graph,
    .rules = graph->dialect->scopes != NULL ? graph->dialect->scopes : &no_rules,
    .arena = sg_arena_new (),
    .scopes = g_array_new (FALSE, FALSE, sizeof (SgScope)),
    .scope_by_key = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL),
  };

  g_array_append_val (self->scopes, root);
  self->scope_of_node = sg_arena_new0 (self->arena, guint, graph->n_nodes);
  for (guint i = 0; i < graph->n_nodes; i++)
    self->scope_of_node[i] = SG_NONE;
}

guint
sg_scope_builder_copy (SgScopeBuilder *self, guint parent, const SgScope *scope)
{
  g_array_append_vals (self->scopes, scope, 1);
  sg_scope_builder_get (self, self->scopes->len - 1)->parent = parent;
  return self->scopes->len - 1;
}

guint
sg_scope_builder_ensure (SgScopeBuilder *self, guint parent, SgScopeKind kind, guint64 identity)
{
  guint64 key = sg_hash_mix (sg_scope_builder_get (self, parent)->inner_key + kind, identity);
  guint scope = GPOINTER_TO_UINT (g_hash_table_lookup (self->scope_by_key, &key));

  if (scope == SG_ROOT_SCOPE)
    {
      scope =
          sg_scope_builder_copy (self, parent, &(SgScope){ kind, .key = key, .inner_key = key });
      g_hash_table_insert (self->scope_by_key, g_memdup2 (&key, sizeof key),
                           GUINT_TO_POINTER (scope));
    }

  return scope;
}

guint
sg_scope_builder_add_module (SgScopeBuilder *self,
                             guint parent,
                             const char *name,
                             const char *full_name,
                             const char *detail)
{
  guint index = sg_scope_builder_ensure (self, parent, SG_SCOPE_MODULE,
                                         sg_hash_bytes (full_name, strlen (full_name)));
  SgScope *scope = sg_scope_builder_get (self, index);

  if (scope->name == NULL)
    {
      scope->name = sg_arena_strdup (self->arena, name);
      scope->full_name = sg_arena_strdup (self->arena, full_name);
      scope->detail = detail != NULL ? sg_arena_strdup (self->arena, detail) : NULL;
    }

  return index;
}

typedef enum
{
  ALONG_CONTROL,
  AGAINST_CONTROL,
  TO_PHIS,
  TO_INPUTS,
  TO_USERS,
} Spread;

static gboolean
carries_place (const SgGraph *graph, const SgEdge *edge, Spread spread)
{
  if (spread == TO_PHIS)
    return edge->kind == SG_EDGE_OTHER && graph->nodes[edge->to].category == SG_NODE_PHI;

  return spread > TO_PHIS || edge->kind == SG_EDGE_CONTROL;
}

/* Breadth first. Returns whether any node is left without a place. */
static gboolean
spread_once (const SgGraph *graph, guint *places, Spread spread, guint *queue)
{
  gboolean is_forward = spread != AGAINST_CONTROL && spread != TO_INPUTS;
  guint n_placed = 0;

  for (guint i = 0; i < graph->n_nodes; i++)
    if (places[i] != SG_NONE)
      queue[n_placed++] = i;

  for (guint i = 0; i < n_placed && n_placed < graph->n_nodes; i++)
    {
      SgIndexes edges = is_forward ? sg_graph_get_outgoing (graph, queue[i])
                                   : sg_graph_get_incoming (graph, queue[i]);

      for (guint e = 0; e < edges.n_items; e++)
        {
          const SgEdge *edge = &graph->edges[edges.items[e]];
          guint other = is_forward ? edge->to : edge->from;

          if (places[other] == SG_NONE && carries_place (graph, edge, spread))
            {
              places[other] = places[queue[i]];
              queue[n_placed++] = other;
            }
        }
    }

  return n_placed > 0 && n_placed < graph->n_nodes;
}

void
sg_spread_places (const SgGraph *graph, guint *places)
{
  /* The closest ties first: a step belongs with the one before it, a phi with its merge, and a
   * value or a state with its user. */
  static const Spread order[] = {
    ALONG_CONTROL, AGAINST_CONTROL, TO_PHIS, TO_INPUTS, TO_USERS, TO_INPUTS,
  };
  g_autofree guint *queue = g_new (guint, graph->n_nodes);

  for (guint i = 0; i < G_N_ELEMENTS (order); i++)
    if (!spread_once (graph, places, order[i], queue))
      break;
}

/* Leaves in each scope's `end` how many scopes its subtree has, which is none if it has no node. */
static void
add_up (SgScopeBuilder *self)
{
  SgScope *scopes = sg_scope_builder_get (self, SG_ROOT_SCOPE);

  for (guint i = 0; i < self->scopes->len; i++)
    {
      scopes[i].end = scopes[i].n_own_nodes = scopes[i].nodes.n_items = 0;
      scopes[i].totals = (SgScopeTotals){ 0 };
    }

  for (guint i = 0; i < self->graph->n_nodes; i++)
    {
      if (self->scope_of_node[i] == SG_NONE)
        self->scope_of_node[i] = SG_ROOT_SCOPE;
      scopes[self->scope_of_node[i]].n_own_nodes++;
      sg_scope_totals_add (&scopes[self->scope_of_node[i]].totals, self->graph, i);
    }

  for (guint i = self->scopes->len; i-- > 0;)
    {
      SgScope *scope = &scopes[i], *parent;

      scope->nodes.n_items += scope->n_own_nodes;
      scope->end += scope->nodes.n_items > 0 || i == SG_ROOT_SCOPE;
      if (i == SG_ROOT_SCOPE)
        break;

      parent = &scopes[scope->parent];
      parent->end += scope->end;
      parent->nodes.n_items += scope->nodes.n_items;
      parent->totals.calls += scope->totals.calls;
      parent->totals.allocations += scope->totals.allocations;
      parent->totals.guards += scope->totals.guards;
      parent->totals.loops += scope->totals.loops;
    }
}

/* Where a scope and its nodes go in the finished tree. */
typedef struct
{
  guint scope;
  guint node;
} Place;

static int
compare_siblings_cb (gconstpointer a, gconstpointer b, gpointer data)
{
  SgScopeBuilder *self = data;

  return self->compare_siblings (sg_scope_builder_get (self, *(const guint *) a),
                                 sg_scope_builder_get (self, *(const guint *) b));
}

static Place *
lay_out (SgScopeBuilder *self)
{
  const SgScope *scopes = sg_scope_builder_get (self, SG_ROOT_SCOPE);
  guint n_scopes = self->scopes->len;
  g_autofree guint *order = g_new (guint, n_scopes);
  g_autofree Place *next = g_new (Place, n_scopes);
  Place *places = g_new0 (Place, n_scopes);

  for (guint i = 0; i < n_scopes; i++)
    {
      order[i] = i;
      next[i] = (Place){ 1, scopes[i].n_own_nodes };
    }

  if (self->compare_siblings != NULL)
    g_qsort_with_data (order + 1, (int) n_scopes - 1, sizeof *order, compare_siblings_cb, self);

  /* First within the parent, then within the tree. */
  for (guint i = 1; i < n_scopes; i++)
    {
      const SgScope *scope = &scopes[order[i]];

      places[order[i]] = next[scope->parent];
      next[scope->parent].scope += scope->end;
      next[scope->parent].node += scope->nodes.n_items;
    }

  for (guint i = 1; i < n_scopes; i++)
    {
      places[i].scope += places[scopes[i].parent].scope;
      places[i].node += places[scopes[i].parent].node;
    }

  return places;
}

SgScopes *
sg_scope_builder_end (SgScopeBuilder *self)
{
  guint *nodes = sg_arena_new0 (self->arena, guint, self->graph->n_nodes);
  SgScopes tree = { .scope_of_node = self->scope_of_node,
                    .is_estimate = self->is_estimate,
                    .arena = self->arena };
  g_autofree Place *places = NULL;
  SgScope *scopes;

  add_up (self);
  places = lay_out (self);
  tree.n_scopes = sg_scope_builder_get (self, SG_ROOT_SCOPE)->end;
  tree.scopes = scopes = sg_arena_new0 (self->arena, SgScope, tree.n_scopes);

  for (guint i = 0; i < self->scopes->len; i++)
    {
      SgScope scope = *sg_scope_builder_get (self, i);

      if (scope.end == 0)
        continue;

      scope.end += places[i].scope;
      scope.nodes.items = nodes + places[i].node;
      scope.parent = i != SG_ROOT_SCOPE ? places[scope.parent].scope : SG_NONE;
      scope.depth = i != SG_ROOT_SCOPE ? scopes[scope.parent].depth + 1 : 0;
      scopes[places[i].scope] = scope;
    }

  for (guint i = 0; i < self->graph->n_nodes; i++)
    {
      Place *place = &places[self->scope_of_node[i]];

      nodes[place->node++] = i;
      self->scope_of_node[i] = place->scope;
    }

  g_clear_pointer (&self->scopes, g_array_unref);
  g_clear_pointer (&self->scope_by_key, g_hash_table_unref);
  return g_memdup2 (&tree, sizeof tree);
}

void
sg_scopes_free (SgScopes *self)
{
  sg_arena_unref (self->arena);
  g_free (self);
}
