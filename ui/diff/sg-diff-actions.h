#pragma once

#include "ui/window/sg-window.h"

G_BEGIN_DECLS

/* Adds the widgets and actions that compare graphs. */
void sg_diff_install (SgWindow *window);

G_END_DECLS
