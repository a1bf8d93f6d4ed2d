#pragma once

#include <adwaita.h>

#include "ui/page/sg-page.h"

G_BEGIN_DECLS

/* One bar for each phase, as tall as its graph is large.
 *
 * Signal "chosen" (guint bar): the user clicked this bar or dragged to it. */
#define SG_TYPE_PHASE_CHART (sg_phase_chart_get_type ())
G_DECLARE_FINAL_TYPE (SgPhaseChart, sg_phase_chart, SG, PHASE_CHART, GtkDrawingArea)

typedef struct
{
  guint n_nodes;
  const SgTier *tier; /* or NULL */
  gboolean is_current;
  gboolean is_unchanged;
  gboolean is_aside; /* no phase of the graph on show */
  gboolean has_hits;
  gboolean has_mark;
  SgPhaseMarkKind mark;
} SgPhaseBar;

/* Takes an array of SgPhaseBar. */
void sg_phase_chart_set_bars (SgPhaseChart *self, GArray *bars);

/* The bar at @x, or SG_NONE. */
guint sg_phase_chart_pick (SgPhaseChart *self, double x);

G_END_DECLS
