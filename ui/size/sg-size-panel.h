#pragma once

#include "ui/window/sg-window.h"

G_BEGIN_DECLS

/* Where the graph's size comes from: a table, beside a flame graph or a source file. */
#define SG_TYPE_SIZE_PANEL (sg_size_panel_get_type ())
G_DECLARE_FINAL_TYPE (SgSizePanel, sg_size_panel, SG, SIZE_PANEL, SgPageWidget)

/* Adds this panel and the inspector's source lines. */
void sg_size_install (SgWindow *window);

G_END_DECLS
