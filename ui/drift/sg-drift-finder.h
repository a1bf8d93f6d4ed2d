#pragma once

#include "executor/compare/sg-drift.h"
#include "ui/page/sg-tool.h"

G_BEGIN_DECLS

/* Compares the tensors of the page's model with those of the model that is linked on its right, or
 * with saved ones, and shades the nodes. Until it is stopped, it does so anew whenever a model, the
 * inputs or the tolerance change.
 *
 * Signal: "changed", on the page of the twin too. */
#define SG_TYPE_DRIFT_FINDER (sg_drift_finder_get_type ())
G_DECLARE_FINAL_TYPE (SgDriftFinder, sg_drift_finder, SG, DRIFT_FINDER, SgTool)

/* The finder that speaks of @page: its own, or that of the page whose twin it shows. */
SgDriftFinder *sg_page_get_drift_finder (SgPage *page);

/* Say whether the page shows a tensor graph, and whether another is linked with it. */
gboolean sg_page_shows_model (SgPage *page);
gboolean sg_page_has_twin (SgPage *page);

/* Both go to the first divergence once it is known. @page is either of two linked pages, whose
 * models may still be loading. */
void sg_page_compare_with_twin (SgPage *page);
void sg_page_compare_with_folder (SgPage *page, const char *folder);

void sg_drift_finder_stop (SgDriftFinder *self);
gboolean sg_drift_finder_is_active (SgDriftFinder *self);
gboolean sg_drift_finder_is_busy (SgDriftFinder *self);

SgTolerance sg_drift_finder_get_tolerance (SgDriftFinder *self);
void sg_drift_finder_set_tolerance (SgDriftFinder *self, SgTolerance tolerance);

/* NULL while there is none. It lasts until the next signal. */
const SgDrift *sg_drift_finder_get_drift (SgDriftFinder *self);

/* The verdict, or why there is none. */
char *sg_drift_finder_explain (SgDriftFinder *self);

/* Selects and reveals the nodes of one of the drift's pairs. */
void sg_drift_finder_go_to (SgDriftFinder *self, const SgTensorPair *pair);

/* The same for the first that differs, as soon as there is a drift. */
void sg_drift_finder_go_to_first (SgDriftFinder *self);

/* Says whether the selected node of @page makes a tensor of @pair. */
gboolean sg_drift_finder_is_selected (SgDriftFinder *self, SgPage *page, const SgTensorPair *pair);

G_END_DECLS
