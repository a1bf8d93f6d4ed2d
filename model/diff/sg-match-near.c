#include "config.h"

#include "model/diff/sg-matching-private.h"

#include "model/diff/sg-join.h"

/* Pairs the nodes of two graphs that differ, in a fixed number of linear passes.
 *
 * Every node has a ladder of signatures, from its content with all that lies a few edges around it
 * down to its bare class. A signature that occurs once in each graph anchors a pair. From each
 * pair the match spreads to neighbours on the same port, at the highest rung that leaves no doubt.
 * Only then are the looser rungs tried, so that a changed node cannot take an unchanged one's
 * partner. What remains is paired by the matched nodes around it, ties being broken by order. */

typedef enum
{
  RUNG_WIDE_CONTENT,
  RUNG_NEAR_CONTENT,
  RUNG_CONTENT,
  RUNG_WIDE_LOOK,
  RUNG_NEAR_LOOK,
  RUNG_PLACED_LOOK,
  RUNG_LOOK,
  RUNG_CLASS,
  N_RUNGS,
} Rung;

/* How many edges away the wide signatures see. The near ones see one. */
#define WIDE_RADIUS 6

typedef struct
{
  SgMatching *matching;
  guint64 *signatures[SG_N_SIDES][N_RUNGS];
  guint *paired; /* old nodes, in the order of pairing */
  guint n_paired;
  guint n_spread;
  Rung lowest; /* for spreading */
  SgJoin *local;
  SgJoin *global;
} Matcher;

/* What a person would go by. Digits in the name of a node with inputs are mostly their ids. */
static guint64
hash_look (const SgGraph *graph, guint node, guint64 class_hash)
{
  gboolean keeps_digits = sg_graph_get_incoming (graph, node).n_items == 0;
  guint64 hash = 0;

  for (const char *p = graph->nodes[node].name; *p != '\0'; p++)
    if (keeps_digits || !g_ascii_isdigit (*p))
      hash = hash * 131 + (guchar) *p;

  return sg_hash_mix (class_hash, hash);
}

static void
widen (const SgMatchSide *side, const guint64 *narrow, guint64 *wide)
{
  for (guint node = 0; node < side->graph->n_nodes; node++)
    {
      guint64 around = 0;

      for (guint i = side->arc_starts[node]; i < side->arc_starts[node + 1]; i++)
        around += sg_hash_mix (narrow[side->arcs[i].other], side->arcs[i].label);

      wide[node] = sg_hash_mix (narrow[node], around);
    }
}

static void
sign_surroundings (const SgMatchSide *side, const guint64 *own, guint64 *near, guint64 *wide)
{
  g_autofree guint64 *between = g_new (guint64, side->graph->n_nodes);

  G_STATIC_ASSERT (WIDE_RADIUS % 2 == 0);

  widen (side, own, near);
  widen (side, near, wide);
  for (guint radius = 2; radius < WIDE_RADIUS; radius += 2)
    {
      widen (side, wide, between);
      widen (side, between, wide);
    }
}

static void
sign_side (Matcher *self, guint s, SgArena *arena)
{
  const SgMatchSide *side = &self->matching->sides[s];
  SgDigest *digest = self->matching->digest;
  guint64 **rungs = self->signatures[s];

  for (Rung rung = 0; rung < N_RUNGS; rung++)
    rungs[rung] = rung == RUNG_CONTENT ? side->contents
                                       : sg_arena_new0 (arena, guint64, side->graph->n_nodes);

  for (guint i = 0; i < side->graph->n_nodes; i++)
    {
      const SgNode *node = &side->graph->nodes[i];

      rungs[RUNG_CLASS][i] = sg_digest_class (digest, node);
      rungs[RUNG_LOOK][i] = hash_look (side->graph, i, rungs[RUNG_CLASS][i]);
      rungs[RUNG_PLACED_LOOK][i] =
          sg_hash_mix (rungs[RUNG_LOOK][i], sg_digest_position (digest, node->position));
    }

  sign_surroundings (side, rungs[RUNG_CONTENT], rungs[RUNG_NEAR_CONTENT], rungs[RUNG_WIDE_CONTENT]);
  sign_surroundings (side, rungs[RUNG_LOOK], rungs[RUNG_NEAR_LOOK], rungs[RUNG_WIDE_LOOK]);
}

static gboolean
is_free (Matcher *self, guint side, guint node)
{
  return self->matching->sides[side].partners[node] == SG_NONE;
}

/* Pairs the first free node that the group has on each side, if there are such. */
static gboolean
pair_from_group (Matcher *self, SgJoin *join, SgJoinGroup *group)
{
  guint nodes[SG_N_SIDES];

  for (guint s = 0; s < SG_N_SIDES; s++)
    do
      {
        if (group->n_items[s] == 0)
          return FALSE;
        nodes[s] = sg_join_take (join, group, s);
      }
    while (!is_free (self, s, nodes[s]));

  sg_matching_pair (self->matching, nodes[SG_OLD], nodes[SG_NEW]);
  self->paired[self->n_paired++] = nodes[SG_OLD];
  return TRUE;
}

static void
pair_unique (Matcher *self, SgJoin *join)
{
  guint n_groups;
  SgJoinGroup *groups = sg_join_get_groups (join, &n_groups);

  for (guint i = 0; i < n_groups; i++)
    if (groups[i].n_items[SG_OLD] == 1 && groups[i].n_items[SG_NEW] == 1)
      pair_from_group (self, join, &groups[i]);
}

/* Offers a node's free neighbours to the local join, or with N_RUNGS only counts them. */
static guint
offer_neighbors (Matcher *self, guint s, guint node, Rung rung)
{
  const SgMatchSide *side = &self->matching->sides[s];
  guint n_free = 0;

  for (guint i = side->arc_starts[node]; i < side->arc_starts[node + 1]; i++)
    {
      const SgArc *arc = &side->arcs[i];

      if (!is_free (self, s, arc->other))
        continue;

      n_free++;
      if (rung < N_RUNGS)
        sg_join_add (self->local, s, arc->other,
                     sg_hash_mix (self->signatures[s][rung][arc->other], arc->label));
    }

  return n_free;
}

static void
spread (Matcher *self)
{
  while (self->n_spread < self->n_paired)
    {
      guint old = self->paired[self->n_spread++];
      guint new = self->matching->sides[SG_OLD].partners[old];

      for (Rung rung = 0; rung <= self->lowest; rung++)
        {
          guint n_old = offer_neighbors (self, SG_OLD, old, N_RUNGS);
          guint n_new = n_old > 0 ? offer_neighbors (self, SG_NEW, new, N_RUNGS) : 0;

          if (n_new == 0)
            break;

          sg_join_reset (self->local, (gsize) n_old + n_new);
          offer_neighbors (self, SG_OLD, old, rung);
          offer_neighbors (self, SG_NEW, new, rung);
          pair_unique (self, self->local);
        }
    }
}

/* Goes over every pair again. */
static void
spread_down_to (Matcher *self, Rung lowest)
{
  self->lowest = lowest;
  self->n_spread = 0;
  spread (self);
}

/* Returns FALSE if there is nothing left to do. */
static gboolean
begin_global_pass (Matcher *self)
{
  guint n_old = self->matching->sides[SG_OLD].graph->n_nodes;
  guint n_new = self->matching->sides[SG_NEW].graph->n_nodes;

  if (self->n_paired == MIN (n_old, n_new) ||
      g_cancellable_is_cancelled (self->matching->cancellable))
    return FALSE;

  sg_join_reset (self->global, (gsize) n_old + n_new);
  return TRUE;
}

/* Paired nodes count too: being the last of its kind that is free does not make a node unique. */
static void
anchor (Matcher *self, Rung rung)
{
  if (!begin_global_pass (self))
    return;

  for (guint s = 0; s < SG_N_SIDES; s++)
    for (guint i = 0; i < self->matching->sides[s].graph->n_nodes; i++)
      sg_join_add (self->global, s, i, self->signatures[s][rung][i]);

  pair_unique (self, self->global);
  spread (self);
}

/* The same for two nodes whose paired neighbours are each other's partners; 0 if there are none. */
static guint64
hash_context (Matcher *self, guint s, guint node)
{
  const SgMatchSide *side = &self->matching->sides[s];
  guint64 hash = 0;

  for (guint i = side->arc_starts[node]; i < side->arc_starts[node + 1]; i++)
    {
      guint other = side->arcs[i].other;

      if (!is_free (self, s, other))
        hash += sg_hash_mix (side->arcs[i].label, s == SG_OLD ? other : side->partners[other]);
    }

  return hash;
}

static void
pair_by_context (Matcher *self, Rung rung, gboolean needs_context)
{
  SgJoinGroup *groups;
  guint n_groups;

  if (!begin_global_pass (self))
    return;

  for (guint s = 0; s < SG_N_SIDES; s++)
    for (guint i = 0; i < self->matching->sides[s].graph->n_nodes; i++)
      if (is_free (self, s, i))
        {
          guint64 context = hash_context (self, s, i);

          if (context != 0 || !needs_context)
            sg_join_add (self->global, s, i, sg_hash_mix (self->signatures[s][rung][i], context));
        }

  pair_unique (self, self->global);
  spread (self);

  groups = sg_join_get_groups (self->global, &n_groups);
  for (guint i = 0; i < n_groups; i++)
    while (pair_from_group (self, self->global, &groups[i]))
      spread (self);
}

void
sg_match_near (SgMatching *matching)
{
  g_autoptr (SgArena) arena = sg_arena_new ();
  g_autoptr (SgJoin) local = sg_join_new ();
  g_autoptr (SgJoin) global = sg_join_new ();
  Matcher matcher = {
    .matching = matching,
    .paired = sg_arena_new0 (arena, guint, matching->sides[SG_OLD].graph->n_nodes),
    .lowest = RUNG_CONTENT,
    .local = local,
    .global = global,
  };

  sign_side (&matcher, SG_OLD, arena);
  sign_side (&matcher, SG_NEW, arena);

  for (Rung rung = RUNG_WIDE_CONTENT; rung <= RUNG_CONTENT; rung++)
    anchor (&matcher, rung);

  spread_down_to (&matcher, RUNG_LOOK);
  for (Rung rung = RUNG_WIDE_LOOK; rung <= RUNG_LOOK; rung++)
    anchor (&matcher, rung);

  spread_down_to (&matcher, RUNG_CLASS);
  pair_by_context (&matcher, RUNG_WIDE_CONTENT, TRUE);
  pair_by_context (&matcher, RUNG_WIDE_CONTENT, FALSE);
  for (Rung rung = RUNG_NEAR_CONTENT; rung < N_RUNGS; rung++)
    pair_by_context (&matcher, rung, TRUE);

  /* Islands that changed throughout, such as a lone constant. */
  pair_by_context (&matcher, RUNG_WIDE_LOOK, FALSE);
  anchor (&matcher, RUNG_CLASS);
}
