#pragma once

#include "ui/window/sg-window.h"

G_BEGIN_DECLS

/* The tree of inlined methods and their lines. Choosing a row selects the nodes that came from it.
 */
#define SG_TYPE_SOURCE_PANEL (sg_source_panel_get_type ())
G_DECLARE_FINAL_TYPE (SgSourcePanel, sg_source_panel, SG, SOURCE_PANEL, SgPageWidget)

/* Adds this panel and the inspector's source lines. */
void sg_source_install (SgWindow *window);

G_END_DECLS
