#pragma once

#include "ui/window/sg-window.h"

G_BEGIN_DECLS

/* Adds the executor's panel, with the actions of the group "run" and their keys and menu items. */
void sg_executor_install (SgWindow *window);

G_END_DECLS
