#pragma once

#include "ui/canvas/sg-canvas.h"

G_BEGIN_DECLS

/* The canvas with what surrounds it: scrollbars, the minimap, the bars that tell of damage, a
 * subgraph or a focus, and the pages that stand in while there is nothing to draw. */
#define SG_TYPE_GRAPH_VIEW (sg_graph_view_get_type ())
G_DECLARE_FINAL_TYPE (SgGraphView, sg_graph_view, SG, GRAPH_VIEW, SgPageWidget)

void sg_graph_view_set_menu (SgGraphView *self, GMenuModel *menu);

SgCanvas *sg_graph_view_get_canvas (SgGraphView *self);
GtkBox *sg_graph_view_get_corner (SgGraphView *self);

G_END_DECLS
