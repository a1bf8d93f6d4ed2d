#pragma once

#include "model/sg-graph.h"

G_BEGIN_DECLS

/* A tree over a graph's nodes, each of which is in exactly one scope. A node of which the file
 * says nothing takes the scope of its neighbours. A tree is immutable, and belongs to its graph. */

typedef enum
{
  SG_SCOPES_METHODS,   /* as inlined, from source positions or else from frame states */
  SG_SCOPES_FUNCTIONS, /* those of the guest language, where the methods are an interpreter's */
  SG_SCOPES_LOOPS,
  SG_SCOPES_MODULES, /* whatever else the file groups its nodes by */
  SG_SCOPES_REGIONS, /* runs of the control flow, or of a network's schedule */
  SG_SCOPES_LINES,   /* the lines of the methods, each within the line that calls it */
  SG_SCOPES_GUEST_LINES,
  /* Methods hold their lines, in order, and lines the methods inlined there. Nodes without a
   * source position stay in the root. */
  SG_SCOPES_SITES,
  SG_N_SCOPES_KINDS,
} SgScopesKind;

typedef enum
{
  SG_SCOPES_EXACT,
  /* A scope that is little more than its only child is one with it. */
  SG_SCOPES_JOINED,
  /* Joined, and divided into regions wherever a scope would hold more than SG_MAX_SCOPE_WIDTH
   * children and own nodes, so that any of them can be opened and read. */
  SG_SCOPES_BALANCED,
  SG_N_SCOPES_SHAPES,
} SgScopesShape;

#define SG_MAX_SCOPE_WIDTH 48

typedef enum
{
  SG_SCOPE_GRAPH, /* the root, unless that is joined with its child */
  SG_SCOPE_METHOD,
  SG_SCOPE_FUNCTION,
  SG_SCOPE_LINE,
  SG_SCOPE_LOOP,
  SG_SCOPE_MODULE,
  SG_SCOPE_REGION,
} SgScopeKind;

typedef struct
{
  guint calls;
  guint allocations;
  guint guards;
  guint loops;
} SgScopeTotals;

typedef struct
{
  SgScopeKind kind;
  const char *name;       /* for a box: “HashMap.putVal” */
  const char *full_name;  /* “java.util.HashMap.putVal” */
  const char *detail;     /* a module's class, a line's method; or NULL */
  const char *outer_name; /* of the first of a joined chain, which is named for its last; or NULL */
  const SgSourcePosition *frame;    /* one of those that it stands for, or NULL */
  const SgSourceLocation *location; /* the frame's line that it is named for, or NULL */

  /* Unique in the tree, and the same in the graph's other phases and in every shape. A joined chain
   * has the key of its first scope, and the inner key of its last. Regions go by their number. */
  guint64 key;
  guint64 inner_key;

  guint parent; /* SG_NONE for the root */
  guint depth;
  guint end;       /* the index after its last descendant, and so that of its next sibling */
  SgIndexes nodes; /* all that it holds: its own in ascending order, then each child's */
  guint n_own_nodes;
  SgScopeTotals totals; /* of all that it holds */
} SgScope;

typedef struct
{
  const SgScope *scopes; /* the root first, each followed by its descendants; none is empty */
  guint n_scopes;        /* 1 if the graph has no such scopes */
  const guint *scope_of_node;
  gboolean is_estimate; /* the methods come from frame states, which few nodes have */

  /*< private >*/
  SgArena *arena;
} SgScopes;

/* Builds the tree the first time, in about linear time; any thread may ask. */
const SgScopes *sg_scopes_get (const SgGraph *graph, SgScopesKind kind, SgScopesShape shape);

/* The kind that tells most about the graph: modules, methods, loops or else regions. */
SgScopesKind sg_scopes_choose_kind (const SgGraph *graph);

static inline gboolean
sg_scopes_contains (const SgScopes *self, guint ancestor, guint scope)
{
  return scope >= ancestor && scope < self->scopes[ancestor].end;
}

void sg_scope_totals_add (SgScopeTotals *self, const SgGraph *graph, guint index);

/* “3 calls, 1 loop”, or an empty string. */
char *sg_scope_totals_describe (const SgScopeTotals *self);

/* For the graph, which keeps its trees there. */
void sg_scope_cache_free (SgScopeCache *self);

G_END_DECLS
