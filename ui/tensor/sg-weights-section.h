#pragma once

#include "ui/window/sg-window.h"

G_BEGIN_DECLS

/* Makes the inspector show the tensor that the selected node holds. */
void sg_weights_section_install (SgWindow *window);

G_END_DECLS
