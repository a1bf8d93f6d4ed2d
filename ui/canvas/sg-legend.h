#pragma once

#include "ui/page/sg-page-widget.h"

G_BEGIN_DECLS

/* Explains the kinds of edge and node that the scene holds. */
#define SG_TYPE_LEGEND (sg_legend_get_type ())
G_DECLARE_FINAL_TYPE (SgLegend, sg_legend, SG, LEGEND, SgPageWidget)

G_END_DECLS
