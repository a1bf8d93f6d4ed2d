#pragma once

#include <gtk/gtk.h>

#include "ui/page/sg-page.h"

G_BEGIN_DECLS

/* The sidebar that lists the open documents' groups and graphs. */
#define SG_TYPE_OUTLINE (sg_outline_get_type ())
G_DECLARE_FINAL_TYPE (SgOutline, sg_outline, SG, OUTLINE, GtkBox)

void sg_outline_follow (SgOutline *self, SgPage *page, GMenuModel *menu);
void sg_outline_start_filtering (SgOutline *self);

/* Of SgEntryRef, for the selected rows. A run gives a choice for each of its compilations. */
GArray *sg_outline_list_choices (SgOutline *self);

G_END_DECLS
