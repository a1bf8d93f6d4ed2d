#pragma once

#include "ui/window/sg-window.h"
#include "ui/workspace/sg-live.h"

G_BEGIN_DECLS

/* Adds the actions that save dumps, and has the window ask before unsaved graphs are lost. */
void sg_live_saving_install (SgWindow *window, SgLive *live);

/* Does sg_live_clear(), after asking about unsaved graphs. */
void sg_live_saving_clear (SgWindow *window);

G_END_DECLS
