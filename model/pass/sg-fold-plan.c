/* Decides which scopes are open: the heavy ones while the picture stays readable, and then whatever
 * the user chose. The first step ignores the second, so opening one scope never closes another. */

#include "config.h"

#include "model/pass/sg-fold-private.h"

#include "model/sg-dialect.h"

#define MIN_BOXES 10

/* About what a screen holds at a size that can be read. */
#define WANTED_BOXES 24

/* A box that holds less than one node in so many needs no explaining. */
#define LIGHT_SHARE 5

/* A box that holds more than one node in so many explains too little, and is worth more boxes. */
#define VAGUE_SHARE 3
#define BOXES_TO_EXPLAIN 48

/* A scope only wraps a descendant that has this much of it. */
#define WRAPPED_SHARE 0.75
#define MIN_WRAPPING_BOXES 48

static gboolean
is_too_big (const SgReduction *reduction)
{
  guint n_boxes = 0;

  for (guint node = 0; node < reduction->graph->n_nodes; node++)
    n_boxes += sg_reduction_get_visibility (reduction, node) == SG_VISIBILITY_SHOWN;

  return n_boxes > SG_MAX_READABLE_BOXES;
}

static gboolean
frames_modules (const SgGraph *graph)
{
  return graph->dialect->frames_modules &&
         sg_scopes_get (graph, SG_SCOPES_MODULES, SG_SCOPES_JOINED)->n_scopes > 1;
}

gboolean
sg_fold_plan_is_wanted (const SgFoldState *state, const SgReduction *reduction)
{
  return state->mode == SG_FOLD_AUTO ? is_too_big (reduction) || frames_modules (reduction->source)
                                     : state->mode != SG_FOLD_OFF;
}

static SgScopesKind
choose_kind (SgFoldMode mode, SgGraph *graph)
{
  switch (mode)
    {
    case SG_FOLD_METHODS:
      return SG_SCOPES_METHODS;
    case SG_FOLD_FUNCTIONS:
      return SG_SCOPES_FUNCTIONS;
    case SG_FOLD_LOOPS:
      return SG_SCOPES_LOOPS;
    case SG_FOLD_REGIONS:
      return SG_SCOPES_REGIONS;
    default:
      return sg_scopes_choose_kind (graph);
    }
}

/* A small graph needs no regions, and its one loop is worth a box even if it is nearly all. */
static SgScopesShape
choose_shape (SgScopesKind kind, gboolean is_big)
{
  if (is_big || kind == SG_SCOPES_REGIONS)
    return SG_SCOPES_BALANCED;

  return kind == SG_SCOPES_LOOPS ? SG_SCOPES_EXACT : SG_SCOPES_JOINED;
}

static guint
find_entered (const SgScopes *scopes, guint64 key)
{
  for (guint i = 0; key != 0 && i < scopes->n_scopes; i++)
    if (scopes->scopes[i].key == key || scopes->scopes[i].inner_key == key)
      return i;

  return 0;
}

static void
count_boxes (SgFoldPlan *self, const SgReduction *reduction)
{
  const SgScopes *tree = self->scopes;

  for (guint node = 0; node < reduction->graph->n_nodes; node++)
    if (sg_reduction_get_visibility (reduction, node) == SG_VISIBILITY_SHOWN)
      self->n_own_boxes[tree->scope_of_node[reduction->node_origins[node].node]]++;

  for (guint i = tree->n_scopes; i-- > 0;)
    {
      self->n_boxes[i] += self->n_own_boxes[i];
      if (i > 0)
        self->n_boxes[tree->scopes[i].parent] += self->n_boxes[i];
    }
}

static guint
count_boxes_if_open (const SgFoldPlan *self, guint scope)
{
  const SgScope *scopes = self->scopes->scopes;
  guint n_boxes = self->n_own_boxes[scope];

  for (guint child = scope + 1; child < scopes[scope].end; child = scopes[child].end)
    n_boxes += self->n_boxes[child] > 0;

  return n_boxes;
}

static int
compare_weights (gconstpointer left, gconstpointer right, gpointer data)
{
  const SgScope *a = left, *b = right;

  if (a->nodes.n_items != b->nodes.n_items)
    return a->nodes.n_items > b->nodes.n_items ? -1 : 1;

  return (a > b) - (a < b);
}

/* Scopes that are passed through one after the other share the box of the first. */
static guint
find_first_wrapper (const SgFoldPlan *self, guint scope)
{
  while (scope != self->entered && self->ways[self->scopes->scopes[scope].parent] == scope)
    scope = self->scopes->scopes[scope].parent;

  return scope;
}

/* The descendant that @scope only wraps, or else itself. It is never lighter than the rest. */
static guint
find_core (const SgFoldPlan *self, guint scope)
{
  const SgScope *scopes = self->scopes->scopes;
  double least = MAX (WRAPPED_SHARE * scopes[scope].nodes.n_items,
                      scopes[find_first_wrapper (self, scope)].nodes.n_items / 2.0);
  guint core = scope;

  for (guint i = scope + 1; i < scopes[core].end && self->n_boxes[scope] > MIN_WRAPPING_BOXES;)
    if (scopes[i].nodes.n_items >= least &&
        self->n_boxes[i] >= WRAPPED_SHARE * self->n_boxes[scope])
      core = i++;
    else
      i = scopes[i].end;

  return core;
}

static guint
count_boxes_if_passed (const SgFoldPlan *self, guint scope, guint core)
{
  gboolean has_rest = self->n_boxes[find_first_wrapper (self, scope)] > self->n_boxes[scope];

  return 1 + (!has_rest && self->n_boxes[scope] > self->n_boxes[core]);
}

static void
pass_through (SgFoldPlan *self, guint scope, guint core, GTree *closed)
{
  g_tree_insert (closed, (gpointer) &self->scopes->scopes[core], NULL);
  for (; core != scope; core = self->scopes->scopes[core].parent)
    self->ways[self->scopes->scopes[core].parent] = core;
}

static void
open_scope (SgFoldPlan *self, guint scope, GTree *closed)
{
  const SgScope *scopes = self->scopes->scopes;

  self->is_open[scope] = TRUE;
  for (guint child = scope + 1; child < scopes[scope].end; child = scopes[child].end)
    if (self->n_boxes[child] > 1)
      g_tree_insert (closed, (gpointer) &scopes[child], NULL);
}

/* Whoever names a kind of scope wants to see those as boxes, so only regions make way for them. */
static void
open_heavy_scopes (SgFoldPlan *self, gboolean is_big, gboolean opens_any)
{
  g_autoptr (GTree) closed = g_tree_new_full (compare_weights, NULL, NULL, NULL);
  const SgScope *scopes = self->scopes->scopes;
  guint n_boxes = 1;

  g_tree_insert (closed, (gpointer) &scopes[self->entered], NULL);
  for (guint step = 0; step < SG_MAX_NESTED_FRAMES && g_tree_nnodes (closed) > 0; step++)
    {
      const SgScope *scope = g_tree_node_key (g_tree_node_first (closed));
      guint index = scope - scopes;
      guint core = opens_any ? find_core (self, index) : index;
      guint n_after = n_boxes - 1 +
                      (core != index ? count_boxes_if_passed (self, index, core)
                                     : count_boxes_if_open (self, index));
      gboolean is_vague = scope->nodes.n_items > scopes[self->entered].nodes.n_items / VAGUE_SHARE;
      gboolean is_sparse = n_boxes < (is_big ? MIN_BOXES : 2);
      gboolean is_in_the_way = scope->kind == SG_SCOPE_REGION && self->kind != SG_SCOPES_REGIONS;

      g_tree_remove (closed, scope);
      if (!is_sparse && !opens_any && !is_in_the_way)
        continue;

      if (!is_sparse && opens_any &&
          scope->nodes.n_items < scopes[self->entered].nodes.n_items / LIGHT_SHARE)
        break;

      /* Opening lighter ones in its place would draw the eye to what matters less. */
      if (!is_sparse && n_after > (is_vague ? BOXES_TO_EXPLAIN : WANTED_BOXES))
        break;

      if (core != index)
        pass_through (self, index, core, closed);
      else
        open_scope (self, index, closed);
      n_boxes = n_after;
    }
}

/* What is open opens the way to itself, up to a scope that the user has closed. */
static void
follow_choices (SgFoldPlan *self, const SgFoldState *state)
{
  const SgScope *scopes = self->scopes->scopes;

  for (guint i = scopes[self->entered].end; i-- > self->entered;)
    {
      gboolean is_open = self->is_open[i];

      if (sg_fold_state_find_choice (state, &scopes[i], &is_open) || is_open)
        self->ways[i] = 0;

      self->is_open[i] =
          is_open && (self->is_open[i] ||
                      scopes[i].depth - scopes[self->entered].depth <= SG_MAX_NESTED_FRAMES);
      if (i != self->entered && self->is_open[i] && self->ways[scopes[i].parent] != i)
        self->is_open[scopes[i].parent] = TRUE;
    }
}

void
sg_fold_plan_init (SgFoldPlan *self, const SgFoldState *state, const SgReduction *reduction)
{
  gboolean is_big = is_too_big (reduction);

  self->kind = choose_kind (state->mode, reduction->source);
  self->scopes = sg_scopes_get (reduction->source, self->kind, choose_shape (self->kind, is_big));
  self->entered = find_entered (self->scopes, state->entered);
  self->n_own_boxes = g_new0 (guint, self->scopes->n_scopes);
  self->n_boxes = g_new0 (guint, self->scopes->n_scopes);
  self->ways = sg_arena_new0 (reduction->arena, guint, self->scopes->n_scopes);
  self->is_open = g_new0 (guint8, self->scopes->n_scopes);

  count_boxes (self, reduction);
  if (state->mode == SG_FOLD_AUTO && !is_big && frames_modules (reduction->source))
    for (guint i = self->entered; i < self->scopes->scopes[self->entered].end; i++)
      self->is_open[i] = self->scopes->scopes[i].depth <= SG_MAX_NESTED_FRAMES;
  else
    open_heavy_scopes (self, is_big, state->mode == SG_FOLD_AUTO);
  follow_choices (self, state);
}

void
sg_fold_plan_clear (SgFoldPlan *self)
{
  g_free (self->n_own_boxes);
  g_free (self->n_boxes);
  g_free (self->is_open);
}
