#pragma once

#include "executor/tensor/operators/sg-op.h"

G_BEGIN_DECLS

/* Reads a tensor a row at a time in a wide type, so that an operator needs one loop for all types.
 * A row spans all axes from some first one on. */
typedef struct
{
  const SgTensor *tensor;
  SgElementType type;
  gint64 n_rows; /* 0 if the op has failed */
  gint64 length;
  SgWide *items;
} SgRows;

static inline SgRows
sg_op_get_rows (SgOp *op, const SgTensor *tensor, guint first_axis, SgElementType type)
{
  SgRows rows = { tensor, type };

  if (tensor == NULL || op->error != NULL)
    return rows;

  rows.length = sg_shape_count (&tensor->shape, first_axis, tensor->shape.rank);
  rows.items = sg_op_new_buffer (op, rows.length, sizeof (SgWide));
  rows.n_rows = rows.items != NULL ? sg_shape_count (&tensor->shape, 0, first_axis) : 0;
  return rows;
}

static inline SgWide *
sg_rows_read (const SgRows *self, gint64 row)
{
  sg_elements_convert (self->type, self->items, self->tensor->type,
                       sg_tensor_at (self->tensor, row * self->length), self->length);
  return self->items;
}

/* Writes the items, as they are now, to a tensor with rows of the same length. */
static inline void
sg_rows_write (const SgRows *self, gint64 row, SgTensor *result)
{
  sg_elements_convert (result->type, sg_tensor_at (result, row * self->length), self->type,
                       self->items, self->length);
}

G_END_DECLS
