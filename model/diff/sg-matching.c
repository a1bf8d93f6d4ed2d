#include "config.h"

#include "model/diff/sg-matching-private.h"

static void
digest_side (SgMatchSide *side, SgDigest *digest)
{
  const SgGraph *graph = side->graph;

  side->partners = g_new (guint, graph->n_nodes);
  side->contents = g_new (guint64, graph->n_nodes);
  side->labels = g_new (guint64, graph->n_edges);

  for (guint i = 0; i < graph->n_nodes; i++)
    {
      side->partners[i] = SG_NONE;
      side->contents[i] = sg_digest_node (digest, graph, i);
    }

  for (guint i = 0; i < graph->n_edges; i++)
    side->labels[i] = sg_digest_edge (digest, &graph->edges[i]);
}

SgMatching *
sg_matching_new (SgGraph *const graphs[SG_N_SIDES],
                 const SgDigestRules *rules,
                 GCancellable *cancellable)
{
  SgMatching *self = g_new0 (SgMatching, 1);

  self->digest = sg_digest_new (rules);
  self->cancellable = cancellable;
  for (guint s = 0; s < SG_N_SIDES; s++)
    {
      self->sides[s].graph = graphs[s];
      digest_side (&self->sides[s], self->digest);
    }

  return self;
}

void
sg_matching_free (SgMatching *self)
{
  for (guint s = 0; s < SG_N_SIDES; s++)
    {
      g_free (self->sides[s].partners);
      g_free (self->sides[s].contents);
      g_free (self->sides[s].labels);
      g_free (self->sides[s].arcs);
      g_free (self->sides[s].arc_starts);
    }

  sg_digest_free (self->digest);
  g_free (self);
}

void
sg_matching_by_id (SgMatching *self)
{
  const SgGraph *old = self->sides[SG_OLD].graph;

  for (guint i = 0; i < old->n_nodes; i++)
    {
      guint partner = sg_diff_find_namesake (self->sides[SG_NEW].graph, &old->nodes[i]);

      if (partner != SG_NONE)
        sg_matching_pair (self, i, partner);
    }
}

static void
list_arcs (SgMatchSide *side)
{
  const SgGraph *graph = side->graph;
  guint n_arcs = 0;

  side->arcs = g_new (SgArc, (gsize) 2 * graph->n_edges);
  side->arc_starts = g_new0 (guint, (gsize) graph->n_nodes + 1);

  for (guint node = 0; node < graph->n_nodes; node++)
    {
      SgIndexes in = sg_graph_get_incoming (graph, node);
      SgIndexes out = sg_graph_get_outgoing (graph, node);

      for (guint i = 0; i < in.n_items; i++)
        side->arcs[n_arcs++] = (SgArc){ side->labels[in.items[i]], graph->edges[in.items[i]].from };
      for (guint i = 0; i < out.n_items; i++)
        side->arcs[n_arcs++] =
            (SgArc){ sg_hash_mix (side->labels[out.items[i]], 0), graph->edges[out.items[i]].to };

      side->arc_starts[node + 1] = n_arcs;
    }
}

void
sg_matching_by_structure (SgMatching *self)
{
  list_arcs (&self->sides[SG_OLD]);
  list_arcs (&self->sides[SG_NEW]);

  if (!sg_match_exact (self))
    sg_match_near (self);
}
