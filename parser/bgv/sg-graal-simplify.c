#include "config.h"

#include "parser/bgv/sg-graal-private.h"

static gboolean
is_any (const SgNode *node, const char *const *classes)
{
  for (; *classes != NULL; classes++)
    if (sg_graal_is (node, *classes))
      return TRUE;

  return FALSE;
}

/* A barrier that orders the program's own accesses, as for a volatile field, is worth seeing. */
static gboolean
is_fence_or_begin (const SgNode *node)
{
  static const char *const classes[] = {
    "KillingBeginNode",      "MultiKillingBeginNode", "BeginStateSplitNode",
    "ReachabilityFenceNode", "FinalFieldBarrierNode", NULL,
  };

  return is_any (node, classes) ||
         (sg_graal_is (node, "MembarNode") && g_str_equal (node->name, "Membar#INIT_LOCATION"));
}

static void
bypass_plumbing (SgReduction *reduction)
{
  static const char *const proxies[] = {
    "ValueProxyNode", "GuardProxyNode", "MemoryProxyNode", "BoxNode$TrustedBoxedValue", NULL,
  };
  const SgGraph *graph = reduction->graph;

  sg_simplify_bypass_trivial (reduction);

  for (guint index = 0; index < graph->n_nodes; index++)
    {
      const SgNode *node = &graph->nodes[index];

      if (node->flags & SG_NODE_IS_FLOATING)
        {
          if (is_any (node, proxies))
            sg_simplify_give_way (reduction, index, sg_simplify_find_input (graph, index, "value"));
        }
      else if (is_fence_or_begin (node))
        {
          sg_simplify_step_over (reduction, index);
        }
    }
}

static void
join_call_target (SgReduction *reduction, guint target, guint call)
{
  const char *kind =
      sg_graal_peek (&reduction->graph->nodes[target].properties, "invokeKind", SG_TEXT_SHORT);

  sg_reduction_merge (reduction, target, call);
  if (g_strcmp0 (kind, "Virtual") == 0)
    sg_reduction_edit_node (reduction, call)->detail = "virtual";
  else if (g_strcmp0 (kind, "Interface") == 0)
    sg_reduction_edit_node (reduction, call)->detail = "interface";
}

/* Accesses to one field share an address. They name the field, so its base is all they lack. */
static void
share_address (SgReduction *reduction, guint address, guint first_user)
{
  const SgGraph *graph = reduction->graph;
  SgIndexes incoming = sg_graph_get_incoming (graph, address);
  guint base = sg_simplify_find_input (graph, address, "base");

  for (guint i = 0; i < incoming.n_items; i++)
    if (incoming.items[i] != base &&
        graph->nodes[graph->edges[incoming.items[i]].from].category != SG_NODE_CONSTANT)
      return;

  sg_reduction_bypass (reduction, address, base);
  sg_reduction_add_member (reduction, address, first_user);
}

/* Graal keeps some of an operation's operands in a floating node of their own. */
static void
join_operands (SgReduction *reduction)
{
  static const char *const addresses[] = {
    "OffsetAddressNode",
    "AMD64AddressNode",
    "AArch64AddressNode",
    NULL,
  };
  const SgGraph *graph = reduction->graph;

  for (guint index = 0; index < graph->n_nodes; index++)
    {
      const SgNode *node = &graph->nodes[index];
      SgIndexes uses = sg_graph_get_outgoing (graph, index);
      const SgEdge *use = uses.n_items > 0 ? &graph->edges[uses.items[0]] : NULL;

      if (use == NULL || !(node->flags & SG_NODE_IS_FLOATING))
        continue;

      if (uses.n_items == 1 && g_strcmp0 (use->port, "callTarget") == 0)
        {
          join_call_target (reduction, index, use->to);
        }
      else if (g_strcmp0 (use->port, "address") == 0 && is_any (node, addresses))
        {
          if (uses.n_items == 1)
            sg_reduction_merge (reduction, index, use->to);
          else
            share_address (reduction, index, use->to);
        }
      else if (sg_graal_is (node, "MonitorIdNode"))
        {
          sg_reduction_hide (reduction, index);
          sg_reduction_add_member (reduction, index, use->to);
        }
    }
}

/* An exception that nothing looks at only marks where its branch begins. */
static void
mark_ignored_exceptions (SgReduction *reduction)
{
  const SgGraph *graph = reduction->graph;

  for (guint node = 0; node < graph->n_nodes; node++)
    if (sg_graph_get_outgoing (graph, node).n_items == 1 &&
        sg_graal_is (&graph->nodes[node], "ExceptionObjectNode"))
      sg_reduction_edit_node (reduction, node)->category = SG_NODE_MARKER;
}

/* The control flow shows which loop an exit leaves. */
static void
untie_loop_exits (SgReduction *reduction)
{
  const SgGraph *graph = reduction->graph;

  for (guint node = 0; node < graph->n_nodes; node++)
    if (graph->nodes[node].flags & SG_NODE_IS_LOOP_EXIT)
      {
        guint tie = sg_simplify_find_input (graph, node, "loopBegin");

        if (tie != SG_NONE && graph->edges[tie].kind != SG_EDGE_CONTROL)
          sg_reduction_edit_edge (reduction, tie)->to = SG_NONE;
      }
}

static const char *
describe_deoptimization (const SgNode *node, SgArena *arena)
{
  const char *reason;

  if (!sg_graal_is (node, "DeoptimizeNode"))
    return NULL;

  /* Truffle gives this reason for nearly all. */
  reason = sg_graal_peek (&node->properties, "reason", SG_TEXT_SHORT);
  if (reason == NULL || g_str_equal (reason, "TransferToInterpreter"))
    return "deopt";

  return sg_arena_printf (arena, "deopt %s", reason);
}

void
sg_graal_simplify (SgReduction *reduction)
{
  sg_simplify_drop_unused (reduction);
  sg_reduction_commit (reduction);

  bypass_plumbing (reduction);
  untie_loop_exits (reduction);
  sg_reduction_commit (reduction);

  join_operands (reduction);
  mark_ignored_exceptions (reduction);
  sg_graal_simplify_truffle (reduction);
  sg_reduction_commit (reduction);

  sg_graal_split_allocations (reduction);
  sg_simplify_join_bailouts (reduction, describe_deoptimization);
  sg_reduction_commit (reduction);

  sg_simplify_drop_unused (reduction);
}
