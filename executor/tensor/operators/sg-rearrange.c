#include "config.h"

#include "executor/tensor/operators/sg-rearrange.h"

#include <string.h>

static gint64
get_dim_from_end (const SgShape *shape, guint distance)
{
  return distance < shape->rank ? shape->dims[shape->rank - 1 - distance] : 1;
}

gboolean
sg_op_broadcast (SgOp *op, SgShape *shape, const SgShape *other)
{
  SgShape result = { MAX (shape->rank, other->rank) };
  gboolean fits = TRUE;

  for (guint distance = 0; distance < result.rank; distance++)
    {
      gint64 a = get_dim_from_end (shape, distance);
      gint64 b = get_dim_from_end (other, distance);

      fits &= a == b || a == 1 || b == 1;
      result.dims[result.rank - 1 - distance] = a == 1 ? b : a;
    }

  *shape = result;
  return sg_op_check_shapes (op, fits);
}

gboolean
sg_op_check_broadcasts_to (SgOp *op, const SgTensor *tensor, const SgShape *shape)
{
  SgShape widened = *shape;

  if (tensor != NULL)
    sg_op_broadcast (op, &widened, &tensor->shape);
  return sg_op_check_shapes (op, sg_shape_equal (&widened, shape));
}

void
sg_walk_init_broadcast (SgWalk *walk,
                        const SgShape *shape,
                        const SgShape *const *operands,
                        guint n_operands)
{
  *walk = (SgWalk){ 0 };
  for (guint axis = 0; axis < shape->rank; axis++)
    {
      guint distance = shape->rank - 1 - axis;
      gint64 strides[SG_WALK_MAX_OPERANDS] = { 0 };

      for (guint k = 0; k < n_operands; k++)
        if (get_dim_from_end (operands[k], distance) != 1)
          strides[k] =
              sg_shape_count (operands[k], operands[k]->rank - distance, operands[k]->rank);
      sg_walk_add_axis (walk, shape->dims[axis], strides);
    }
}

SgTensor *
sg_op_collect (SgOp *op, SgTensor *tensor, const SgShape *shape, SgWalk *walk)
{
  SgTensor *result = sg_op_new_tensor (op, tensor->type, shape);

  if (result != NULL)
    sg_walk_copy (walk, result->data, tensor->data, sg_element_type_get_size (tensor->type));
  return result;
}

SgTensor *
sg_op_expand (SgOp *op, SgTensor *tensor, const SgShape *shape)
{
  SgTensor *result = tensor != NULL ? sg_op_new_tensor (op, tensor->type, shape) : NULL;
  SgWalk walk;

  if (result == NULL || !sg_op_check_broadcasts_to (op, tensor, shape))
    return NULL;

  sg_walk_init_broadcast (&walk, shape, (const SgShape *[]){ &tensor->shape }, 1);
  sg_walk_copy (&walk, result->data, tensor->data, sg_element_type_get_size (tensor->type));
  return result;
}

SgTensor *
sg_op_transpose (SgOp *op, SgTensor *tensor, const guint *order)
{
  gint64 strides[SG_MAX_RANK];
  SgShape shape = { 0 };
  gboolean moves_elements = FALSE;
  SgWalk walk = { 0 };
  guint previous = 0;

  if (tensor == NULL)
    return NULL;

  shape.rank = tensor->shape.rank;
  sg_shape_get_strides (&tensor->shape, strides);
  for (guint axis = 0; axis < shape.rank; axis++)
    {
      shape.dims[axis] = tensor->shape.dims[order[axis]];
      sg_walk_add_stride (&walk, shape.dims[axis], strides[order[axis]]);
      if (shape.dims[axis] > 1)
        {
          moves_elements |= order[axis] < previous;
          previous = order[axis];
        }
    }

  return moves_elements ? sg_op_collect (op, tensor, &shape, &walk)
                        : sg_op_reshape (op, tensor, &shape);
}

SgTensor *
sg_op_move_axis (SgOp *op, SgTensor *tensor, guint from, guint to)
{
  guint order[SG_MAX_RANK];
  guint next = 0;

  if (tensor == NULL || op->error != NULL)
    return NULL;

  for (guint axis = 0; axis < tensor->shape.rank; axis++)
    {
      next += next == from;
      order[axis] = axis == to ? from : next++;
    }

  return sg_op_transpose (op, tensor, order);
}

SgTensor *
sg_op_take (SgOp *op, SgTensor *tensor, guint axis, SgIntegers indexes, const SgTensor *filler)
{
  SgShape shape = tensor->shape;
  gsize element_size = sg_element_type_get_size (tensor->type);
  gint64 n_outer = sg_shape_count (&shape, 0, axis);
  gint64 n_inner = sg_shape_count (&shape, axis + 1, shape.rank);
  gsize size = n_inner * element_size;
  const char *from = tensor->data;
  SgTensor *result;
  char *to;

  shape.dims[axis] = indexes.length;
  result = sg_op_new_tensor (op, tensor->type, &shape);
  if (result == NULL)
    return NULL;

  to = result->data;
  for (gint64 outer = 0; outer < n_outer; outer++, from += tensor->shape.dims[axis] * size)
    for (gint64 i = 0; i < indexes.length; i++, to += size)
      if (indexes.items[i] < 0)
        sg_copy_strided (to, filler->data, 0, n_inner, element_size);
      else if (size == sizeof (float))
        memcpy (to, from + indexes.items[i] * size, sizeof (float));
      else
        memcpy (to, from + indexes.items[i] * size, size);

  return result;
}
