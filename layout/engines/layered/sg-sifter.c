/* Think of a channel's two sides as one circle. Each jog, and each bar that passes through, is then
 * a chord, and two chords cross if their ends alternate. So as a group moves from the far left to
 * the far right, a pair of chords starts or stops crossing just when a moving end passes a fixed
 * one. Noting each such change at the fixed bar gives the cost of every place in a single scan.
 *
 * The order is kept as keys with room between them, so that a move touches only the group. */

#include "config.h"

#include "layout/engines/layered/sg-sifter.h"

#include "layout/sg-ranks.h"

/* Keys are multiples of this; an end's offset from its bar fills the bits below. */
#define KEY_UNIT (G_GINT64_CONSTANT (1) << 20)
#define MAX_KEY (G_GINT64_CONSTANT (1) << 62)

typedef struct
{
  gint64 key;
  gint64 change; /* in cost, when the group passes it from left to right */
  gboolean is_moving;
  int weight; /* copied from the bar, for the inner loops */
} Slot;

typedef struct
{
  Slot *slot;
  int offset;
  int side; /* 1 for the upper, −1 for the lower */
} End;

typedef struct
{
  End ends[2];
  int weight;
  int stiffness; /* of a jog; 0 for a bar */
} Chord;

/* A jog that stays where it is, laid out for the inner loops. The first end is the left one. */
typedef struct
{
  gint64 angles[2];
  Slot *slots[2];
  int weight;
  int stiffness;
} FixedJog;

struct _SgSifter
{
  SgDraft *draft;
  SgLayerRange layers;
  gboolean stays_near;
  gint64 budget;
  guint32 random;
  Slot *slots;
  SgBuckets *bars_in_layer;
  SgBuckets *bars_from_layer;
  SgBuckets *bars_through_channel;
  SgBuckets *jogs_in_channel;
  SgBuckets *partners; /* of each bar, those that its jogs lead to */
  Chord *jog_chords;   /* in the order of those buckets */

  /* Of the group in hand. */
  gint64 min_key; /* its reach, which is the stretch that it may move in */
  gint64 max_key;
  gint64 leftmost_cost; /* at the far left, compared with now */
  SgRank *places;
  SgRank *members;
  SgRank *spare; /* for sorting */
  Chord *moving;
  FixedJog *fixed;
  const Chord **fixed_chords;
};

static gint64
get_pitch (const SgDraft *draft)
{
  return MAX_KEY / KEY_UNIT / (draft->bars->len + 1) * KEY_UNIT;
}

static void
index_draft (SgSifter *self)
{
  const SgDraft *draft = self->draft;
  guint top = self->layers.top, bottom = self->layers.bottom;

  self->bars_in_layer = sg_buckets_new (draft->n_layers + 1);
  self->bars_from_layer = sg_buckets_new (draft->n_layers);
  self->bars_through_channel = sg_buckets_new (draft->n_layers + 1);
  self->partners = sg_buckets_new (draft->bars->len);
  self->jogs_in_channel = sg_buckets_new (draft->n_layers + 1);

  for (guint i = 0; i < draft->bars->len; i++)
    {
      guint bar = draft->order[i];
      SgLayerRange span = sg_draft_get_bar (draft, bar)->span;

      if (span.bottom + 1 < top || span.top > bottom + 1)
        continue;

      self->slots[bar].weight = sg_draft_get_bar (draft, bar)->weight;
      sg_buckets_add (self->bars_from_layer, span.top, bar);
      for (guint layer = MAX (span.top, top); layer <= MIN (span.bottom, bottom + 1); layer++)
        {
          sg_buckets_add (self->bars_in_layer, layer, bar);
          if (layer > span.top)
            sg_buckets_add (self->bars_through_channel, layer, bar);
        }
    }

  for (guint i = 0; i < draft->jogs->len; i++)
    {
      const SgJog *jog = sg_draft_get_jog (draft, i);

      if (jog->channel < top || jog->channel > bottom + 1)
        continue;

      sg_buckets_add (self->jogs_in_channel, jog->channel, i);
      sg_buckets_add (self->partners, jog->ends[0].bar, jog->ends[1].bar);
      sg_buckets_add (self->partners, jog->ends[1].bar, jog->ends[0].bar);
    }

  sg_buckets_seal (self->partners);
  sg_buckets_seal (self->bars_in_layer);
  sg_buckets_seal (self->bars_from_layer);
  sg_buckets_seal (self->bars_through_channel);
  sg_buckets_seal (self->jogs_in_channel);
}

static End
make_end (const SgSifter *self, const SgJogEnd *end)
{
  int offset = CLAMP (end->offset, 1 - KEY_UNIT / 2.0, KEY_UNIT / 2.0 - 1);

  return (End){ &self->slots[end->bar], offset, end->is_below ? -1 : 1 };
}

static void
make_jog_chords (SgSifter *self)
{
  Chord *chord = self->jog_chords = g_new (Chord, MAX (self->draft->jogs->len, 1));

  for (guint channel = 0; channel <= self->draft->n_layers; channel++)
    SG_BUCKETS_FOREACH (index, self->jogs_in_channel, channel)
      {
        const SgJog *jog = sg_draft_get_jog (self->draft, *index);

        *chord++ = (Chord){ { make_end (self, &jog->ends[0]), make_end (self, &jog->ends[1]) },
                            jog->strength.weight,
                            jog->strength.stiffness };
      }
}

SgSifter *
sg_sifter_new (SgDraft *draft, SgLayerRange layers, gboolean stays_near, gint64 budget)
{
  SgSifter *self = g_new0 (SgSifter, 1);
  guint n_bars = draft->bars->len;

  self->layers = layers;
  self->stays_near = stays_near;
  self->draft = draft;
  self->budget = budget;
  self->slots = g_new0 (Slot, n_bars);
  self->places = g_new (SgRank, n_bars);
  self->members = g_new (SgRank, n_bars);
  self->moving = g_new (Chord, n_bars + draft->jogs->len);
  self->spare = g_new (SgRank, n_bars);
  self->fixed = g_new (FixedJog, MAX (draft->jogs->len, 1));
  self->fixed_chords = g_new (const Chord *, draft->jogs->len);
  index_draft (self);
  make_jog_chords (self);

  return self;
}

void
sg_sifter_free (SgSifter *self)
{
  sg_buckets_free (self->bars_in_layer);
  sg_buckets_free (self->bars_from_layer);
  sg_buckets_free (self->bars_through_channel);
  sg_buckets_free (self->jogs_in_channel);
  sg_buckets_free (self->partners);
  g_free (self->jog_chords);
  g_free (self->slots);
  g_free (self->places);
  g_free (self->members);
  g_free (self->moving);
  g_free (self->spare);
  g_free (self->fixed);
  g_free (self->fixed_chords);
  g_free (self);
}

gint64
sg_sifter_get_budget (const SgSifter *self)
{
  return self->budget;
}

void
sg_sifter_begin (SgSifter *self)
{
  gint64 pitch = get_pitch (self->draft);

  for (guint i = 0; i < self->draft->bars->len; i++)
    self->slots[self->draft->order[i]].key = (i + 1) * pitch;
}

void
sg_sifter_commit (SgSifter *const *sifters, guint n_sifters)
{
  const SgDraft *draft = sifters[0]->draft;
  gint64 pitch = get_pitch (draft);
  SgRank *places = sifters[0]->places;

  for (guint i = 0; i < draft->bars->len; i++)
    {
      guint bar = draft->order[i];

      places[i] = (SgRank){ (i + 1) * pitch, bar };
      for (guint j = 0; j < n_sifters; j++)
        if (sifters[j]->slots[bar].key != (i + 1) * pitch)
          places[i].key = sifters[j]->slots[bar].key;
    }

  sg_ranks_sort (places, draft->bars->len, sifters[0]->spare);
  for (guint i = 0; i < draft->bars->len; i++)
    draft->order[i] = places[i].item;
}

/* An end's place on the circle. */
static gint64
get_angle (const End *end)
{
  return end->side * (end->slot->key + end->offset);
}

static Chord
make_passing_chord (const SgSifter *self, guint bar)
{
  Slot *slot = &self->slots[bar];

  return (Chord){ { { slot, 0, 1 }, { slot, 0, -1 } }, slot->weight };
}

/* @a is a jog. */
static void
weigh_pair (SgSifter *self, const Chord *a, const Chord *b)
{
  Slot *turns[4];
  guint n_turns = 0;
  gboolean crosses_now = FALSE;
  gboolean crosses_leftmost = FALSE;
  int weight = (b->stiffness == 0 ? a->stiffness : a->weight) * b->weight;

  for (guint i = 0; i < 4; i++)
    {
      const End *own = &a->ends[i / 2];
      const End *other = &b->ends[i % 2];
      gboolean is_before = get_angle (own) < get_angle (other);

      if (get_angle (own) == get_angle (other))
        return;

      crosses_now ^= is_before;
      if (own->side == other->side && own->slot->is_moving != other->slot->is_moving)
        {
          turns[n_turns++] = own->slot->is_moving ? other->slot : own->slot;
          is_before = own->slot->is_moving == (own->side > 0);
        }
      crosses_leftmost ^= is_before;
    }

  self->leftmost_cost += weight * (crosses_leftmost - crosses_now);
  if (crosses_leftmost)
    weight = -weight;

  if (n_turns == 1)
    turns[0]->change += weight;
  else if (n_turns == 2)
    {
      gboolean is_swapped = turns[1]->key < turns[0]->key;

      turns[is_swapped]->change += weight;
      turns[!is_swapped]->change -= weight;
    }
}

static FixedJog
fix_jog (const Chord *jog)
{
  gboolean is_swapped = jog->ends[1].slot->key < jog->ends[0].slot->key;
  const End *left = &jog->ends[is_swapped];
  const End *right = &jog->ends[!is_swapped];

  return (FixedJog){ { get_angle (left), get_angle (right) },
                     { left->slot, right->slot },
                     jog->weight,
                     jog->stiffness };
}

/* What weigh_pair() finds for a jog with one moving end and each fixed jog, but without branches.
 */
static void
weigh_jog_and_fixed_jogs (SgSifter *self, const Chord *jog, guint n_fixed)
{
  gboolean first_moves = jog->ends[0].slot->is_moving;
  gint64 anchor = get_angle (&jog->ends[first_moves]);
  gint64 now = get_angle (&jog->ends[!first_moves]);
  gint64 cost = 0;

  for (const FixedJog *other = self->fixed; other < self->fixed + n_fixed; other++)
    {
      gint64 left = other->angles[0], right = other->angles[1];
      int weight = jog->weight * other->weight * ((anchor != left) & (anchor != right));
      int holds_anchor = (anchor < left) ^ (anchor < right);
      int crosses_now = holds_anchor ^ (now < left) ^ (now < right);
      int crosses_leftmost = holds_anchor ^ (0 < left) ^ (0 < right);
      int passes_left = (now ^ left) >= 0;
      int passes_right = (now ^ right) >= 0;

      cost += weight * (crosses_leftmost - crosses_now);
      weight *= 1 - 2 * crosses_leftmost;
      other->slots[0]->change += weight * passes_left;
      other->slots[1]->change += weight * passes_right * (1 - 2 * passes_left);
    }

  self->leftmost_cost += cost;
}

/* A moving bar crosses a fixed jog while it is between its ends. */
static void
weigh_bar_and_fixed_jogs (SgSifter *self, const Slot *bar, guint n_fixed)
{
  gint64 cost = 0;

  for (const FixedJog *jog = self->fixed; jog < self->fixed + n_fixed; jog++)
    {
      int weight = bar->weight * jog->stiffness;

      jog->slots[0]->change += weight;
      jog->slots[1]->change -= weight;
      cost -= weight * ((jog->slots[0]->key < bar->key) & (bar->key < jog->slots[1]->key));
    }

  self->leftmost_cost += cost;
}

static gboolean
is_half_moving (const Chord *chord)
{
  return chord->ends[0].slot->is_moving != chord->ends[1].slot->is_moving;
}

/* A jog with one moving end crosses the bars between its ends. */
static void
weigh_jog_and_fixed_bars (SgSifter *self, const Chord *jog, guint channel)
{
  gboolean first_moves = jog->ends[0].slot->is_moving;
  gint64 anchor = ABS (get_angle (&jog->ends[first_moves]));
  gint64 now = jog->ends[!first_moves].slot->key;
  gint64 cost = 0;

  SG_BUCKETS_FOREACH (bar, self->bars_through_channel, channel)
    {
      Slot *slot = &self->slots[*bar];
      int weight =
          jog->stiffness * slot->weight * SG_COMPARE (slot->key, anchor) * !slot->is_moving;

      slot->change += weight;
      cost -= weight * (slot->key < now);
    }

  self->leftmost_cost += cost;
}

/* The rare case of a jog that moves as a whole. */
static void
weigh_carried_jog (SgSifter *self, const Chord *jog, guint channel, guint n_fixed)
{
  for (guint i = 0; i < n_fixed; i++)
    weigh_pair (self, jog, self->fixed_chords[i]);

  SG_BUCKETS_FOREACH (bar, self->bars_through_channel, channel)
    if (!self->slots[*bar].is_moving)
      {
        Chord passing = make_passing_chord (self, *bar);

        weigh_pair (self, jog, &passing);
      }
}

static gboolean
is_in_reach (const SgSifter *self, gint64 key)
{
  return (guint64) (key - self->min_key) <= (guint64) (self->max_key - self->min_key);
}

/* Bars that pass through cannot cross one another, so only pairs with a jog count. */
static void
weigh_channel (SgSifter *self, guint channel, guint n_members)
{
  const Chord *jogs = self->jog_chords + self->jogs_in_channel->starts[channel];
  guint n_jogs = sg_buckets_count (self->jogs_in_channel, channel);
  guint n_near = 0, n_moving = 0, n_fixed = 0, n_moving_jogs;

  for (const Chord *jog = jogs; jog < jogs + n_jogs; jog++)
    {
      self->fixed_chords[n_near] = jog;
      n_near +=
          is_in_reach (self, jog->ends[0].slot->key) | is_in_reach (self, jog->ends[1].slot->key);
    }

  for (guint i = 0; i < n_near; i++)
    {
      const Chord *jog = self->fixed_chords[i];

      if (jog->ends[0].slot->is_moving || jog->ends[1].slot->is_moving)
        self->moving[n_moving++] = *jog;
      else
        {
          self->fixed_chords[n_fixed] = jog;
          self->fixed[n_fixed++] = fix_jog (jog);
        }
    }

  n_moving_jogs = n_moving;
  for (guint i = 0; i < n_members; i++)
    {
      SgLayerRange span = sg_draft_get_bar (self->draft, self->members[i].item)->span;

      if (span.top < channel && channel <= span.bottom)
        self->moving[n_moving++] = make_passing_chord (self, self->members[i].item);
    }

  self->budget -= n_members + n_jogs + n_moving * (gint64) n_near +
                  n_moving_jogs * (gint64) sg_buckets_count (self->bars_in_layer, channel);
  if (self->budget <= 0)
    return;

  for (guint i = n_moving_jogs; i < n_moving; i++)
    weigh_bar_and_fixed_jogs (self, self->moving[i].ends[0].slot, n_fixed);

  for (guint i = 0; i < n_moving_jogs; i++)
    {
      const Chord *jog = &self->moving[i];

      for (guint j = i + 1; j < n_moving; j++)
        if (is_half_moving (jog) || is_half_moving (&self->moving[j]))
          weigh_pair (self, jog, &self->moving[j]);

      if (is_half_moving (jog))
        {
          weigh_jog_and_fixed_jogs (self, jog, n_fixed);
          weigh_jog_and_fixed_bars (self, jog, channel);
        }
      else
        weigh_carried_jog (self, jog, channel, n_fixed);
    }
}

/* Lists the fixed bars that share a layer with the group. */
static guint
list_neighbours (SgSifter *self, SgLayerRange span)
{
  guint n_places = 0;

  for (guint layer = span.top; layer <= span.bottom; layer++)
    SG_BUCKETS_FOREACH (bar, layer == span.top ? self->bars_in_layer : self->bars_from_layer, layer)
      {
        self->slots[*bar].change = 0;
        self->places[n_places] = (SgRank){ self->slots[*bar].key, *bar };
        n_places += !self->slots[*bar].is_moving;
      }

  return n_places;
}

static gboolean
one_chance_in (SgSifter *self, guint n_chances)
{
  self->random = self->random * 1664525U + 1013904223U;

  return (self->random >> 8) % n_chances == 0;
}

/* How many more borders lie between the group and its own cluster once it has passed @bar. */
static int
count_borders (const SgDraft *draft, const SgBar *bar, guint home)
{
  if (!sg_bar_is_border (bar))
    return 0;

  return (bar->kind == SG_BAR_LEFT_BORDER) ==
                 (sg_layout_find_common_cluster (draft->input, bar->cluster, home) != bar->cluster)
             ? 1
             : -1;
}

/* Keeps the neighbours that are in reach, from left to right, and passes those before them. The
 * reach then extends to the nearest of the others. */
static guint
sort_neighbours (SgSifter *self, guint n_places, guint home, int *n_borders)
{
  gint64 left = 0, right = MAX_KEY, cost = 0;
  guint n_kept = 0;

  for (guint i = 0; i < n_places && self->draft->input->n_clusters > 0; i++)
    if (self->places[i].key < self->min_key)
      *n_borders +=
          count_borders (self->draft, sg_draft_get_bar (self->draft, self->places[i].item), home);

  for (guint i = 0; i < n_places; i++)
    {
      SgRank place = self->places[i];
      gint64 is_before = -(gint64) (place.key < self->min_key);
      gint64 is_beyond = -(gint64) (place.key > self->max_key);

      cost += self->slots[place.item].change & is_before;
      left = MAX (left, place.key & is_before);
      right = MIN (right, place.key | (~is_beyond & G_MAXINT64));
      self->places[n_kept] = place;
      n_kept += !(is_before | is_beyond);
    }

  sg_ranks_sort (self->places, n_kept, self->spare);
  self->budget -= n_places + n_kept * (gint64) g_bit_storage (n_kept);
  self->leftmost_cost += cost;
  self->min_key = left;
  self->max_key = right;

  return n_kept;
}

static void
move_members (SgSifter *self, guint n_members, gint64 left, gint64 right)
{
  gint64 pitch = (right - left) / KEY_UNIT / (n_members + 1) * KEY_UNIT;

  sg_ranks_sort (self->members, n_members, self->spare);
  for (guint i = 0; i < n_members; i++)
    self->slots[self->members[i].item].key = left + (i + 1) * pitch;
}

/* Chooses by lot among equally good gaps, which lets the search drift across a plateau. */
static gint64
move_to_best_gap (SgSifter *self, guint n_members, guint n_places, gint64 min_gain)
{
  const SgBar *first = sg_draft_get_bar (self->draft, self->members[0].item);
  guint home =
      sg_bar_is_border (first) ? sg_draft_get_parent (self->draft, first->cluster) : first->cluster;
  int n_borders = 0;
  gint64 cost, best_cost = -min_gain;
  gint64 left, best_left = 0, best_right = 0;
  guint n_best = 0;

  for (guint i = home; i != SG_NO_INDEX; i = sg_draft_get_parent (self->draft, i))
    n_borders++;

  n_places = sort_neighbours (self, n_places, home, &n_borders);
  cost = self->leftmost_cost;
  left = self->min_key;

  for (guint i = 0; i <= n_places; i++)
    {
      gint64 right = i < n_places ? self->places[i].key : self->max_key;

      if (n_borders == 0 && cost <= best_cost && (right - left) / KEY_UNIT > n_members)
        {
          n_best = cost < best_cost ? 1 : n_best + 1;
          best_cost = cost;
          if (one_chance_in (self, n_best))
            {
              best_left = left;
              best_right = right;
            }
        }

      if (i < n_places)
        {
          cost += self->slots[self->places[i].item].change;
          if (self->draft->input->n_clusters > 0)
            n_borders += count_borders (self->draft,
                                        sg_draft_get_bar (self->draft, self->places[i].item), home);
          left = right;
        }
    }

  if (n_best == 0)
    return 0;

  move_members (self, n_members, best_left, best_right);

  return -best_cost;
}

/* Whether a jog with both ends out of reach is crossed is then the same everywhere. */
static void
narrow_reach (SgSifter *self, const guint *bars, guint n_bars)
{
  self->min_key = self->max_key = self->slots[bars[0]].key;

  for (guint i = 0; i < n_bars; i++)
    {
      self->min_key = MIN (self->min_key, self->slots[bars[i]].key);
      self->max_key = MAX (self->max_key, self->slots[bars[i]].key);
      SG_BUCKETS_FOREACH (partner, self->partners, bars[i])
        {
          self->min_key = MIN (self->min_key, self->slots[*partner].key);
          self->max_key = MAX (self->max_key, self->slots[*partner].key);
        }
    }
}

gint64
sg_sifter_sift (SgSifter *self, const guint *bars, guint n_bars, gint64 min_gain)
{
  SgLayerRange span = { G_MAXUINT, 0 };
  gint64 gain = 0;
  guint n_places;

  for (guint i = 0; i < n_bars; i++)
    {
      SgLayerRange own = sg_draft_get_bar (self->draft, bars[i])->span;

      span = (SgLayerRange){ MIN (span.top, own.top), MAX (span.bottom, own.bottom) };
      self->slots[bars[i]].is_moving = TRUE;
      self->members[i] = (SgRank){ self->slots[bars[i]].key, bars[i] };
    }

  self->min_key = 0;
  self->max_key = MAX_KEY;
  if (self->stays_near)
    narrow_reach (self, bars, n_bars);

  n_places = list_neighbours (self, span);
  self->leftmost_cost = 0;
  for (guint channel = span.top; channel <= span.bottom + 1 && self->budget > 0; channel++)
    weigh_channel (self, channel, n_bars);

  if (self->budget > 0)
    gain = move_to_best_gap (self, n_bars, n_places, min_gain);

  for (guint i = 0; i < n_bars; i++)
    self->slots[bars[i]].is_moving = FALSE;

  return gain;
}
