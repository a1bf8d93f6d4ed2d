#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Holds two children side by side, or one above the other if they would not fit. The second gets
 * the room that is left over. */
#define SG_TYPE_REFLOW (sg_reflow_get_type ())
G_DECLARE_FINAL_TYPE (SgReflow, sg_reflow, SG, REFLOW, GtkWidget)

G_END_DECLS
