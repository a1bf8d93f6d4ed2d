#pragma once

#include "ui/canvas/sg-canvas.h"

G_BEGIN_DECLS

/* The graph's counts, the engine, the progress of long work, the legend and the zoom. */
#define SG_TYPE_STATUS_BAR (sg_status_bar_get_type ())
G_DECLARE_FINAL_TYPE (SgStatusBar, sg_status_bar, SG, STATUS_BAR, SgPageWidget)

/* The canvas whose zoom it shows. */
void sg_status_bar_set_canvas (SgStatusBar *self, SgCanvas *canvas);

G_END_DECLS
