/* Operators that make tensors, or give the same elements another shape or order. */

#include "config.h"

#include <math.h>
#include <string.h>

#include "executor/tensor/operators/sg-rearrange.h"
#include "model/tensor/sg-dataflow.h"

static SgTensor *
run_identity (SgOp *op)
{
  return op->inputs[0];
}

static SgTensor *
make_integers (SgOp *op, const SgShape *shape, const gint64 *items)
{
  SgTensor *result = sg_op_new_tensor (op, SG_ELEMENT_INT64, shape);

  if (result != NULL)
    memcpy (result->data, items, sg_tensor_get_size (result));
  return result;
}

static SgTensor *
load_value (SgOp *op)
{
  SgStoredTensor *stored =
      sg_dataflow_get_stored (sg_op_get_attribute (op, "value", SG_VALUE_PAYLOAD));

  return stored != NULL ? sg_op_adopt (op, sg_stored_tensor_load (stored, &op->error)) : NULL;
}

static SgTensor *
run_constant (SgOp *op)
{
  const SgValue *integer = sg_op_get_attribute (op, "value_int", SG_VALUE_INTEGER);
  const SgValue *real = sg_op_get_attribute (op, "value_float", SG_VALUE_FLOAT);
  SgTensor *forms[] = {
    load_value (op),
    sg_op_get_list (op, "value_ints", SG_VALUE_INTEGER),
    sg_op_get_list (op, "value_floats", SG_VALUE_FLOAT),
    integer != NULL ? make_integers (op, &(SgShape){ 0 }, &integer->integer) : NULL,
    real != NULL ? sg_op_new_scalar (op, SG_ELEMENT_FLOAT32, real->real) : NULL,
  };
  SgTensor *result = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (forms); i++)
    if (forms[i] != NULL && sg_op_check_valid (op, "value", result == NULL))
      result = forms[i];
  return result;
}

static SgTensor *
run_constant_of_shape (SgOp *op)
{
  SgTensor *value = load_value (op);
  SgShape shape;

  if (!sg_op_check_valid (op, "value", value == NULL || value->n_elements == 1) ||
      !sg_op_init_shape (op, &shape, sg_op_get_input_integers (op, 0)))
    return NULL;

  value = value != NULL ? sg_op_reshape (op, value, &(SgShape){ 0 })
                        : sg_op_new_scalar (op, SG_ELEMENT_FLOAT32, 0);
  return sg_op_expand (op, value, &shape);
}

static gint64
count_real_range (double start, double limit, double delta)
{
  double count = ceil ((limit - start) / delta);

  return count > 0 ? (gint64) MIN (count, 0x1p62) : 0;
}

static gint64
count_integer_range (gint64 start, gint64 limit, gint64 delta)
{
  guint64 distance = delta > 0 ? (guint64) limit - start : (guint64) start - limit;
  guint64 step = delta > 0 ? (guint64) delta : -(guint64) delta;

  if (delta > 0 ? limit <= start : limit >= start)
    return 0;
  return MIN ((distance - 1) / step + 1, (guint64) G_MAXINT64);
}

static SgTensor *
run_range (SgOp *op)
{
  SgElementType type = op->inputs[0]->type;
  SgElementType wide_type = sg_is_float (type) ? SG_ELEMENT_FLOAT64 : SG_ELEMENT_INT64;
  SgWide start, limit, delta;
  SgWide *bounds[] = { &start, &limit, &delta };
  SgTensor *result;

  for (guint i = 0; i < G_N_ELEMENTS (bounds); i++)
    {
      if (!sg_op_check_variadic (op) || sg_op_get_scalar_input (op, i) == NULL)
        return NULL;
      sg_elements_convert (wide_type, bounds[i], type, op->inputs[i]->data, 1);
    }

  /* It says how precisely 16-bit floats are computed. */
  sg_op_check_supported (op, "stash_type", sg_op_get_integer (op, "stash_type", 1) == 1);

  if (!sg_op_check_valid (op, "delta", sg_tensor_get_double (op->inputs[2], 0) != 0))
    return NULL;

  result = sg_op_new_vector (
      op, wide_type,
      sg_is_float (type) ? count_real_range (start.real, limit.real, delta.real)
                         : count_integer_range (start.integer, limit.integer, delta.integer));
  for (gint64 i = 0; result != NULL && i < result->n_elements; i++)
    if (wide_type == SG_ELEMENT_FLOAT64)
      ((double *) result->data)[i] = start.real + i * delta.real;
    else
      ((guint64 *) result->data)[i] = start.natural + i * delta.natural;

  return sg_op_cast (op, result, type);
}

static gint64
clamp_axis (gint64 axis, gint64 rank)
{
  return CLAMP (axis < 0 ? axis + rank : axis, 0, rank);
}

static SgTensor *
run_shape (SgOp *op)
{
  const SgShape *shape = &op->inputs[0]->shape;
  gint64 start = clamp_axis (sg_op_get_integer (op, "start", 0), shape->rank);
  gint64 end = clamp_axis (sg_op_get_integer (op, "end", shape->rank), shape->rank);

  return make_integers (op, &(SgShape){ 1, { MAX (end - start, 0) } }, shape->dims + start);
}

static SgTensor *
run_size (SgOp *op)
{
  return make_integers (op, &(SgShape){ 0 }, &op->inputs[0]->n_elements);
}

static SgTensor *
run_reshape (SgOp *op)
{
  SgTensor *x = op->inputs[0];
  gboolean allows_zero = sg_op_get_integer (op, "allowzero", 0) != 0;
  gint64 *inferred = NULL;
  gint64 n_known;
  SgShape shape;

  if (!sg_op_init_shape (op, &shape, sg_op_get_input_integers (op, 1)))
    return NULL;

  for (guint axis = 0; axis < shape.rank; axis++)
    if (shape.dims[axis] == 0 && !allows_zero)
      shape.dims[axis] = axis < x->shape.rank ? x->shape.dims[axis] : -1;
    else if (shape.dims[axis] == -1 && inferred == NULL)
      {
        inferred = &shape.dims[axis];
        *inferred = 1;
      }

  if (!sg_op_check_valid (op, "shape", sg_shape_check (&shape, 1, SG_MAX_TENSOR_SIZE, NULL)))
    return NULL;

  n_known = sg_shape_count (&shape, 0, shape.rank);
  if (inferred != NULL && sg_op_check_valid (op, "shape", n_known > 0))
    *inferred = x->n_elements / n_known;
  return sg_op_reshape (op, x, &shape);
}

static SgTensor *
run_flatten (SgOp *op)
{
  const SgShape *shape = &op->inputs[0]->shape;
  gint64 given = sg_op_get_integer (op, "axis", 1);
  guint axis = given == shape->rank ? shape->rank : sg_op_resolve_axis (op, given, shape->rank);

  return sg_op_reshape (
      op, op->inputs[0],
      &(SgShape){ 2,
                  { sg_shape_count (shape, 0, axis), sg_shape_count (shape, axis, shape->rank) } });
}

static SgTensor *
run_squeeze (SgOp *op)
{
  SgTensor *x = op->inputs[0];
  SgIntegers axes = sg_op_get_moved_integers (op, "axes", 1, 13);
  guint mask = sg_op_resolve_axes (op, axes, x->shape.rank);
  SgShape shape = { 0 };

  for (guint axis = 0; axis < x->shape.rank; axis++)
    if (axes.length > 0 ? mask & (1u << axis) : x->shape.dims[axis] == 1)
      sg_op_check_shapes (op, x->shape.dims[axis] == 1);
    else
      shape.dims[shape.rank++] = x->shape.dims[axis];

  return sg_op_reshape (op, x, &shape);
}

static SgTensor *
run_unsqueeze (SgOp *op)
{
  SgTensor *x = op->inputs[0];
  SgIntegers axes = sg_op_get_moved_integers (op, "axes", 1, 13);
  const gint64 *next = x->shape.dims;
  SgShape shape;
  guint mask;

  /* For the rank; the dimensions follow. */
  if (!sg_op_check_valid (op, "axes", axes.items != NULL) || !sg_op_init_shape (op, &shape, axes) ||
      !sg_op_extend_shape (op, &shape, &x->shape, 0, x->shape.rank))
    return NULL;

  mask = sg_op_resolve_axes (op, axes, shape.rank);
  for (guint axis = 0; axis < shape.rank; axis++)
    shape.dims[axis] = mask & (1u << axis) ? 1 : *next++;
  return sg_op_reshape (op, x, &shape);
}

static SgTensor *
run_transpose (SgOp *op)
{
  guint rank = op->inputs[0]->shape.rank;
  SgIntegers perm = sg_op_get_integers (op, "perm");
  guint order[SG_MAX_RANK];

  sg_op_resolve_axes (op, perm, rank);
  if (!sg_op_check_valid (op, "perm", perm.items == NULL || perm.length == rank))
    return NULL;

  for (guint axis = 0; axis < rank; axis++)
    order[axis] =
        perm.items != NULL ? sg_op_resolve_axis (op, perm.items[axis], rank) : rank - 1 - axis;
  return sg_op_transpose (op, op->inputs[0], order);
}

static SgTensor *
run_expand (SgOp *op)
{
  SgShape shape;

  if (!sg_op_init_shape (op, &shape, sg_op_get_input_integers (op, 1)) ||
      !sg_op_broadcast (op, &shape, &op->inputs[0]->shape))
    return NULL;

  return sg_op_expand (op, op->inputs[0], &shape);
}

static SgTensor *
run_tile (SgOp *op)
{
  SgTensor *x = op->inputs[0];
  SgIntegers repeats = sg_op_get_input_integers (op, 1);
  gint64 strides[SG_MAX_RANK];
  SgShape shape = x->shape;
  SgWalk walk = { 0 };
  SgTensor *result;

  sg_op_check_valid (op, "repeats", repeats.length == shape.rank);
  for (guint axis = 0; axis < shape.rank && op->error == NULL; axis++)
    if (sg_op_check_valid (op, "repeats", repeats.items[axis] >= 0))
      shape.dims[axis] *= MIN (repeats.items[axis], G_MAXUINT32);

  result = sg_op_new_tensor (op, x->type, &shape);
  if (result == NULL || result->n_elements == 0)
    return result;

  sg_shape_get_strides (&x->shape, strides);
  for (guint axis = 0; axis < shape.rank; axis++)
    {
      sg_walk_add_stride (&walk, repeats.items[axis], 0);
      sg_walk_add_stride (&walk, x->shape.dims[axis], strides[axis]);
    }

  sg_walk_copy (&walk, result->data, x->data, sg_element_type_get_size (x->type));
  return result;
}

static gint64
get_block_size (SgOp *op)
{
  gint64 size = sg_op_get_integer (op, "blocksize", 0);

  sg_op_check_shapes (op, op->inputs[0]->shape.rank == 4);
  return sg_op_check_valid (op, "blocksize", size > 0 && size <= G_MAXUINT16) ? size : 1;
}

static SgTensor *
run_depth_to_space (SgOp *op)
{
  const gint64 *dims = op->inputs[0]->shape.dims;
  gboolean is_depth_last =
      sg_op_get_choice (op, "mode", (const char *[]){ "DCR", "CRD", NULL }) == 0;
  gint64 size = get_block_size (op);
  SgShape split = { 6, { dims[0], dims[1] / size / size, size, size, dims[2], dims[3] } };
  SgShape shape;
  SgTensor *blocks;

  if (op->error != NULL)
    return NULL;

  shape = (SgShape){ 4, { dims[0], split.dims[1], dims[2] * size, dims[3] * size } };
  if (is_depth_last)
    {
      split.dims[3] = split.dims[1];
      split.dims[1] = size;
    }

  blocks = sg_op_transpose (op, sg_op_reshape (op, op->inputs[0], &split),
                            is_depth_last ? (guint[]){ 0, 3, 4, 1, 5, 2 }
                                          : (guint[]){ 0, 1, 4, 2, 5, 3 });
  return sg_op_reshape (op, blocks, &shape);
}

static SgTensor *
run_space_to_depth (SgOp *op)
{
  const gint64 *dims = op->inputs[0]->shape.dims;
  gint64 size = get_block_size (op);
  SgShape split = { 6, { dims[0], dims[1], dims[2] / size, size, dims[3] / size, size } };
  SgTensor *blocks = sg_op_transpose (op, sg_op_reshape (op, op->inputs[0], &split),
                                      (guint[]){ 0, 3, 5, 1, 2, 4 });

  if (blocks == NULL)
    return NULL;

  return sg_op_reshape (
      op, blocks,
      &(SgShape){ 4, { dims[0], dims[1] * size * size, split.dims[2], split.dims[4] } });
}

const SgOperator sg_shaping_operators[] = {
  { "Constant", 1, 0, SG_TAKES_ALL, run_constant },
  { "ConstantOfShape", 9, 1, SG_TAKES_INTEGERS, run_constant_of_shape },
  { "DepthToSpace", 1, 1, SG_TAKES_ALL, run_depth_to_space },
  { "Expand", 8, 2, SG_TAKES_ALL, run_expand },
  { "Flatten", 1, 1, SG_TAKES_ALL, run_flatten },
  { "Identity", 1, 1, SG_TAKES_ALL, run_identity },
  { "Range", 11, 3, SG_TAKES_NUMBERS, run_range },
  { "Reshape", 5, 2, SG_TAKES_ALL, run_reshape },
  { "Shape", 1, 1, SG_TAKES_ALL, run_shape },
  { "Size", 1, 1, SG_TAKES_ALL, run_size },
  { "SpaceToDepth", 1, 1, SG_TAKES_ALL, run_space_to_depth },
  { "Squeeze", 1, 1, SG_TAKES_ALL, run_squeeze },
  { "Tile", 6, 2, SG_TAKES_ALL, run_tile },
  { "Transpose", 1, 1, SG_TAKES_ALL, run_transpose },
  { "Unsqueeze", 1, 1, SG_TAKES_ALL, run_unsqueeze },
  { NULL },
};
