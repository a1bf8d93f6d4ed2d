#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/pass/sg-simplify.h"
#include "model/scope/sg-scope-rules.h"
#include "model/summary/sg-summary.h"
#include "parser/dot/sg-dot-private.h"

#define MIN_ADDRESS_DIGITS 6

static guint
find_module (const SgGraph *graph, guint node, SgScopeBuilder *builder)
{
  const SgValue *path = sg_properties_lookup (&graph->nodes[node].properties, SG_DOT_CLUSTERS);
  g_autoptr (GString) full_name = g_string_new (NULL);
  guint scope = SG_ROOT_SCOPE;

  for (guint i = 0; path != NULL && i < path->n_items; i++)
    {
      g_string_append_printf (full_name, "%s%s", i > 0 ? "/" : "", path->items[i].string);
      scope =
          sg_scope_builder_add_module (builder, scope, path->items[i].string, full_name->str, NULL);
    }

  return scope;
}

static const SgScopeRules scope_rules = { .find_module = find_module };

static gboolean
is_for_debugger (const char *line)
{
  return strstr (line, "# DEBUG ") != NULL || strstr (line, "@llvm.dbg.") != NULL ||
         strstr (line, "#dbg_") != NULL || strstr (line, "NOTE_INSN_") != NULL ||
         g_str_has_prefix (line, "StorageLive(") || g_str_has_prefix (line, "StorageDead(");
}

/* Leaves out the lines that do nothing when the block runs. */
static void
label_block (SgNode *node, SgArena *arena)
{
  SgProperty *properties = sg_arena_memdup (arena, node->properties.items,
                                            node->properties.n_items * sizeof (SgProperty));

  node->properties.items = properties;
  for (guint i = 0; i < node->properties.n_items; i++)
    if (g_str_equal (properties[i].key, SG_DOT_TEXT))
      {
        SgValue all = properties[i].value;
        SgValue *kept = sg_arena_new0 (arena, SgValue, all.n_items);

        properties[i].value = (SgValue){ SG_VALUE_ARRAY, .items = kept };
        for (guint k = 0; k < all.n_items; k++)
          if (!is_for_debugger (all.items[k].string))
            kept[properties[i].value.n_items++] = all.items[k];
      }
}

/* spirv-cfg's legend only explains its dashes. */
static void
simplify (SgReduction *reduction)
{
  const SgGraph *graph = reduction->graph;

  for (guint i = 0; i < graph->n_nodes; i++)
    if (g_str_has_prefix (sg_properties_get_text (&graph->nodes[i].properties, SG_DOT_NAME),
                          "legend_"))
      sg_reduction_hide (reduction, i);
    else
      label_block (sg_reduction_edit_node (reduction, i), reduction->arena);

  sg_reduction_commit (reduction);
  sg_simplify_bypass_trivial (reduction);
}

static gboolean
get_probabilities (const SgGraph *graph, guint node, double *probabilities)
{
  const SgValue *given =
      sg_properties_lookup (&graph->nodes[node].properties, SG_DOT_PROBABILITIES);

  /* In a diff, a removed node has its own edges, and another has the removed ones last. */
  if (given == NULL || given->n_items > sg_graph_get_outgoing (graph, node).n_items)
    return FALSE;

  for (guint i = 0; i < given->n_items; i++)
    probabilities[i] = given->items[i].real;

  return TRUE;
}

static void
summarize (SgSummary *summary)
{
  static const SgTopic calls = { "calls", N_ ("Calls"), 10 };
  const SgGraph *graph = summary->graph;

  for (guint i = 0; i < graph->n_nodes; i++)
    {
      SgValue lines = sg_dialect_get_lines (graph->dialect, &graph->nodes[i]);

      for (guint k = 0; k < lines.n_items; k++)
        {
          g_autofree char *callee = sg_dot_dup_callee (&lines, k);

          if (callee != NULL)
            sg_summary_add (summary, &(SgFinding){ &calls, callee, i });
        }
    }
}

/* The label is compared as its lines. The rest is what a layout leaves behind. */
static gboolean
is_volatile_key (const char *key)
{
  static const char *const keys[] = { "label", "pos", "rects", "xlp", "_draw_", "_ldraw_", NULL };

  return g_strv_contains (keys, key);
}

/* A block is its instructions and its edges; colours and numbers come and go. */
static gboolean
is_volatile_block_key (const char *key)
{
  return !g_str_equal (key, SG_DOT_TEXT);
}

/* LLVM names a node by its address. */
static const char *
find_address (const char *text, const char *from, const char **end)
{
  for (const char *at = from; (at = strstr (at, "Node0x")) != NULL; at = *end)
    {
      const char *digits = at + strlen ("Node0x");

      *end = digits + strspn (digits, "0123456789abcdef");
      if (*end - digits >= MIN_ADDRESS_DIGITS)
        return at;
    }

  return NULL;
}

/* GCC's “[89.00%]” and “[INV]”, and the “<bb 3>” that an edge says too. */
static const char *
find_odds_or_target (const char *text, const char *from, const char **end)
{
  for (const char *at = from; (at = strpbrk (at, "[<")) != NULL; at++)
    {
      gboolean is_target = g_str_has_prefix (at, "<bb ");
      const char *number = at + (is_target ? strlen ("<bb ") : 1);
      const char *closer = is_target ? ">" : g_str_has_prefix (at, "[INV]") ? "INV]" : "%]";

      *end = number + strspn (number, "0123456789.");
      if (g_str_has_prefix (*end, closer))
        {
          *end += strlen (closer);
          return at;
        }
    }

  return NULL;
}

#define WRITTEN_IN_DOT .frames_modules = TRUE, .lines_key = SG_DOT_TEXT, .scopes = &scope_rules

#define CONTROL_FLOW                                                                               \
  WRITTEN_IN_DOT, .name = "cfg", .filters = SG_FILTER_HIDE_INVISIBLE | SG_FILTER_SIMPLIFY,         \
                  .simplify = simplify, .get_probabilities = get_probabilities,                    \
                  .summarize = summarize, .is_volatile_key = is_volatile_block_key,                \
                  .find_volatile_text = find_odds_or_target,                                       \
                  .categories = {                                                                  \
                    [SG_NODE_CONTROL] = { "branch", NC_ ("kind of node", "Block that branches") }, \
                    [SG_NODE_CALL] = { "call", NC_ ("kind of node", "Block that calls") },         \
                    [SG_NODE_MARKER] = { "end", NC_ ("kind of node", "Entry or exit") },           \
                    [SG_NODE_EFFECT] = { "block", NC_ ("kind of node", "Other block") },           \
                  }

const SgDialect sg_dot_dialect = {
  WRITTEN_IN_DOT,
  .name = "dot",
  .filters = SG_FILTER_HIDE_INVISIBLE,
  .categories = { [SG_NODE_OTHER] = { "node", NC_ ("kind of node", "Node") } },
  .is_volatile_key = is_volatile_key,
  .find_volatile_text = find_address,
  .graph_keys = (const char *const[]){ SG_DOT_EDGES, NULL },
};

const SgDialect sg_dot_flow_dialect = { CONTROL_FLOW };
const SgDialect sg_dot_pass_dialect = { CONTROL_FLOW, .has_phases = TRUE };
