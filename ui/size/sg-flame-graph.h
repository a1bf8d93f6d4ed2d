#pragma once

#include "ui/page/sg-page-widget.h"

G_BEGIN_DECLS

/* The sizer's scopes as bars, each as wide as it weighs and under the one that holds it. A click
 * selects a scope's nodes, and a double click gives it the whole width. */
#define SG_TYPE_FLAME_GRAPH (sg_flame_graph_get_type ())
G_DECLARE_FINAL_TYPE (SgFlameGraph, sg_flame_graph, SG, FLAME_GRAPH, SgPageWidget)

G_END_DECLS
