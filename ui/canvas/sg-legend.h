#pragma once

#include <gtk/gtk.h>

#include "ui/page/sg-scene-provider.h"

G_BEGIN_DECLS

/* Explains the kinds of edge and node that the scene holds. */
#define SG_TYPE_LEGEND (sg_legend_get_type ())
G_DECLARE_FINAL_TYPE (SgLegend, sg_legend, SG, LEGEND, GtkBox)

void sg_legend_follow (SgLegend *self, SgSceneProvider *provider);

G_END_DECLS
