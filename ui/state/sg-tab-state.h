#pragma once

#include "ui/window/sg-window.h"

G_BEGIN_DECLS

/* A floating state of the window's tabs that show a graph, with their pages, tools and views. */
GVariant *sg_window_save_tabs (SgWindow *window);

/* Adds those of the tabs whose graphs are open, and closes the empty ones that were there. None is
 * loaded until it is shown. Returns how many it added. */
guint sg_window_restore_tabs (SgWindow *window, GVariant *state);

G_END_DECLS
