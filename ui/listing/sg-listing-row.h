#pragma once

#include <gtk/gtk.h>

#include "model/listing/sg-listing.h"
#include "ui/page/sg-page.h"

G_BEGIN_DECLS

/* Paints a line of a listing under its page's overlays, as they are when it is drawn.
 *
 * Signal: "link-followed" (guint node). */
#define SG_TYPE_LISTING_ROW (sg_listing_row_get_type ())
G_DECLARE_FINAL_TYPE (SgListingRow, sg_listing_row, SG, LISTING_ROW, GtkWidget)

void sg_listing_row_show (SgListingRow *self, SgPage *page, SgListing *listing, guint line);
void sg_listing_row_clear (SgListingRow *self);

/* SG_NONE while it is clear. */
guint sg_listing_row_get_line (SgListingRow *self);

G_END_DECLS
