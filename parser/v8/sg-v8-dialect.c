#include "config.h"

#include "parser/v8/sg-v8-dialect.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/color/sg-coloring.h"
#include "model/listing/sg-listing-rules.h"
#include "model/pass/sg-simplify.h"
#include "model/scope/sg-scope-rules.h"
#include "model/summary/sg-summary.h"

/* A number with fewer digits may well be a mask. */
#define MIN_ADDRESS_DIGITS 6
#define MAX_TYPE_LENGTH 48

const char *
sg_v8_find_address (const char *from, const char **end)
{
  for (const char *mark = from; (mark = strstr (mark, "0x")) != NULL; mark++)
    {
      gsize n_digits = strspn (mark + 2, "0123456789abcdef");

      *end = mark + 2 + n_digits;
      if (n_digits >= MIN_ADDRESS_DIGITS)
        return mark;
    }

  return NULL;
}

/* Addresses, and the blocks that a jump names, as in “[B2, B1, None]”. */
static const char *
find_volatile_text (const char *text, const char *from, const char **end)
{
  if (text[0] != '[' || text[1] != 'B' || !g_ascii_isdigit (text[2]))
    return sg_v8_find_address (from, end);

  for (const char *mark = from; (mark = strchr (mark, 'B')) != NULL; mark++)
    if ((*end = mark + 1 + strspn (mark + 1, "0123456789")) > mark + 1)
      return mark;

  return NULL;
}

static gboolean
is_volatile_key (const char *key)
{
  return g_str_has_prefix (key, "origin.") || g_str_has_prefix (key, "Use Count") ||
         g_str_equal (key, "block");
}

static SgPhaseName
read_phase_name (const char *name)
{
  static const char *const fillers[] = { "V8.TF", "V8.TFTurboshaft" };
  SgPhaseName phase = { name };

  for (guint i = 0; i < G_N_ELEMENTS (fillers); i++)
    if (g_str_has_prefix (name, fillers[i]) && name[strlen (fillers[i])] != '\0')
      phase.brief = name + strlen (fillers[i]);

  return phase;
}

static void
word (const SgNode *node, SgWording *wording, SgArena *arena)
{
  const char *type = sg_properties_get_text (&node->properties, "type");

  *wording = (SgWording){ node->name, .remark = node->detail };
  if (*type != '\0' && strlen (type) <= MAX_TYPE_LENGTH && node->category != SG_NODE_CONSTANT)
    wording->type = type;
}

static gboolean
is_allocation (const SgNode *node)
{
  return g_str_has_prefix (node->class_name, "Allocate") ||
         g_str_has_prefix (node->class_name, "JSCreate") ||
         g_str_has_prefix (node->class_name, "WasmAllocate");
}

static const SgTopic *
find_topic (const SgNode *node)
{
  static const SgTopic calls = { "calls", N_ ("Calls"), 10 };
  static const SgTopic generic = { "generic", N_ ("Generic JavaScript Operations"), 20 };
  static const SgTopic allocations = { "allocations", N_ ("Allocations"), 30 };
  static const SgTopic checks = { "checks", N_ ("Checks and Deoptimizations"), 40 };

  if (node->category == SG_NODE_CALL)
    return &calls;
  if (is_allocation (node))
    return &allocations;
  if (node->category == SG_NODE_GUARD || g_str_equal (node->class_name, "Deoptimize"))
    return &checks;

  return g_str_has_prefix (node->class_name, "JS") ? &generic : NULL;
}

static void
summarize (SgSummary *summary)
{
  for (guint i = 0; i < summary->graph->n_nodes; i++)
    {
      const SgNode *node = &summary->graph->nodes[i];
      const SgValue *live = sg_properties_lookup (&node->properties, "live");
      const SgTopic *topic = find_topic (node);

      if (topic != NULL && (live == NULL || live->boolean))
        sg_summary_add (summary, &(SgFinding){ topic, node->name, i, node->detail });
    }
}

static const char *
describe_bailout (const SgNode *node, SgArena *arena)
{
  return g_str_equal (node->class_name, "Deoptimize") ? "deoptimize" : NULL;
}

static gboolean
is_any (const SgNode *node, const char *const *classes)
{
  return g_strv_contains (classes, node->class_name);
}

static guint
find_edge (const SgGraph *graph, guint node, SgEdgeKind kind)
{
  SgIndexes edges = sg_graph_get_incoming (graph, node);

  for (guint i = 0; i < edges.n_items; i++)
    if (graph->edges[edges.items[i]].kind == kind)
      return edges.items[i];

  return SG_NONE;
}

/* A call that has no handler is followed at once by the operation that gives its result. */
static void
join_call (SgReduction *self, guint result)
{
  guint value = find_edge (self->graph, result, SG_EDGE_VALUE);
  guint control = find_edge (self->graph, result, SG_EDGE_CONTROL);
  const SgEdge *edges = self->graph->edges;

  if (value != SG_NONE && control != SG_NONE && edges[value].from == edges[control].from)
    sg_reduction_merge (self, result, edges[value].from);
}

/* Leaves out what only keeps the compiler's books. */
static void
simplify (SgReduction *self)
{
  static const char *const effects[] = { "Checkpoint", "LoopExitEffect", "BeginRegion", NULL };
  static const char *const steps[] = { "Goto", "LoopExit", NULL };
  const SgGraph *graph = self->graph;

  for (guint i = 0; i < graph->n_nodes; i++)
    {
      const SgNode *node = &graph->nodes[i];
      const SgValue *live = sg_properties_lookup (&node->properties, "live");

      if ((live != NULL && !live->boolean) || g_str_equal (node->class_name, "Terminate"))
        sg_reduction_hide (self, i);
      else if (is_any (node, effects))
        sg_simplify_give_way (self, i, find_edge (graph, i, SG_EDGE_MEMORY));
      else if (g_str_equal (node->class_name, "DidntThrow"))
        join_call (self, i);
    }

  sg_reduction_commit (self);
  for (guint i = 0; i < self->graph->n_nodes; i++)
    if (is_any (&self->graph->nodes[i], steps) &&
        !(self->graph->nodes[i].flags & SG_NODE_IS_LOOP_HEADER))
      sg_simplify_step_over (self, i);

  sg_reduction_commit (self);
  sg_simplify_bypass_trivial (self);
  sg_reduction_commit (self);
  sg_simplify_join_bailouts (self, describe_bailout);
}

static const SgTypeColor types[] = {
  { N_ ("Integer"), SG_BLUE, { "Range", "Signed", "Unsigned", "[Word" } },
  { N_ ("Floating point"), SG_GREEN, { "Number", "PlainNumber", "OtherNumber", "[Float" } },
  { N_ ("Boolean"), SG_TEAL, { "Boolean" } },
  { N_ ("Object"), SG_YELLOW, { "HeapConstant", "Receiver", "OtherObject", "[Tagged" } },
  { N_ ("Other type"), SG_PURPLE, { "" } },
  { N_ ("No value"), SG_GRAY, { "None", "[]" } },
  { NULL },
};

static const SgListingRules listing = { word };
static const SgScopeRules scopes = { .is_allocation = is_allocation };

#define DUMPED_BY_V8                                                                               \
  .has_phases = TRUE, .filters = SG_ALL_FILTERS, .chips_show_detail = TRUE, .simplify = simplify,  \
  .listing = &listing, .scopes = &scopes, .summarize = summarize,                                  \
  .read_phase_name = read_phase_name, .is_volatile_key = is_volatile_key,                          \
  .find_volatile_text = find_volatile_text

const SgDialect sg_turbofan_dialect = {
  .name = "turbofan",
  .colors = &(const SgColorRules){ .type_key = "type", .type_title = N_ ("_Type"), .types = types },
  DUMPED_BY_V8,
};

const SgDialect sg_turboshaft_dialect = {
  .name = "turboshaft",
  .colors = &(const SgColorRules){ .type_key = "Representations",
                                   .type_title = N_ ("_Representation"),
                                   .types = types },
  .has_fresh_blocks = TRUE,
  DUMPED_BY_V8,
};
