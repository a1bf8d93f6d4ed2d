#pragma once

#include "ui/window/sg-window.h"

G_BEGIN_DECLS

/* The bottom panel's page for SPIR-V: the table, the summary, and the outcome of the round trip. */
#define SG_TYPE_TRACE_PANEL (sg_trace_panel_get_type ())
G_DECLARE_FINAL_TYPE (SgTracePanel, sg_trace_panel, SG, TRACE_PANEL, SgPageWidget)

void sg_trace_install (SgWindow *window);

G_END_DECLS
