#pragma once

#include <adwaita.h>

#include "ui/diff/sg-comparison.h"

G_BEGIN_DECLS

/* Colours the graph on show and explains the colours. It hides while nodes have their usual ones.
 *
 * Property "key": what sg_coloring_new() takes; or "" for whatever suits the graph, or "-" for the
 * usual colours. */
#define SG_TYPE_COLOR_LEGEND (sg_color_legend_get_type ())
G_DECLARE_FINAL_TYPE (SgColorLegend, sg_color_legend, SG, COLOR_LEGEND, GtkBox)

SgColorLegend *sg_color_legend_new (SgComparison *comparison);

G_END_DECLS
