#pragma once

#include "executor/compare/sg-drift.h"
#include "model/sg-overlay.h"

G_BEGIN_DECLS

/* The powers of ten between which the errors of a drift lie, zero and infinity aside. */
typedef struct
{
  int low;
  int high;
} SgErrorScale;

SgErrorScale sg_error_scale_for_drift (const SgDrift *drift);

/* From 0 to 1. */
double sg_error_scale_place (SgErrorScale self, double error);

/* For a pair that was compared: green within the tolerance, and else from yellow to red. */
SgColor sg_error_scale_get_hue (SgErrorScale self, const SgTensorPair *pair);

/* Shades the nodes of one side by their errors. */
SgOverlay *sg_overlay_new_for_drift (const SgDrift *drift, SgSide side, SgGraph *graph);

G_END_DECLS
