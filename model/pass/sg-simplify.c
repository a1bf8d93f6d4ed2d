#include "config.h"

#include "model/pass/sg-simplify.h"

#include "model/sg-dialect.h"

void
sg_simplify (SgReduction *self)
{
  const SgDialect *dialect = self->source->dialect;

  for (guint node = 0; node < self->graph->n_nodes; node++)
    {
      const SgNode *plain = &self->graph->nodes[node];
      SgNode labelled = sg_dialect_label_node (dialect, plain, self->arena);

      if (labelled.name != plain->name || labelled.detail != plain->detail)
        *sg_reduction_edit_node (self, node) = labelled;
    }

  if (dialect->simplify != NULL)
    dialect->simplify (self);
}

guint
sg_simplify_count_control (const SgGraph *graph, SgIndexes edges)
{
  guint count = 0;

  for (guint i = 0; i < edges.n_items; i++)
    count += graph->edges[edges.items[i]].kind == SG_EDGE_CONTROL;

  return count;
}

guint
sg_simplify_find_control (const SgGraph *graph, SgIndexes edges)
{
  guint found = SG_NONE;

  for (guint i = 0; i < edges.n_items; i++)
    if (graph->edges[edges.items[i]].kind == SG_EDGE_CONTROL)
      {
        if (found != SG_NONE)
          return SG_NONE;
        found = edges.items[i];
      }

  return found;
}

guint
sg_simplify_find_input (const SgGraph *graph, guint node, const char *port)
{
  SgIndexes incoming = sg_graph_get_incoming (graph, node);

  for (guint i = 0; i < incoming.n_items; i++)
    {
      const SgEdge *edge = &graph->edges[incoming.items[i]];

      if (!(edge->flags & SG_EDGE_IS_SUCCESSOR) && g_strcmp0 (edge->port, port) == 0)
        return incoming.items[i];
    }

  return SG_NONE;
}

guint
sg_simplify_find_first_value (const SgGraph *graph, guint node)
{
  SgIndexes incoming = sg_graph_get_incoming (graph, node);

  for (guint i = 0; i < incoming.n_items; i++)
    if (graph->edges[incoming.items[i]].kind == SG_EDGE_VALUE)
      return incoming.items[i];

  return SG_NONE;
}

static guint
find_way_in (const SgGraph *graph, guint node)
{
  return sg_simplify_find_control (graph, sg_graph_get_incoming (graph, node));
}

static guint
find_way_on (const SgGraph *graph, guint node)
{
  guint edge = sg_simplify_find_control (graph, sg_graph_get_outgoing (graph, node));

  return edge != SG_NONE && !(graph->edges[edge].flags & SG_EDGE_IS_BACK) ? edge : SG_NONE;
}

static gboolean
is_in_a_row (const SgGraph *graph, guint node)
{
  return find_way_in (graph, node) != SG_NONE && find_way_on (graph, node) != SG_NONE;
}

static gboolean
is_needed (const SgReduction *self, guint index)
{
  const SgNode *node = &self->graph->nodes[index];

  return !(node->flags & SG_NODE_IS_FLOATING) || node->category == SG_NODE_GUARD ||
         node->category == SG_NODE_STATE || self->node_origins[index].is_pinned ||
         sg_simplify_count_control (self->graph, sg_graph_get_incoming (self->graph, index)) > 0;
}

void
sg_simplify_drop_unused (SgReduction *self)
{
  const SgGraph *graph = self->graph;
  g_autofree guint8 *is_used = g_new (guint8, graph->n_nodes);
  g_autofree guint *pending = g_new (guint, graph->n_nodes);
  guint n_pending = 0;

  for (guint node = 0; node < graph->n_nodes; node++)
    {
      is_used[node] = is_needed (self, node);
      if (is_used[node])
        pending[n_pending++] = node;
    }

  while (n_pending > 0)
    {
      SgIndexes incoming = sg_graph_get_incoming (graph, pending[--n_pending]);

      for (guint i = 0; i < incoming.n_items; i++)
        {
          guint input = graph->edges[incoming.items[i]].from;

          if (!is_used[input])
            pending[n_pending++] = input;
          is_used[input] = TRUE;
        }
    }

  for (guint node = 0; node < graph->n_nodes; node++)
    if (!is_used[node])
      sg_reduction_hide (self, node);
}

void
sg_simplify_give_way (SgReduction *self, guint node, guint incoming_edge)
{
  SgIndexes incoming = sg_graph_get_incoming (self->graph, node);
  const SgEdge *edges = self->graph->edges;

  if (incoming_edge == SG_NONE)
    return;

  /* In the picture of a diff, a port may have an old input and a new one. */
  for (guint i = 0; i < incoming.n_items; i++)
    if (incoming.items[i] != incoming_edge &&
        !(edges[incoming.items[i]].flags & (SG_EDGE_IS_LISTED | SG_EDGE_IS_SUCCESSOR)) &&
        g_strcmp0 (edges[incoming.items[i]].port, edges[incoming_edge].port) == 0)
      return;

  sg_reduction_bypass (self, node, incoming_edge);
  sg_reduction_add_member (self, node, edges[incoming_edge].from);
}

void
sg_simplify_step_over (SgReduction *self, guint node)
{
  const SgGraph *graph = self->graph;
  const SgEdge *way_in, *way_on;

  if (!is_in_a_row (graph, node))
    return;

  way_in = &graph->edges[find_way_in (graph, node)];
  way_on = &graph->edges[find_way_on (graph, node)];
  sg_reduction_bypass (self, node, find_way_in (graph, node));

  /* The end of a branch belongs to the merge that lists it. */
  sg_reduction_add_member (self, node,
                           way_on->flags & SG_EDGE_IS_SUCCESSOR ? way_in->from : way_on->to);
}

void
sg_simplify_bypass_trivial (SgReduction *self)
{
  for (guint node = 0; node < self->graph->n_nodes; node++)
    if (self->graph->nodes[node].flags & SG_NODE_IS_PASS_THROUGH)
      sg_simplify_give_way (self, node, sg_simplify_find_first_value (self->graph, node));
    else if (self->graph->nodes[node].flags & SG_NODE_IS_TRIVIAL)
      sg_simplify_step_over (self, node);
}

static void
make_parameter (SgReduction *self, guint index, const char *name, guint predecessor)
{
  SgIndexes incoming = sg_graph_get_incoming (self->graph, index);
  SgNode *node = sg_reduction_edit_node (self, index);

  node->name = name;
  node->detail = NULL;
  node->category = SG_NODE_PARAMETER;
  node->flags = SG_NODE_IS_FLOATING;

  for (guint i = 0; i < incoming.n_items; i++)
    sg_reduction_edit_edge (self, incoming.items[i])->to = SG_NONE;

  if (sg_graph_get_outgoing (self->graph, index).n_items == 1)
    {
      sg_reduction_hide (self, index);
      sg_reduction_add_member (self, index, predecessor);
    }
}

void
sg_simplify_make_parameters (SgReduction *self, const char *const *names)
{
  const SgGraph *graph = self->graph;
  g_autofree guint8 *leaves = g_new (guint8, graph->n_nodes);

  for (guint node = 0; node < graph->n_nodes; node++)
    leaves[node] =
        names[node] != NULL && !self->node_origins[node].is_pinned && is_in_a_row (graph, node);

  /* The edge into each run of such nodes now leads past it. */
  for (guint first = 0; first < graph->n_edges; first++)
    {
      const SgEdge *edge = &graph->edges[first];
      guint last = first;

      if (edge->kind != SG_EDGE_CONTROL || leaves[edge->from] || !leaves[edge->to])
        continue;

      for (guint node = edge->to; leaves[node]; node = graph->edges[last].to)
        {
          make_parameter (self, node, names[node], edge->from);
          last = find_way_on (graph, node);
        }

      sg_reduction_edit_edge (self, last)->from = edge->from;
      sg_reduction_edit_edge (self, last)->caption = edge->caption;
    }
}

/* The first node from @node on that is more than a marker, or SG_NONE if other paths join. */
static guint
skip_markers (const SgGraph *graph, const guint8 *has_one_way_in, guint node)
{
  while (has_one_way_in[node] && graph->nodes[node].category == SG_NODE_MARKER &&
         find_way_on (graph, node) != SG_NONE)
    node = graph->edges[find_way_on (graph, node)].to;

  return has_one_way_in[node] ? node : SG_NONE;
}

static void
join_branch (SgReduction *self, const SgEdge *branch, guint end, const char *reason)
{
  const SgGraph *graph = self->graph;
  SgNode *split = sg_reduction_edit_node (self, branch->from);

  for (guint node = branch->to; node != end; node = graph->edges[find_way_on (graph, node)].to)
    sg_reduction_merge (self, node, branch->from);
  sg_reduction_merge (self, end, branch->from);

  if (branch->caption != NULL)
    reason = sg_arena_printf (self->arena, "%s: %s", branch->caption, reason);
  if (split->detail != NULL)
    reason = sg_arena_printf (self->arena, "%s · %s", split->detail, reason);

  split->detail = reason;
  if (split->category == SG_NODE_CONTROL)
    split->category = SG_NODE_GUARD;
}

static void
join_bailout (SgReduction *self, guint split, const guint8 *has_one_way_in, SgBailoutFunc describe)
{
  const SgGraph *graph = self->graph;
  SgIndexes outgoing = sg_graph_get_outgoing (graph, split);
  const SgEdge *branch = NULL;
  const char *reason = NULL;
  guint end = SG_NONE;

  for (guint i = 0; i < outgoing.n_items; i++)
    {
      const SgEdge *edge = &graph->edges[outgoing.items[i]];
      guint node =
          edge->kind == SG_EDGE_CONTROL ? skip_markers (graph, has_one_way_in, edge->to) : SG_NONE;
      const char *text = node != SG_NONE ? describe (&graph->nodes[node], self->arena) : NULL;

      if (text == NULL)
        continue;

      /* One line could not tell several apart. */
      if (branch != NULL)
        return;

      branch = edge;
      reason = text;
      end = node;
    }

  if (branch == NULL)
    return;

  join_branch (self, branch, end, reason);

  /* The one way on that is left needs no name. */
  if (sg_simplify_count_control (graph, outgoing) == 2)
    for (guint i = 0; i < outgoing.n_items; i++)
      sg_reduction_edit_edge (self, outgoing.items[i])->caption = NULL;
}

void
sg_simplify_join_bailouts (SgReduction *self, SgBailoutFunc describe)
{
  const SgGraph *graph = self->graph;
  g_autofree guint8 *has_one_way_in = g_new (guint8, graph->n_nodes);

  for (guint node = 0; node < graph->n_nodes; node++)
    has_one_way_in[node] = find_way_in (graph, node) != SG_NONE;

  for (guint node = 0; node < graph->n_nodes; node++)
    if (sg_simplify_count_control (graph, sg_graph_get_outgoing (graph, node)) > 1)
      join_bailout (self, node, has_one_way_in, describe);
}
