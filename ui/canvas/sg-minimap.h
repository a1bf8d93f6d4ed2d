#pragma once

#include "ui/canvas/sg-canvas.h"

G_BEGIN_DECLS

/* The whole scene in small, with the canvas's view marked. A click or drag moves the view. */
#define SG_TYPE_MINIMAP (sg_minimap_get_type ())
G_DECLARE_FINAL_TYPE (SgMinimap, sg_minimap, SG, MINIMAP, GtkWidget)

void sg_minimap_follow (SgMinimap *self, SgSceneProvider *provider, SgCanvas *canvas);

G_END_DECLS
