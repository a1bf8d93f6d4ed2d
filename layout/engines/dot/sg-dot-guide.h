#pragma once

#include "layout/engines/layered/sg-layered.h"

G_BEGIN_DECLS

/* dot knows nothing of loops or of the last picture, and minds a crossing of control no more than
 * one of data. So it is held to the layered engine's plan: the layer of each box, and the order of
 * boxes, control and back links within a layer. It chooses the places, routes the data, and
 * orders the floating boxes that the last picture lacked.
 *
 * A guided link passes each layer at a waypoint, which is a small node to dot. Nodes are numbered
 * with the boxes first and the waypoints after them. */
typedef struct
{
  const SgLayoutInput *input;
  SgLayeredPlan *plan;
  gboolean has_layers; /* else dot is only told which way each link runs */
  gboolean has_order;
  guint n_nodes;
  guint *first_waypoints; /* of each link, and one more; a link's run from the top down */
  GArray *slots;          /* of SgDotSlot, by layer and then from the left */
} SgDotGuide;

typedef struct
{
  guint node;
  guint layer;
  double x;         /* in the plan */
  gboolean is_held; /* to the order */
} SgDotSlot;

/* Fails only if it is cancelled. */
SgDotGuide *sg_dot_guide_new (const SgLayoutJob *job, gboolean is_strict, GError **error);
void sg_dot_guide_free (SgDotGuide *self);

/* The number of layers that a link descends. */
int sg_dot_guide_get_span (const SgDotGuide *self, guint link);
gboolean sg_dot_guide_leads (const SgDotGuide *self, guint link);

/* Where the layers lie, once dot has found the @centres of all nodes. */
typedef struct
{
  double top;
  double bottom;
} SgDotBand;

SgDotBand *sg_dot_guide_find_bands (const SgDotGuide *self, const SgPoint *centres);

/* Appends the Béziers of a guided link, all but their first point. */
void sg_dot_guide_route (const SgDotGuide *self,
                         guint link,
                         const SgPoint *centres,
                         const SgDotBand *bands,
                         SgPoint end,
                         GArray *points);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgDotGuide, sg_dot_guide_free)

G_END_DECLS
