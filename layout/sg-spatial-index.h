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
  guint tag; /* for the owner: enough to draw it from afar without looking it up */
} SgSpatialEntry;

/* Rounds outwards. */
SgSpatialEntry sg_spatial_entry_make (const SgRect *rect, guint id, guint tag);

/* Takes @entries, an array of SgSpatialEntry. */
SgSpatialIndex *sg_spatial_index_new (GArray *entries);
void sg_spatial_index_free (SgSpatialIndex *self);

typedef void (*SgSpatialFunc) (const SgSpatialEntry *entry, gpointer user_data);

/* Calls @visit for the entries that touch @area, in no order. A group of neighbours that fits into
 * a square of side @grain is visited once, with the id and tag of one member, so that the cost
 * follows the pixels and not the entries. */
void sg_spatial_index_visit (const SgSpatialIndex *self,
                             const SgRect *area,
                             double grain,
                             SgSpatialFunc visit,
                             gpointer user_data);

/* Their ids, in ascending order. */
GArray *sg_spatial_index_search (const SgSpatialIndex *self, const SgRect *area, double grain);

G_END_DECLS
