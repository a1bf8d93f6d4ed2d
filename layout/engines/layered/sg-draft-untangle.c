/* Lessens crossings by sifting single bars, and the groups that single moves cannot carry across
 * the spine: clusters, or else subtrees. It stops when that hardly helps any more, or after a
 * number of steps in proportion to the graph. */

#include "config.h"

#include "layout/engines/layered/sg-sifter.h"

#include <math.h>

#define STEPS_PER_JOG 1500
#define EXTRA_STEPS 1000000

#define MAX_GROUP_SIZE 48
#define MOVES_PER_REPORT 512

/* Sifting ends with a round that adds less than this share to its gain. */
#define MIN_PROGRESS 0.01

/* What a bar must gain to leave its place in the previous picture: about one crossing of control.
 */
#define REARRANGING_COST 60

typedef struct
{
  const guint *bars;
  guint n_bars;
  guint min_gain;
} Move;

static void
add_move (const SgDraft *self, GArray *moves, const guint *bars, guint n_bars)
{
  Move move = { bars, n_bars };

  for (guint i = 0; i < n_bars && self->follows_previous; i++)
    if (!isnan (sg_draft_get_bar (self, bars[i])->previous_x))
      move.min_gain = REARRANGING_COST;

  g_array_append_val (moves, move);
}

static SgBuckets *
list_clusters (const SgDraft *self)
{
  SgBuckets *clusters = sg_buckets_new (self->input->n_clusters);

  for (guint i = 0; i < self->bars->len; i++)
    for (guint cluster = sg_draft_get_bar (self, i)->cluster; cluster != SG_NO_INDEX;
         cluster = sg_draft_get_parent (self, cluster))
      sg_buckets_add (clusters, cluster, i);
  sg_buckets_seal (clusters);

  return clusters;
}

static GArray *
list_moves (const SgDraft *self, const guint *bars, const SgBuckets *clusters)
{
  GArray *moves = g_array_new (FALSE, FALSE, sizeof (Move));

  for (guint i = 0; i < self->bars->len; i++)
    if (!sg_bar_is_border (sg_draft_get_bar (self, i)))
      add_move (self, moves, &bars[i], 1);

  for (guint i = 0; i < self->input->n_clusters; i++)
    add_move (self, moves, sg_buckets_get (clusters, i), sg_buckets_count (clusters, i));

  for (guint i = 0; i < self->subtrees->len && self->input->n_clusters == 0; i++)
    {
      SgSubtree subtree = g_array_index (self->subtrees, SgSubtree, i);

      if (subtree.n_bars <= MAX_GROUP_SIZE)
        add_move (self, moves, self->tree_order + subtree.first, subtree.n_bars);
    }

  return moves;
}

static void
make_moves (SgDraft *self, SgSifter *sifter, const GArray *moves)
{
  double budget = sg_sifter_get_budget (sifter);
  gint64 total = 0;
  gint64 gain;

  do
    {
      gain = 0;
      for (guint i = 0; i < moves->len && sg_sifter_get_budget (sifter) > 0; i++)
        {
          const Move *move = &g_array_index (moves, Move, i);

          if (i % MOVES_PER_REPORT == 0 &&
              !sg_draft_proceed (self, 1 - sg_sifter_get_budget (sifter) / budget))
            return;

          gain += sg_sifter_sift (sifter, move->bars, move->n_bars, move->min_gain);
        }

      sg_sifter_commit (sifter);
      total += gain;
    }
  while (gain > MIN_PROGRESS * total);
}

void
sg_draft_untangle (SgDraft *self)
{
  gint64 budget = STEPS_PER_JOG * (gint64) self->jogs->len + EXTRA_STEPS * self->share;
  g_autoptr (SgSifter) sifter = self->is_tree ? NULL : sg_sifter_new (self, budget);
  g_autoptr (SgBuckets) clusters = NULL;
  g_autoptr (GArray) moves = NULL;
  g_autofree guint *bars = NULL;

  if (sifter == NULL)
    return;

  bars = sg_identity_new (self->bars->len);
  clusters = list_clusters (self);
  moves = list_moves (self, bars, clusters);
  make_moves (self, sifter, moves);
}
