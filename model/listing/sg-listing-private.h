#pragma once

#include "model/listing/sg-listing.h"

G_BEGIN_DECLS

/* Takes @lines, an array of SgLine whose text and nodes are in @arena or the graph. */
SgListing *sg_listing_new_for_lines (SgGraph *graph, GArray *lines, SgArena *arena);

G_END_DECLS
