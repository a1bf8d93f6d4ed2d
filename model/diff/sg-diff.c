#include "config.h"

#include "model/diff/sg-diff.h"

#include <glib/gi18n.h>

#include "model/diff/sg-join.h"
#include "model/diff/sg-matching-private.h"

static const SgDiffStatus unpaired_status[SG_N_SIDES] = { SG_DIFF_REMOVED, SG_DIFF_ADDED };

guint
sg_diff_find_namesake (const SgGraph *graph, const SgNode *node)
{
  guint index = sg_graph_find_same_node (graph, node);
  const char *class_name = index != SG_NONE ? graph->nodes[index].class_name : NULL;

  /* An id may be used again, but an identity stays with a node that changes its class. */
  if (node->identity != 0)
    return index;

  return class_name == node->class_name || g_strcmp0 (class_name, node->class_name) == 0 ? index
                                                                                         : SG_NONE;
}

static void
compare_nodes (SgDiff *self, const SgMatching *matching, SgSide s)
{
  const SgMatchSide *side = &matching->sides[s];
  guint8 *statuses = self->node_statuses[s] = g_new0 (guint8, side->graph->n_nodes);

  for (guint i = 0; i < side->graph->n_nodes; i++)
    if (side->partners[i] == SG_NONE)
      statuses[i] = unpaired_status[s];
    else if (side->contents[i] != matching->sides[!s].contents[side->partners[i]] &&
             !sg_digest_may_agree (matching->digest, side->graph, i, matching->sides[!s].graph,
                                   side->partners[i]))
      statuses[i] = SG_DIFF_CHANGED;
}

/* Offers the edges that have both ends paired, keyed by where they would run in the old graph. */
static void
offer_edges (SgDiff *self, const SgMatchSide *side, SgSide s, SgJoin *join)
{
  self->edge_statuses[s] = g_new (guint8, side->graph->n_edges);

  for (guint i = 0; i < side->graph->n_edges; i++)
    {
      const SgEdge *edge = &side->graph->edges[i];
      guint64 from = side->partners[edge->from], to = side->partners[edge->to];
      guint64 ends = s == SG_OLD ? (guint64) edge->from << 32 | edge->to : from << 32 | to;

      self->edge_statuses[s][i] = unpaired_status[s];
      if (from != SG_NONE && to != SG_NONE)
        sg_join_add (join, s, i, sg_hash_mix (side->labels[i], ends));
    }
}

static void
compare_edges (SgDiff *self, const SgMatching *matching)
{
  g_autoptr (SgJoin) join = sg_join_new ();
  SgJoinGroup *groups;
  guint n_groups;

  sg_join_reset (join, (gsize) self->graphs[SG_OLD]->n_edges + self->graphs[SG_NEW]->n_edges);
  for (SgSide s = 0; s < SG_N_SIDES; s++)
    offer_edges (self, &matching->sides[s], s, join);

  groups = sg_join_get_groups (join, &n_groups);
  for (SgJoinGroup *group = groups; group < groups + n_groups; group++)
    while (group->n_items[SG_OLD] > 0 && group->n_items[SG_NEW] > 0)
      for (SgSide s = 0; s < SG_N_SIDES; s++)
        self->edge_statuses[s][sg_join_take (join, group, s)] = SG_DIFF_SAME;
}

static void
mark_rewired (SgDiff *self, SgSide s)
{
  const SgGraph *graph = self->graphs[s];

  for (guint i = 0; i < graph->n_edges; i++)
    {
      const SgEdge *edge = &graph->edges[i];
      guint owner = edge->flags & SG_EDGE_IS_SUCCESSOR ? edge->from : edge->to;

      if (self->edge_statuses[s][i] != SG_DIFF_SAME && self->partners[s][owner] != SG_NONE)
        {
          self->node_statuses[s][owner] = SG_DIFF_CHANGED;
          self->node_statuses[!s][self->partners[s][owner]] = SG_DIFF_CHANGED;
        }
    }
}

static void
tally (guint8 *const statuses[SG_N_SIDES], guint n_old, guint n_new, guint *counts)
{
  for (guint i = 0; i < n_new; i++)
    counts[statuses[SG_NEW][i]]++;

  counts[SG_DIFF_REMOVED] = n_old - (n_new - counts[SG_DIFF_ADDED]);
}

static guint64
hash_own_properties (SgDigest *digest, const SgGraph *graph)
{
  guint64 hash = 0;

  for (guint i = 0; i < graph->properties.n_items; i++)
    hash += sg_digest_graph_property (digest, graph, &graph->properties.items[i]);

  return hash;
}

SgDiff *
sg_diff_new (SgGraph *old,
             SgGraph *new,
             SgMatchMode mode,
             const SgDigestRules *rules,
             GCancellable *cancellable,
             GError **error)
{
  g_autoptr (SgDiff) self = g_atomic_rc_box_new0 (SgDiff);
  g_autoptr (SgMatching) matching = NULL;

  self->mode = mode;
  self->graphs[SG_OLD] = sg_graph_ref (old);
  self->graphs[SG_NEW] = sg_graph_ref (new);
  if (rules != NULL)
    self->rules = (SgDigestRules){ rules->counts_volatile, g_strdupv (rules->ignored_keys) };

  matching = sg_matching_new (self->graphs, rules, cancellable);
  if (mode == SG_MATCH_BY_ID)
    sg_matching_by_id (matching);
  else
    sg_matching_by_structure (matching);

  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  compare_edges (self, matching);
  for (SgSide s = 0; s < SG_N_SIDES; s++)
    {
      compare_nodes (self, matching, s);
      self->partners[s] = g_steal_pointer (&matching->sides[s].partners);
    }

  self->properties_differ =
      hash_own_properties (matching->digest, old) != hash_own_properties (matching->digest, new);
  self->unread = g_ptr_array_ref (sg_digest_get_unread (matching->digest));

  mark_rewired (self, SG_OLD);
  mark_rewired (self, SG_NEW);
  tally (self->node_statuses, old->n_nodes, new->n_nodes, self->n_nodes);
  tally (self->edge_statuses, old->n_edges, new->n_edges, self->n_edges);
  return g_steal_pointer (&self);
}

SgDiff *
sg_diff_ref (SgDiff *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
sg_diff_clear (gpointer data)
{
  SgDiff *self = data;

  g_strfreev (self->rules.ignored_keys);
  g_clear_pointer (&self->unread, g_ptr_array_unref);
  for (SgSide s = 0; s < SG_N_SIDES; s++)
    {
      sg_graph_unref (self->graphs[s]);
      g_free (self->partners[s]);
      g_free (self->node_statuses[s]);
      g_free (self->edge_statuses[s]);
    }
}

void
sg_diff_unref (SgDiff *self)
{
  g_atomic_rc_box_release_full (self, sg_diff_clear);
}

static gboolean
nodes_differ (const SgDiff *self)
{
  return self->n_nodes[SG_DIFF_ADDED] > 0 || self->n_nodes[SG_DIFF_REMOVED] > 0 ||
         self->n_nodes[SG_DIFF_CHANGED] > 0;
}

gboolean
sg_diff_is_empty (const SgDiff *self)
{
  return !nodes_differ (self) && !self->properties_differ;
}

char *
sg_diff_summarize (const SgDiff *self)
{
  const guint *counts = self->n_nodes;

  if (sg_diff_is_empty (self))
    return g_strdup (self->unread->len == 0 ? _ ("No difference")
                                            : _ ("Not everything could be compared"));
  if (!nodes_differ (self))
    return g_strdup (_ ("The graphs’ own properties differ"));

  /* Translators: three numbers of nodes. */
  return g_strdup_printf (_ ("%u added, %u removed, %u changed"), counts[SG_DIFF_ADDED],
                          counts[SG_DIFF_REMOVED], counts[SG_DIFF_CHANGED]);
}
