#pragma once

#include "ui/window/sg-window.h"

G_BEGIN_DECLS

/* Explains the colours of the graph on show. It hides while nodes have their usual ones. */
#define SG_TYPE_COLOR_LEGEND (sg_color_legend_get_type ())
G_DECLARE_FINAL_TYPE (SgColorLegend, sg_color_legend, SG, COLOR_LEGEND, SgPageWidget)

void sg_color_install (SgWindow *window);

G_END_DECLS
