/* Gives each box its layer. Everything first rises as high as the rules allow; then the floating
 * boxes sink to their users.
 *
 * The rules are between levels: those of the boxes, then the top and the bottom of each cluster,
 * then the bottom of each loop. */

#include "config.h"

#include "layout/engines/layered/sg-draft.h"

/* The layer above the first box is left for the labels of cut links. */
#define FIRST_LAYER 1

typedef struct
{
  guint upper;
  guint lower;
  guint8 gap;
  guint8 is_optional; /* gives way if the rules form a cycle */
} Rule;

typedef struct
{
  guint n_rules_awaited;
  guint n_firm_rules_awaited;
  gboolean is_settled;
} Level;

static guint
get_cluster_top (const SgDraft *self, guint cluster)
{
  return self->input->n_boxes + 2 * cluster;
}

static guint
get_cluster_bottom (const SgDraft *self, guint cluster)
{
  return get_cluster_top (self, cluster) + 1;
}

static guint
get_loop_bottom (const SgDraft *self, guint loop)
{
  return get_cluster_top (self, self->input->n_clusters) + loop;
}

/* These two look at @box from within the cluster @outside, which may be SG_NO_INDEX. */
static guint
get_outer_top (const SgDraft *self, guint box, guint outside)
{
  guint cluster =
      sg_layout_find_cluster_apart (self->input, self->input->boxes[box].cluster, outside);

  return cluster != SG_NO_INDEX ? get_cluster_top (self, cluster) : box;
}

static guint
get_outer_bottom (const SgDraft *self, guint box, guint outside)
{
  guint cluster =
      sg_layout_find_cluster_apart (self->input, self->input->boxes[box].cluster, outside);

  return cluster != SG_NO_INDEX ? get_cluster_bottom (self, cluster) : box;
}

static gboolean
changes_cluster (const SgDraft *self, const SgLayoutLink *link)
{
  return self->input->boxes[link->from].cluster != self->input->boxes[link->to].cluster;
}

static void
add_rule (GArray *rules, Rule rule)
{
  g_array_append_val (rules, rule);
}

static void
add_link_rules (const SgDraft *self, GArray *rules)
{
  const SgLayoutBox *boxes = self->input->boxes;

  for (guint i = 0; i < self->input->n_links; i++)
    {
      const SgLayoutLink *link = &self->input->links[i];

      if (!self->tracks[i].is_back)
        add_rule (rules, (Rule){ link->from, link->to, 1, FALSE });

      if (self->tracks[i].is_spine && changes_cluster (self, link))
        add_rule (rules,
                  (Rule){ get_outer_bottom (self, link->from, boxes[link->to].cluster),
                          get_outer_top (self, link->to, boxes[link->from].cluster), 1, TRUE });
    }
}

static void
enclose (const SgDraft *self, GArray *rules, guint cluster, guint top, guint bottom)
{
  if (cluster == SG_NO_INDEX)
    return;

  add_rule (rules, (Rule){ get_cluster_top (self, cluster), top, 0, FALSE });
  add_rule (rules, (Rule){ bottom, get_cluster_bottom (self, cluster), 0, FALSE });
}

static void
add_cluster_rules (const SgDraft *self, GArray *rules)
{
  for (guint box = 0; box < self->input->n_boxes; box++)
    enclose (self, rules, self->input->boxes[box].cluster, box, box);
  for (guint i = 0; i < self->input->n_clusters; i++)
    enclose (self, rules, sg_draft_get_parent (self, i), get_cluster_top (self, i),
             get_cluster_bottom (self, i));
}

static void
add_loop_rules (const SgDraft *self, const SgLoops *loops, GArray *rules)
{
  for (guint box = 0; box < self->input->n_boxes; box++)
    if (loops->loop_of_box[box] != SG_NO_INDEX)
      add_rule (rules, (Rule){ box, get_loop_bottom (self, loops->loop_of_box[box]), 0, FALSE });

  for (guint loop = 0; loop < loops->parents->len; loop++)
    {
      guint parent = g_array_index (loops->parents, guint, loop);

      if (parent != SG_NO_INDEX)
        add_rule (rules,
                  (Rule){ get_loop_bottom (self, loop), get_loop_bottom (self, parent), 0, FALSE });
    }

  for (guint i = 0; i < loops->exits->len; i++)
    {
      const SgLoopExit *way_out = &g_array_index (loops->exits, SgLoopExit, i);
      guint cluster = self->input->boxes[way_out->box].cluster;
      guint top = cluster != SG_NO_INDEX ? get_cluster_top (self, cluster) : way_out->box;

      add_rule (rules, (Rule){ get_loop_bottom (self, way_out->loop), top, 1, TRUE });
    }
}

/* Those that await nothing go to the front. The others are reached only through a cycle. */
static void
enqueue (GQueue *queue, const Level *levels, guint level)
{
  if (levels[level].n_rules_awaited == 0)
    g_queue_push_head (queue, GUINT_TO_POINTER (level));
  else if (levels[level].n_firm_rules_awaited == 0)
    g_queue_push_tail (queue, GUINT_TO_POINTER (level));
}

static guint *
rise (const GArray *rules, guint n_levels)
{
  g_autoptr (SgBuckets) rules_below = sg_buckets_new (n_levels);
  g_autofree Level *levels = g_new0 (Level, n_levels);
  guint *layers = g_new (guint, n_levels);
  GQueue queue = G_QUEUE_INIT;

  for (guint i = 0; i < rules->len; i++)
    {
      const Rule *rule = &g_array_index (rules, Rule, i);

      sg_buckets_add (rules_below, rule->upper, i);
      levels[rule->lower].n_rules_awaited++;
      levels[rule->lower].n_firm_rules_awaited += !rule->is_optional;
    }
  sg_buckets_seal (rules_below);

  for (guint level = 0; level < n_levels; level++)
    {
      layers[level] = FIRST_LAYER;
      enqueue (&queue, levels, level);
    }

  while (!g_queue_is_empty (&queue))
    {
      guint level = GPOINTER_TO_UINT (g_queue_pop_head (&queue));

      if (levels[level].is_settled)
        continue;

      levels[level].is_settled = TRUE;
      SG_BUCKETS_FOREACH (index, rules_below, level)
        {
          const Rule *rule = &g_array_index (rules, Rule, *index);

          if (levels[rule->lower].is_settled)
            continue;

          layers[rule->lower] = MAX (layers[rule->lower], layers[level] + rule->gap);
          levels[rule->lower].n_rules_awaited--;
          levels[rule->lower].n_firm_rules_awaited -= !rule->is_optional;
          enqueue (&queue, levels, rule->lower);
        }
    }

  return layers;
}

/* Besides floating boxes, the box by which control leaves a cluster sinks, to its bottom. */
static gboolean
may_sink (const SgDraft *self, guint box)
{
  gboolean is_in_cluster = self->input->boxes[box].cluster != SG_NO_INDEX;

  if (self->input->boxes[box].flags & SG_BOX_IS_PHI)
    return FALSE;

  SG_BUCKETS_FOREACH (link, self->outgoing, box)
    if (self->input->links[*link].flags & SG_LINK_IS_CONTROL)
      return is_in_cluster && changes_cluster (self, &self->input->links[*link]);

  return TRUE;
}

static void
sink (SgDraft *self, const SgLoops *loops, guint box)
{
  guint floor = G_MAXUINT;

  SG_BUCKETS_FOREACH (link, self->outgoing, box)
    if (!self->tracks[*link].is_back)
      floor = MIN (floor, self->layers[self->input->links[*link].to] - 1);

  if (floor == G_MAXUINT)
    return;

  if (self->input->boxes[box].cluster != SG_NO_INDEX)
    floor = MIN (floor, self->layers[get_cluster_bottom (self, self->input->boxes[box].cluster)]);
  if (loops->loop_of_box[box] != SG_NO_INDEX)
    floor = MIN (floor, self->layers[get_loop_bottom (self, loops->loop_of_box[box])]);
  self->layers[box] = floor;
}

static void
measure_spans (SgDraft *self)
{
  self->cluster_spans = g_new (SgLayerRange, self->input->n_clusters);
  for (guint i = 0; i < self->input->n_clusters; i++)
    self->cluster_spans[i] = (SgLayerRange){ G_MAXUINT, 0 };

  for (guint box = 0; box < self->input->n_boxes; box++)
    {
      guint cluster = self->input->boxes[box].cluster;
      guint layer = self->layers[box];

      /* One more, for the labels of cut links. */
      self->n_layers = MAX (self->n_layers, layer + 2);
      for (; cluster != SG_NO_INDEX; cluster = sg_draft_get_parent (self, cluster))
        {
          SgLayerRange *span = &self->cluster_spans[cluster];

          *span = (SgLayerRange){ MIN (span->top, layer), MAX (span->bottom, layer) };
        }
    }
}

void
sg_draft_assign_layers (SgDraft *self)
{
  g_autoptr (SgLoops) loops = sg_draft_find_loops (self);
  g_autoptr (GArray) rules = g_array_new (FALSE, FALSE, sizeof (Rule));

  add_link_rules (self, rules);
  add_cluster_rules (self, rules);
  add_loop_rules (self, loops, rules);
  self->layers = rise (rules, get_loop_bottom (self, loops->parents->len));

  for (guint i = self->input->n_boxes; i-- > 0;)
    if (may_sink (self, self->flow_order[i]))
      sink (self, loops, self->flow_order[i]);

  measure_spans (self);
}
