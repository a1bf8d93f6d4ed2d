#pragma once

#include <gtk/gtk.h>

#include "ui/executor/sg-runner.h"

G_BEGIN_DECLS

/* One breakpoint, with fields for its hit count and condition. */
#define SG_TYPE_BREAKPOINT_ROW (sg_breakpoint_row_get_type ())
G_DECLARE_FINAL_TYPE (SgBreakpointRow, sg_breakpoint_row, SG, BREAKPOINT_ROW, GtkBox)

/* @index is its position in the runner's list, so a row holds only until that changes. */
GtkWidget *sg_breakpoint_row_new (SgRunner *runner, guint index);

G_END_DECLS
