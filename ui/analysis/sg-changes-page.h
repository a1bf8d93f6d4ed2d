#pragma once

#include <adwaita.h>

#include "ui/analysis/sg-comparison.h"

G_BEGIN_DECLS

/* The nodes that a diff finds added, removed or changed, as a list to walk. */
#define SG_TYPE_CHANGES_PAGE (sg_changes_page_get_type ())
G_DECLARE_FINAL_TYPE (SgChangesPage, sg_changes_page, SG, CHANGES_PAGE, GtkBox)

SgChangesPage *sg_changes_page_new (SgComparison *comparison);

/* Goes to the next or previous difference. @direction is 1 or -1. */
void sg_changes_page_step (SgChangesPage *self, int direction);

/* The listed nodes, as indexes in the diff's union. */
SgIndexes sg_changes_page_get_nodes (SgChangesPage *self);

G_END_DECLS
