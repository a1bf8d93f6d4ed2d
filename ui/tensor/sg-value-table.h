#pragma once

#include <gtk/gtk.h>

#include "model/tensor/sg-slice.h"
#include "model/tensor/sg-tensor-statistics.h"

G_BEGIN_DECLS

/* A slice of a tensor as numbers, for a scrolled window. It draws the cells in sight itself, since
 * GtkColumnView makes widgets for every column. */
#define SG_TYPE_VALUE_TABLE (sg_value_table_get_type ())
G_DECLARE_FINAL_TYPE (SgValueTable, sg_value_table, SG, VALUE_TABLE, GtkWidget)

void sg_value_table_show (SgValueTable *self,
                          SgTensor *tensor,
                          SgGrid grid,
                          const SgTensorStatistics *statistics);
void sg_value_table_clear (SgValueTable *self);

/* Scrolls to an element of the tensor, which must be in the grid. */
void sg_value_table_reveal (SgValueTable *self, gint64 index);

G_END_DECLS
