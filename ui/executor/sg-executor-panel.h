#pragma once

#include <gtk/gtk.h>

#include "ui/executor/sg-runner.h"

G_BEGIN_DECLS

/* The page of the bottom panel that runs the graph on show. */
#define SG_TYPE_EXECUTOR_PANEL (sg_executor_panel_get_type ())
G_DECLARE_FINAL_TYPE (SgExecutorPanel, sg_executor_panel, SG, EXECUTOR_PANEL, SgPageWidget)

/* Runs on all phases as soon as the arguments are known, and shows their page. */
void sg_executor_panel_run_phases (SgExecutorPanel *self);

/* Checks the compilation with made-up calls, and shows the same page. */
void sg_executor_panel_check (SgExecutorPanel *self);

G_END_DECLS
