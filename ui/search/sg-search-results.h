#pragma once

#include <adwaita.h>

#include "ui/search/sg-search.h"

G_BEGIN_DECLS

/* Lists the hits of a search under the graphs that hold them. */
#define SG_TYPE_SEARCH_RESULTS (sg_search_results_get_type ())
G_DECLARE_FINAL_TYPE (SgSearchResults, sg_search_results, SG, SEARCH_RESULTS, AdwBin)

SgSearchResults *sg_search_results_new (SgSearch *search);

/* Goes to the next or previous hit, beginning with the graph on show. @direction is 1 or -1. */
void sg_search_results_step (SgSearchResults *self, int direction);

G_END_DECLS
