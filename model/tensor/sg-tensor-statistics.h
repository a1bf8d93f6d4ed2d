#pragma once

#include "model/tensor/sg-tensor.h"

G_BEGIN_DECLS

#define SG_MAX_HISTOGRAM_BINS 48

typedef struct
{
  gint64 minimum_index; /* of an element that is not NaN, or -1 if there is none */
  gint64 maximum_index;
  gint64 n_nans;
  gint64 n_infinities;

  /* These describe the finite elements. The first three are NaN if there is none. */
  double mean;
  double low;
  double high;
  guint n_bins; /* of equal width, from low to high; a few integers get one each */
  gint64 bins[SG_MAX_HISTOGRAM_BINS];
} SgTensorStatistics;

void sg_tensor_measure (const SgTensor *self, SgTensorStatistics *statistics);

/* Where a finite @number lies from low, 0, to high, 1. */
double sg_tensor_statistics_locate (const SgTensorStatistics *self, double number);

G_END_DECLS
