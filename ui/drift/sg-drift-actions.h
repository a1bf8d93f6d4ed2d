#pragma once

#include "ui/window/sg-window.h"

G_BEGIN_DECLS

void sg_drift_install (SgWindow *window);

G_END_DECLS
