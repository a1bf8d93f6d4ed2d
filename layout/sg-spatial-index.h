#pragma once

#include "layout/engines/sg-layout.h"

G_BEGIN_DECLS

/* A packed R-tree: it is built once, and then any thread may search it. */
typedef struct _SgSpatialIndex SgSpatialIndex;

typedef struct
{
  float left;
  float top;
  float right;
  float bottom;
  guint id;
} SgSpatialEntry;

/* Rounds outwards. */
SgSpatialEntry sg_spatial_entry_make (const SgRect *rect, guint id);

/* Takes @entries, an array of SgSpatialEntry. */
SgSpatialIndex *sg_spatial_index_new (GArray *entries);
void sg_spatial_index_free (SgSpatialIndex *self);

/* The ids of the entries that touch @area, in no order. Of a group of neighbours that fits into a
 * square of side @grain, only one is returned, so that the cost follows the pixels and not the
 * entries. */
GArray *sg_spatial_index_search (const SgSpatialIndex *self, const SgRect *area, double grain);

/* The same with nothing left out, in ascending order. */
GArray *sg_spatial_index_search_sorted (const SgSpatialIndex *self, const SgRect *area);

G_END_DECLS
