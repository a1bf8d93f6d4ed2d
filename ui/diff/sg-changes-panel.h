#pragma once

#include "ui/page/sg-page-widget.h"

G_BEGIN_DECLS

/* The nodes that a diff finds added, removed or changed, as a list to walk. */
#define SG_TYPE_CHANGES_PANEL (sg_changes_panel_get_type ())
G_DECLARE_FINAL_TYPE (SgChangesPanel, sg_changes_panel, SG, CHANGES_PANEL, SgPageWidget)

/* Goes to the next or previous difference. @direction is 1 or -1. */
void sg_changes_panel_step (SgChangesPanel *self, int direction);

/* Shows only the nodes that differ, and their neighbours. */
void sg_changes_panel_focus (SgChangesPanel *self);

G_END_DECLS
