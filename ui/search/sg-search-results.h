#pragma once

#include "ui/window/sg-window.h"

G_BEGIN_DECLS

/* Lists the hits of a search under the graphs that hold them. */
#define SG_TYPE_SEARCH_RESULTS (sg_search_results_get_type ())
G_DECLARE_FINAL_TYPE (SgSearchResults, sg_search_results, SG, SEARCH_RESULTS, SgPageWidget)

/* Adds the search bar and this panel. */
void sg_search_install (SgWindow *window);

G_END_DECLS
