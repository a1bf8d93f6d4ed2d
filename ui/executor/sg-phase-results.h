#pragma once

#include <gtk/gtk.h>

#include "ui/executor/sg-runner.h"

G_BEGIN_DECLS

/* Lists the results of the page's SgPhaseRun, under its verdict. */
#define SG_TYPE_PHASE_RESULTS (sg_phase_results_get_type ())
G_DECLARE_FINAL_TYPE (SgPhaseResults, sg_phase_results, SG, PHASE_RESULTS, SgPageWidget)

G_END_DECLS
