#include "config.h"

#include <glib/gi18n.h>

#include "model/summary/sg-summary.h"
#include "parser/c2/sg-c2-private.h"

static const SgTopic calls = { "calls", N_ ("Calls"), 10 };
static const SgTopic allocations = { "allocations", N_ ("Allocations"), 20 };
static const SgTopic traps = { "deoptimizations", N_ ("Uncommon Traps"), 30 };
static const SgTopic checks = { "checks", N_ ("Checks"), 40 };
static const SgTopic locks = { "locks", N_ ("Locks"), 50 };
static const SgTopic loads = { "loads", N_ ("Loads"), 60 };
static const SgTopic stores = { "stores", N_ ("Stores"), 70 };
static const SgTopic safepoints = { "safepoints", N_ ("Safepoints"), 110 };
static const SgTopic spills = { "spills", N_ ("Spills and Copies"), 120 };

static const SgTopic *
find_topic (const SgNode *node)
{
  /* Once macros are expanded, an allocation is known by the call of its slow path. */
  if (sg_c2_is_allocation (node) || (node->category == SG_NODE_CALL && node->detail != NULL &&
                                     (strstr (node->detail, "new_instance") != NULL ||
                                      strstr (node->detail, "new_array") != NULL) &&
                                     strstr (node->detail, "::") == NULL))
    return &allocations;
  if (node->category == SG_NODE_CALL)
    return &calls;
  if (sg_c2_is (node, "RangeCheck") || sg_c2_is (node, "NullCheck"))
    return &checks;
  if (sg_c2_is (node, "Lock") || sg_c2_is (node, "Unlock"))
    return &locks;
  if (sg_c2_is_safepoint (node))
    return &safepoints;
  if (g_str_has_suffix (node->name, "SpillCopy"))
    return &spills;
  if (node->category == SG_NODE_MEMORY && g_ascii_strncasecmp (node->name, "Load", 4) == 0)
    return &loads;
  if (node->category == SG_NODE_MEMORY && g_ascii_strncasecmp (node->name, "Store", 5) == 0)
    return &stores;

  return NULL;
}

/* A trap lies outside the loop that it leaves; the branch to it does not. */
static const SgNode *
find_decider (const SgGraph *graph, guint node)
{
  for (guint n_steps = 0; n_steps < 4; n_steps++)
    {
      SgIndexes inputs = sg_graph_get_incoming (graph, node);
      guint i = 0;

      while (i < MIN (inputs.n_items, 2) && graph->edges[inputs.items[i]].kind != SG_EDGE_CONTROL)
        i++;
      if (i == MIN (inputs.n_items, 2))
        break;

      node = graph->edges[inputs.items[i]].from;
      if (graph->edges[inputs.items[i]].caption != NULL)
        return &graph->nodes[node];
    }

  return NULL;
}

void
sg_c2_summarize (SgSummary *summary)
{
  const SgGraph *graph = summary->graph;

  for (guint i = 0; i < graph->n_nodes; i++)
    {
      const SgNode *node = &graph->nodes[i];
      const char *reason = sg_c2_find_trap_reason (node, summary->arena);
      SgFinding finding = { find_topic (node), node->detail != NULL ? node->detail : node->name,
                            i };

      if (reason != NULL)
        finding = (SgFinding){ &traps, reason, i, .decider = find_decider (graph, i) };
      if (finding.topic != NULL)
        sg_summary_add (summary, &finding);
    }
}
