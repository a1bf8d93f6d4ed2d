#pragma once

#include <gtk/gtk.h>

#include "model/tensor/sg-slice.h"
#include "model/tensor/sg-tensor-statistics.h"

G_BEGIN_DECLS

/* A slice of a tensor as coloured cells, on the scale of the whole tensor. */
#define SG_TYPE_HEAT_MAP (sg_heat_map_get_type ())
G_DECLARE_FINAL_TYPE (SgHeatMap, sg_heat_map, SG, HEAT_MAP, GtkWidget)

void sg_heat_map_show (SgHeatMap *self,
                       SgTensor *tensor,
                       SgGrid grid,
                       const SgTensorStatistics *statistics);
void sg_heat_map_clear (SgHeatMap *self);

G_END_DECLS
