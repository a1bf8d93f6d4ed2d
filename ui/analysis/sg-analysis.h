#pragma once

#include "ui/window/sg-window.h"

G_BEGIN_DECLS

/* Adds search, the phase strip, diffs, node history, source and colouring. */
void sg_analysis_install (SgWindow *window);

G_END_DECLS
