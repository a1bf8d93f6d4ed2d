#pragma once

#include "ui/page/sg-page-widget.h"

G_BEGIN_DECLS

/* Where a query is typed. It searches only while it is open.
 *
 * Signal "searched": the user has entered a first query since opening it. */
#define SG_TYPE_SEARCH_BAR (sg_search_bar_get_type ())
G_DECLARE_FINAL_TYPE (SgSearchBar, sg_search_bar, SG, SEARCH_BAR, SgPageWidget)

/* Opens it, if need be, and selects its text. */
void sg_search_bar_open (SgSearchBar *self);

G_END_DECLS
