#pragma once

#include "ui/window/sg-window.h"
#include "ui/workspace/sg-live.h"

G_BEGIN_DECLS

/* Adds listening and following to a window. */
void sg_live_install (SgWindow *window);

SgLive *sg_window_get_live (SgWindow *window);

/* Listens on @port, or on the one in the settings if it is negative. If that fails it says why, and
 * offers another. */
void sg_window_listen (SgWindow *window, int port);

/* A @greeting_port of -1 is that in the settings if @port is too, and otherwise none. */
void sg_window_listen_on_ports (SgWindow *window, int port, int greeting_port);

G_END_DECLS
