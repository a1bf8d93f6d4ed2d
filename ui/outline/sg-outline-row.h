#pragma once

#include <gtk/gtk.h>

#include "ui/outline/sg-outline-item.h"

G_BEGIN_DECLS

#define SG_TYPE_OUTLINE_ROW (sg_outline_row_get_type ())
G_DECLARE_FINAL_TYPE (SgOutlineRow, sg_outline_row, SG, OUTLINE_ROW, GtkBox)

/* @item may be NULL. */
void sg_outline_row_set_item (SgOutlineRow *self, SgOutlineItem *item);

G_END_DECLS
