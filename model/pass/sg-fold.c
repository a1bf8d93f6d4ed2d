#include "config.h"

#include "model/pass/sg-fold-private.h"

#include "model/sg-dialect.h"

/* In place of a box: the node lies outside the entered scope. */
#define OUTSIDE (SG_NONE - 1)

typedef struct
{
  SgFold fold;
  SgScopeTotals totals; /* of a group */
  guint holder;         /* in the reduction's graph, or SG_NONE */
  guint origin;         /* the same in the source */
} Box;

typedef struct
{
  SgReduction *reduction;
  SgFolding *folding;
  GArray *boxes;
  GArray *frames;
  guint *box_of_node; /* of the source: an index, SG_NONE or OUTSIDE */
} Pass;

static Box *
get_box (const Pass *self, guint source_node)
{
  guint box = self->box_of_node[source_node];

  return box < OUTSIDE ? &g_array_index (self->boxes, Box, box) : NULL;
}

static Box *
get_box_of_shown (const Pass *self, guint node)
{
  if (sg_reduction_get_visibility (self->reduction, node) == SG_VISIBILITY_CHIP)
    return NULL;

  return get_box (self, self->reduction->node_origins[node].node);
}

static guint
add_box (Pass *self, SgFold fold)
{
  Box box = { fold, .holder = SG_NONE };

  return g_array_append_val (self->boxes, box)->len - 1;
}

static void
assign_scopes (Pass *self, const SgFoldPlan *plan)
{
  const SgScopes *tree = plan->scopes;
  g_autofree guint *box_of_scope = g_new (guint, tree->n_scopes);
  g_autofree guint8 *is_on_way = g_new0 (guint8, tree->n_scopes);
  guint *frame_of_scope = sg_arena_new0 (self->reduction->arena, guint, tree->n_scopes);

  for (guint i = 0; i < tree->n_scopes; i++)
    {
      const SgScope *scope = &tree->scopes[i];
      SgFold fold = { scope, SG_NONE, SG_NONE };

      box_of_scope[i] = sg_scopes_contains (tree, plan->entered, i) ? SG_NONE : OUTSIDE;
      frame_of_scope[i] = SG_NONE;
      fold.is_rest = plan->ways[i] != 0;
      if (i == plan->entered && fold.is_rest)
        {
          box_of_scope[i] = add_box (self, fold);
          is_on_way[plan->ways[i]] = TRUE;
        }
      if (i == plan->entered || box_of_scope[i] == OUTSIDE)
        continue;

      if (!is_on_way[i] || fold.is_rest)
        box_of_scope[i] = box_of_scope[scope->parent];
      fold.frame = frame_of_scope[i] = frame_of_scope[scope->parent];
      if (fold.is_rest && (is_on_way[i] || box_of_scope[i] == SG_NONE))
        is_on_way[plan->ways[i]] = TRUE;

      /* A lone node is better seen as itself. */
      if (box_of_scope[i] != SG_NONE || plan->n_boxes[i] < 2)
        continue;

      if (plan->is_open[i])
        frame_of_scope[i] = g_array_append_val (self->frames, fold)->len - 1;
      else
        box_of_scope[i] = add_box (self, fold);
    }

  for (guint node = 0; node < self->reduction->source->n_nodes; node++)
    self->box_of_node[node] = box_of_scope[tree->scope_of_node[node]];

  *self->folding = (SgFolding){ tree, plan->kind, plan->entered, .frame_of_scope = frame_of_scope,
                                .ways = plan->ways };
}

static void
assign_groups (Pass *self, const GPtrArray *groups)
{
  for (guint group = 0; groups != NULL && group < groups->len; group++)
    {
      const GArray *ids = groups->pdata[group];
      guint box = add_box (self, (SgFold){ NULL, group, SG_NONE });

      for (guint i = 0; i < ids->len; i++)
        {
          guint node = sg_graph_find_node (self->reduction->source, g_array_index (ids, int, i));

          if (node != SG_NONE && self->box_of_node[node] != OUTSIDE)
            self->box_of_node[node] = box;
        }
    }
}

/* A box bears the id of its first node that has a place in the control flow, if it has any. */
static void
choose_holders (Pass *self)
{
  const SgGraph *graph = self->reduction->graph;

  for (guint node = 0; node < graph->n_nodes; node++)
    {
      Box *box = get_box_of_shown (self, node);
      SgNodeFlags flags = graph->nodes[node].flags;

      if (box != NULL && (box->holder == SG_NONE || (flags & SG_NODE_IS_START) ||
                          (graph->nodes[box->holder].flags & ~flags & SG_NODE_IS_FLOATING)))
        {
          box->holder = node;
          box->origin = self->reduction->node_origins[node].node;
        }
    }
}

static void
merge_nodes (Pass *self)
{
  SgReduction *reduction = self->reduction;

  for (guint node = 0; node < reduction->graph->n_nodes; node++)
    {
      const Box *box = get_box_of_shown (self, node);

      if (box != NULL)
        sg_reduction_merge (reduction, node, box->holder);
      else if (self->box_of_node[reduction->node_origins[node].node] == OUTSIDE &&
               sg_reduction_get_visibility (reduction, node) != SG_VISIBILITY_CHIP)
        {
          reduction->node_origins[node].is_pinned = FALSE;
          sg_reduction_hide (reduction, node);
        }
    }
}

static guint
hash_edge (gconstpointer data)
{
  const SgEdge *edge = data;

  return (edge->from * 8191 + edge->to) * SG_N_EDGE_KINDS + edge->kind;
}

static gboolean
edges_run_alike (gconstpointer left, gconstpointer right)
{
  const SgEdge *a = left, *b = right;

  return a->from == b->from && a->to == b->to && a->kind == b->kind;
}

static void
merge_edges (Pass *self)
{
  SgReduction *reduction = self->reduction;
  g_autoptr (GHashTable) firsts = g_hash_table_new (hash_edge, edges_run_alike);

  for (guint i = 0; i < reduction->graph->n_edges; i++)
    {
      const Box *from = get_box_of_shown (self, reduction->graph->edges[i].from);
      const Box *to = get_box_of_shown (self, reduction->graph->edges[i].to);
      gpointer first, index;
      SgEdge *edge;

      if (from == NULL && to == NULL)
        continue;

      edge = sg_reduction_edit_edge (reduction, i);
      if (from == to || sg_reduction_get_visibility (reduction, edge->from) == SG_VISIBILITY_CHIP)
        {
          edge->to = SG_NONE;
          continue;
        }

      if (to != NULL)
        {
          edge->to = to->holder;
          edge->flags &= ~SG_EDGE_SHOWS_PORT;
        }
      if (from != NULL)
        {
          SgEdgeFlags kept = SG_EDGE_IS_BACK | (edge->operand != NULL ? SG_EDGE_SHOWS_PORT : 0);

          reduction->edge_origins[i].first = SG_NONE;
          *edge = (SgEdge){ from->holder,       edge->to,
                            .kind = edge->kind, .flags = edge->flags & kept,
                            .port = edge->port, .operand = edge->operand };
        }

      if (!g_hash_table_lookup_extended (firsts, edge, &first, &index))
        {
          g_hash_table_insert (firsts, edge, GUINT_TO_POINTER (i));
          continue;
        }

      reduction->edge_origins[GPOINTER_TO_UINT (index)].n_others++;
      reduction->edge_origins[GPOINTER_TO_UINT (index)].first = SG_NONE;
      ((SgEdge *) first)->flags &= edge->flags;
      ((SgEdge *) first)->caption = NULL;
      edge->to = SG_NONE;
    }
}

/* A box also holds those of its nodes that a filter hides, so that it counts what the file does. */
static void
count_members (Pass *self)
{
  SgReduction *reduction = self->reduction;

  for (guint node = 0; node < reduction->source->n_nodes; node++)
    {
      Box *box = get_box (self, node);

      if (box == NULL || box->holder == SG_NONE)
        continue;

      if (reduction->places[node] == SG_NONE)
        {
          reduction->places[node] = reduction->places[box->origin];
          reduction->visibility[node] = SG_VISIBILITY_MERGED;
        }

      box->fold.n_nodes++;
      if (box->fold.scope == NULL || box->fold.is_rest)
        sg_scope_totals_add (&box->totals, reduction->source, node);
    }
}

static double
count_entered_nodes (const Pass *self)
{
  const SgFolding *folding = self->folding;

  return folding->scopes != NULL ? folding->scopes->scopes[folding->entered].nodes.n_items
                                 : self->reduction->source->n_nodes;
}

static void
publish_boxes (Pass *self)
{
  SgReduction *reduction = self->reduction;
  SgFolding *folding = self->folding;
  SgFold *folds = sg_arena_new0 (reduction->arena, SgFold, self->boxes->len);
  guint most_nodes = 1;

  for (guint i = 0; i < self->boxes->len; i++)
    most_nodes = MAX (most_nodes, g_array_index (self->boxes, Box, i).fold.n_nodes);

  for (guint i = 0; i < self->boxes->len; i++)
    {
      const Box *box = &g_array_index (self->boxes, Box, i);
      SgFold *fold = &folds[folding->n_boxes];
      guint place;
      SgNode *node;

      if (box->holder == SG_NONE)
        continue;

      *fold = box->fold;
      fold->frame = sg_folding_find_frame (folding, box->origin);
      fold->share = fold->n_nodes / count_entered_nodes (self);
      fold->weight = (double) fold->n_nodes / most_nodes;
      sg_fold_describe (fold, folding->scopes, &box->totals, reduction->arena);
      if (reduction->source->dialect->is_dataflow && fold->scope != NULL && !fold->is_rest)
        fold->contents =
            sg_fold_describe_operators (reduction->source, fold->scope, reduction->arena);
      folding->n_boxes++;
      folding->n_folded_nodes += fold->n_nodes;

      place = reduction->places[box->origin];
      reduction->node_origins[place].is_fold = TRUE;
      reduction->node_origins[place].fold = fold;
      node = sg_reduction_edit_node (reduction, place);
      node->name = fold->name;
      node->detail = fold->size;
      node->category = SG_NODE_OTHER;
      node->flags &= SG_NODE_IS_START;
    }

  folding->boxes = folds;
}

static void
publish_frames (Pass *self)
{
  SgFold *frames = sg_arena_new0 (self->reduction->arena, SgFold, self->frames->len);

  for (guint i = 0; i < self->frames->len; i++)
    {
      frames[i] = g_array_index (self->frames, SgFold, i);
      frames[i].n_nodes = frames[i].scope->nodes.n_items;
      frames[i].share = frames[i].n_nodes / count_entered_nodes (self);
      sg_fold_describe (&frames[i], self->folding->scopes, NULL, self->reduction->arena);
    }

  self->folding->frames = frames;
  self->folding->n_frames = self->frames->len;
}

gboolean
sg_fold_applies (const SgFoldState *state, const SgReduction *reduction)
{
  return reduction->source->n_nodes > 0 && ((state->groups != NULL && state->groups->len > 0) ||
                                            sg_fold_plan_is_wanted (state, reduction));
}

const SgFolding *
sg_fold_apply (const SgFoldState *state, SgReduction *reduction)
{
  g_autoptr (GArray) boxes = g_array_new (FALSE, FALSE, sizeof (Box));
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (SgFold));
  g_autofree guint *box_of_node = g_new (guint, reduction->source->n_nodes);
  Pass self = { reduction, sg_arena_new0 (reduction->arena, SgFolding, 1), boxes, frames,
                box_of_node };
  g_auto (SgFoldPlan) plan = { 0 };

  for (guint node = 0; node < reduction->source->n_nodes; node++)
    box_of_node[node] = SG_NONE;

  if (sg_fold_plan_is_wanted (state, reduction))
    {
      sg_fold_plan_init (&plan, state, reduction);
      assign_scopes (&self, &plan);
      self.folding->bulk =
          sg_fold_describe_bulk (plan.scopes, &plan.scopes->scopes[plan.entered], reduction->arena);
    }
  assign_groups (&self, state->groups);

  choose_holders (&self);
  merge_nodes (&self);
  merge_edges (&self);
  sg_reduction_commit (reduction);

  count_members (&self);
  publish_boxes (&self);
  publish_frames (&self);
  sg_reduction_commit (reduction);

  return self.folding;
}
