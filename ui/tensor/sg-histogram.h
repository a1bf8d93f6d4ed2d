#pragma once

#include <gtk/gtk.h>

#include "model/tensor/sg-tensor-statistics.h"

G_BEGIN_DECLS

/* The bars of a tensor's histogram, over a strip that is the heat map's scale. */
#define SG_TYPE_HISTOGRAM (sg_histogram_get_type ())
G_DECLARE_FINAL_TYPE (SgHistogram, sg_histogram, SG, HISTOGRAM, GtkWidget)

void sg_histogram_set_statistics (SgHistogram *self, const SgTensorStatistics *statistics);

G_END_DECLS
