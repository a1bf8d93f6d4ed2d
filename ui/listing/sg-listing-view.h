#pragma once

#include "ui/page/sg-page-widget.h"

G_BEGIN_DECLS

/* The page's graph as text, above its methods' bytecode if that is asked for. It is visible when
 * the page's "presentation" says so, and does no work otherwise.
 *
 * Signal: "context-menu" (double x, double y). */
#define SG_TYPE_LISTING_VIEW (sg_listing_view_get_type ())
G_DECLARE_FINAL_TYPE (SgListingView, sg_listing_view, SG, LISTING_VIEW, SgPageWidget)

G_END_DECLS
