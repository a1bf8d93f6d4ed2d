#pragma once

#include "model/listing/sg-listing.h"
#include "ui/page/sg-page-widget.h"

G_BEGIN_DECLS

/* The lines of one listing, whose selection is the page's. Only those in sight have text.
 *
 * Signal: "context-menu" (double x, double y). */
#define SG_TYPE_LISTING_LINES (sg_listing_lines_get_type ())
G_DECLARE_FINAL_TYPE (SgListingLines, sg_listing_lines, SG, LISTING_LINES, SgPageWidget)

/* @listing may be NULL. */
void sg_listing_lines_set_listing (SgListingLines *self, SgListing *listing);
SgListing *sg_listing_lines_get_listing (SgListingLines *self);

/* Puts all lines on the clipboard. */
void sg_listing_lines_copy_all (SgListingLines *self);

G_END_DECLS
