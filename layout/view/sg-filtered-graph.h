#pragma once

#include "layout/view/sg-view-options.h"
#include "model/sg-graph.h"

G_BEGIN_DECLS

/* What the view filters and the focus leave of a graph. */

typedef enum
{
  SG_VISIBILITY_SHOWN,
  SG_VISIBILITY_CHIP,
  SG_VISIBILITY_BYPASSED, /* its edges are joined around it */
  SG_VISIBILITY_HIDDEN,
} SgNodeVisibility;

/* One edge, or several that were joined around bypassed nodes. */
typedef struct
{
  guint first_edge;
  guint last_edge;
  guint from; /* shown, or a chip */
  guint to;   /* shown */
  gboolean is_back;
} SgConnection;

typedef struct
{
  guint8 *visibility;            /* of each node */
  guint8 *has_hidden_neighbours; /* of each node: some lie outside the focus */
  GArray *connections;           /* ordered by target, then by port */
} SgFilteredGraph;

SgFilteredGraph *sg_filtered_graph_new (const SgGraph *graph, const SgViewOptions *options);
void sg_filtered_graph_free (SgFilteredGraph *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgFilteredGraph, sg_filtered_graph_free)

G_END_DECLS
