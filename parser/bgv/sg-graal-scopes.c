/* Where Graal's nodes came from, for model/scope/. */

#include "config.h"

#include <string.h>

#include "model/scope/sg-scope-rules.h"
#include "parser/bgv/sg-graal-private.h"

#define MAX_NAME_LENGTH 1024

typedef struct
{
  SgArena *arena;
  GHashTable *method_by_code;
} Reader;

static gboolean
is_short (const char *text)
{
  return strnlen (text, MAX_NAME_LENGTH) < MAX_NAME_LENGTH;
}

/* @code is “a.b.Map.put(I, J)”. */
static const SgSymbol *
intern_method (Reader *self, const char *code)
{
  SgSymbol *method = g_hash_table_lookup (self->method_by_code, code);

  if (method == NULL)
    {
      const char *name = sg_arena_add_text (self->arena, code, strcspn (code, "("));
      const char *dot = strrchr (name, '.');

      method = sg_arena_new0 (self->arena, SgSymbol, 1);
      *method = (SgSymbol){ { code, name, dot != NULL ? dot + 1 : name } };
      g_hash_table_insert (self->method_by_code, (gpointer) code, method);
    }

  return method;
}

/* All of a frame state but its caller; NULL for any other node. */
static SgSourcePosition *
read_state (Reader *self, const SgNode *node)
{
  const SgProperties *properties = &node->properties;
  SgSourceLocation location = { .start_offset = -1, .end_offset = -1, .is_host = TRUE };
  SgSourcePosition frame = { NULL };
  const char *code;

  if (node->category != SG_NODE_STATE)
    return NULL;

  code = sg_value_peek_text (sg_properties_lookup (properties, "code"), SG_TEXT_FULL);
  if (code == NULL || !is_short (code))
    return NULL;

  frame.method = intern_method (self, code);
  frame.bci = sg_graal_get_count (node, "bci");
  location.uri = sg_value_peek_text (sg_properties_lookup (properties, "sourceFile"), SG_TEXT_FULL);
  location.line = sg_graal_get_count (node, "sourceLine");
  if (location.uri != NULL)
    {
      frame.n_locations = 1;
      frame.locations = sg_arena_memdup (self->arena, &location, sizeof location);
    }

  return sg_arena_memdup (self->arena, &frame, sizeof frame);
}

/* A state's outer state, or the state that any other node holds; SG_NONE if there is none. */
static guint
find_state (const SgGraph *graph, SgSourcePosition *const *states, guint node)
{
  SgIndexes edges = sg_graph_get_incoming (graph, node);

  for (guint i = 0; i < edges.n_items; i++)
    {
      const SgEdge *edge = &graph->edges[edges.items[i]];

      if (edge->kind == SG_EDGE_STATE && states[edge->from] != NULL)
        return edge->from;
    }

  return SG_NONE;
}

static void
estimate_frames (const SgGraph *graph, SgArena *arena, const SgSourcePosition **frames)
{
  g_autoptr (GHashTable) method_by_code = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree SgSourcePosition **states = g_new (SgSourcePosition *, graph->n_nodes);
  g_autofree guint *walks = g_new0 (guint, graph->n_nodes);
  Reader reader = { arena, method_by_code };

  for (guint i = 0; i < graph->n_nodes; i++)
    states[i] = read_state (&reader, &graph->nodes[i]);

  /* Each walk outwards leaves its number behind, so that a damaged file's cycle is left open. */
  for (guint i = 0; i < graph->n_nodes; i++)
    for (guint node = i; node != SG_NONE && walks[node] == 0;)
      {
        guint outer = find_state (graph, states, node);

        walks[node] = i + 1;
        frames[node] = states[node];
        if (outer != SG_NONE && states[node] == NULL)
          frames[node] = states[outer];
        else if (outer != SG_NONE && walks[outer] != i + 1)
          states[node]->caller = states[outer];
        node = outer;
      }
}

static gboolean
calls_guest (const SgSymbol *method)
{
  const char *name = method->text[SG_TEXT_MEDIUM];

  return is_short (name) && (g_str_has_suffix (name, ".OptimizedCallTarget.executeRootNode") ||
                             g_str_has_suffix (name, ".OptimizedCallTarget.callProxy"));
}

static gboolean
is_allocation (const SgNode *node)
{
  const char *name;

  if (node->category != SG_NODE_MEMORY || !is_short (node->class_name))
    return FALSE;

  name = sg_node_get_simple_class (node);
  return g_str_has_prefix (name, "New") || g_str_has_prefix (name, "DynamicNew") ||
         g_str_equal (name, "CommitAllocationNode");
}

const SgScopeRules sg_graal_scope_rules = {
  .estimate_frames = estimate_frames,
  .calls_guest = calls_guest,
  .is_allocation = is_allocation,
};
