/* Lessens crossings by sifting single bars, and the groups that single moves cannot carry across
 * the spine: clusters, or else subtrees. It stops when that no longer helps, or when it has used a
 * number of steps in proportion to the graph. */

#include "config.h"

#include <math.h>

#include "layout/engines/layered/sg-sieve.h"

#define MIN_STEPS_PER_JOG 700
#define MAX_STEPS_PER_JOG 6000
#define MAX_GROUP_SIZE 48
#define MAX_IDLE_ROUNDS 3

/* What a bar must gain to leave its place in the previous picture: about two crossings. */
#define REARRANGING_COST 19

static gint64
sift_bars (SgDraft *self, SgSieve *sieve)
{
  gint64 gain = 0;

  for (guint i = 0; i < self->bars->len && !sg_sieve_is_spent (sieve); i++)
    {
      const SgBar *bar = sg_draft_get_bar (self, i);
      gboolean has_place = self->follows_previous && !isnan (bar->previous_x);

      if (!sg_bar_is_border (bar))
        gain += sg_sieve_sift (sieve, &i, 1, has_place ? REARRANGING_COST : 0);
    }

  return gain;
}

static gint64
sift_group (SgDraft *self, SgSieve *sieve, const guint *bars, guint n_bars)
{
  if (sg_sieve_is_spent (sieve))
    return 0;

  return sg_sieve_sift (sieve, bars, n_bars, self->follows_previous ? REARRANGING_COST : 0);
}

static gint64
sift_groups (SgDraft *self, SgSieve *sieve, const SgBuckets *clusters)
{
  gint64 gain = 0;

  for (guint i = 0; i < self->input->n_clusters; i++)
    gain += sift_group (self, sieve, sg_buckets_get (clusters, i), sg_buckets_count (clusters, i));

  for (guint i = 0; i < self->subtrees->len && self->input->n_clusters == 0; i++)
    {
      SgSubtree subtree = g_array_index (self->subtrees, SgSubtree, i);

      if (subtree.n_bars <= MAX_GROUP_SIZE)
        gain += sift_group (self, sieve, self->tree_order + subtree.first, subtree.n_bars);
    }

  return gain;
}

static SgBuckets *
list_clusters (const SgDraft *self)
{
  SgBuckets *clusters = sg_buckets_new (self->input->n_clusters);

  for (guint i = 0; i < self->bars->len; i++)
    if (sg_draft_get_bar (self, i)->cluster != SG_NO_INDEX)
      sg_buckets_add (clusters, sg_draft_get_bar (self, i)->cluster, i);
  sg_buckets_seal (clusters);

  return clusters;
}

void
sg_draft_untangle (SgDraft *self)
{
  double steps_per_jog = MAX (MIN_STEPS_PER_JOG, MAX_STEPS_PER_JOG * self->effort);
  g_autoptr (SgSieve) sieve = NULL;
  g_autoptr (SgBuckets) clusters = NULL;

  if (!self->is_tree)
    sieve = sg_sieve_new (self, steps_per_jog * self->jogs->len);
  if (sieve == NULL)
    return;

  clusters = list_clusters (self);
  for (guint n_idle = 0; n_idle < MAX_IDLE_ROUNDS && !sg_sieve_is_spent (sieve);)
    {
      gint64 gain = sift_bars (self, sieve);

      sg_sieve_commit (sieve);
      gain += sift_groups (self, sieve, clusters);
      sg_sieve_commit (sieve);
      n_idle = gain > 0 ? 0 : n_idle + 1;
    }
}
