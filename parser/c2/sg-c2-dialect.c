#include "config.h"

#include <glib/gi18n.h>

#include "model/color/sg-coloring.h"
#include "model/pass/sg-simplify.h"
#include "model/scope/sg-scope-rules.h"
#include "parser/c2/sg-c2-private.h"

#define EXCEPTION_PROBABILITY 1e-5
#define MAX_TYPE_LENGTH 60
#define MIN_ADDRESS_DIGITS 12

static gboolean
is_volatile_key (const char *key)
{
  static const char *const keys[] = {
    "idx",  "debug_idx", "debug_orig", "old_node_idx", "label",     "block",       "block_index",
    "idom", "dom_depth", "frequency",  "lrg",          "is_shared", "is_dontcare", NULL,
  };

  return g_strv_contains (keys, key);
}

/* Addresses, and profiles such as “P=0.900000, C=6784.000000”. */
static const char *
find_volatile_text (const char *text, const char *from, const char **end)
{
  for (const char *at = from; (at = strpbrk (at, "0PC")) != NULL; at++)
    {
      /* A number in hexadecimal follows its type or its decimal value. */
      if (at > text && (g_ascii_isalnum (at[-1]) || at[-1] == '/' || at[-1] == ':'))
        continue;
      if (at[1] != (*at == '0' ? 'x' : '='))
        continue;

      *end = at + 2 + strspn (at + 2, *at == '0' ? "0123456789abcdef" : "0123456789.-");
      if (*end - (at + 2) >= (*at == '0' ? MIN_ADDRESS_DIGITS : 1))
        return at;
    }

  return NULL;
}

static gboolean
get_frequency (const SgNode *node, double *frequency)
{
  return sg_value_get_number (sg_properties_lookup (&node->properties, "frequency"), frequency);
}

/* The part of @branch's runs that go to @projection, if that leads to a block of its own. */
static gboolean
measure_share (const SgGraph *graph, guint branch, guint projection, double *share)
{
  guint way_on = sg_simplify_find_control (graph, sg_graph_get_outgoing (graph, projection));
  guint next = way_on != SG_NONE ? graph->edges[way_on].to : SG_NONE;
  double whole, part;

  if (next == SG_NONE || sg_graph_get_incoming (graph, next).n_items > 2 ||
      !get_frequency (&graph->nodes[branch], &whole) ||
      !get_frequency (&graph->nodes[next], &part) || !(whole > 0))
    return FALSE;

  *share = CLAMP (part / whole, 0, 1);
  return TRUE;
}

/* Frequencies come first: when C2 turns a jump round, “P=” no longer speaks of IfTrue. */
static gboolean
get_true_probability (const SgGraph *graph, guint node, double *probability)
{
  SgIndexes exits = sg_graph_get_outgoing (graph, node);
  const char *stated = strstr (sg_c2_get_text (&graph->nodes[node], "dump_spec"), "P=");

  for (guint i = 0; i < MIN (exits.n_items, 2); i++)
    {
      guint projection = graph->edges[exits.items[i]].to;

      if (measure_share (graph, node, projection, probability))
        {
          if (sg_c2_is (&graph->nodes[projection], "IfFalse"))
            *probability = 1 - *probability;
          return TRUE;
        }
    }

  if (stated != NULL)
    *probability = g_ascii_strtod (stated + strlen ("P="), NULL);
  else
    *probability = 1;

  return stated != NULL || sg_c2_is (&graph->nodes[node], "ParsePredicate");
}

static gboolean
get_probabilities (const SgGraph *graph, guint node, double *probabilities)
{
  SgIndexes exits = sg_graph_get_outgoing (graph, node);
  double if_true;
  gboolean is_known = get_true_probability (graph, node, &if_true);

  for (guint i = 0; i < exits.n_items; i++)
    {
      const SgEdge *edge = &graph->edges[exits.items[i]];
      const SgNode *target = &graph->nodes[edge->to];

      if (edge->kind != SG_EDGE_CONTROL)
        continue;

      if (sg_c2_is (target, "CatchProj"))
        probabilities[i] =
            edge->caption != NULL ? EXCEPTION_PROBABILITY : 1 - EXCEPTION_PROBABILITY;
      else if (is_known && (sg_c2_is (target, "IfTrue") || sg_c2_is (target, "IfFalse")))
        probabilities[i] = sg_c2_is (target, "IfTrue") ? if_true : 1 - if_true;
      else if (!measure_share (graph, node, edge->to, &probabilities[i]))
        return FALSE;
    }

  return TRUE;
}

static void
word (const SgNode *node, SgWording *wording, SgArena *arena)
{
  const char *type = sg_c2_get_text (node, "bottom_type");
  const char *reg = sg_c2_get_text (node, "reg");

  if (*type == '\0')
    type = sg_c2_get_text (node, "type");

  if ((node->flags & SG_NODE_IS_FLOATING) && node->category > SG_NODE_EFFECT && *type != '\0')
    {
      g_autofree char *brief = g_strndup (type, MIN (strcspn (type, " "), MAX_TYPE_LENGTH));
      gsize length = node->category == SG_NODE_CONSTANT ? strcspn (brief, ":") : strlen (brief);

      wording->type =
          sg_arena_add_text (arena, brief, length - (length > 0 && brief[length - 1] == ':'));
    }

  if (*reg != '\0' && !g_str_has_prefix (reg, "<OptoReg") && !g_str_equal (reg, "BAD!"))
    wording->remark =
        wording->remark != NULL ? sg_arena_printf (arena, "%s  %s", wording->remark, reg) : reg;
}

static SgPhaseName
read_phase_name (const char *name)
{
  static const SgTier parsing = { "parsing", N_ ("Parsing") };
  static const SgTier ideal = { "ideal", N_ ("Ideal graph") };
  static const SgTier machine = { "machine", N_ ("Machine code") };
  SgPhaseName phase = {
    .brief = name,
    .is_subphase = g_str_has_prefix (name, "Bytecode ") || g_str_has_suffix (name, " Step") ||
                   strstr (name, " Step ") != NULL,
  };

  /* Their capitals vary between JDKs. */
  if (g_ascii_strcasecmp (name, "After Parsing") == 0)
    phase.ended_tier = &parsing;
  else if (g_ascii_strcasecmp (name, "Before Matching") == 0)
    phase.ended_tier = &ideal;
  else if (g_ascii_strcasecmp (name, "Final Code") == 0)
    phase.ended_tier = &machine;

  return phase;
}

static const SgTypeColor types[] = {
  { N_ ("Integer"), SG_BLUE, { "int:", "long:" } },
  { N_ ("Floating point"), SG_GREEN, { "float", "ftcon", "double", "dblcon" } },
  { N_ ("Object"), SG_YELLOW, { "inst", "ary", "oop", "narrowoop" } },
  { N_ ("Control"), SG_RED, { "control" } },
  { N_ ("Memory"), SG_TEAL, { "memory" } },
  { N_ ("Tuple"), SG_PINK, { "tuple" } },
  { N_ ("Other type"), SG_GRAY, { "" } },
  { NULL },
};

const SgDialect sg_c2_dialect = {
  .name = "c2",
  .has_phases = TRUE,
  .has_fresh_blocks = TRUE,
  .filters = SG_ALL_FILTERS & ~SG_FILTER_HIDE_STATE,
  .categories = {
    [SG_NODE_MARKER] = { "projection", NC_ ("kind of node", "Control projection") },
  },
  .chips_show_detail = TRUE,
  .colors = &(const SgColorRules){
    .frequency_keys = (const char *const[]){ "frequency", NULL },
    .type_key = "type",
    .type_title = N_ ("_Type"),
    .types = types,
  },
  .simplify = sg_c2_simplify,
  .get_probabilities = get_probabilities,
  .listing = &(const SgListingRules){ word, sg_c2_disassemble },
  .scopes = &(const SgScopeRules){ .is_allocation = sg_c2_is_allocation },
  .summarize = sg_c2_summarize,
  .read_phase_name = read_phase_name,
  .is_volatile_key = is_volatile_key,
  .find_volatile_text = find_volatile_text,
};
