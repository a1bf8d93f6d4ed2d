#include "config.h"

#include "parser/bgv/sg-graal-private.h"

#include <string.h>

/* Truffle passes a guest function its arguments in one array. Each language puts some things of its
 * own before those that the program passes. */

#define MAX_ARGUMENTS 64

typedef struct
{
  const char *const *names;
  guint n_names;
  gboolean is_complete; /* the program's own arguments follow */
} Convention;

static gboolean
has_in_property (const SgProperties *properties, const char *key, const char *part)
{
  const char *text = sg_graal_peek (properties, key, SG_TEXT_FULL);

  return text != NULL && strstr (text, part) != NULL;
}

static gboolean
has_type (const SgGraph *graph, const char *part)
{
  for (guint node = 0; node < graph->n_nodes; node++)
    if (has_in_property (&graph->nodes[node].properties, "stamp", part))
      return TRUE;

  return FALSE;
}

/* A dump does not name its language or version, so the types in it must tell. */
static Convention
find_convention (const SgGraph *graph)
{
  static const char *const javascript[] = { "this", "function" };
  static const char *const ruby[] = {
    "declaration frame",
    "special variables",
    "method",
    "declaration context",
    "frame marker",
    "self",
    "block",
    "descriptor",
  };
  gboolean is_ruby = has_type (graph, "org.truffleruby.");
  gboolean is_javascript = has_type (graph, "com.oracle.truffle.js.");

  /* A loop that is compiled by itself is passed its function's frame. */
  if (is_ruby == is_javascript ||
      has_in_property (&graph->properties, "compilationIdentifier", "OSR"))
    return (Convention){ 0 };
  if (is_javascript)
    return (Convention){ javascript, G_N_ELEMENTS (javascript), TRUE };

  /* The descriptor came with 22.1, one release after the frame class moved. */
  if (g_str_has_prefix (graph->nodes[0].class_name, "jdk.graal.") ||
      has_type (graph, "truffle.api.impl.FrameWithoutBoxing") ||
      has_type (graph, "ArgumentsDescriptor"))
    return (Convention){ ruby, G_N_ELEMENTS (ruby), TRUE };

  return (Convention){ ruby, G_N_ELEMENTS (ruby) - 1,
                       has_type (graph, "truffle.runtime.FrameWithoutBoxing") };
}

static const char *
name_argument (const Convention *convention, guint index, SgArena *arena)
{
  if (index < convention->n_names)
    return convention->names[index];
  if (convention->is_complete)
    return sg_arena_printf (arena, "argument %u", index - convention->n_names + 1);

  return sg_arena_printf (arena, "args[%u]", index);
}

/* The index of an access to an array, or SG_NONE unless it is a small constant. */
static guint
find_index (const SgGraph *graph, guint access)
{
  guint edge = sg_simplify_find_input (graph, access, "index");
  const SgNode *index = edge != SG_NONE ? &graph->nodes[graph->edges[edge].from] : NULL;
  guint64 value;

  if (index == NULL || index->category != SG_NODE_CONSTANT ||
      !g_ascii_string_to_unsigned (index->name, 10, 0, MAX_ARGUMENTS - 1, &value, NULL))
    return SG_NONE;

  return value;
}

static gboolean
is_access (const SgGraph *graph, guint edge, const char *simple_class)
{
  return g_strcmp0 (graph->edges[edge].port, "array") == 0 &&
         sg_graal_is (&graph->nodes[graph->edges[edge].to], simple_class);
}

static void
name_loads (SgReduction *reduction, guint array)
{
  const SgGraph *graph = reduction->graph;
  SgIndexes uses = sg_graph_get_outgoing (graph, array);
  Convention convention = find_convention (reduction->source);
  g_autofree const char **names = g_new0 (const char *, graph->n_nodes);
  guint64 written = 0;

  /* Where the function writes an argument, it matters when that is read. */
  for (guint i = 0; i < uses.n_items; i++)
    if (is_access (graph, uses.items[i], "StoreIndexedNode"))
      {
        guint index = find_index (graph, graph->edges[uses.items[i]].to);

        written |= index != SG_NONE ? (guint64) 1 << index : G_MAXUINT64;
      }

  for (guint i = 0; i < uses.n_items; i++)
    if (is_access (graph, uses.items[i], "LoadIndexedNode"))
      {
        guint load = graph->edges[uses.items[i]].to;
        guint index = find_index (graph, load);

        if (index != SG_NONE && !(written >> index & 1))
          names[load] = name_argument (&convention, index, reduction->arena);
      }

  sg_simplify_make_parameters (reduction, names);
}

/* The constant for the call target that is being compiled: `this` in the first frame state. */
static guint
find_own_target (const SgGraph *graph)
{
  guint state = sg_simplify_find_input (graph, sg_graph_find_start (graph), "stateAfter");
  guint value = state != SG_NONE
                    ? sg_simplify_find_input (graph, graph->edges[state].from, "values")
                    : SG_NONE;

  if (value == SG_NONE || graph->edges[value].list_index != 0 ||
      graph->nodes[graph->edges[value].from].category != SG_NODE_CONSTANT)
    return SG_NONE;

  return graph->edges[value].from;
}

char *
sg_graal_dup_guest_name (const SgGraph *graph, guint *own_target)
{
  const char *identifier =
      sg_graal_peek (&graph->properties, "compilationIdentifier", SG_TEXT_FULL);
  const char *bracket = identifier != NULL ? strchr (identifier, '[') : NULL;

  if (bracket == NULL || !g_str_has_prefix (identifier, "Truffle") ||
      !g_str_has_suffix (bracket, "]") || graph->n_nodes == 0)
    return NULL;

  *own_target = find_own_target (graph);
  return *own_target != SG_NONE ? g_strndup (bracket + 1, strlen (bracket) - 2) : NULL;
}

gboolean
sg_graal_is_guest_call (const char *name)
{
  return sg_graal_is_short (name) && (g_str_has_suffix (name, "OptimizedCallTarget.callBoundary") ||
                                      g_str_has_suffix (name, "OptimizedCallTarget.callDirect"));
}

/* All guest calls go through the same Java methods, and only a recursive one can be told by name.
 */
static void
name_recursive_calls (SgReduction *reduction)
{
  const SgGraph *graph = reduction->graph;
  guint own_target;
  g_autofree char *own_name = sg_graal_dup_guest_name (reduction->source, &own_target);
  const char *name;

  if (own_name == NULL)
    return;

  name = sg_arena_printf (reduction->arena, "Call %s", own_name);
  for (const SgEdge *edge = graph->edges; edge < graph->edges + graph->n_edges; edge++)
    if (reduction->node_origins[edge->from].node == own_target && edge->list_index == 0 &&
        g_strcmp0 (edge->port, "arguments") == 0 &&
        sg_graph_get_outgoing (graph, edge->to).n_items == 1)
      {
        guint call = graph->edges[sg_graph_get_outgoing (graph, edge->to).items[0]].to;

        if (sg_graal_is_guest_call (graph->nodes[call].name))
          sg_reduction_edit_node (reduction, call)->name = name;
      }
}

void
sg_graal_simplify_truffle (SgReduction *reduction)
{
  const SgGraph *graph = reduction->graph;
  const char *identifier =
      sg_graal_peek (&graph->properties, "compilationIdentifier", SG_TEXT_FULL);

  if (identifier == NULL || !g_str_has_prefix (identifier, "Truffle") || graph->n_nodes == 0)
    return;

  name_recursive_calls (reduction);

  for (guint node = 0; node < graph->n_nodes; node++)
    if (sg_graal_is (&graph->nodes[node], "ParameterNode") &&
        sg_graal_get_count (&graph->nodes[node], "index") == 1)
      {
        name_loads (reduction, node);
        return;
      }
}
