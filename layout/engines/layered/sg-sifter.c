/* Think of a channel's two sides as one circle. Each jog, and each bar that passes through, is then
 * a chord, and two chords cross if their ends alternate. So as a group moves from the far left to
 * the far right, a pair of chords starts or stops crossing just when a moving end passes a fixed
 * one. Noting each such change at the fixed bar gives the cost of every place in a single scan.
 *
 * The order is kept as keys with room between them, so that a move touches only the group. */

#include "config.h"

#include "layout/engines/layered/sg-sifter.h"

#include <stdlib.h>

/* Keys are multiples of this; an end's offset from its bar fills the bits below. */
#define KEY_UNIT (G_GINT64_CONSTANT (1) << 20)
#define MAX_KEY (G_GINT64_CONSTANT (1) << 62)

/* Sifting is pointless if it cannot look at each bar in each of its layers this often. */
#define MIN_STEPS_PER_CELL 16

typedef struct
{
  gint64 key;
  gint64 change; /* in cost, when the group passes it from left to right */
  gboolean is_moving;
  int weight; /* copied from the bar, for the inner loops */
  guint top;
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

typedef struct
{
  gint64 key;
  guint bar;
} Place;

struct _SgSifter
{
  SgDraft *draft;
  gint64 budget;
  guint32 random;
  Slot *slots;
  SgBuckets *bars_in_layer;
  SgBuckets *bars_from_layer;
  SgBuckets *jogs_in_channel;
  Chord *jog_chords; /* in the order of those buckets */

  /* Of the group in hand. */
  gint64 leftmost_cost; /* at the far left, compared with now */
  Place *places;
  Place *members;
  Chord *moving;
  const Chord **fixed;
};

static int
compare_places (const void *a, const void *b)
{
  const Place *first = a;
  const Place *second = b;

  if (first->key != second->key)
    return SG_COMPARE (first->key, second->key);

  return SG_COMPARE (first->bar, second->bar);
}

static void
space_keys (SgSifter *self)
{
  guint n_bars = self->draft->bars->len;
  gint64 pitch = MAX_KEY / KEY_UNIT / (n_bars + 1) * KEY_UNIT;

  for (guint i = 0; i < n_bars; i++)
    self->slots[self->draft->order[i]].key = (i + 1) * pitch;
}

static void
index_draft (SgSifter *self)
{
  const SgDraft *draft = self->draft;

  self->bars_in_layer = sg_buckets_new (draft->n_layers + 1);
  self->bars_from_layer = sg_buckets_new (draft->n_layers);
  self->jogs_in_channel = sg_buckets_new (draft->n_layers + 1);

  for (guint i = 0; i < draft->bars->len; i++)
    {
      guint bar = draft->order[i];
      SgLayerRange span = sg_draft_get_bar (draft, bar)->span;

      self->slots[bar].weight = sg_draft_get_bar (draft, bar)->weight;
      self->slots[bar].top = span.top;
      sg_buckets_add (self->bars_from_layer, span.top, bar);
      for (guint layer = span.top; layer <= span.bottom; layer++)
        sg_buckets_add (self->bars_in_layer, layer, bar);
    }

  for (guint i = 0; i < draft->jogs->len; i++)
    if (sg_draft_get_jog (draft, i)->channel != SG_NO_INDEX)
      sg_buckets_add (self->jogs_in_channel, sg_draft_get_jog (draft, i)->channel, i);

  sg_buckets_seal (self->bars_in_layer);
  sg_buckets_seal (self->bars_from_layer);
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
sg_sifter_new (SgDraft *draft, gint64 budget)
{
  guint n_bars = draft->bars->len;
  gint64 n_cells = 0;
  SgSifter *self;

  for (guint i = 0; i < n_bars; i++)
    n_cells += sg_draft_get_bar (draft, i)->span.bottom - sg_draft_get_bar (draft, i)->span.top + 1;
  if (n_cells * MIN_STEPS_PER_CELL > budget)
    return NULL;

  self = g_new0 (SgSifter, 1);
  self->draft = draft;
  self->budget = budget;
  self->slots = g_new0 (Slot, n_bars);
  self->places = g_new (Place, n_bars);
  self->members = g_new (Place, n_bars);
  self->moving = g_new (Chord, n_bars + draft->jogs->len);
  self->fixed = g_new (const Chord *, draft->jogs->len);
  index_draft (self);
  make_jog_chords (self);
  space_keys (self);

  return self;
}

void
sg_sifter_free (SgSifter *self)
{
  sg_buckets_free (self->bars_in_layer);
  sg_buckets_free (self->bars_from_layer);
  sg_buckets_free (self->jogs_in_channel);
  g_free (self->jog_chords);
  g_free (self->slots);
  g_free (self->places);
  g_free (self->members);
  g_free (self->moving);
  g_free (self->fixed);
  g_free (self);
}

gint64
sg_sifter_get_budget (const SgSifter *self)
{
  return self->budget;
}

void
sg_sifter_commit (SgSifter *self)
{
  guint n_bars = self->draft->bars->len;
  guint *order = self->draft->order;

  for (guint i = 0; i < n_bars; i++)
    self->places[i] = (Place){ self->slots[order[i]].key, order[i] };
  qsort (self->places, n_bars, sizeof (Place), compare_places);

  for (guint i = 0; i < n_bars; i++)
    order[i] = self->places[i].bar;
  space_keys (self);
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

/* The common case: a jog with one moving end crosses the bars between its ends. */
static void
weigh_jog_and_bar (SgSifter *self, const Chord *jog, guint bar)
{
  Slot *slot = &self->slots[bar];
  gboolean first_moves = jog->ends[0].slot->is_moving;
  gint64 anchor = ABS (get_angle (&jog->ends[first_moves]));
  int weight = jog->stiffness * slot->weight;

  if (anchor == slot->key)
    return;

  if (anchor > slot->key)
    weight = -weight;

  slot->change += weight;
  if (slot->key < jog->ends[!first_moves].slot->key)
    self->leftmost_cost -= weight;
}

/* The other common case: a moving bar crosses a fixed jog while it is between its ends. */
static void
weigh_bar_and_jog (SgSifter *self, const Chord *bar, const Chord *jog)
{
  gboolean is_swapped = jog->ends[1].slot->key < jog->ends[0].slot->key;
  Slot *left = jog->ends[is_swapped].slot;
  Slot *right = jog->ends[!is_swapped].slot;
  gint64 key = bar->ends[0].slot->key;
  int weight = bar->weight * jog->stiffness;

  left->change += weight;
  right->change -= weight;
  if (left->key < key && key < right->key)
    self->leftmost_cost -= weight;
}

static gboolean
is_half_moving (const Chord *chord)
{
  return chord->ends[0].slot->is_moving != chord->ends[1].slot->is_moving;
}

static void
weigh_jog_and_fixed_bars (SgSifter *self, const Chord *jog, guint channel)
{
  gboolean is_simple = is_half_moving (jog);

  SG_BUCKETS_FOREACH (bar, self->bars_in_layer, channel)
    {
      Chord passing;

      if (self->slots[*bar].is_moving || self->slots[*bar].top == channel)
        continue;

      passing = make_passing_chord (self, *bar);
      if (is_simple)
        weigh_jog_and_bar (self, jog, *bar);
      else
        weigh_pair (self, jog, &passing);
    }
}

/* Bars that pass through cannot cross one another, so only pairs with a jog count. */
static void
weigh_channel (SgSifter *self, guint channel, guint n_members)
{
  const Chord *jogs = self->jog_chords + self->jogs_in_channel->starts[channel];
  guint n_jogs = sg_buckets_count (self->jogs_in_channel, channel);
  guint n_moving = 0, n_fixed = 0, n_moving_jogs;

  for (const Chord *jog = jogs; jog < jogs + n_jogs; jog++)
    if (jog->ends[0].slot->is_moving || jog->ends[1].slot->is_moving)
      self->moving[n_moving++] = *jog;
    else
      self->fixed[n_fixed++] = jog;

  n_moving_jogs = n_moving;
  for (guint i = 0; i < n_members; i++)
    {
      SgLayerRange span = sg_draft_get_bar (self->draft, self->members[i].bar)->span;

      if (span.top < channel && channel <= span.bottom)
        self->moving[n_moving++] = make_passing_chord (self, self->members[i].bar);
    }

  self->budget -= n_members + (n_moving + 1) * (gint64) n_jogs +
                  n_moving_jogs * (gint64) sg_buckets_count (self->bars_in_layer, channel);
  if (self->budget <= 0)
    return;

  for (guint i = n_moving_jogs; i < n_moving; i++)
    for (guint j = 0; j < n_fixed; j++)
      weigh_bar_and_jog (self, &self->moving[i], self->fixed[j]);

  for (guint i = 0; i < n_moving_jogs; i++)
    {
      const Chord *jog = &self->moving[i];

      for (guint j = 0; j < n_fixed; j++)
        weigh_pair (self, jog, self->fixed[j]);
      for (guint j = i + 1; j < n_moving; j++)
        if (is_half_moving (jog) || is_half_moving (&self->moving[j]))
          weigh_pair (self, jog, &self->moving[j]);
      weigh_jog_and_fixed_bars (self, jog, channel);
    }
}

/* Lists the fixed bars that share a layer with the group, from left to right. */
static guint
list_neighbours (SgSifter *self, SgLayerRange span)
{
  guint n_places = 0;

  for (guint layer = span.top; layer <= span.bottom; layer++)
    SG_BUCKETS_FOREACH (bar, layer == span.top ? self->bars_in_layer : self->bars_from_layer, layer)
      if (!self->slots[*bar].is_moving)
        {
          self->slots[*bar].change = 0;
          self->places[n_places++] = (Place){ self->slots[*bar].key, *bar };
        }

  qsort (self->places, n_places, sizeof (Place), compare_places);
  self->budget -= n_places * (gint64) g_bit_storage (n_places);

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

static void
move_members (SgSifter *self, guint n_members, gint64 left, gint64 right)
{
  gint64 pitch = (right - left) / KEY_UNIT / (n_members + 1) * KEY_UNIT;

  qsort (self->members, n_members, sizeof (Place), compare_places);
  for (guint i = 0; i < n_members; i++)
    self->slots[self->members[i].bar].key = left + (i + 1) * pitch;
}

/* Chooses by lot among equally good gaps, which lets the search drift across a plateau. */
static gint64
move_to_best_gap (SgSifter *self, guint n_members, guint n_places, gint64 min_gain)
{
  const SgBar *first = sg_draft_get_bar (self->draft, self->members[0].bar);
  guint home =
      sg_bar_is_border (first) ? sg_draft_get_parent (self->draft, first->cluster) : first->cluster;
  int n_borders = 0;
  gint64 cost = self->leftmost_cost, best_cost = -min_gain;
  gint64 left = 0, best_left = 0, best_right = 0;
  guint n_best = 0;

  for (guint i = home; i != SG_NO_INDEX; i = sg_draft_get_parent (self->draft, i))
    n_borders++;

  for (guint i = 0; i <= n_places; i++)
    {
      gint64 right = i < n_places ? self->places[i].key : MAX_KEY;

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
          cost += self->slots[self->places[i].bar].change;
          n_borders += count_borders (self->draft,
                                      sg_draft_get_bar (self->draft, self->places[i].bar), home);
          left = right;
        }
    }

  if (n_best == 0)
    return 0;

  move_members (self, n_members, best_left, best_right);

  return -best_cost;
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
      self->members[i] = (Place){ self->slots[bars[i]].key, bars[i] };
    }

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
