#pragma once

#include "ui/page/sg-page-widget.h"
#include "ui/page/sg-scene-provider.h"

G_BEGIN_DECLS

/* Draws the scene of its "page", and lets the user move about in it and select.
 *
 * Signals: "viewport-changed", and "context-menu" (double x, double y) once whatever lies there
 * has been selected. */
#define SG_TYPE_CANVAS (sg_canvas_get_type ())
G_DECLARE_FINAL_TYPE (SgCanvas, sg_canvas, SG, CANVAS, GtkWidget)

double sg_canvas_get_zoom (SgCanvas *self);

/* Around the selected node if it is in sight, and else around the middle. */
void sg_canvas_set_zoom (SgCanvas *self, double zoom);
void sg_canvas_fit (SgCanvas *self);

/* In the scene's coordinates. */
SgRect sg_canvas_get_visible_area (SgCanvas *self);
void sg_canvas_centre_on (SgCanvas *self, SgPoint point);

/* From the scene's coordinates to the widget's. */
SgPoint sg_canvas_project (SgCanvas *self, SgPoint point);

/* Says whether the latest graph has been laid out and painted. */
gboolean sg_canvas_is_settled (SgCanvas *self);

G_END_DECLS
