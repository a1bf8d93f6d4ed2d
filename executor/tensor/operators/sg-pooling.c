/* A maximum or mean over a box is the same as one along each axis in turn, so each channel is
 * pooled in one pass for each axis, in doubles. */

#include "config.h"

#include <math.h>
#include <string.h>

#include "executor/tensor/operators/sg-kernel.h"
#include "model/tensor/sg-walk.h"

typedef enum
{
  POOL_MEAN,
  POOL_MAX,
} Pooling;

typedef struct
{
  double *values;
  gint64 *origins; /* where in the channel each maximum came from, if that is wanted */
} Plane;

typedef struct
{
  SgKernel window;
  Pooling pooling;
  gboolean counts_padding;
  Plane from;
  Plane to;
} Pool;

/* In each of these, @n_inner windows lie side by side; their taps are @step apart from @start on.
 */

static inline void
pool_means (const Pool *self,
            gint64 to,
            gint64 start,
            gint64 step,
            gint64 n_taps,
            gint64 n_inner,
            gint64 divisor)
{
  for (gint64 i = 0; i < n_inner; i++)
    {
      double sum = 0;

      for (gint64 tap = 0; tap < n_taps; tap++)
        sum += self->from.values[start + tap * step + i];
      self->to.values[to + i] = sum / divisor;
    }
}

static inline void
pool_maxima (const Pool *self, gint64 to, gint64 start, gint64 step, gint64 n_taps, gint64 n_inner)
{
  for (gint64 i = 0; i < n_inner; i++)
    {
      double best = -INFINITY;
      gboolean has_nan = FALSE;

      for (gint64 tap = 0; tap < n_taps; tap++)
        {
          double value = self->from.values[start + tap * step + i];

          best = value > best ? value : best;
          has_nan |= isnan (value) != 0;
        }
      self->to.values[to + i] = has_nan ? NAN : best;
    }
}

static void
trace_maxima (const Pool *self, gint64 to, gint64 start, gint64 step, gint64 n_taps, gint64 n_inner)
{
  for (gint64 i = 0; i < n_inner; i++)
    {
      self->to.origins[to + i] = 0;
      for (gint64 tap = n_taps; tap-- > 0;)
        {
          gint64 from = start + tap * step + i;

          if (self->from.values[from] == self->to.values[to + i] || isnan (self->from.values[from]))
            self->to.origins[to + i] = self->from.origins[from];
        }
    }
}

static void
pool_axis (const Pool *self, const SgWindowAxis *axis, gint64 n_outer, gint64 n_inner)
{
  gint64 step = axis->dilation * n_inner;

  for (gint64 position = 0; position < axis->grid; position++)
    {
      gint64 edge = position * axis->stride - axis->before;
      SgKernelRange taps = sg_span_within (edge, axis->dilation, axis->kernel, axis->image);
      SgKernelRange counted =
          !self->counts_padding ? taps
                                : sg_span_within (edge + axis->before, axis->dilation, axis->kernel,
                                                  axis->before + axis->image + axis->after);
      gint64 n_taps = taps.end - taps.first;
      gint64 first = n_taps > 0 ? edge + taps.first * axis->dilation : 0;

      for (gint64 outer = 0; outer < n_outer; outer++)
        {
          gint64 to = (outer * axis->grid + position) * n_inner;
          gint64 start = (outer * axis->image + first) * n_inner;

          if (self->pooling == POOL_MEAN)
            pool_means (self, to, start, step, n_taps, n_inner, counted.end - counted.first);
          else
            pool_maxima (self, to, start, step, n_taps, n_inner);
          if (self->to.origins != NULL)
            trace_maxima (self, to, start, step, n_taps, n_inner);
        }
    }
}

/* The last axis goes first, so that of equal maxima the first in row-major order wins. */
static void
pool_plane (Pool *self, const SgShape *input)
{
  gint64 n_inner = 1;

  for (guint i = self->window.rank; i-- > 0;)
    {
      Plane spent = self->from;

      pool_axis (self, &self->window.axes[i], sg_shape_count (input, 2, i + 2), n_inner);
      n_inner *= self->window.axes[i].grid;
      self->from = self->to;
      self->to = spent;
    }
}

static void
number_origins (gint64 *origins, const SgShape *input, gint64 first, gboolean is_column_major)
{
  SgWalk walk = { .offsets = { first } };

  for (guint axis = 2; axis < input->rank; axis++)
    sg_walk_add_stride (&walk, input->dims[axis],
                        is_column_major ? sg_shape_count (input, 2, axis)
                                        : sg_shape_count (input, axis + 1, input->rank));

  while (sg_walk_next (&walk))
    for (gint64 i = 0; i < walk.length; i++)
      origins[walk.position + i] = walk.offsets[0] + i * walk.steps[0];
}

static gboolean
prepare_planes (Pool *self, SgOp *op, gboolean wants_origins)
{
  Plane *planes[] = { &self->from, &self->to };
  SgShape room = { self->window.rank };
  double n_taps = 0;

  for (guint i = 0; i < room.rank; i++)
    {
      room.dims[i] = MAX (self->window.axes[i].image, self->window.axes[i].grid);
      n_taps += (double) MIN (self->window.axes[i].image, self->window.axes[i].kernel) *
                self->window.axes[i].grid / MAX (room.dims[i], 1);
    }

  for (guint i = 0; i < G_N_ELEMENTS (planes); i++)
    {
      SgTensor *values = sg_op_new_tensor (op, SG_ELEMENT_FLOAT64, &room);

      if (values == NULL || !sg_op_check_work (op,
                                               (n_taps + 1) * values->n_elements *
                                                   sg_shape_count (&op->inputs[0]->shape, 0, 2),
                                               FALSE))
        return FALSE;

      planes[i]->values = values->data;
      if (wants_origins)
        planes[i]->origins = sg_op_new_buffer (op, values->n_elements, sizeof (gint64));
    }

  return op->error == NULL;
}

static SgTensor *
pool (Pool *self, SgOp *op, const SgShape *shape, gboolean wants_origins, gboolean is_column_major)
{
  SgTensor *x = op->inputs[0];
  SgTensor *result = sg_op_new_tensor (op, x->type, shape);
  SgTensor *origins = wants_origins ? sg_op_new_tensor (op, SG_ELEMENT_INT64, shape) : NULL;
  gint64 n_in, n_out;

  /* Doubles do not hold every 64-bit integer. */
  sg_op_check_supported (op, "X", sg_is_float (x->type) || sg_element_type_get_size (x->type) < 8);
  if (op->error != NULL || !prepare_planes (self, op, wants_origins))
    return NULL;

  n_in = sg_shape_count (&x->shape, 2, shape->rank);
  n_out = sg_shape_count (shape, 2, shape->rank);
  for (gint64 channel = 0; channel * n_out < result->n_elements && sg_op_can_go_on (op); channel++)
    {
      sg_elements_convert (SG_ELEMENT_FLOAT64, self->from.values, x->type,
                           sg_tensor_at (x, channel * n_in), n_in);
      if (wants_origins)
        number_origins (self->from.origins, &x->shape, channel * n_in, is_column_major);

      pool_plane (self, &x->shape);

      sg_elements_convert (x->type, sg_tensor_at (result, channel * n_out), SG_ELEMENT_FLOAT64,
                           self->from.values, n_out);
      if (wants_origins)
        memcpy (sg_tensor_at (origins, channel * n_out), self->from.origins,
                n_out * sizeof (gint64));
    }

  sg_op_set_output (op, 1, origins);
  return result;
}

static SgTensor *
run_pool (SgOp *op)
{
  Pool self = { .pooling = op->entry->variant };
  gboolean is_max = self.pooling == POOL_MAX;
  gboolean is_column_major = is_max && sg_op_get_integer (op, "storage_order", 0) != 0;
  SgShape shape = op->inputs[0]->shape;

  self.counts_padding = !is_max && sg_op_get_integer (op, "count_include_pad", 0) != 0;
  if (!sg_kernel_init (&self.window, op, NULL, &shape))
    return NULL;

  return pool (&self, op, &shape, is_max && sg_op_wants_output (op, 1), is_column_major);
}

static SgTensor *
run_global_pool (SgOp *op)
{
  Pool self = { .pooling = op->entry->variant };
  SgShape shape = op->inputs[0]->shape;

  if (!sg_op_check_shapes (op, shape.rank >= 2))
    return NULL;

  for (guint axis = 2; axis < shape.rank; axis++)
    {
      self.window.axes[self.window.rank++] = (SgWindowAxis){
        .image = shape.dims[axis], .grid = 1, .kernel = shape.dims[axis], .stride = 1, .dilation = 1
      };
      shape.dims[axis] = 1;
    }

  return pool (&self, op, &shape, FALSE, FALSE);
}

const SgOperator sg_pooling_operators[] = {
  { "AveragePool", 1, 1, SG_TAKES_FLOATS, run_pool, .variant = POOL_MEAN },
  { "GlobalAveragePool", 1, 1, SG_TAKES_FLOATS, run_global_pool, .variant = POOL_MEAN },
  { "GlobalMaxPool", 1, 1, SG_TAKES_FLOATS, run_global_pool, .variant = POOL_MAX },
  { "MaxPool", 1, 1, SG_TAKES_NUMBERS, run_pool, .variant = POOL_MAX },
  { NULL },
};
