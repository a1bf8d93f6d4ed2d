/* Puts the bars in a first order from left to right. The jogs that pull hardest are made into a
 * spanning tree, and the tree is laid flat with each child on the side of the port that it hangs
 * from. That is already free of crossings for trees and for most structured code. */

#include "config.h"

#include "layout/engines/layered/sg-draft.h"

#include <math.h>

#include "layout/sg-ranks.h"

typedef struct
{
  guint parent;
  guint n_bars; /* in its subtree */
  guint first;  /* where the subtree starts in the order */
  guint place;

  /* Where it goes among its siblings. */
  int side;
  guint reach;
  double offset;

  double previous_x;
} Node;

typedef struct
{
  SgDraft *draft;
  Node *nodes;
  guint *walk;    /* the bars, parents first and siblings together from left to right */
  guint *anchors; /* of each cluster, the bar whose place it takes */
} Seeder;

/* The jogs of a spanning forest, by bar. Ties between the halves of cut links that it does not
 * need lose their pull. */
static SgBuckets *
choose_branches (SgDraft *self)
{
  g_autofree SgRank *jogs = g_new (SgRank, 2 * (gsize) self->jogs->len + 1);
  g_autofree guint *sets = sg_identity_new (self->bars->len);
  SgBuckets *branches = sg_buckets_new (self->bars->len);

  for (guint i = 0; i < self->jogs->len; i++)
    jogs[i] = (SgRank){ -sg_draft_get_jog (self, i)->strength.pull, i };
  sg_ranks_sort (jogs, self->jogs->len, jogs + self->jogs->len);

  for (guint i = 0; i < self->jogs->len; i++)
    {
      SgJog *jog = sg_draft_get_jog (self, jogs[i].item);

      if (sg_forest_join (sets, jog->ends[0].bar, jog->ends[1].bar))
        {
          sg_buckets_add (branches, jog->ends[0].bar, jogs[i].item);
          sg_buckets_add (branches, jog->ends[1].bar, jogs[i].item);
        }
      else if (jog->channel == SG_NO_INDEX)
        jog->strength.pull = 0;
    }
  sg_buckets_seal (branches);

  return branches;
}

/* Of two children on one side, the one that has more of its parent to pass goes further out. */
static Node
describe_child (const SgDraft *self, const SgJog *jog, const SgJogEnd *own, const SgJogEnd *child)
{
  const SgBar *parent = sg_draft_get_bar (self, own->bar);
  double lean = own->offset != 0 ? own->offset : -child->offset;
  Node node = { .parent = own->bar, .side = lean < 0 ? -1 : 1, .offset = own->offset };

  if (jog->channel == SG_NO_INDEX)
    node.reach = G_MAXUINT;
  else if (child->is_below)
    node.reach = parent->span.bottom + 1 - jog->channel;
  else
    node.reach = jog->channel - parent->span.top;

  return node;
}

static int
compare_siblings (gconstpointer a, gconstpointer b, gpointer data)
{
  const Node *first = (const Node *) data + *(const guint *) a;
  const Node *second = (const Node *) data + *(const guint *) b;

  if (first->side != second->side)
    return first->side - second->side;
  if (first->reach != second->reach)
    return first->side * SG_COMPARE (first->reach, second->reach);

  return SG_COMPARE (first->offset, second->offset);
}

static guint
grow_tree (Seeder *self, const SgBuckets *branches, guint root, guint n_walked)
{
  self->nodes[root].parent = SG_NO_INDEX;
  self->walk[n_walked++] = root;

  for (guint head = n_walked - 1; head < n_walked; head++)
    {
      guint bar = self->walk[head];
      guint first_child = n_walked;

      self->nodes[bar].n_bars = 1;
      SG_BUCKETS_FOREACH (index, branches, bar)
        {
          const SgJog *jog = sg_draft_get_jog (self->draft, *index);
          const SgJogEnd *own = &jog->ends[jog->ends[1].bar == bar];
          const SgJogEnd *child = &jog->ends[jog->ends[0].bar == bar];

          if (child->bar == self->nodes[bar].parent)
            continue;

          self->nodes[child->bar] = describe_child (self->draft, jog, own, child);
          self->walk[n_walked++] = child->bar;
        }

      g_qsort_with_data (self->walk + first_child, n_walked - first_child, sizeof (guint),
                         compare_siblings, self->nodes);
    }

  return n_walked;
}

static void
grow_forest (Seeder *self)
{
  SgDraft *draft = self->draft;
  g_autoptr (SgBuckets) branches = choose_branches (draft);
  guint n_walked = 0;

  for (guint box = 0; box < draft->input->n_boxes; box++)
    {
      guint bar = sg_draft_get_cell (draft, box)->bar;

      if ((draft->input->boxes[box].flags & SG_BOX_IS_START) && self->nodes[bar].n_bars == 0)
        n_walked = grow_tree (self, branches, bar, n_walked);
    }

  for (guint bar = 0; bar < draft->bars->len; bar++)
    if (self->nodes[bar].n_bars == 0)
      n_walked = grow_tree (self, branches, bar, n_walked);

  for (guint i = n_walked; i-- > 0;)
    {
      const Node *node = &self->nodes[self->walk[i]];

      if (node->parent != SG_NO_INDEX)
        self->nodes[node->parent].n_bars += node->n_bars;
    }
}

/* A parent's place moves right as its left children are given theirs. */
static void
flatten_forest (Seeder *self)
{
  SgDraft *draft = self->draft;
  g_autofree guint *n_used = g_new0 (guint, draft->bars->len);
  guint n_used_by_roots = 0;

  for (guint i = 0; i < draft->bars->len; i++)
    {
      Node *node = &self->nodes[self->walk[i]];

      if (node->parent == SG_NO_INDEX)
        {
          node->first = n_used_by_roots;
          n_used_by_roots += node->n_bars;
        }
      else
        {
          Node *parent = &self->nodes[node->parent];

          node->first = parent->first + n_used[node->parent] + (node->side > 0);
          n_used[node->parent] += node->n_bars;
          parent->place += node->side < 0 ? node->n_bars : 0;
        }
      node->place = node->first;
    }

  for (guint i = 0; i < draft->bars->len; i++)
    {
      const Node *node = &self->nodes[self->walk[i]];
      SgSubtree subtree = { node->first, node->n_bars };

      draft->tree_order[node->place] = self->walk[i];
      if (node->n_bars > 1 && node->parent != SG_NO_INDEX)
        g_array_append_val (draft->subtrees, subtree);
    }
}

/* If most columns were in the previous picture, they keep their order, and new bars go beside
 * their parents. */
static void
inherit_previous_places (Seeder *self)
{
  SgDraft *draft = self->draft;
  double last_known = 0;
  int majority = 0;

  for (guint i = draft->bars->len; i-- > 0;)
    {
      const SgBar *bar = sg_draft_get_bar (draft, self->walk[i]);

      if (bar->kind == SG_BAR_COLUMN)
        majority += isnan (bar->previous_x) ? -1 : 1;
      if (!isnan (bar->previous_x))
        last_known = bar->previous_x;
    }

  draft->follows_previous = majority > 0 && !draft->is_tree;
  if (!draft->follows_previous)
    return;

  for (guint i = 0; i < draft->bars->len; i++)
    {
      Node *node = &self->nodes[self->walk[i]];

      node->previous_x = sg_draft_get_bar (draft, self->walk[i])->previous_x;
      if (isnan (node->previous_x))
        node->previous_x =
            node->parent != SG_NO_INDEX ? self->nodes[node->parent].previous_x : last_known;
    }
}

/* A cluster goes where its tallest column is. */
static void
choose_anchors (Seeder *self)
{
  const SgDraft *draft = self->draft;
  g_autofree guint *heights = g_new0 (guint, draft->input->n_clusters);

  for (guint i = 0; i < draft->bars->len; i++)
    {
      const SgBar *bar = sg_draft_get_bar (draft, self->walk[i]);
      guint height = bar->span.bottom - bar->span.top + 1;

      for (guint cluster = bar->kind == SG_BAR_COLUMN ? bar->cluster : SG_NO_INDEX;
           cluster != SG_NO_INDEX && height > heights[cluster];
           cluster = sg_draft_get_parent (draft, cluster))
        {
          heights[cluster] = height;
          self->anchors[cluster] = self->walk[i];
        }
    }
}

static int
compare_places (const Node *first, const Node *second)
{
  if (first->previous_x != second->previous_x)
    return SG_COMPARE (first->previous_x, second->previous_x);

  return SG_COMPARE (first->place, second->place);
}

static int
get_side_in_cluster (const SgBar *bar)
{
  return (bar->kind == SG_BAR_RIGHT_BORDER) - (bar->kind == SG_BAR_LEFT_BORDER);
}

static int
compare_bars (gconstpointer a, gconstpointer b, gpointer data)
{
  const Seeder *self = data;
  guint indexes[] = { *(const guint *) a, *(const guint *) b };
  const SgBar *first = sg_draft_get_bar (self->draft, indexes[0]);
  const SgBar *second = sg_draft_get_bar (self->draft, indexes[1]);
  guint clusters[] = {
    sg_layout_find_cluster_apart (self->draft->input, first->cluster, second->cluster),
    sg_layout_find_cluster_apart (self->draft->input, second->cluster, first->cluster),
  };
  int sides[] = { get_side_in_cluster (first), get_side_in_cluster (second) };

  for (guint i = 0; i < G_N_ELEMENTS (clusters); i++)
    if (clusters[i] != SG_NO_INDEX)
      {
        indexes[i] = self->anchors[clusters[i]];
        sides[i] = 0;
      }

  if (sides[0] != sides[1])
    return sides[0] - sides[1];

  return compare_places (&self->nodes[indexes[0]], &self->nodes[indexes[1]]);
}

void
sg_draft_seed_order (SgDraft *self)
{
  guint n_bars = self->bars->len;
  g_autofree Node *nodes = g_new0 (Node, n_bars);
  g_autofree guint *walk = g_new (guint, n_bars);
  g_autofree guint *anchors = g_new (guint, self->input->n_clusters);
  Seeder seeder = { self, nodes, walk, anchors };

  self->tree_order = g_new (guint, n_bars);
  self->subtrees = g_array_new (FALSE, FALSE, sizeof (SgSubtree));

  grow_forest (&seeder);
  flatten_forest (&seeder);
  inherit_previous_places (&seeder);
  choose_anchors (&seeder);

  self->order = g_memdup2 (self->tree_order, n_bars * sizeof (guint));
  if (self->follows_previous || self->input->n_clusters > 0)
    g_qsort_with_data (self->order, n_bars, sizeof (guint), compare_bars, &seeder);
}
