#pragma once

#include <gtk/gtk.h>

#include "ui/executor/sg-runner.h"

G_BEGIN_DECLS

/* Runs the runner's arguments on every phase of the compilation in a thread, lists the results,
 * and marks them on the phase strip. */
#define SG_TYPE_PHASE_PAGE (sg_phase_page_get_type ())
G_DECLARE_FINAL_TYPE (SgPhasePage, sg_phase_page, SG, PHASE_PAGE, GtkBox)

void sg_phase_page_follow (SgPhasePage *self, SgRunner *runner);
void sg_phase_page_run (SgPhasePage *self);

G_END_DECLS
