#pragma once

#include "model/scope/sg-scope-rules.h"
#include "model/scope/sg-scopes.h"

G_BEGIN_DECLS

/* A tree while it grows. Chains can be very long, so nothing follows them by recursion. */
struct _SgScopeBuilder
{
  const SgGraph *graph;
  const SgScopeRules *rules; /* never NULL */
  SgArena *arena;            /* becomes the tree's */
  GArray *scopes;            /* of SgScope, each after its parent */
  guint *scope_of_node;      /* SG_NONE until a node is placed */
  gboolean is_estimate;
  GCompareFunc compare_siblings; /* of two SgScope; or NULL to keep them as they were added */

  /*< private >*/
  GHashTable *scope_by_key;
};

/* Begins with the root alone. */
void sg_scope_builder_init (SgScopeBuilder *self, const SgGraph *graph);

/* Nodes that have not been placed go in the root. */
SgScopes *sg_scope_builder_end (SgScopeBuilder *self);
void sg_scopes_free (SgScopes *self);

static inline SgScope *
sg_scope_builder_get (SgScopeBuilder *self, guint scope)
{
  return &g_array_index (self->scopes, SgScope, scope);
}

/* Finds or adds the child of @parent that @identity tells from its siblings. A new one has no name
 * yet. */
guint sg_scope_builder_ensure (SgScopeBuilder *self,
                               guint parent,
                               SgScopeKind kind,
                               guint64 identity);

/* Adds a scope that is like one of another tree. */
guint sg_scope_builder_copy (SgScopeBuilder *self, guint parent, const SgScope *scope);

/* Gives each node whose place is SG_NONE that of a neighbour, if it is connected to any that has
 * one. */
void sg_spread_places (const SgGraph *graph, guint *places);

/* The nodes in an order that follows the flow, which regions are runs of. */
typedef struct
{
  guint *rank_of_node;
  guint *crossings; /* by rank: how many edges a cut just before it would sever */
} SgNodeOrder;

void sg_node_order_init (SgNodeOrder *self, const SgGraph *graph);
void sg_node_order_clear (SgNodeOrder *self);

/* Each node's frame or NULL. It sets `is_estimate` if they are not the nodes' own positions. */
const SgSourcePosition **sg_scope_builder_list_frames (SgScopeBuilder *self, gboolean may_estimate);

void sg_scope_builder_add_calls (SgScopeBuilder *self, SgScopesKind kind);
void sg_scope_builder_add_loops (SgScopeBuilder *self);
void sg_scope_builder_add_regions (SgScopeBuilder *self);
void sg_scope_builder_add_joined (SgScopeBuilder *self, const SgScopes *exact);
void sg_scope_builder_add_balanced (SgScopeBuilder *self, const SgScopes *joined);

G_END_DECLS
