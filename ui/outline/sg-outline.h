#pragma once

#include "ui/page/sg-page-widget.h"

G_BEGIN_DECLS

/* The sidebar that lists the open documents' groups and graphs. All of its pages must be of one
 * workspace. */
#define SG_TYPE_OUTLINE (sg_outline_get_type ())
G_DECLARE_FINAL_TYPE (SgOutline, sg_outline, SG, OUTLINE, SgPageWidget)

void sg_outline_set_menu (SgOutline *self, GMenuModel *menu);
void sg_outline_start_filtering (SgOutline *self);

/* Of SgEntryRef, for the selected rows. A run gives a choice for each of its compilations. */
GArray *sg_outline_list_choices (SgOutline *self);

G_END_DECLS
