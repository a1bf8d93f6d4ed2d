#pragma once

#include "model/listing/sg-listing-rules.h"

G_BEGIN_DECLS

extern const SgListingRules sg_graal_listing;

G_END_DECLS
