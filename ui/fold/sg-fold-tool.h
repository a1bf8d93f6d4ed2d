#pragma once

#include "ui/window/sg-window.h"

G_BEGIN_DECLS

/* Adds the breadcrumb, and the actions, menu items and keys for folding. */
void sg_fold_install (SgWindow *window);

G_END_DECLS
