#pragma once

#include <gtk/gtk.h>

#include "executor/compare/sg-drift.h"

G_BEGIN_DECLS

/* A bar for each tensor that was compared, in the order of execution, as high as the logarithm of
 * its error. Signal: "chosen" (guint bar). */
#define SG_TYPE_DRIFT_CHART (sg_drift_chart_get_type ())
G_DECLARE_FINAL_TYPE (SgDriftChart, sg_drift_chart, SG, DRIFT_CHART, GtkDrawingArea)

/* Copies what it needs. @drift may be NULL. */
void sg_drift_chart_set_drift (SgDriftChart *self, const SgDrift *drift);

/* Any number that is no bar's selects none. */
void sg_drift_chart_select (SgDriftChart *self, guint bar);

G_END_DECLS
