#pragma once

#include "executor/tensor/operators/sg-op.h"

G_BEGIN_DECLS

/* The geometry of a kernel that slides over an image. At position p of the grid, its tap t lies at
 * p × stride + t × dilation - before in the image. The image is the input and the grid the output,
 * except in a transposed convolution. */

typedef struct
{
  gint64 image;
  gint64 grid;
  gint64 kernel;
  gint64 stride;
  gint64 dilation;
  gint64 before; /* padding */
  gint64 after;
} SgWindowAxis;

typedef struct
{
  guint rank;
  SgWindowAxis axes[SG_MAX_RANK];
} SgKernel;

/* From @first up to but not including @end. */
typedef struct
{
  gint64 first;
  gint64 end;
} SgKernelRange;

/* Each reads the attributes, and sets the spatial axes of @shape to those of the output. @weights
 * is NULL for pooling. */
gboolean sg_kernel_init (SgKernel *self, SgOp *op, const SgTensor *weights, SgShape *shape);
gboolean sg_kernel_init_transposed (SgKernel *self,
                                    SgOp *op,
                                    const SgTensor *weights,
                                    SgShape *shape);

/* Those i below @count for which @start + i × @step lies within @length. */
static inline SgKernelRange
sg_span_within (gint64 start, gint64 step, gint64 count, gint64 length)
{
  SgKernelRange span = { 0, count };

  if (start < 0)
    span.first = MIN ((step - 1 - start) / step, count);
  if (start + (count - 1) * step >= length)
    span.end = MAX ((length - start + step - 1) / step, span.first);
  return span;
}

G_END_DECLS
