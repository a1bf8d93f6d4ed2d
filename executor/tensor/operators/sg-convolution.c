/* A convolution is a matrix product of the weights with "columns": a matrix with a row for each
 * channel and tap of the kernel, which holds what that tap sees at each position of the grid. A
 * transposed convolution makes the columns by a product and adds them into the image. The columns
 * are made for a few lines of the grid at a time, a line being a run along the last axis. */

#include "config.h"

#include <string.h>

#include "executor/tensor/operators/sg-kernel.h"
#include "executor/tensor/operators/sg-matrix.h"
#include "executor/tensor/operators/sg-rearrange.h"

#define TILE_SIZE ((gint64) 1 << 20)

/* OpenBLAS packs the weights anew for each product, which must be wide enough to pay for that. */
#define MIN_TILE_WIDTH 512

/* What one tap sees along one line: padding, except within the span. */
typedef struct
{
  SgKernelRange span;
  gint64 offset; /* in a channel of the image, at the span's first position */
} Segment;

typedef struct
{
  SgOp *op;
  SgKernel window;
  gboolean is_transposed;
  SgTensor *image;
  SgTensor *grid;
  SgTensor *weights;
  gint64 n_groups;
  gint64 n_image_channels; /* in one group, like the next */
  gint64 n_grid_channels;
  gint64 image_plane;
  gint64 grid_plane;
  gint64 n_taps;
  gint64 line_length;
  gint64 n_lines;    /* in the current tile */
  Segment *segments; /* by tap, then by line of the tile */
  SgTensor *columns; /* NULL if the image can stand in for them */
} Convolution;

static Segment
find_segment (const SgKernel *window, gint64 tap, gint64 line)
{
  const SgWindowAxis *axis = &window->axes[window->rank - 1];
  gint64 start = tap % axis->kernel * axis->dilation - axis->before;
  Segment segment = { sg_span_within (start, axis->stride, axis->grid, axis->image) };
  gint64 stride = 1;

  segment.offset = start + segment.span.first * axis->stride;
  while (axis != window->axes)
    {
      gint64 position;

      tap /= axis->kernel;
      stride *= axis->image;
      axis--;
      position =
          line % axis->grid * axis->stride + tap % axis->kernel * axis->dilation - axis->before;
      line /= axis->grid;
      if (position < 0 || position >= axis->image)
        return (Segment){ 0 };
      segment.offset += position * stride;
    }

  return segment.span.first < segment.span.end ? segment : (Segment){ 0 };
}

static void
gather_columns (const Convolution *self, gint64 first_channel)
{
  gsize size = sg_element_type_get_size (self->image->type);
  gint64 step = self->window.axes[self->window.rank - 1].stride;
  gint64 n_segments = self->n_taps * self->n_lines;
  char *line = self->columns->data;

  for (gint64 channel = 0; channel < self->n_image_channels; channel++)
    {
      const char *plane = sg_tensor_at (self->image, (first_channel + channel) * self->image_plane);

      memset (line, 0, n_segments * self->line_length * size);
      for (gint64 i = 0; i < n_segments; i++, line += self->line_length * size)
        {
          Segment segment = self->segments[i];

          sg_copy_strided (line + segment.span.first * size, plane + segment.offset * size, step,
                           segment.span.end - segment.span.first, size);
        }
    }
}

static void
scatter_columns (const Convolution *self, gint64 first_channel)
{
  gint64 step = self->window.axes[self->window.rank - 1].stride;
  gint64 line = 0;

  for (gint64 channel = 0; channel < self->n_image_channels; channel++)
    for (gint64 i = 0; i < self->n_taps * self->n_lines; i++, line += self->line_length)
      {
        Segment segment = self->segments[i];
        gint64 to = (first_channel + channel) * self->image_plane + segment.offset;

        for (gint64 k = segment.span.first; k < segment.span.end; k++, to += step)
          if (self->image->type == SG_ELEMENT_FLOAT32)
            ((float *) self->image->data)[to] += ((float *) self->columns->data)[line + k];
          else
            ((double *) self->image->data)[to] += ((double *) self->columns->data)[line + k];
      }
}

/* @group counts on through the whole batch. */
static void
convolve_tile (const Convolution *self, gint64 group, gint64 first_line)
{
  SgElementType type = self->image->type;
  gint64 first_channel = group * self->n_image_channels;
  gint64 depth = self->n_image_channels * self->n_taps;
  gint64 width = self->n_lines * self->line_length;
  gint64 grid_start =
      group * self->n_grid_channels * self->grid_plane + first_line * self->line_length;
  SgMatrix grid = { sg_tensor_at (self->grid, grid_start), self->grid_plane };
  SgMatrix weights = { sg_tensor_at (self->weights,
                                     group % self->n_groups * self->n_grid_channels * depth),
                       depth, self->is_transposed };
  SgMatrix columns = { self->columns != NULL
                           ? self->columns->data
                           : sg_tensor_at (self->image, first_channel * self->image_plane),
                       width };

  if (self->is_transposed)
    {
      sg_op_multiply (self->op, &(SgProduct){ type, depth, width, self->n_grid_channels, weights,
                                              grid, columns, .alpha = 1 });
      if (self->op->error == NULL)
        scatter_columns (self, first_channel);
      return;
    }

  if (self->columns != NULL)
    gather_columns (self, first_channel);
  sg_op_multiply (self->op, &(SgProduct){ type, self->n_grid_channels, width, depth, weights,
                                          columns, grid, .alpha = 1, .beta = 1 });
}

static gboolean
needs_columns (const Convolution *self)
{
  for (guint i = 0; i < self->window.rank; i++)
    {
      const SgWindowAxis *axis = &self->window.axes[i];

      if (axis->kernel != 1 || axis->stride != 1 || axis->image != axis->grid)
        return TRUE;
    }

  return self->is_transposed;
}

/* Returns how many of @n_lines a tile takes. */
static gint64
prepare_tiles (Convolution *self, gint64 n_lines)
{
  gint64 depth = self->n_image_channels * self->n_taps;
  gint64 width = MAX (TILE_SIZE / (depth * (gint64) sg_element_type_get_size (self->image->type)),
                      MIN_TILE_WIDTH);
  gint64 n_tiles = MAX (self->grid_plane / MAX (width, self->line_length), 1);
  gint64 tile_lines = (n_lines + n_tiles - 1) / n_tiles;

  if (!needs_columns (self))
    return n_lines;

  self->columns = sg_op_new_tensor (self->op, self->image->type,
                                    &(SgShape){ 2, { depth, tile_lines * self->line_length } });
  self->segments = sg_op_new_buffer (self->op, self->n_taps * tile_lines, sizeof (Segment));
  return tile_lines;
}

static void
convolve (Convolution *self)
{
  guint rank = self->image->shape.rank;
  gint64 n_lines = sg_shape_count (&self->grid->shape, 2, rank - 1);
  gint64 tile_lines;

  if (self->grid->n_elements == 0 || self->image->n_elements == 0)
    return;

  self->n_image_channels = self->image->shape.dims[1] / self->n_groups;
  self->n_grid_channels = self->grid->shape.dims[1] / self->n_groups;
  self->image_plane = sg_shape_count (&self->image->shape, 2, rank);
  self->grid_plane = sg_shape_count (&self->grid->shape, 2, rank);
  self->n_taps = sg_shape_count (&self->weights->shape, 2, rank);
  self->line_length = self->grid->shape.dims[rank - 1];
  sg_op_check_work (self->op,
                    (double) self->grid->n_elements * self->n_image_channels * self->n_taps, TRUE);
  tile_lines = prepare_tiles (self, n_lines);

  for (gint64 first = 0; first < n_lines && self->op->error == NULL; first += tile_lines)
    {
      self->n_lines = MIN (tile_lines, n_lines - first);
      for (gint64 i = 0; self->segments != NULL && i < self->n_taps * self->n_lines; i++)
        self->segments[i] =
            find_segment (&self->window, i / self->n_lines, first + i % self->n_lines);

      for (gint64 group = 0;
           group < self->grid->shape.dims[0] * self->n_groups && self->op->error == NULL; group++)
        convolve_tile (self, group, first);
    }
}

static SgTensor *
spread_bias (SgOp *op, SgElementType type, const SgShape *shape)
{
  SgTensor *bias = sg_op_get_input (op, 2);
  SgShape along_channels = { shape->rank - 1, { shape->dims[1] } };

  if (bias == NULL)
    return sg_op_expand (op, sg_op_new_scalar (op, type, 0), shape);

  for (guint axis = 1; axis < along_channels.rank; axis++)
    along_channels.dims[axis] = 1;

  sg_op_check_alike (op, op->inputs[0], bias);
  return sg_op_expand (op, sg_op_reshape (op, sg_op_cast (op, bias, type), &along_channels), shape);
}

static SgTensor *
run_convolution (SgOp *op)
{
  SgElementType type = sg_working_type (op->inputs[0]->type);
  SgTensor *x = sg_op_cast (op, op->inputs[0], type);
  SgTensor *weights = op->inputs[1];
  SgShape shape = op->inputs[0]->shape;
  Convolution self = { op, .is_transposed = op->entry->variant,
                       .n_groups = sg_op_get_integer (op, "group", 1) };
  gint64 n_grid_channels, n_image_channels;
  SgTensor *result;

  if (!sg_op_check_alike (op, op->inputs[0], weights) ||
      !sg_op_check_valid (op, "group", self.n_groups > 0 && self.n_groups <= G_MAXINT32) ||
      !(self.is_transposed ? sg_kernel_init_transposed : sg_kernel_init) (&self.window, op, weights,
                                                                          &shape))
    return NULL;

  n_grid_channels = weights->shape.dims[0];
  n_image_channels = weights->shape.dims[1] * self.n_groups;
  sg_op_check_shapes (op, n_grid_channels % self.n_groups == 0 &&
                              shape.dims[1] ==
                                  (self.is_transposed ? n_grid_channels : n_image_channels));
  shape.dims[1] = self.is_transposed ? n_image_channels : n_grid_channels;

  self.weights = sg_op_cast (op, weights, type);
  result = spread_bias (op, type, &shape);
  if (result == NULL)
    return NULL;

  self.image = self.is_transposed ? result : x;
  self.grid = self.is_transposed ? x : result;
  convolve (&self);
  return sg_op_cast (op, result, op->inputs[0]->type);
}

const SgOperator sg_convolution_operators[] = {
  { "Conv", 1, 2, SG_TAKES_FLOATS, run_convolution, .variant = FALSE },
  { "ConvTranspose", 1, 2, SG_TAKES_FLOATS, run_convolution, .variant = TRUE },
  { NULL },
};
