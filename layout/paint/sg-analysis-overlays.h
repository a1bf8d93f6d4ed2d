#pragma once

#include "layout/paint/sg-palette.h"
#include "model/color/sg-coloring.h"
#include "model/diff/sg-diff-union.h"

G_BEGIN_DECLS

/* In all, the nodes that there is nothing to say about are grey, so that the others stand out. */
SgOverlay *sg_overlay_new_for_diff (const SgDiffUnion *both);
SgOverlay *sg_overlay_new_for_side (const SgDiff *diff, SgSide side);
SgOverlay *sg_overlay_new_for_coloring (SgGraph *graph, const SgColoring *coloring);

G_END_DECLS
