/* Lessens crossings by sifting single bars, and the groups that single moves cannot carry across
 * the spine: clusters, or else subtrees. It stops when that hardly helps any more, or after a
 * number of steps in proportion to the graph.
 *
 * A big graph is cut into bands of layers, which are sifted at the same time. What spans a cut
 * stays put meanwhile, and has its turn afterwards. The cuts depend on the graph alone, and so does
 * the result. */

#include "config.h"

#include "layout/engines/layered/sg-sifter.h"

#include <math.h>

#include "util/sg-parallel.h"

#define STEPS_PER_JOG 1500
#define EXTRA_STEPS 1000000

/* The jogs beyond this many get fewer steps. Those go as far, since bars then stay near. */
#define MANY_JOGS 20000
#define STEPS_PER_FURTHER_JOG 430

/* Sifting is pointless if it cannot look at each bar in each of its layers this often. */
#define MIN_STEPS_PER_CELL 16

#define N_BANDS 4
#define MIN_LAYERS_FOR_BANDS 400

/* What spans the cuts gets one step for this many in the bands. */
#define SPANNING_SHARE 32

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

typedef struct
{
  SgLayerRange layers;
  GArray *moves;
  gint64 budget;
  gint64 gain; /* in the last round */
} Band;

/* The last band is the whole graph, and has the moves that fit in no other. */
typedef struct
{
  SgDraft *draft;
  guint n_bands;
  Band bands[N_BANDS + 1];
  SgSifter *sifters[N_BANDS + 1];
} Untangler;

static void
add_band (Untangler *self, guint top, guint bottom, gint64 budget)
{
  self->bands[self->n_bands++] =
      (Band){ { top, bottom }, g_array_new (FALSE, FALSE, sizeof (Move)), budget };
}

/* The work in a channel grows with the square of its jogs. Each band gets about as much. */
static void
cut_into_bands (Untangler *self, gint64 budget)
{
  const SgDraft *draft = self->draft;
  g_autofree double *n_jogs = g_new0 (double, draft->n_layers + 1);
  double total = 0, above = 0;
  guint top = 0;

  for (guint i = 0; i < draft->jogs->len; i++)
    if (sg_draft_get_jog (draft, i)->channel != SG_NO_INDEX)
      n_jogs[sg_draft_get_jog (draft, i)->channel]++;

  for (guint layer = 0; layer < draft->n_layers; layer++)
    total += n_jogs[layer] * n_jogs[layer];

  for (guint layer = 0; layer + 1 < draft->n_layers && self->n_bands + 1 < N_BANDS; layer++)
    {
      above += n_jogs[layer] * n_jogs[layer];
      if (above * N_BANDS >= total * (self->n_bands + 1))
        {
          add_band (self, top, layer, budget / N_BANDS);
          top = layer + 1;
        }
    }

  add_band (self, top, draft->n_layers - 1, budget / N_BANDS);
}

static void
add_move (Untangler *self, const guint *bars, guint n_bars)
{
  Move move = { bars, n_bars };
  SgLayerRange span = { G_MAXUINT, 0 };
  const Band *band = self->bands;

  for (guint i = 0; i < n_bars; i++)
    {
      const SgBar *bar = sg_draft_get_bar (self->draft, bars[i]);

      span = (SgLayerRange){ MIN (span.top, bar->span.top), MAX (span.bottom, bar->span.bottom) };
      if (self->draft->follows_previous && !isnan (bar->previous_x))
        move.min_gain = REARRANGING_COST;
    }

  while (span.top < band->layers.top || span.bottom > band->layers.bottom)
    band++;
  g_array_append_val (band->moves, move);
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

static void
add_moves (Untangler *self, const guint *bars, const SgBuckets *clusters)
{
  const SgDraft *draft = self->draft;

  for (guint i = 0; i < draft->bars->len; i++)
    if (!sg_bar_is_border (sg_draft_get_bar (draft, i)))
      add_move (self, &bars[i], 1);

  for (guint i = 0; i < draft->input->n_clusters; i++)
    add_move (self, sg_buckets_get (clusters, i), sg_buckets_count (clusters, i));

  for (guint i = 0; i < draft->subtrees->len && draft->input->n_clusters == 0; i++)
    {
      SgSubtree subtree = g_array_index (draft->subtrees, SgSubtree, i);

      if (subtree.n_bars <= MAX_GROUP_SIZE)
        add_move (self, draft->tree_order + subtree.first, subtree.n_bars);
    }
}

/* The first band is sifted in the job's own thread, and reports for all. */
static gboolean
proceed (const Untangler *self, guint band)
{
  if (band > 0)
    return !g_cancellable_is_cancelled (self->draft->job->cancellable);

  return sg_draft_proceed (self->draft, 1 - (double) sg_sifter_get_budget (self->sifters[0]) /
                                                (double) self->bands[0].budget);
}

static void
sift_band (guint index, gpointer data)
{
  Untangler *self = data;
  Band *band = &self->bands[index];
  SgSifter *sifter = self->sifters[index];
  gint64 gain = 0;

  if (sifter == NULL)
    sifter = self->sifters[index] =
        sg_sifter_new (self->draft, band->layers, self->draft->jogs->len > MANY_JOGS, band->budget);

  sg_sifter_begin (sifter);
  for (guint i = 0; i < band->moves->len && sg_sifter_get_budget (sifter) > 0; i++)
    {
      const Move *move = &g_array_index (band->moves, Move, i);

      if (i % MOVES_PER_REPORT == 0 && !proceed (self, index))
        break;

      gain += sg_sifter_sift (sifter, move->bars, move->n_bars, move->min_gain);
    }

  band->gain = gain;
}

static gboolean
has_steps_left (const Untangler *self)
{
  for (guint i = 0; i < MAX (self->n_bands - 1, 1); i++)
    if (sg_sifter_get_budget (self->sifters[i]) > 0)
      return TRUE;

  return FALSE;
}

static void
make_moves (Untangler *self)
{
  guint last = self->n_bands - 1;
  gint64 total = 0;
  gint64 gain;

  do
    {
      if (last > 0)
        {
          sg_parallel_run (last, sift_band, self);
          sg_sifter_commit (self->sifters, last);
        }

      sift_band (last, self);
      sg_sifter_commit (&self->sifters[last], 1);

      gain = 0;
      for (guint i = 0; i <= last; i++)
        gain += self->bands[i].gain;
      total += gain;
    }
  while (gain > MIN_PROGRESS * total && has_steps_left (self));
}

static gint64
count_cells (const SgDraft *self)
{
  gint64 n_cells = 0;

  for (guint i = 0; i < self->bars->len; i++)
    n_cells += sg_draft_get_bar (self, i)->span.bottom - sg_draft_get_bar (self, i)->span.top + 1;

  return n_cells;
}

void
sg_draft_untangle (SgDraft *self)
{
  gint64 n_first = MIN (self->jogs->len, MANY_JOGS), n_further = self->jogs->len - n_first;
  gint64 budget =
      STEPS_PER_JOG * n_first + STEPS_PER_FURTHER_JOG * n_further + EXTRA_STEPS * self->share;
  Untangler untangler = { self };
  g_autoptr (SgBuckets) clusters = NULL;
  g_autofree guint *bars = NULL;

  if (self->is_tree || count_cells (self) * MIN_STEPS_PER_CELL > budget)
    return;

  if (self->jogs->len > MANY_JOGS && self->n_layers >= MIN_LAYERS_FOR_BANDS)
    {
      cut_into_bands (&untangler, budget);
      budget /= SPANNING_SHARE;
    }
  add_band (&untangler, 0, self->n_layers - 1, budget);

  bars = sg_identity_new (self->bars->len);
  clusters = list_clusters (self);
  add_moves (&untangler, bars, clusters);
  make_moves (&untangler);

  for (guint i = 0; i < untangler.n_bands; i++)
    {
      g_array_unref (untangler.bands[i].moves);
      sg_sifter_free (untangler.sifters[i]);
    }
}
