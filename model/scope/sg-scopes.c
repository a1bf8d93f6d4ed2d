#include "config.h"

#include <glib/gi18n.h>

#include "model/scope/sg-scopes-private.h"

struct _SgScopeCache
{
  SgScopes *trees[SG_N_SCOPES_KINDS][SG_N_SCOPES_SHAPES];
};

static void
add_modules (SgScopeBuilder *builder)
{
  if (builder->rules->find_module == NULL)
    return;

  for (guint i = 0; i < builder->graph->n_nodes; i++)
    builder->scope_of_node[i] = builder->rules->find_module (builder->graph, i, builder);
  sg_spread_places (builder->graph, builder->scope_of_node);
}

static SgScopes *
build (const SgGraph *graph, SgScopesKind kind, SgScopesShape shape)
{
  SgScopeBuilder builder;

  sg_scope_builder_init (&builder, graph);
  if (kind == SG_SCOPES_REGIONS)
    sg_scope_builder_add_regions (&builder);
  else if (shape == SG_SCOPES_BALANCED)
    sg_scope_builder_add_balanced (&builder, sg_scopes_get (graph, kind, SG_SCOPES_JOINED));
  else if (shape == SG_SCOPES_JOINED)
    sg_scope_builder_add_joined (&builder, sg_scopes_get (graph, kind, SG_SCOPES_EXACT));
  else if (kind == SG_SCOPES_LOOPS)
    sg_scope_builder_add_loops (&builder);
  else if (kind == SG_SCOPES_MODULES)
    add_modules (&builder);
  else
    sg_scope_builder_add_calls (&builder, kind);

  return sg_scope_builder_end (&builder);
}

const SgScopes *
sg_scopes_get (const SgGraph *graph, SgScopesKind kind, SgScopesShape shape)
{
  SgScopeCache **cache = (SgScopeCache **) &graph->scopes;
  SgScopes **tree;

  if (g_once_init_enter (cache))
    g_once_init_leave (cache, g_new0 (SgScopeCache, 1));

  /* Regions are balanced by nature. */
  tree = &(*cache)->trees[kind][kind == SG_SCOPES_REGIONS ? SG_SCOPES_BALANCED : shape];
  if (g_once_init_enter (tree))
    g_once_init_leave (tree, build (graph, kind, shape));

  return *tree;
}

void
sg_scope_cache_free (SgScopeCache *self)
{
  for (guint kind = 0; kind < SG_N_SCOPES_KINDS; kind++)
    for (guint shape = 0; shape < SG_N_SCOPES_SHAPES; shape++)
      g_clear_pointer (&self->trees[kind][shape], sg_scopes_free);

  g_free (self);
}

SgScopesKind
sg_scopes_choose_kind (const SgGraph *graph)
{
  if (sg_scopes_get (graph, SG_SCOPES_MODULES, SG_SCOPES_JOINED)->n_scopes > 1)
    return SG_SCOPES_MODULES;
  if (sg_scopes_get (graph, SG_SCOPES_METHODS, SG_SCOPES_JOINED)->n_scopes > 1)
    return SG_SCOPES_METHODS;
  if (sg_scopes_get (graph, SG_SCOPES_LOOPS, SG_SCOPES_EXACT)->n_scopes > 1)
    return SG_SCOPES_LOOPS;

  return SG_SCOPES_REGIONS;
}

void
sg_scope_totals_add (SgScopeTotals *self, const SgGraph *graph, guint index)
{
  const SgScopeRules *rules = graph->dialect->scopes;
  const SgNode *node = &graph->nodes[index];

  /* A network's categories stand for other things. */
  if (graph->dialect->is_dataflow)
    return;

  self->calls += node->category == SG_NODE_CALL;
  self->guards += node->category == SG_NODE_GUARD;
  self->loops += (node->flags & SG_NODE_IS_LOOP_HEADER) != 0;
  self->allocations += rules != NULL && rules->is_allocation != NULL && rules->is_allocation (node);
}

G_GNUC_PRINTF (3, 4)
static void
append_count (GString *text, guint count, const char *format, ...)
{
  va_list args;

  if (count == 0)
    return;

  if (text->len > 0)
    g_string_append (text, ", ");
  va_start (args, format);
  g_string_append_vprintf (text, format, args);
  va_end (args);
}

char *
sg_scope_totals_describe (const SgScopeTotals *self)
{
  GString *text = g_string_new (NULL);

  append_count (text, self->calls, ngettext ("%'u call", "%'u calls", self->calls), self->calls);
  append_count (text, self->allocations,
                ngettext ("%'u allocation", "%'u allocations", self->allocations),
                self->allocations);
  append_count (text, self->guards, ngettext ("%'u guard", "%'u guards", self->guards),
                self->guards);
  append_count (text, self->loops, ngettext ("%'u loop", "%'u loops", self->loops), self->loops);
  return g_string_free (text, FALSE);
}
