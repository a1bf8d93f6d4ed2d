/* Operators that choose elements by their values. */

#include "config.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "executor/tensor/operators/sg-rearrange.h"

typedef struct
{
  float score;
  float low[2];
  float high[2];
  gint64 index;
} Box;

typedef struct
{
  gboolean is_centered;
  gint64 max_kept;
  float max_overlap;
  const SgTensor *min_score;
} Suppression;

static SgIntegers
find_nonzero (SgOp *op, SgTensor *x)
{
  SgTensor *flags = sg_op_cast (op, x, SG_ELEMENT_BOOL);
  gint64 n_found = 0;
  gint64 *found;

  for (gint64 i = 0; flags != NULL && i < flags->n_elements; i++)
    n_found += ((guint8 *) flags->data)[i];

  found = sg_op_new_buffer (op, n_found, sizeof (gint64));
  for (gint64 i = 0, next = 0; found != NULL && next < n_found; i++)
    if (((guint8 *) flags->data)[i])
      found[next++] = i;

  return (SgIntegers){ found, n_found };
}

static SgTensor *
run_non_zero (SgOp *op)
{
  const SgShape *shape = &op->inputs[0]->shape;
  SgIntegers found = find_nonzero (op, op->inputs[0]);
  SgTensor *result =
      sg_op_new_tensor (op, SG_ELEMENT_INT64, &(SgShape){ 2, { shape->rank, found.length } });
  gint64 strides[SG_MAX_RANK];

  sg_shape_get_strides (shape, strides);
  for (guint axis = 0; result != NULL && axis < shape->rank; axis++)
    for (gint64 i = 0; i < found.length; i++)
      ((gint64 *) result->data)[axis * found.length + i] =
          found.items[i] / strides[axis] % shape->dims[axis];

  return result;
}

static SgTensor *
run_compress (SgOp *op)
{
  const SgValue *given = sg_op_get_attribute (op, "axis", SG_VALUE_INTEGER);
  SgTensor *x = op->inputs[0];
  guint axis = given != NULL ? sg_op_resolve_axis (op, given->integer, x->shape.rank) : 0;
  SgIntegers found = find_nonzero (op, op->inputs[1]);

  if (given == NULL)
    x = sg_op_reshape (op, x, &(SgShape){ 1, { x->n_elements } });
  if (op->error == NULL && found.length > 0)
    sg_op_resolve_index (op, found.items[found.length - 1], x->shape.dims[axis]);

  return sg_op_check_shapes (op, op->inputs[1]->shape.rank == 1)
             ? sg_op_take (op, x, axis, found, NULL)
             : NULL;
}

static SgTensor *
run_one_hot (SgOp *op)
{
  SgTensor *indexes = sg_op_cast (op, op->inputs[0], SG_ELEMENT_INT64);
  SgTensor *given = sg_op_get_scalar_input (op, 1);
  SgShape shape = op->inputs[0]->shape;
  guint axis = sg_op_resolve_axis (op, sg_op_get_integer (op, "axis", -1), shape.rank + 1);
  gint64 depth = given != NULL ? sg_tensor_get_integer (given, 0) : 0;
  SgTensor *is_hot;

  sg_op_check_shape (op, op->inputs[2], &(SgShape){ 1, { 2 } });
  sg_op_extend_shape (op, &shape, &(SgShape){ 1, { depth } }, 0, 1);
  is_hot = sg_op_expand (op, sg_op_new_scalar (op, SG_ELEMENT_INT64, 0), &shape);
  for (gint64 i = 0; is_hot != NULL && i < indexes->n_elements; i++)
    {
      gint64 index = ((gint64 *) indexes->data)[i];

      if (index < 0 && op->opset >= 11)
        index += depth;
      if (index >= 0 && index < depth)
        ((gint64 *) is_hot->data)[i * depth + index] = 1;
    }

  return sg_op_apply (op, "Gather", op->inputs[2],
                      sg_op_move_axis (op, is_hot, shape.rank - 1, axis));
}

static int
compare_boxes (gconstpointer a, gconstpointer b)
{
  const Box *first = a;
  const Box *second = b;

  if (first->score != second->score)
    return first->score > second->score ? -1 : 1;
  return first->index < second->index ? -1 : 1;
}

/* Intersection over union. */
static float
measure_overlap (const Box *a, const Box *b)
{
  float shared = 1, area_a = 1, area_b = 1;

  for (guint i = 0; i < 2; i++)
    {
      shared *= MAX (MIN (a->high[i], b->high[i]) - MAX (a->low[i], b->low[i]), 0);
      area_a *= a->high[i] - a->low[i];
      area_b *= b->high[i] - b->low[i];
    }

  return shared > 0 ? shared / (area_a + area_b - shared) : 0;
}

/* Fills @boxes with those that score enough, the best first, and returns their number. */
static gint64
rank_boxes (const Suppression *self,
            Box *boxes,
            const float *corners,
            const float *scores,
            gint64 n_boxes)
{
  gint64 n_ranked = 0;

  for (gint64 index = 0; index < n_boxes; index++, corners += 4)
    {
      Box box = { scores[index], .index = index };

      for (guint i = 0; i < 2; i++)
        {
          float a = corners[i], b = corners[i + 2];

          box.low[i] = self->is_centered ? a - b / 2 : MIN (a, b);
          box.high[i] = self->is_centered ? a + b / 2 : MAX (a, b);
        }

      if (self->min_score != NULL ? box.score > sg_tensor_get_double (self->min_score, 0)
                                  : !isnan (box.score))
        boxes[n_ranked++] = box;
    }

  qsort (boxes, n_ranked, sizeof (Box), compare_boxes);
  return n_ranked;
}

/* Moves the boxes that no better one overlaps to the front, and returns their number. */
static gint64
suppress (const Suppression *self, SgOp *op, Box *boxes, gint64 n_boxes)
{
  gint64 n_kept = 0;

  for (gint64 i = 0; i < n_boxes && n_kept < self->max_kept && sg_op_can_go_on (op); i++)
    {
      gint64 k = 0;

      while (k < n_kept && !(measure_overlap (&boxes[k], &boxes[i]) > self->max_overlap))
        k++;
      if (k == n_kept)
        boxes[n_kept++] = boxes[i];
      sg_op_check_work (op, (double) i * n_kept / 2, FALSE);
    }

  return n_kept;
}

static SgTensor *
run_non_max_suppression (SgOp *op)
{
  SgTensor *corners = sg_op_cast (op, op->inputs[0], SG_ELEMENT_FLOAT32);
  SgTensor *scores = sg_op_cast (op, op->inputs[1], SG_ELEMENT_FLOAT32);
  SgTensor *limit = sg_op_get_scalar_input (op, 2);
  SgTensor *overlap = sg_op_get_scalar_input (op, 3);
  Suppression self = { sg_op_get_integer (op, "center_point_box", 0) != 0,
                       limit != NULL ? MAX (sg_tensor_get_integer (limit, 0), 0) : 0,
                       overlap != NULL ? sg_tensor_get_double (overlap, 0) : 0,
                       sg_op_get_scalar_input (op, 4) };
  const gint64 *dims = op->inputs[1]->shape.dims; /* batch, classes, boxes */
  gint64 (*selected)[3], n_selected = 0;
  SgTensor *result;
  Box *boxes;

  if (!sg_op_check_shapes (op, op->inputs[1]->shape.rank == 3) ||
      !sg_op_check_shape (op, corners, &(SgShape){ 3, { dims[0], dims[2], 4 } }))
    return NULL;

  boxes = sg_op_new_buffer (op, dims[2], sizeof (Box));
  selected =
      sg_op_new_buffer (op, dims[0] * dims[1] * MIN (dims[2], self.max_kept), sizeof *selected);
  for (gint64 row = 0; row * dims[2] < scores->n_elements && op->error == NULL; row++)
    {
      gint64 n_boxes =
          rank_boxes (&self, boxes, sg_tensor_at (corners, row / dims[1] * dims[2] * 4),
                      sg_tensor_at (scores, row * dims[2]), dims[2]);

      n_boxes = suppress (&self, op, boxes, n_boxes);
      for (gint64 i = 0; i < n_boxes; i++)
        memcpy (selected[n_selected++], (gint64[]){ row / dims[1], row % dims[1], boxes[i].index },
                sizeof *selected);
    }

  result = sg_op_new_tensor (op, SG_ELEMENT_INT64, &(SgShape){ 2, { n_selected, 3 } });
  if (result != NULL)
    memcpy (result->data, selected, sg_tensor_get_size (result));
  return result;
}

const SgOperator sg_selection_operators[] = {
  { "Compress", 9, 2, SG_TAKES_ALL, run_compress },
  { "NonMaxSuppression", 10, 2, SG_TAKES_FLOATS, run_non_max_suppression },
  { "NonZero", 9, 1, SG_TAKES_ALL, run_non_zero },
  { "OneHot", 9, 3, SG_TAKES_NUMBERS, run_one_hot },
  { NULL },
};
