#include "config.h"

#include "layout/paint/sg-analysis-overlays.h"

#define NEUTRAL_HUE 0xb8b8bc

static const SgMarks marks_by_status[SG_N_DIFF_STATUSES] = {
  [SG_DIFF_ADDED] = SG_MARK_ADDED,
  [SG_DIFF_REMOVED] = SG_MARK_REMOVED,
  [SG_DIFF_CHANGED] = SG_MARK_CHANGED,
};

static SgOverlay *
mark_statuses (SgGraph *graph, const guint8 *node_statuses, const guint8 *edge_statuses)
{
  SgOverlay *self = sg_overlay_new (graph);

  for (guint i = 0; i < graph->n_nodes; i++)
    if (node_statuses[i] == SG_DIFF_SAME)
      sg_overlay_set_hue (self, i, NEUTRAL_HUE);
    else
      sg_overlay_mark_node (self, i, marks_by_status[node_statuses[i]]);

  for (guint i = 0; i < graph->n_edges; i++)
    sg_overlay_mark_edge (self, i,
                          edge_statuses[i] == SG_DIFF_SAME ? SG_MARK_DIMMED
                                                           : marks_by_status[edge_statuses[i]]);

  return self;
}

SgOverlay *
sg_overlay_new_for_diff (const SgDiffUnion *both)
{
  return mark_statuses (both->graph, both->node_statuses, both->edge_statuses);
}

SgOverlay *
sg_overlay_new_for_side (const SgDiff *diff, SgSide side)
{
  return mark_statuses (diff->graphs[side], diff->node_statuses[side], diff->edge_statuses[side]);
}

SgOverlay *
sg_overlay_new_for_coloring (SgGraph *graph, const SgColoring *coloring)
{
  SgOverlay *self = sg_overlay_new (graph);

  for (guint i = 0; i < graph->n_nodes; i++)
    {
      guint8 shade = coloring->shade_of_node[i];

      sg_overlay_set_hue (self, i,
                          shade != SG_NO_SHADE ? coloring->shades[shade].rgb : NEUTRAL_HUE);
    }

  return self;
}
