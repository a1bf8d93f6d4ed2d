#include "config.h"

#include "model/tensor/sg-tensor-statistics.h"

#include <math.h>

#define CHUNK_LENGTH 512

static gint64
read_chunk (const SgTensor *tensor, gint64 start, SgElementType type, SgWide chunk[CHUNK_LENGTH])
{
  gint64 length = MIN (CHUNK_LENGTH, tensor->n_elements - start);

  sg_elements_convert (type, chunk, tensor->type, sg_tensor_at (tensor, start), length);
  return length;
}

static inline gboolean
is_less (SgElementType type, SgWide a, SgWide b)
{
  if (type == SG_ELEMENT_FLOAT64)
    return a.real < b.real;
  return type == SG_ELEMENT_INT64 ? a.integer < b.integer : a.natural < b.natural;
}

/* Doubles would not tell large integers apart. */
static void
find_extremes (const SgTensor *tensor, SgTensorStatistics *self)
{
  SgElementType type = sg_element_type_widen (tensor->type);
  SgWide chunk[CHUNK_LENGTH];
  SgWide minimum = { 0 };
  SgWide maximum = { 0 };

  for (gint64 start = 0; start < tensor->n_elements; start += CHUNK_LENGTH)
    for (gint64 i = 0, n = read_chunk (tensor, start, type, chunk); i < n; i++)
      {
        if (type == SG_ELEMENT_FLOAT64 && isnan (chunk[i].real))
          continue;
        if (self->minimum_index < 0 || is_less (type, chunk[i], minimum))
          {
            minimum = chunk[i];
            self->minimum_index = start + i;
          }
        if (self->maximum_index < 0 || is_less (type, maximum, chunk[i]))
          {
            maximum = chunk[i];
            self->maximum_index = start + i;
          }
      }
}

static gboolean
summarize (const SgTensor *tensor, SgTensorStatistics *self)
{
  SgWide chunk[CHUNK_LENGTH];
  double low = INFINITY;
  double high = -INFINITY;
  long double sum = 0;

  for (gint64 start = 0; start < tensor->n_elements; start += CHUNK_LENGTH)
    for (gint64 i = 0, n = read_chunk (tensor, start, SG_ELEMENT_FLOAT64, chunk); i < n; i++)
      if (isnan (chunk[i].real))
        self->n_nans++;
      else if (isinf (chunk[i].real))
        self->n_infinities++;
      else
        {
          low = MIN (low, chunk[i].real);
          high = MAX (high, chunk[i].real);
          sum += chunk[i].real;
        }

  if (low > high)
    return FALSE;

  self->low = low;
  self->high = high;
  self->mean = (double) (sum / (tensor->n_elements - self->n_nans - self->n_infinities));
  return TRUE;
}

static void
fill_bins (const SgTensor *tensor, SgTensorStatistics *self)
{
  gboolean is_float = sg_element_type_get_kind (tensor->type) == SG_KIND_FLOAT;
  double range = self->high - self->low;
  SgWide chunk[CHUNK_LENGTH];

  self->n_bins = SG_MAX_HISTOGRAM_BINS;
  if (range == 0 || (!is_float && range < SG_MAX_HISTOGRAM_BINS))
    self->n_bins = (guint) range + 1;

  for (gint64 start = 0; start < tensor->n_elements; start += CHUNK_LENGTH)
    for (gint64 i = 0, n = read_chunk (tensor, start, SG_ELEMENT_FLOAT64, chunk); i < n; i++)
      if (isfinite (chunk[i].real))
        {
          guint bin = (guint) (sg_tensor_statistics_locate (self, chunk[i].real) * self->n_bins);

          self->bins[MIN (bin, self->n_bins - 1)]++;
        }
}

void
sg_tensor_measure (const SgTensor *self, SgTensorStatistics *statistics)
{
  *statistics = (SgTensorStatistics){
    .minimum_index = -1, .maximum_index = -1, .mean = NAN, .low = NAN, .high = NAN
  };

  find_extremes (self, statistics);
  if (summarize (self, statistics))
    fill_bins (self, statistics);
}

double
sg_tensor_statistics_locate (const SgTensorStatistics *self, double number)
{
  /* Halves, because the whole range may overflow. */
  double half_range = self->high / 2 - self->low / 2;

  return half_range > 0 ? (number / 2 - self->low / 2) / half_range : 0.5;
}
