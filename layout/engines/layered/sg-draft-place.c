/* Gives each bar its x. Rigid constraints keep neighbours apart, and each jog is a constraint that
 * is at rest when the jog is upright. */

#include "config.h"

#include "layout/engines/layered/sg-draft.h"

#include <math.h>

#include "layout/engines/layered/sg-constraints.h"

#define BOX_GAP 18.0
#define BOX_TO_LINE_GAP 13.0
#define LINE_GAP 9.0
#define STUB_GAP 4.0

#define CLUSTER_PULL 40
#define PREVIOUS_PLACE_PULL 40
#define MIN_CLUSTER_WIDTH 64.0

/* Graphs of some thousand boxes come to rest in under 40 rounds. */
#define MIN_ROUNDS 6
#define MAX_STEPS 2.4e6

/* Goes down the layers with the bars that are present in a search tree, so that a long bar costs
 * no more than a short one. */
typedef struct
{
  const SgDraft *draft;
  GArray *constraints;
  guint *places; /* of each bar in the order */
  GTree *present;
  GTreeNode **tree_nodes;
  const SgCell **last_cells;
} Sweep;

static void
add_constraint (GArray *constraints, SgConstraint constraint)
{
  g_array_append_val (constraints, constraint);
}

static int
compare_places (gconstpointer a, gconstpointer b)
{
  return SG_COMPARE (*(const guint *) a, *(const guint *) b);
}

static guint
get_bar_at (const Sweep *self, GTreeNode *node)
{
  return (const guint *) g_tree_node_key (node) - self->places;
}

/* Between its cells, a bar is a line. */
static SgCell
get_room (const Sweep *self, guint bar, guint layer)
{
  return self->last_cells[bar]->layer == layer ? *self->last_cells[bar] : (SgCell){ bar, layer };
}

static double
choose_gap (const SgDraft *self, const SgCell *left, const SgCell *right)
{
  const SgBar *bars[] = { sg_draft_get_bar (self, left->bar), sg_draft_get_bar (self, right->bar) };

  if (bars[0]->kind == SG_BAR_STUB && bars[1]->kind == SG_BAR_STUB)
    return STUB_GAP;
  if ((left->width > 0 && right->width > 0) ||
      (sg_bar_is_border (bars[0]) && sg_bar_is_border (bars[1])))
    return BOX_GAP;

  return left->width > 0 || right->width > 0 ? BOX_TO_LINE_GAP : LINE_GAP;
}

static void
separate (Sweep *self, guint left_bar, guint right_bar, guint layer)
{
  SgCell left = get_room (self, left_bar, layer);
  SgCell right = get_room (self, right_bar, layer);
  double length = left.left + left.width + choose_gap (self->draft, &left, &right) - right.left;

  add_constraint (self->constraints,
                  (SgConstraint){ left_bar, right_bar, length, 0, SG_CONSTRAINT_RIGID });
}

static void
sweep_layer (Sweep *self, const SgBuckets *cells, guint layer)
{
  SG_BUCKETS_FOREACH (index, cells, layer)
    {
      const SgCell *cell = sg_draft_get_cell (self->draft, *index);

      self->last_cells[cell->bar] = cell;
      if (self->tree_nodes[cell->bar] == NULL)
        self->tree_nodes[cell->bar] =
            g_tree_insert_node (self->present, &self->places[cell->bar], NULL);
    }

  SG_BUCKETS_FOREACH (index, cells, layer)
    {
      guint bar = sg_draft_get_cell (self->draft, *index)->bar;
      GTreeNode *before = g_tree_node_previous (self->tree_nodes[bar]);
      GTreeNode *after = g_tree_node_next (self->tree_nodes[bar]);

      if (before != NULL)
        separate (self, get_bar_at (self, before), bar, layer);
      if (after != NULL && self->last_cells[get_bar_at (self, after)]->layer != layer)
        separate (self, bar, get_bar_at (self, after), layer);
    }
}

static void
add_separations (const SgDraft *self, GArray *constraints)
{
  guint n_bars = self->bars->len;
  g_autoptr (SgBuckets) cells = sg_buckets_new (self->n_layers);
  g_autoptr (SgBuckets) endings = sg_buckets_new (self->n_layers);
  g_autoptr (GTree) present = g_tree_new (compare_places);
  g_autofree guint *places = g_new (guint, n_bars);
  g_autofree GTreeNode **tree_nodes = g_new0 (GTreeNode *, n_bars);
  g_autofree const SgCell **last_cells = g_new (const SgCell *, n_bars);
  Sweep sweep = { self, constraints, places, present, tree_nodes, last_cells };

  for (guint i = 0; i < self->cells->len; i++)
    sg_buckets_add (cells, sg_draft_get_cell (self, i)->layer, i);
  for (guint i = 0; i < n_bars; i++)
    {
      places[self->order[i]] = i;
      sg_buckets_add (endings, sg_draft_get_bar (self, i)->span.bottom, i);
    }
  sg_buckets_seal (cells);
  sg_buckets_seal (endings);

  for (guint layer = 0; layer < self->n_layers; layer++)
    {
      sweep_layer (&sweep, cells, layer);
      SG_BUCKETS_FOREACH (bar, endings, layer)
        g_tree_remove (present, &places[*bar]);
    }

  for (guint i = 0; i < self->input->n_clusters; i++)
    {
      double width = MAX (MIN_CLUSTER_WIDTH, sg_layout_get_cluster (self->input, i).title_width);

      add_constraint (constraints,
                      (SgConstraint){ 2 * i, 2 * i + 1, width, CLUSTER_PULL, SG_CONSTRAINT_RIGID });
    }
}

/* Puts each bar midway between its places with all packed to the left and all to the right. From
 * there the solver needs a third of the rounds that it needs from either side. */
static void
pack (const SgDraft *self, const SgBuckets *barriers, const GArray *constraints, double *positions)
{
  guint n_bars = self->bars->len;
  g_autofree double *margins = g_new0 (double, n_bars);
  double width = 0;

  for (guint i = 0; i < n_bars; i++)
    {
      SG_BUCKETS_FOREACH (index, barriers, self->order[i])
        {
          const SgConstraint *gap = &g_array_index (constraints, SgConstraint, *index);

          positions[gap->right] = MAX (positions[gap->right], positions[gap->left] + gap->length);
          width = MAX (width, positions[gap->right]);
        }

      SG_BUCKETS_FOREACH (index, barriers, self->order[n_bars - 1 - i])
        {
          const SgConstraint *gap = &g_array_index (constraints, SgConstraint, *index);

          margins[gap->left] = MAX (margins[gap->left], margins[gap->right] + gap->length);
        }
    }

  for (guint i = 0; i < n_bars; i++)
    positions[i] = (positions[i] + width - margins[i]) / 2;
}

static void
add_wishes (const SgDraft *self, GArray *constraints)
{
  guint origin = self->bars->len;

  for (guint i = 0; i < self->jogs->len; i++)
    {
      const SgJog *jog = sg_draft_get_jog (self, i);
      double length = jog->strength.aligns_axes ? 0 : jog->ends[0].offset - jog->ends[1].offset;

      if (jog->strength.pull > 0 && jog->ends[0].bar != jog->ends[1].bar)
        add_constraint (constraints, (SgConstraint){ jog->ends[0].bar, jog->ends[1].bar, length,
                                                     jog->strength.pull, jog->strength.pull });
    }

  for (guint i = 0; i < self->bars->len && self->follows_previous; i++)
    if (!isnan (sg_draft_get_bar (self, i)->previous_x))
      add_constraint (constraints,
                      (SgConstraint){ origin, i, sg_draft_get_bar (self, i)->previous_x,
                                      PREVIOUS_PLACE_PULL, PREVIOUS_PLACE_PULL });
}

static double
get_port_x (const SgDraft *self, const double *positions, guint box, double offset)
{
  const SgCell *cell = sg_draft_get_cell (self, box);

  return positions[cell->bar] + cell->left + offset;
}

/* Springs leave a parent above one of its children. A tree reads better with it in the middle. */
static void
centre_parent (const SgDraft *self,
               guint box,
               const SgBuckets *barriers,
               const GArray *constraints,
               double *positions)
{
  guint bar = sg_draft_get_cell (self, box)->bar;
  double least = INFINITY, most = -INFINITY, shift;

  SG_BUCKETS_FOREACH (index, self->outgoing, box)
    {
      const SgLayoutLink *link = &self->input->links[*index];
      double lean = get_port_x (self, positions, link->to, link->to_offset) -
                    get_port_x (self, positions, box, link->from_offset);

      least = MIN (least, lean);
      most = MAX (most, lean);
    }
  shift = round ((least + most) / 2);

  SG_BUCKETS_FOREACH (index, barriers, bar)
    {
      const SgConstraint *constraint = &g_array_index (constraints, SgConstraint, *index);
      double slack =
          positions[constraint->right] - positions[constraint->left] - constraint->length;

      shift = constraint->left == bar ? MIN (shift, slack) : MAX (shift, -slack);
    }

  positions[bar] += shift;
}

static gboolean
proceed_cb (double fraction, gpointer draft)
{
  return sg_draft_proceed (draft, fraction);
}

void
sg_draft_place_bars (SgDraft *self)
{
  guint n_bars = self->bars->len;
  guint n_rounds = MAX (MIN_ROUNDS, MAX_STEPS * self->share / (n_bars + self->jogs->len));
  g_autoptr (GArray) constraints = g_array_new (FALSE, FALSE, sizeof (SgConstraint));
  g_autoptr (SgBuckets) barriers = sg_buckets_new (n_bars);
  g_autofree double *positions = g_new0 (double, n_bars + 1);

  add_separations (self, constraints);
  for (guint i = 0; i < constraints->len; i++)
    {
      sg_buckets_add (barriers, g_array_index (constraints, SgConstraint, i).left, i);
      sg_buckets_add (barriers, g_array_index (constraints, SgConstraint, i).right, i);
    }
  sg_buckets_seal (barriers);

  pack (self, barriers, constraints, positions);
  add_wishes (self, constraints);
  sg_constraints_solve (constraints, positions, n_bars + 1, n_rounds, proceed_cb, self);

  for (guint i = self->input->n_boxes; self->is_tree && i-- > 0;)
    {
      guint box = self->flow_order[i];

      if (sg_buckets_count (self->outgoing, box) > 1)
        centre_parent (self, box, barriers, constraints, positions);
    }

  for (guint i = 0; i < n_bars; i++)
    sg_draft_get_bar (self, i)->x = positions[i];
}
