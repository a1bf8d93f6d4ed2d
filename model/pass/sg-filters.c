#include "config.h"

#include "model/pass/sg-filters.h"

#include <glib/gi18n.h>

#include "model/pass/sg-simplify.h"

/* Says whether @edges do no more than tie a node to the start. */
static gboolean
is_tie_to_start (const SgGraph *graph, SgIndexes edges)
{
  const SgEdge *edge = edges.n_items == 1 ? &graph->edges[edges.items[0]] : NULL;

  return edge != NULL && edge->kind == SG_EDGE_OTHER &&
         (graph->nodes[edge->from].flags & SG_NODE_IS_START);
}

/* A network is read from its inputs, so they keep their boxes. */
static void
make_chips (SgReduction *self)
{
  const SgGraph *graph = self->graph;

  for (guint node = 0; node < graph->n_nodes; node++)
    {
      SgIndexes inputs = sg_graph_get_incoming (graph, node);
      gboolean is_parameter =
          graph->nodes[node].category == SG_NODE_PARAMETER && !graph->dialect->is_dataflow;

      if (is_parameter && is_tie_to_start (graph, inputs))
        {
          sg_reduction_edit_edge (self, inputs.items[0])->to = SG_NONE;
          sg_reduction_make_chip (self, node);
        }
      else if ((is_parameter || graph->nodes[node].category == SG_NODE_CONSTANT) &&
               inputs.n_items == 0 && sg_graph_get_outgoing (graph, node).n_items > 0)
        {
          sg_reduction_make_chip (self, node);
        }
    }
}

static gboolean
has_only_hidden_users (const SgReduction *self, guint node)
{
  SgIndexes uses = sg_graph_get_outgoing (self->graph, node);

  for (guint i = 0; i < uses.n_items; i++)
    if (sg_reduction_get_visibility (self, self->graph->edges[uses.items[i]].to) <
        SG_VISIBILITY_BYPASSED)
      return FALSE;

  return uses.n_items > 0;
}

static void
hide_state (SgReduction *self)
{
  const SgGraph *graph = self->graph;

  for (guint node = 0; node < graph->n_nodes; node++)
    if (graph->nodes[node].category == SG_NODE_STATE)
      sg_reduction_hide (self, node);

  /* These would drift about by themselves. */
  for (guint node = 0; node < graph->n_nodes; node++)
    if ((graph->nodes[node].flags & SG_NODE_IS_FLOATING) &&
        sg_graph_get_incoming (graph, node).n_items == 0 && has_only_hidden_users (self, node))
      sg_reduction_hide (self, node);
}

static void
hide_debug (SgReduction *self)
{
  const SgGraph *graph = self->graph;

  for (guint node = 0; node < graph->n_nodes; node++)
    if (graph->nodes[node].flags & SG_NODE_IS_DEBUG)
      {
        guint way_in = sg_simplify_find_control (graph, sg_graph_get_incoming (graph, node));

        if (way_in != SG_NONE)
          sg_reduction_bypass (self, node, way_in);
        else
          sg_reduction_hide (self, node);
      }

  for (guint node = 0; node < graph->n_nodes; node++)
    if (graph->nodes[node].category == SG_NODE_CONSTANT &&
        (graph->nodes[node].flags & SG_NODE_IS_FLOATING) && has_only_hidden_users (self, node))
      sg_reduction_hide (self, node);
}

static void
hide_floating (SgReduction *self)
{
  for (guint node = 0; node < self->graph->n_nodes; node++)
    if ((self->graph->nodes[node].flags & SG_NODE_IS_FLOATING) &&
        sg_reduction_get_visibility (self, node) != SG_VISIBILITY_CHIP)
      sg_reduction_hide (self, node);
}

/* The only one of @edges, if it carries control forward. Those that point out a later node, such
 * as the end of a selection, come last and do not count. */
static guint
find_lone_control_edge (const SgGraph *graph, SgIndexes edges)
{
  const SgEdge *edge = edges.n_items > 0 ? &graph->edges[edges.items[0]] : NULL;

  for (guint i = 1; i < edges.n_items; i++)
    if (graph->edges[edges.items[i]].kind != SG_EDGE_OTHER ||
        !(graph->edges[edges.items[i]].flags & SG_EDGE_IS_SUCCESSOR))
      return SG_NONE;

  if (edge == NULL || edge->kind != SG_EDGE_CONTROL || (edge->flags & SG_EDGE_IS_BACK))
    return SG_NONE;

  return edges.items[0];
}

static void
skip_trivial (SgReduction *self)
{
  const SgGraph *graph = self->graph;

  for (guint node = 0; node < graph->n_nodes; node++)
    if ((graph->nodes[node].flags & SG_NODE_IS_TRIVIAL) &&
        find_lone_control_edge (graph, sg_graph_get_outgoing (graph, node)) != SG_NONE)
      sg_reduction_bypass (self, node,
                           find_lone_control_edge (graph, sg_graph_get_incoming (graph, node)));
}

static void
hide_pass_through (SgReduction *self)
{
  for (guint node = 0; node < self->graph->n_nodes; node++)
    if (self->graph->nodes[node].flags & SG_NODE_IS_PASS_THROUGH)
      sg_reduction_bypass (self, node, sg_simplify_find_first_value (self->graph, node));
}

/* An invisible node stays if a visible edge needs it for an end. */
static void
hide_invisible (SgReduction *self)
{
  const SgGraph *graph = self->graph;
  g_autofree guint8 *is_needed = g_new0 (guint8, graph->n_nodes);

  for (guint i = 0; i < graph->n_edges; i++)
    if (graph->edges[i].flags & SG_EDGE_IS_INVISIBLE)
      sg_reduction_edit_edge (self, i)->to = SG_NONE;
    else
      is_needed[graph->edges[i].from] = is_needed[graph->edges[i].to] = TRUE;

  for (guint node = 0; node < graph->n_nodes; node++)
    if ((graph->nodes[node].flags & SG_NODE_IS_INVISIBLE) && !is_needed[node])
      sg_reduction_hide (self, node);
}

const SgFilter sg_filters[] = {
  { SG_FILTER_HIDE_INVISIBLE, hide_invisible, "hide-invisible", N_ ("Hide What Is In_visible"),
    "show-invisible", N_ ("Draw edges and nodes that the file calls invisible too") },
  { SG_FILTER_HIDE_STATE, hide_state, "hide-state", N_ ("Hide _State Nodes"), "show-state",
    N_ ("Draw state nodes too") },
  { SG_FILTER_HIDE_DEBUG, hide_debug, "hide-debug", N_ ("Hide _Debug Instructions"), "show-debug",
    N_ ("Draw debug instructions too") },
  { SG_FILTER_SIMPLIFY, sg_simplify, "simplify", N_ ("Simplif_y"), "simplify",
    N_ ("Draw one box for each call, object and check, with short labels") },
  { SG_FILTER_CHIPS, make_chips, "show-chips", N_ ("Constants and Parameters as Chi_ps"),
    "no-chips", N_ ("Draw constants and parameters as nodes") },
  { SG_FILTER_HIDE_FLOATING, hide_floating, "hide-floating", N_ ("Hide _Floating Nodes"),
    "hide-floating", N_ ("Hide floating nodes") },
  { SG_FILTER_SKIP_TRIVIAL, skip_trivial, "skip-trivial", N_ ("Skip _Trivial Begin and End Nodes"),
    "skip-trivial", N_ ("Skip trivial Begin and End nodes") },
  { SG_FILTER_HIDE_PASS_THROUGH, hide_pass_through, "hide-pass-through", N_ ("Hide P_i Nodes"),
    "hide-pi", N_ ("Hide pass-through Pi nodes") },
  { 0 },
};

void
sg_filters_apply (SgFilters filters, SgReduction *reduction)
{
  for (const SgFilter *filter = sg_filters; filter->flag != 0; filter++)
    if (filter->flag & filters & reduction->source->dialect->filters)
      {
        filter->run (reduction);
        sg_reduction_commit (reduction);
      }
}

void
sg_focus_apply (const GArray *ids, SgReduction *reduction)
{
  enum
  {
    FAR,
    NEAR,
    FOCUSED,
  };
  const SgGraph *graph = reduction->graph;
  g_autofree guint8 *distances = g_new0 (guint8, graph->n_nodes);
  gboolean has_focus = FALSE;

  for (guint i = 0; ids != NULL && i < ids->len; i++)
    {
      guint origin = sg_graph_find_node (reduction->source, g_array_index (ids, int, i));
      guint node = origin != SG_NONE ? reduction->places[origin] : SG_NONE;

      if (node != SG_NONE)
        distances[node] = FOCUSED;
      has_focus |= node != SG_NONE;
    }

  /* A focus on nodes that a later phase has removed would leave nothing to look at. */
  if (!has_focus)
    return;

  for (const SgEdge *edge = graph->edges; edge < graph->edges + graph->n_edges; edge++)
    if (distances[edge->from] == FOCUSED || distances[edge->to] == FOCUSED)
      {
        distances[edge->from] = MAX (distances[edge->from], NEAR);
        distances[edge->to] = MAX (distances[edge->to], NEAR);
      }

  for (guint node = 0; node < graph->n_nodes; node++)
    if (distances[node] == FAR &&
        sg_reduction_get_visibility (reduction, node) != SG_VISIBILITY_CHIP)
      {
        reduction->node_origins[node].is_pinned = FALSE;
        sg_reduction_hide (reduction, node);
      }

  for (const SgEdge *edge = graph->edges; edge < graph->edges + graph->n_edges; edge++)
    if (sg_reduction_get_visibility (reduction, edge->from) == SG_VISIBILITY_HIDDEN ||
        sg_reduction_get_visibility (reduction, edge->to) == SG_VISIBILITY_HIDDEN)
      {
        reduction->node_origins[edge->from].has_hidden_neighbours = TRUE;
        reduction->node_origins[edge->to].has_hidden_neighbours = TRUE;
      }

  sg_reduction_commit (reduction);
}
