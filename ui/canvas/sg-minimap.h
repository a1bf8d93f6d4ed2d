#pragma once

#include "ui/canvas/sg-canvas.h"

G_BEGIN_DECLS

/* The whole scene in small, with the canvas's view marked. A click or drag moves the view. */
#define SG_TYPE_MINIMAP (sg_minimap_get_type ())
G_DECLARE_FINAL_TYPE (SgMinimap, sg_minimap, SG, MINIMAP, SgPageWidget)

/* Once, before it has a page. */
void sg_minimap_set_canvas (SgMinimap *self, SgCanvas *canvas);

G_END_DECLS
