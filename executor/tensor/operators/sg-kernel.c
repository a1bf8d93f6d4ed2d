#include "config.h"

#include "executor/tensor/operators/sg-kernel.h"

#include <glib/gi18n.h>

#include "util/sg-error.h"

/* Small enough that no product of two sizes overflows. */
#define MAX_SIZE ((gint64) 1 << 30)

typedef enum
{
  PADDING_EXPLICIT,
  PADDING_VALID,
  PADDING_SAME_UPPER,
  PADDING_SAME_LOWER,
} Padding;

/* Fills @sizes with the attribute's @length items, or with @fallback. Says whether it is given. */
static gboolean
get_sizes (SgOp *op, const char *name, guint length, gint64 least, gint64 fallback, gint64 *sizes)
{
  SgIntegers list = sg_op_get_integers (op, name);
  gboolean is_given = list.length > 0 && sg_op_check_valid (op, name, list.length == length);

  for (guint i = 0; i < length; i++)
    {
      sizes[i] = fallback;
      if (is_given && sg_op_check_valid (op, name, list.items[i] >= least) &&
          sg_op_check (op, list.items[i] <= MAX_SIZE, SG_ERROR_LIMIT,
                       /* Translators: %s is the name of an attribute, such as “strides”. */
                       _ ("“%s” is beyond the limit of 2³⁰"), name))
        sizes[i] = list.items[i];
    }

  return is_given;
}

static Padding
read_attributes (SgKernel *self, SgOp *op, const SgTensor *weights)
{
  static const char *const paddings[] = { "NOTSET", "VALID", "SAME_UPPER", "SAME_LOWER", NULL };
  guint rank = op->inputs[0]->shape.rank;
  gint64 kernel[SG_MAX_RANK], strides[SG_MAX_RANK], dilations[SG_MAX_RANK], pads[2 * SG_MAX_RANK];
  Padding padding = sg_op_get_choice (op, "auto_pad", paddings);
  gboolean has_kernel;

  self->rank = sg_op_check_shapes (op, rank > 2 && (weights == NULL || weights->shape.rank == rank))
                   ? rank - 2
                   : 0;
  has_kernel = get_sizes (op, "kernel_shape", self->rank, 1, 0, kernel);
  get_sizes (op, "strides", self->rank, 1, 1, strides);
  get_sizes (op, "dilations", self->rank, 1, 1, dilations);
  get_sizes (op, "pads", 2 * self->rank, 0, 0, pads);

  for (guint i = 0; i < self->rank; i++)
    {
      gint64 size = weights != NULL ? weights->shape.dims[i + 2] : kernel[i];

      sg_op_check_valid (op, "kernel_shape", size > 0 && (!has_kernel || size == kernel[i]));
      sg_op_check_valid (op, "pads",
                         padding == PADDING_EXPLICIT || pads[i] + pads[self->rank + i] == 0);
      self->axes[i] = (SgWindowAxis){ .kernel = size,
                                      .stride = strides[i],
                                      .dilation = dilations[i],
                                      .before = pads[i],
                                      .after = pads[self->rank + i] };
    }

  return padding;
}

static gint64
get_extent (const SgWindowAxis *axis)
{
  return (axis->kernel - 1) * axis->dilation + 1;
}

/* How far the windows reach beyond the image. */
static gint64
get_overhang (const SgWindowAxis *axis)
{
  return (axis->grid - 1) * axis->stride + get_extent (axis) - axis->image;
}

static void
pad_evenly (SgWindowAxis *axis, gint64 total, Padding padding)
{
  axis->before = (total + (padding != PADDING_SAME_UPPER)) / 2;
  axis->after = total - axis->before;
}

static gboolean
fit_grid (SgWindowAxis *axis, gboolean rounds_up)
{
  gint64 room = axis->image + axis->before + axis->after - get_extent (axis);

  if (rounds_up)
    room += axis->stride - 1;
  axis->grid = room / axis->stride + 1;

  /* The last window has to begin before the image ends. */
  if (rounds_up && (axis->grid - 1) * axis->stride >= axis->image + axis->before)
    axis->grid--;
  return room >= 0;
}

gboolean
sg_kernel_init (SgKernel *self, SgOp *op, const SgTensor *weights, SgShape *shape)
{
  Padding padding = read_attributes (self, op, weights);
  gboolean rounds_up = weights == NULL && sg_op_get_integer (op, "ceil_mode", 0) != 0;

  for (guint i = 0; i < self->rank; i++)
    {
      SgWindowAxis *axis = &self->axes[i];

      axis->image = op->inputs[0]->shape.dims[i + 2];
      if (padding < PADDING_SAME_UPPER)
        sg_op_check_shapes (op, fit_grid (axis, rounds_up && padding == PADDING_EXPLICIT));
      else
        {
          axis->grid = (axis->image + axis->stride - 1) / axis->stride;

          /* Windows that fall short of the image are centred on it only in pooling. */
          pad_evenly (axis, MAX (get_overhang (axis), weights != NULL ? 0 : G_MININT64), padding);
        }
      shape->dims[i + 2] = axis->grid;
    }

  return op->error == NULL;
}

gboolean
sg_kernel_init_transposed (SgKernel *self, SgOp *op, const SgTensor *weights, SgShape *shape)
{
  Padding padding = read_attributes (self, op, weights);
  gint64 extras[SG_MAX_RANK], sizes[SG_MAX_RANK];
  gboolean has_sizes = get_sizes (op, "output_shape", self->rank, 0, 0, sizes);

  get_sizes (op, "output_padding", self->rank, 0, 0, extras);
  for (guint i = 0; i < self->rank; i++)
    {
      SgWindowAxis *axis = &self->axes[i];

      axis->grid = op->inputs[0]->shape.dims[i + 2];
      if (!has_sizes && padding < PADDING_SAME_UPPER)
        axis->image = (axis->grid - 1) * axis->stride + get_extent (axis) + extras[i] -
                      axis->before - axis->after;
      else
        {
          axis->image = has_sizes ? sizes[i] : axis->grid * axis->stride;
          pad_evenly (axis, MAX (get_overhang (axis) + extras[i], 0), padding);
        }
      shape->dims[i + 2] = axis->image;
    }

  return op->error == NULL;
}
