#pragma once

#include <gtk/gtk.h>

#include "ui/executor/sg-runner.h"

G_BEGIN_DECLS

/* Runs the runner's arguments on every phase of the compilation in a thread, lists the results,
 * and marks them on the phase strip. */
#define SG_TYPE_PHASE_RESULTS (sg_phase_results_get_type ())
G_DECLARE_FINAL_TYPE (SgPhaseResults, sg_phase_results, SG, PHASE_RESULTS, GtkBox)

void sg_phase_results_follow (SgPhaseResults *self, SgRunner *runner);
void sg_phase_results_run (SgPhaseResults *self);

G_END_DECLS
