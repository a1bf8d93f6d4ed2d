/* Operators that pick, place, join or pad elements. */

#include "config.h"

#include <math.h>
#include <string.h>

#include "executor/tensor/operators/sg-rearrange.h"

typedef enum
{
  PAD_CONSTANT,
  PAD_REFLECT,
  PAD_EDGE,
  PAD_WRAP,
} PadMode;

typedef enum
{
  SCATTER_REPLACE,
  SCATTER_ADD,
  SCATTER_MULTIPLY,
  SCATTER_MAX,
  SCATTER_MIN,
} ScatterMode;

/* Runs of elements that indexes pick out of the first input. */
typedef struct
{
  SgIntegers positions; /* among all runs of that length */
  gint64 length;
  SgShape shape; /* that they fill together */
} Blocks;

static SgTensor *
run_concat (SgOp *op)
{
  const SgValue *given = sg_op_get_attribute (op, "axis", SG_VALUE_INTEGER);
  SgShape shape = op->inputs[0]->shape;
  guint axis = sg_op_resolve_axis (op, given != NULL ? given->integer : 0, shape.rank);
  gint64 n_outer = sg_shape_count (&shape, 0, axis);
  gint64 position = 0;
  SgTensor *result;

  if (!sg_op_check_valid (op, "axis", given != NULL) || !sg_op_check_variadic (op))
    return NULL;

  for (guint i = 1; i < op->n_inputs; i++)
    {
      SgShape other = op->inputs[i]->shape;

      other.dims[axis] = shape.dims[axis] += axis < other.rank ? other.dims[axis] : 0;
      if (!sg_op_check_shapes (op, sg_shape_equal (&shape, &other)))
        return NULL;
    }

  result = sg_op_new_tensor (op, op->inputs[0]->type, &shape);
  for (guint i = 0; result != NULL && i < op->n_inputs; i++)
    {
      const SgTensor *part = op->inputs[i];
      gint64 length = sg_shape_count (&part->shape, axis, shape.rank);

      for (gint64 outer = 0; length > 0 && outer < n_outer; outer++)
        memcpy (sg_tensor_at (result, outer * (result->n_elements / n_outer) + position),
                sg_tensor_at (part, outer * length),
                length * sg_element_type_get_size (part->type));
      position += length;
    }

  return result;
}

/* Takes the elements from @starts on, @steps apart, that fill @shape. */
static SgTensor *
slice (SgOp *op, SgTensor *x, const SgShape *shape, const gint64 *starts, const gint64 *steps)
{
  gint64 strides[SG_MAX_RANK];
  SgWalk walk = { 0 };

  sg_shape_get_strides (&x->shape, strides);
  for (guint axis = 0; axis < shape->rank; axis++)
    {
      walk.offsets[0] += starts[axis] * strides[axis];
      sg_walk_add_stride (&walk, shape->dims[axis],
                          strides[axis] * (steps != NULL ? steps[axis] : 1));
    }

  return sg_op_collect (op, x, shape, &walk);
}

static SgTensor *
run_split (SgOp *op)
{
  SgTensor *x = op->inputs[0];
  SgIntegers lengths = sg_op_get_moved_integers (op, "split", 1, 13);
  guint axis = sg_op_resolve_axis (op, sg_op_get_integer (op, "axis", 0), x->shape.rank);
  gint64 n_parts =
      op->opset >= 18 ? sg_op_get_integer (op, "num_outputs", op->n_outputs) : op->n_outputs;
  gint64 total = x->shape.dims[axis];
  gint64 starts[SG_MAX_RANK] = { 0 };
  SgShape shape = x->shape;

  if (!sg_op_check_valid (op, "num_outputs", n_parts == op->n_outputs && n_parts > 0) ||
      !sg_op_check_valid (op, "split",
                          lengths.length > 0 ? lengths.length == n_parts
                                             : op->opset >= 18 || total % n_parts == 0))
    return NULL;

  for (guint i = 0; i < n_parts; i++)
    {
      gint64 left = total - starts[axis];

      shape.dims[axis] =
          lengths.length > 0 ? lengths.items[i] : MIN ((total + n_parts - 1) / n_parts, left);
      if (!sg_op_check_valid (op, "split", shape.dims[axis] >= 0 && shape.dims[axis] <= left))
        return NULL;

      sg_op_set_output (op, i, slice (op, x, &shape, starts, NULL));
      starts[axis] += shape.dims[axis];
    }

  return sg_op_check_valid (op, "split", starts[axis] == total) ? op->outputs[0] : NULL;
}

/* Clamps @start and @step, and returns how many of @length elements the slice takes. */
static gint64
fit_slice (gint64 length, gint64 *start, gint64 end, gint64 *step)
{
  gint64 last = *step > 0 ? length : length - 1;
  gint64 distance;

  if (length == 0)
    return *start = *step = 0;

  *step = CLAMP (*step, -length, length);
  *start = CLAMP (*start < 0 ? *start + length : *start, 0, last);
  end = CLAMP (end < 0 ? end + length : end, *step > 0 ? 0 : -1, last);
  distance = *step > 0 ? end - *start : *start - end;
  return distance > 0 ? (distance - 1) / ABS (*step) + 1 : 0;
}

static SgTensor *
run_slice (SgOp *op)
{
  SgTensor *x = op->inputs[0];
  SgIntegers starts = sg_op_get_moved_integers (op, "starts", 1, 10);
  SgIntegers ends = sg_op_get_moved_integers (op, "ends", 2, 10);
  SgIntegers axes = sg_op_get_moved_integers (op, "axes", 3, 10);
  SgIntegers steps = op->opset >= 10 ? sg_op_get_input_integers (op, 4) : (SgIntegers){ 0 };
  gint64 all_starts[SG_MAX_RANK] = { 0 };
  gint64 all_steps[SG_MAX_RANK];
  SgShape shape = x->shape;

  for (guint axis = 0; axis < SG_MAX_RANK; axis++)
    all_steps[axis] = 1;

  sg_op_resolve_axes (op, axes, shape.rank);
  sg_op_check_valid (op, "starts", starts.items != NULL && starts.length <= shape.rank);
  sg_op_check_valid (op, "ends", ends.length == starts.length);
  sg_op_check_valid (op, "axes", axes.items == NULL || axes.length == starts.length);
  sg_op_check_valid (op, "steps", steps.items == NULL || steps.length == starts.length);

  for (gint64 i = 0; i < starts.length && op->error == NULL; i++)
    {
      guint axis = sg_op_resolve_axis (op, axes.items != NULL ? axes.items[i] : i, shape.rank);

      all_starts[axis] = starts.items[i];
      all_steps[axis] = steps.items != NULL ? steps.items[i] : 1;
      if (sg_op_check_valid (op, "steps", all_steps[axis] != 0))
        shape.dims[axis] =
            fit_slice (shape.dims[axis], &all_starts[axis], ends.items[i], &all_steps[axis]);
    }

  return op->error == NULL ? slice (op, x, &shape, all_starts, all_steps) : NULL;
}

static SgTensor *
run_gather (SgOp *op)
{
  SgTensor *x = op->inputs[0];
  const SgShape *index_shape = &op->inputs[1]->shape;
  guint axis = sg_op_resolve_axis (op, sg_op_get_integer (op, "axis", 0), x->shape.rank);
  SgIntegers given = sg_op_get_input_integers (op, 1);
  gint64 *indexes = sg_op_new_buffer (op, given.length, sizeof (gint64));
  SgShape shape = { 0 };

  for (gint64 i = 0; i < given.length && op->error == NULL; i++)
    indexes[i] = sg_op_resolve_index (op, given.items[i], x->shape.dims[axis]);

  if (!sg_op_extend_shape (op, &shape, &x->shape, 0, axis) ||
      !sg_op_extend_shape (op, &shape, index_shape, 0, index_shape->rank) ||
      !sg_op_extend_shape (op, &shape, &x->shape, axis + 1, x->shape.rank))
    return NULL;

  return sg_op_reshape (op, sg_op_take (op, x, axis, (SgIntegers){ indexes, given.length }, NULL),
                        &shape);
}

static Blocks
locate_elements (SgOp *op)
{
  SgTensor *x = op->inputs[0];
  const SgShape *shape = &op->inputs[1]->shape;
  guint axis = sg_op_resolve_axis (op, sg_op_get_integer (op, "axis", 0), x->shape.rank);
  SgIntegers given = sg_op_get_input_integers (op, 1);
  gint64 *positions = sg_op_new_buffer (op, given.length, sizeof (gint64));
  gint64 strides[SG_MAX_RANK];
  SgWalk walk = { 0 };

  sg_shape_get_strides (&x->shape, strides);
  sg_op_check_shapes (op, shape->rank == x->shape.rank);
  for (guint a = 0; a < shape->rank && op->error == NULL; a++)
    if (sg_op_check_shapes (op, a == axis || shape->dims[a] <= x->shape.dims[a]))
      sg_walk_add_stride (&walk, shape->dims[a], a == axis ? 0 : strides[a]);

  while (op->error == NULL && sg_walk_next (&walk))
    for (gint64 i = 0; i < walk.length; i++)
      positions[walk.position + i] =
          walk.offsets[0] + i * walk.steps[0] +
          strides[axis] *
              sg_op_resolve_index (op, given.items[walk.position + i], x->shape.dims[axis]);

  return (Blocks){ { positions, given.length }, 1, *shape };
}

static Blocks
locate_tuples (SgOp *op, gint64 n_batch_axes)
{
  SgTensor *x = op->inputs[0];
  const SgShape *index_shape = &op->inputs[1]->shape;
  SgIntegers given = sg_op_get_input_integers (op, 1);
  guint last = index_shape->rank - 1;
  gint64 depth, n_tuples, n_per_batch;
  SgShape shape = { 0 };
  gint64 *blocks;

  if (!sg_op_check_valid (op, "batch_dims", n_batch_axes >= 0 && n_batch_axes < index_shape->rank))
    return (Blocks){ 0 };

  depth = index_shape->dims[last];
  if (!sg_op_check_shapes (
          op, depth > 0 && n_batch_axes + depth <= x->shape.rank &&
                  memcmp (x->shape.dims, index_shape->dims, n_batch_axes * sizeof (gint64)) == 0))
    return (Blocks){ 0 };

  n_tuples = given.length / depth;
  n_per_batch = sg_shape_count (index_shape, n_batch_axes, last);
  blocks = sg_op_new_buffer (op, n_tuples, sizeof (gint64));
  for (gint64 i = 0; i < n_tuples && op->error == NULL; i++)
    {
      const gint64 *dims = x->shape.dims + n_batch_axes;

      blocks[i] = i / n_per_batch;
      for (gint64 k = 0; k < depth; k++)
        blocks[i] =
            blocks[i] * dims[k] + sg_op_resolve_index (op, given.items[i * depth + k], dims[k]);
    }

  sg_op_extend_shape (op, &shape, index_shape, 0, last);
  sg_op_extend_shape (op, &shape, &x->shape, n_batch_axes + depth, x->shape.rank);
  return (Blocks){ { blocks, n_tuples },
                   sg_shape_count (&x->shape, n_batch_axes + depth, x->shape.rank),
                   shape };
}

static SgTensor *
gather (SgOp *op, Blocks blocks)
{
  SgTensor *x = op->inputs[0];
  SgShape flat = { 2, { x->n_elements / MAX (blocks.length, 1), blocks.length } };
  SgTensor *rows = sg_op_reshape (op, x, &flat);

  if (rows == NULL)
    return NULL;

  return sg_op_reshape (op, sg_op_take (op, rows, 0, blocks.positions, NULL), &blocks.shape);
}

static SgTensor *
run_gather_elements (SgOp *op)
{
  return gather (op, locate_elements (op));
}

static SgTensor *
run_gather_nd (SgOp *op)
{
  return gather (op, locate_tuples (op, sg_op_get_integer (op, "batch_dims", 0)));
}

static void
accumulate (ScatterMode mode, SgElementType type, SgWide *total, SgWide item)
{
  gboolean is_real = type == SG_ELEMENT_FLOAT64;
  gboolean is_less =
      type == SG_ELEMENT_INT64 ? item.integer < total->integer : item.natural < total->natural;

  if (is_real && mode <= SCATTER_MULTIPLY)
    total->real = mode == SCATTER_ADD ? total->real + item.real : total->real * item.real;
  else if (mode <= SCATTER_MULTIPLY)
    total->natural =
        mode == SCATTER_ADD ? total->natural + item.natural : total->natural * item.natural;
  else if (is_real ? isnan (item.real) ||
                         (mode == SCATTER_MIN ? item.real < total->real : item.real > total->real)
                   : is_less == (mode == SCATTER_MIN))
    *total = item;
}

static SgTensor *
scatter (SgOp *op, Blocks blocks)
{
  SgTensor *x = op->inputs[0];
  ScatterMode mode = sg_op_get_choice (
      op, "reduction", (const char *[]){ "none", "add", "mul", "max", "min", NULL });
  SgElementType type = mode == SCATTER_REPLACE ? x->type : sg_element_type_widen (x->type);
  SgTensor *updates = sg_op_cast (op, op->inputs[2], type);
  SgTensor *result = sg_op_expand (op, sg_op_cast (op, x, type), &x->shape);

  if (!sg_op_check_alike (op, x, op->inputs[2]) || !sg_op_check_shape (op, updates, &blocks.shape))
    return NULL;

  for (gint64 i = 0; i < blocks.positions.length; i++)
    {
      gpointer to = sg_tensor_at (result, blocks.positions.items[i] * blocks.length);
      gconstpointer from = sg_tensor_at (updates, i * blocks.length);

      for (gint64 k = 0; mode != SCATTER_REPLACE && k < blocks.length; k++)
        accumulate (mode, type, (SgWide *) to + k, ((const SgWide *) from)[k]);
      if (mode == SCATTER_REPLACE)
        memcpy (to, from, blocks.length * sg_element_type_get_size (type));
    }

  return sg_op_cast (op, result, x->type);
}

static SgTensor *
run_scatter_elements (SgOp *op)
{
  return scatter (op, locate_elements (op));
}

static SgTensor *
run_scatter_nd (SgOp *op)
{
  return scatter (op, locate_tuples (op, 0));
}

/* Brings a position that lies outside @length elements back among them. */
static gint64
fold_position (PadMode mode, gint64 position, gint64 length)
{
  gint64 period = mode == PAD_WRAP ? length : MAX (2 * length - 2, 1);
  gint64 phase = (position % period + period) % period;

  if (mode == PAD_EDGE)
    return CLAMP (position, 0, length - 1);
  return phase < length ? phase : period - phase;
}

/* A negative amount crops, and what is left is then padded. */
static SgTensor *
pad_axis (SgOp *op,
          SgTensor *x,
          guint axis,
          gint64 before,
          gint64 after,
          PadMode mode,
          SgTensor *filler)
{
  gint64 first = MAX (-before, 0);
  gint64 n_kept = x->shape.dims[axis] - first - MAX (-after, 0);
  gint64 length = x->shape.dims[axis] + before + after;
  gint64 *indexes;

  sg_op_check_valid (op, "pads",
                     length >= 0 && (mode == PAD_CONSTANT || n_kept > 0 || length == 0));
  indexes = sg_op_new_buffer (op, length, sizeof (gint64));
  if (indexes == NULL)
    return NULL;

  for (gint64 i = 0; i < length; i++)
    {
      gint64 position = i - before - first;

      if (position >= 0 && position < n_kept)
        indexes[i] = first + position;
      else
        indexes[i] = mode == PAD_CONSTANT ? -1 : first + fold_position (mode, position, n_kept);
    }

  return sg_op_take (op, x, axis, (SgIntegers){ indexes, length }, filler);
}

static SgTensor *
run_pad (SgOp *op)
{
  SgTensor *x = op->inputs[0];
  guint rank = x->shape.rank;
  PadMode mode = sg_op_get_choice (op, "mode",
                                   (const char *[]){ "constant", "reflect", "edge", "wrap", NULL });
  SgIntegers pads = sg_op_get_moved_integers (op, "pads", 1, 11);
  SgTensor *filler = op->opset >= 11 ? sg_op_get_scalar_input (op, 2) : NULL;
  SgIntegers axes = op->opset >= 18 ? sg_op_get_input_integers (op, 3) : (SgIntegers){ 0 };
  gint64 n_axes = axes.items != NULL ? axes.length : rank;

  if (filler == NULL)
    filler = sg_op_new_scalar (op, x->type, op->opset < 11 ? sg_op_get_real (op, "value", 0) : 0);

  sg_op_check_alike (op, x, filler);
  sg_op_resolve_axes (op, axes, rank);
  sg_op_check_valid (op, "pads", pads.length == 2 * n_axes);
  for (gint64 i = 0; i < pads.length; i++)
    sg_op_check_valid (op, "pads", pads.items[i] >= G_MININT32 && pads.items[i] <= G_MAXINT32);

  for (gint64 i = 0; i < n_axes && op->error == NULL; i++)
    if (pads.items[i] != 0 || pads.items[n_axes + i] != 0)
      x = pad_axis (op, x, sg_op_resolve_axis (op, axes.items != NULL ? axes.items[i] : i, rank),
                    pads.items[i], pads.items[n_axes + i], mode, filler);

  return x;
}

static SgTensor *
run_trilu (SgOp *op)
{
  SgTensor *x = op->inputs[0];
  gboolean is_upper = sg_op_get_integer (op, "upper", 1) != 0;
  SgIntegers k = sg_op_get_input_integers (op, 1);
  gint64 n_rows, n_columns, diagonal;
  SgTensor *result;

  sg_op_check_shapes (op, x->shape.rank >= 2 && (k.items == NULL || k.length == 1));
  result = sg_op_expand (op, x, &x->shape);
  if (result == NULL)
    return NULL;

  n_rows = x->shape.dims[x->shape.rank - 2];
  n_columns = x->shape.dims[x->shape.rank - 1];
  diagonal = k.items != NULL ? CLAMP (k.items[0], -n_rows, n_columns) : 0;
  for (gint64 row = 0; row * n_columns < x->n_elements; row++)
    {
      gint64 edge = CLAMP (row % n_rows + diagonal + !is_upper, 0, n_columns);

      memset (sg_tensor_at (result, row * n_columns + (is_upper ? 0 : edge)), 0,
              (is_upper ? edge : n_columns - edge) * sg_element_type_get_size (x->type));
    }

  return result;
}

const SgOperator sg_indexing_operators[] = {
  { "Concat", 4, 1, SG_TAKES_ALL, run_concat },
  { "Gather", 1, 2, SG_TAKES_ALL, run_gather },
  { "GatherElements", 11, 2, SG_TAKES_ALL, run_gather_elements },
  { "GatherND", 11, 2, SG_TAKES_ALL, run_gather_nd },
  { "Pad", 2, 1, SG_TAKES_ALL, run_pad },
  { "Scatter", 9, 3, SG_TAKES_ALL, run_scatter_elements },
  { "ScatterElements", 11, 3, SG_TAKES_ALL, run_scatter_elements },
  { "ScatterND", 11, 3, SG_TAKES_ALL, run_scatter_nd },
  { "Slice", 1, 1, SG_TAKES_ALL, run_slice },
  { "Split", 2, 1, SG_TAKES_ALL, run_split },
  { "Trilu", 14, 1, SG_TAKES_ALL, run_trilu },
  { NULL },
};
