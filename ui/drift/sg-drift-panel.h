#pragma once

#include "ui/page/sg-page-widget.h"

G_BEGIN_DECLS

/* The page of the bottom panel that shows what an SgDriftFinder found, while that is active. */
#define SG_TYPE_DRIFT_PANEL (sg_drift_panel_get_type ())
G_DECLARE_FINAL_TYPE (SgDriftPanel, sg_drift_panel, SG, DRIFT_PANEL, SgPageWidget)

G_END_DECLS
