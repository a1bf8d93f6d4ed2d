#include "config.h"

#include "model/pass/sg-reduction.h"

#include "model/sg-graph-builder.h"

SgReduction *
sg_reduction_new (SgGraph *source)
{
  SgReduction *self = g_new0 (SgReduction, 1);

  self->source = sg_graph_ref (source);
  self->graph = sg_graph_ref (source);
  self->arena = sg_arena_new ();
  self->node_origins = g_new (SgNodeOrigin, source->n_nodes);
  self->edge_origins = g_new (SgEdgeOrigin, source->n_edges);
  self->visibility = g_new0 (guint8, source->n_nodes);
  self->places = g_new (guint, source->n_nodes);
  self->bypasses = g_new (guint, source->n_nodes);
  self->holders = g_new (guint, source->n_nodes);

  for (guint node = 0; node < source->n_nodes; node++)
    {
      self->node_origins[node] = (SgNodeOrigin){ .node = node, .shown = &source->nodes[node] };
      self->places[node] = self->holders[node] = node;
    }
  for (guint edge = 0; edge < source->n_edges; edge++)
    self->edge_origins[edge] = (SgEdgeOrigin){ edge, edge };

  return self;
}

SgReduction *
sg_reduction_copy (const SgReduction *self)
{
  SgReduction *copy = g_new0 (SgReduction, 1);
  gsize n_nodes = self->graph->n_nodes;

  copy->source = sg_graph_ref (self->source);
  copy->graph = sg_graph_ref (self->graph);
  copy->arena = sg_arena_new ();
  copy->node_origins = g_memdup2 (self->node_origins, n_nodes * sizeof (SgNodeOrigin));
  copy->edge_origins = g_memdup2 (self->edge_origins, self->graph->n_edges * sizeof (SgEdgeOrigin));
  copy->visibility = g_memdup2 (self->visibility, self->source->n_nodes);
  copy->places = g_memdup2 (self->places, self->source->n_nodes * sizeof (guint));
  copy->bypasses = g_new (guint, n_nodes);
  copy->holders = g_memdup2 (self->holders, n_nodes * sizeof (guint));

  return copy;
}

void
sg_reduction_free (SgReduction *self)
{
  sg_graph_unref (self->source);
  sg_graph_unref (self->graph);
  g_free (self->node_origins);
  g_free (self->edge_origins);
  g_free (self->visibility);
  g_free (self->places);
  g_free (self->bypasses);
  g_free (self->holders);
  g_free (self->edited_edges);
  sg_arena_unref (self->arena);
  g_free (self);
}

void
sg_reduction_pin (SgReduction *self, const GArray *ids)
{
  for (guint i = 0; ids != NULL && i < ids->len; i++)
    {
      guint node = sg_graph_find_node (self->graph, g_array_index (ids, int, i));

      if (node != SG_NONE)
        self->node_origins[node].is_pinned = TRUE;
    }
}

static void
set_visibility (SgReduction *self, guint node, SgNodeVisibility visibility)
{
  if ((self->node_origins[node].is_pinned && visibility != SG_VISIBILITY_MERGED) ||
      (self->holders[node] != node && visibility < SG_VISIBILITY_MERGED))
    return;

  self->visibility[self->node_origins[node].node] = visibility;
  self->is_changed |= visibility != SG_VISIBILITY_CHIP;
}

void
sg_reduction_hide (SgReduction *self, guint node)
{
  set_visibility (self, node, SG_VISIBILITY_HIDDEN);
}

void
sg_reduction_make_chip (SgReduction *self, guint node)
{
  set_visibility (self, node, SG_VISIBILITY_CHIP);
}

void
sg_reduction_bypass (SgReduction *self, guint node, guint incoming_edge)
{
  if (incoming_edge == SG_NONE)
    return;

  set_visibility (self, node, SG_VISIBILITY_BYPASSED);
  self->bypasses[node] = incoming_edge;
}

static guint
find_holder (const SgReduction *self, guint node)
{
  while (self->holders[node] != node)
    {
      self->holders[node] = self->holders[self->holders[node]];
      node = self->holders[node];
    }

  return node;
}

static gboolean
set_holder (SgReduction *self, guint node, guint holder)
{
  if (self->holders[node] != node || find_holder (self, holder) == node)
    return FALSE;

  self->holders[node] = holder;
  return TRUE;
}

void
sg_reduction_merge (SgReduction *self, guint node, guint holder)
{
  if (set_holder (self, node, holder))
    set_visibility (self, node, SG_VISIBILITY_MERGED);
}

void
sg_reduction_add_member (SgReduction *self, guint node, guint holder)
{
  if (sg_reduction_get_visibility (self, node) > SG_VISIBILITY_MERGED)
    set_holder (self, node, holder);
}

SgNode *
sg_reduction_edit_node (SgReduction *self, guint node)
{
  SgNode *copy = sg_arena_memdup (self->arena, self->node_origins[node].shown, sizeof *copy);

  self->node_origins[node].shown = copy;
  self->is_changed = TRUE;

  return copy;
}

SgEdge *
sg_reduction_edit_edge (SgReduction *self, guint edge)
{
  if (self->edited_edges == NULL)
    self->edited_edges = g_memdup2 (self->graph->edges, self->graph->n_edges * sizeof (SgEdge));
  self->is_changed = TRUE;

  return &self->edited_edges[edge];
}

static const SgEdge *
get_edge (const SgReduction *self, guint edge)
{
  return self->edited_edges != NULL ? &self->edited_edges[edge] : &self->graph->edges[edge];
}

/* The node at which the edges of @node now end. */
static guint
find_box (const SgReduction *self, guint node)
{
  return sg_reduction_get_visibility (self, node) == SG_VISIBILITY_MERGED ? find_holder (self, node)
                                                                          : node;
}

static gboolean
is_bypassed (const SgReduction *self, guint node)
{
  return sg_reduction_get_visibility (self, node) == SG_VISIBILITY_BYPASSED;
}

/* Points every bypassed node at the edge that leaves the last node before its whole chain. A ring
 * of bypassed nodes has no such node, so one of them is shown after all. */
static void
shorten_chains (SgReduction *self)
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
      for (; is_bypassed (self, node) && states[node] == UNSEEN;
           node = get_edge (self, self->bypasses[node])->from)
        {
          states[node] = ON_CHAIN;
          g_array_append_val (chain, node);
        }

      if (states[node] == ON_CHAIN)
        {
          self->holders[node] = node;
          set_visibility (self, node, SG_VISIBILITY_SHOWN);
        }

      for (guint i = chain->len; i-- > 0;)
        {
          guint link = g_array_index (chain, guint, i);
          guint source = get_edge (self, self->bypasses[link])->from;

          if (is_bypassed (self, source))
            self->bypasses[link] = self->bypasses[source];
          states[link] = DONE;
        }
    }
}

/* The edge with which the way that ends in @edge begins, or SG_NONE if that way is not drawn. */
static guint
find_first_edge (const SgReduction *self, guint edge)
{
  const SgEdge *last = get_edge (self, edge);
  guint first = is_bypassed (self, last->from) ? self->bypasses[last->from] : edge;
  guint from = get_edge (self, first)->from;

  if (last->to == SG_NONE ||
      sg_reduction_get_visibility (self, find_box (self, last->to)) != SG_VISIBILITY_SHOWN ||
      sg_reduction_get_visibility (self, find_box (self, from)) > SG_VISIBILITY_CHIP ||
      (from != last->to && find_box (self, from) == find_box (self, last->to)))
    return SG_NONE;

  return first;
}

static void
hide_unused_chips (SgReduction *self)
{
  const SgGraph *graph = self->graph;
  g_autofree guint8 *is_used = g_new0 (guint8, graph->n_nodes);

  for (guint edge = 0; edge < graph->n_edges; edge++)
    {
      guint first = find_first_edge (self, edge);

      if (first != SG_NONE)
        is_used[find_box (self, get_edge (self, first)->from)] = TRUE;
    }

  for (guint node = 0; node < graph->n_nodes; node++)
    if (sg_reduction_get_visibility (self, node) == SG_VISIBILITY_CHIP && !is_used[node])
      sg_reduction_hide (self, node);
}

/* A joined edge leaves as its first part does, and arrives as its last does. */
static SgEdgeOrigin *
add_edges (const SgReduction *self, SgGraphBuilder *builder, const guint *new_indexes)
{
  const SgGraph *graph = self->graph;
  SgEdgeOrigin *origins = g_new (SgEdgeOrigin, graph->n_edges);
  guint n_added = 0;

  for (guint last = 0; last < graph->n_edges; last++)
    {
      guint first = find_first_edge (self, last);
      SgEdge edge = *get_edge (self, last);
      const SgEdge *start;

      if (first == SG_NONE)
        continue;

      start = get_edge (self, first);
      edge.from = new_indexes[start->from];
      edge.to = new_indexes[edge.to];
      edge.output = start->output;
      edge.result = start->result;

      /* What was only anchored to a branch does not become a branch itself. */
      if (start->kind != SG_EDGE_CONTROL || edge.kind == SG_EDGE_CONTROL)
        {
          edge.caption = start->caption;
          edge.flags &= ~SG_EDGE_IS_SUCCESSOR;
          edge.flags |= start->flags & SG_EDGE_IS_SUCCESSOR;
        }

      sg_graph_builder_add_edge (builder, &edge);
      origins[n_added++] =
          (SgEdgeOrigin){ self->edge_origins[first].first, self->edge_origins[last].last,
                          self->edge_origins[last].n_others };
    }

  return origins;
}

void
sg_reduction_commit (SgReduction *self)
{
  g_autoptr (SgGraph) old = NULL;
  g_autoptr (SgArena) arena = NULL;
  g_autoptr (SgGraphBuilder) builder = NULL;
  g_autofree guint *new_indexes = NULL;
  g_autofree SgEdgeOrigin *old_origins = NULL;

  if (!self->is_changed)
    return;

  shorten_chains (self);
  hide_unused_chips (self);

  old = self->graph;
  arena = sg_arena_new ();
  builder = sg_graph_builder_new (arena);
  new_indexes = g_new (guint, old->n_nodes);
  for (guint node = 0; node < old->n_nodes; node++)
    new_indexes[node] = sg_reduction_get_visibility (self, node) <= SG_VISIBILITY_CHIP
                            ? sg_graph_builder_add_node (builder, self->node_origins[node].shown)
                            : SG_NONE;

  for (guint node = 0; node < old->n_nodes; node++)
    new_indexes[node] = new_indexes[find_holder (self, node)];

  old_origins = self->edge_origins;
  self->edge_origins = add_edges (self, builder, new_indexes);
  g_clear_pointer (&self->edited_edges, g_free);

  for (guint node = 0; node < old->n_nodes; node++)
    {
      if (new_indexes[node] != SG_NONE && self->holders[node] == node)
        self->node_origins[new_indexes[node]] = self->node_origins[node];
      self->holders[node] = node;
    }
  for (guint node = 0; node < self->source->n_nodes; node++)
    {
      if (self->places[node] != SG_NONE)
        self->places[node] = new_indexes[self->places[node]];
      if (self->places[node] == SG_NONE && self->visibility[node] == SG_VISIBILITY_MERGED)
        self->visibility[node] = SG_VISIBILITY_HIDDEN;
    }

  sg_graph_builder_keep_graph (builder, self->source);
  self->graph = sg_graph_builder_finish (builder, old->dialect, old->title, old->properties);
  self->is_changed = FALSE;
}

SgIndexes *
sg_reduction_list_members (const SgReduction *self)
{
  SgIndexes *lists = g_new0 (SgIndexes, self->graph->n_nodes);
  g_autofree guint **ends = g_new (guint *, self->graph->n_nodes);

  for (guint node = 0; node < self->source->n_nodes; node++)
    if (self->places[node] != SG_NONE)
      lists[self->places[node]].n_items++;

  for (guint box = 0; box < self->graph->n_nodes; box++)
    lists[box].items = ends[box] = sg_arena_new0 (self->arena, guint, lists[box].n_items);

  for (guint node = 0; node < self->source->n_nodes; node++)
    if (self->places[node] != SG_NONE)
      *ends[self->places[node]]++ = node;

  return lists;
}
