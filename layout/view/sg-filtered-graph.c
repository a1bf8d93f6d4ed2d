#include "config.h"

#include "layout/view/sg-filtered-graph.h"

typedef struct
{
  const SgGraph *graph;
  guint8 *visibility;
  guint8 *is_pinned; /* asked for by id, and so beyond the filters' reach */
  guint *origins;    /* of each bypassed node: the edge by which its input arrives */
} Filter;

static guint
mark_ids (const SgGraph *graph, const GArray *ids, guint8 *marks)
{
  guint n_marked = 0;

  for (guint i = 0; ids != NULL && i < ids->len; i++)
    {
      guint node = sg_graph_find_node (graph, g_array_index (ids, int, i));

      if (node != SG_NONE)
        {
          marks[node] = TRUE;
          n_marked++;
        }
    }

  return n_marked;
}

static gboolean
is_leaf_value (const SgGraph *graph, guint node)
{
  SgNodeCategory category = graph->nodes[node].category;

  return (category == SG_NODE_CONSTANT || category == SG_NODE_PARAMETER) &&
         sg_graph_get_incoming (graph, node).n_items == 0;
}

static SgNodeVisibility
choose_visibility (const SgGraph *graph, guint index, SgFilters filters)
{
  const SgNode *node = &graph->nodes[index];

  if ((filters & SG_FILTER_HIDE_STATE) && node->category == SG_NODE_STATE)
    return SG_VISIBILITY_HIDDEN;

  /* A network is read from its inputs, so they keep their boxes. */
  if (graph->dialect->is_dataflow && node->category == SG_NODE_PARAMETER)
    return SG_VISIBILITY_SHOWN;

  if ((filters & SG_FILTER_CHIPS) && is_leaf_value (graph, index) &&
      sg_graph_get_outgoing (graph, index).n_items > 0)
    return SG_VISIBILITY_CHIP;

  if ((filters & SG_FILTER_HIDE_FLOATING) && (node->flags & SG_NODE_IS_FLOATING))
    return SG_VISIBILITY_HIDDEN;

  return SG_VISIBILITY_SHOWN;
}

/* A floating node without inputs whose users are all hidden would drift about by itself. */
static void
hide_what_only_state_uses (Filter *self)
{
  const SgGraph *graph = self->graph;

  for (guint node = 0; node < graph->n_nodes; node++)
    {
      SgIndexes uses = sg_graph_get_outgoing (graph, node);
      guint n_by_state = 0;

      if (self->is_pinned[node] || !(graph->nodes[node].flags & SG_NODE_IS_FLOATING) ||
          sg_graph_get_incoming (graph, node).n_items > 0)
        continue;

      for (guint i = 0; i < uses.n_items; i++)
        n_by_state += graph->nodes[graph->edges[uses.items[i]].to].category == SG_NODE_STATE &&
                      self->visibility[graph->edges[uses.items[i]].to] == SG_VISIBILITY_HIDDEN;

      if (n_by_state > 0 && n_by_state == uses.n_items)
        self->visibility[node] = SG_VISIBILITY_HIDDEN;
    }
}

static guint
find_first_value_input (const SgGraph *graph, guint node)
{
  SgIndexes incoming = sg_graph_get_incoming (graph, node);

  for (guint i = 0; i < incoming.n_items; i++)
    if (graph->edges[incoming.items[i]].kind == SG_EDGE_VALUE)
      return incoming.items[i];

  return SG_NONE;
}

/* The one edge among @edges that is still visible, if it carries control. */
static guint
find_lone_control_edge (const Filter *self, SgIndexes edges)
{
  guint found = SG_NONE;

  for (guint i = 0; i < edges.n_items; i++)
    {
      const SgEdge *edge = &self->graph->edges[edges.items[i]];

      if (self->visibility[edge->from] == SG_VISIBILITY_HIDDEN ||
          self->visibility[edge->to] == SG_VISIBILITY_HIDDEN)
        continue;
      if (found != SG_NONE || edge->kind != SG_EDGE_CONTROL || (edge->flags & SG_EDGE_IS_BACK))
        return SG_NONE;
      found = edges.items[i];
    }

  return found;
}

static void
bypass (Filter *self, guint node, guint origin)
{
  if (origin == SG_NONE)
    return;

  self->visibility[node] = SG_VISIBILITY_BYPASSED;
  self->origins[node] = origin;
}

static void
choose_bypasses (Filter *self, SgFilters filters)
{
  const SgGraph *graph = self->graph;

  for (guint node = 0; node < graph->n_nodes; node++)
    {
      SgNodeFlags flags = graph->nodes[node].flags;

      if (self->visibility[node] != SG_VISIBILITY_SHOWN || self->is_pinned[node])
        continue;

      if ((filters & SG_FILTER_HIDE_PASS_THROUGH) && (flags & SG_NODE_IS_PASS_THROUGH))
        bypass (self, node, find_first_value_input (graph, node));
      else if ((filters & SG_FILTER_SKIP_TRIVIAL) && (flags & SG_NODE_IS_TRIVIAL) &&
               find_lone_control_edge (self, sg_graph_get_outgoing (graph, node)) != SG_NONE)
        bypass (self, node, find_lone_control_edge (self, sg_graph_get_incoming (graph, node)));
    }
}

/* Points every bypassed node at the edge that leaves the last node before its whole chain. A ring
 * of bypassed nodes has no such node, so one of them is shown after all. */
static void
shorten_chains (Filter *self)
{
  enum
  {
    UNSEEN,
    ON_CHAIN,
    DONE,
  };
  const SgGraph *graph = self->graph;
  g_autofree guint8 *states = g_new0 (guint8, graph->n_nodes);
  g_autoptr (GArray) chain = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint start = 0; start < graph->n_nodes; start++)
    {
      guint node = start;

      g_array_set_size (chain, 0);
      for (; self->visibility[node] == SG_VISIBILITY_BYPASSED && states[node] == UNSEEN;
           node = graph->edges[self->origins[node]].from)
        {
          states[node] = ON_CHAIN;
          g_array_append_val (chain, node);
        }

      if (states[node] == ON_CHAIN)
        self->visibility[node] = SG_VISIBILITY_SHOWN;

      for (guint i = chain->len; i-- > 0;)
        {
          guint link = g_array_index (chain, guint, i);
          guint source = graph->edges[self->origins[link]].from;

          if (self->visibility[source] == SG_VISIBILITY_BYPASSED)
            self->origins[link] = self->origins[source];
          states[link] = DONE;
        }
    }
}

static GArray *
connect_nodes (const Filter *self)
{
  const SgGraph *graph = self->graph;
  GArray *connections = g_array_sized_new (FALSE, FALSE, sizeof (SgConnection), graph->n_edges);

  for (guint node = 0; node < graph->n_nodes; node++)
    {
      SgIndexes incoming = sg_graph_get_incoming (graph, node);

      for (guint i = 0; self->visibility[node] == SG_VISIBILITY_SHOWN && i < incoming.n_items; i++)
        {
          guint last = incoming.items[i];
          guint source = graph->edges[last].from;
          guint first =
              self->visibility[source] == SG_VISIBILITY_BYPASSED ? self->origins[source] : last;
          SgConnection connection = {
            .first_edge = first,
            .last_edge = last,
            .from = graph->edges[first].from,
            .to = node,
            .is_back = (graph->edges[last].flags & SG_EDGE_IS_BACK) != 0,
          };

          if (self->visibility[connection.from] != SG_VISIBILITY_HIDDEN)
            g_array_append_val (connections, connection);
        }
    }

  return connections;
}

static void
narrow_to_focus (SgFilteredGraph *self, guint n_nodes, const guint8 *is_focused)
{
  SgConnection *connections = (SgConnection *) self->connections->data;
  g_autofree guint8 *is_near = g_memdup2 (is_focused, n_nodes);
  guint n_kept = 0;

  for (guint i = 0; i < self->connections->len; i++)
    if (is_focused[connections[i].from] || is_focused[connections[i].to])
      is_near[connections[i].from] = is_near[connections[i].to] = TRUE;

  for (guint i = 0; i < self->connections->len; i++)
    {
      guint from = connections[i].from;
      guint to = connections[i].to;

      if (is_near[to] && (is_near[from] || self->visibility[from] == SG_VISIBILITY_CHIP))
        connections[n_kept++] = connections[i];
      else
        self->has_hidden_neighbours[from] = self->has_hidden_neighbours[to] = TRUE;
    }
  g_array_set_size (self->connections, n_kept);

  for (guint node = 0; node < n_nodes; node++)
    if (self->visibility[node] == SG_VISIBILITY_SHOWN && !is_near[node])
      self->visibility[node] = SG_VISIBILITY_HIDDEN;
}

static void
hide_unused_chips (SgFilteredGraph *self, guint n_nodes)
{
  g_autofree guint8 *is_used = g_new0 (guint8, n_nodes);

  for (guint i = 0; i < self->connections->len; i++)
    is_used[g_array_index (self->connections, SgConnection, i).from] = TRUE;

  for (guint node = 0; node < n_nodes; node++)
    if (self->visibility[node] == SG_VISIBILITY_CHIP && !is_used[node])
      self->visibility[node] = SG_VISIBILITY_HIDDEN;
}

SgFilteredGraph *
sg_filtered_graph_new (const SgGraph *graph, const SgViewOptions *options)
{
  SgFilteredGraph *self = g_new0 (SgFilteredGraph, 1);
  g_autofree guint8 *is_focused = g_new0 (guint8, graph->n_nodes);
  g_autofree guint8 *is_pinned = g_new0 (guint8, graph->n_nodes);
  g_autofree guint *origins = g_new (guint, graph->n_nodes);
  SgFilters filters = options->filters & graph->dialect->filters;
  Filter filter = { graph, g_new0 (guint8, graph->n_nodes), is_pinned, origins };

  self->visibility = filter.visibility;
  self->has_hidden_neighbours = g_new0 (guint8, graph->n_nodes);

  mark_ids (graph, options->revealed, is_pinned);
  mark_ids (graph, options->focus, is_pinned);
  for (guint node = 0; node < graph->n_nodes; node++)
    if (!is_pinned[node])
      self->visibility[node] = choose_visibility (graph, node, filters);

  if (filters & SG_FILTER_HIDE_STATE)
    hide_what_only_state_uses (&filter);

  choose_bypasses (&filter, filters);
  shorten_chains (&filter);
  self->connections = connect_nodes (&filter);

  /* A focus on nodes that a later phase has removed would leave nothing to look at. */
  if (mark_ids (graph, options->focus, is_focused) > 0)
    narrow_to_focus (self, graph->n_nodes, is_focused);

  hide_unused_chips (self, graph->n_nodes);

  return self;
}

void
sg_filtered_graph_free (SgFilteredGraph *self)
{
  g_free (self->visibility);
  g_free (self->has_hidden_neighbours);
  g_array_unref (self->connections);
  g_free (self);
}
