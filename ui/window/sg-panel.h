#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* The bottom panel. It keeps a button for each of its visible pages in the GtkBox that is its
 * property "tabs", and hides while there is none or its property "folded" is set. */
#define SG_TYPE_PANEL (sg_panel_get_type ())
G_DECLARE_FINAL_TYPE (SgPanel, sg_panel, SG, PANEL, GtkBox)

void sg_panel_add (SgPanel *self, GtkWidget *page, const char *title);
void sg_panel_show (SgPanel *self, GtkWidget *page);

G_END_DECLS
