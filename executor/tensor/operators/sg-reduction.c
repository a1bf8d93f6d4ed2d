/* Operators that work along axes. Each first moves those axes to the end. */

#include "config.h"

#include <math.h>
#include <stdlib.h>

#include "executor/tensor/operators/sg-rearrange.h"
#include "executor/tensor/operators/sg-rows.h"

#define SIGN_BIT ((guint64) 1 << 63)

typedef enum
{
  REDUCE_SUM,
  REDUCE_MEAN,
  REDUCE_L1,
  REDUCE_SUM_SQUARE,
  REDUCE_PRODUCT,
  REDUCE_MIN,
  REDUCE_MAX,

  /* These take integers as floats. */
  REDUCE_L2,
  REDUCE_LOG_SUM,
  REDUCE_LOG_SUM_EXP,
} Reduction;

typedef struct
{
  guint64 key;
  gint64 index;
} Ranked;

/* Returns from the function, with the total @t after taking in each item @x. */
#define FOLD(Type, member, initial, step, result)                                                  \
  {                                                                                                \
    Type t = (initial);                                                                            \
                                                                                                   \
    for (gint64 i = 0; i < n; i++)                                                                 \
      {                                                                                            \
        Type x = row[i].member;                                                                    \
                                                                                                   \
        t = (step);                                                                                \
      }                                                                                            \
    return (result);                                                                               \
  }

/* clang-format off */
static double
reduce_reals (Reduction reduction, const SgWide *row, gint64 n)
{
  double peak = reduction == REDUCE_LOG_SUM_EXP ? reduce_reals (REDUCE_MAX, row, n) : 0;

  switch (reduction)
    {
    case REDUCE_SUM:         FOLD (double, real, 0, t + x, t)
    case REDUCE_MEAN:        FOLD (double, real, 0, t + x, t / n)
    case REDUCE_L1:          FOLD (double, real, 0, t + fabs (x), t)
    case REDUCE_SUM_SQUARE:  FOLD (double, real, 0, t + x * x, t)
    case REDUCE_PRODUCT:     FOLD (double, real, 1, t * x, t)
    case REDUCE_MIN:         FOLD (double, real, INFINITY, x < t || isnan (x) ? x : t, t)
    case REDUCE_MAX:         FOLD (double, real, -INFINITY, x > t || isnan (x) ? x : t, t)
    case REDUCE_L2:          FOLD (double, real, 0, t + x * x, sqrt (t))
    case REDUCE_LOG_SUM:     FOLD (double, real, 0, t + x, log (t))
    default:                 FOLD (double, real, 0, t + exp (x - peak), isinf (peak) ? peak : peak + log (t))
    }
}

/* Flipping the sign bit, @bias, orders signed integers as unsigned ones. */
static guint64
reduce_integers (Reduction reduction, const SgWide *row, gint64 n, SgElementType type)
{
  guint64 bias = type == SG_ELEMENT_UINT64 ? 0 : SIGN_BIT;
  guint64 limit = sg_element_type_get_limit (type, reduction == REDUCE_MIN).natural;

  switch (reduction)
    {
    case REDUCE_SUM:         FOLD (guint64, natural, 0, t + x, t)
    case REDUCE_MEAN:        FOLD (guint64, natural, 0, t + x, t & bias ? -(-t / n) : t / MAX (n, 1))
    case REDUCE_L1:          FOLD (guint64, natural, 0, x & bias ? t - x : t + x, t)
    case REDUCE_SUM_SQUARE:  FOLD (guint64, natural, 0, t + x * x, t)
    case REDUCE_PRODUCT:     FOLD (guint64, natural, 1, t * x, t)
    case REDUCE_MIN:         FOLD (guint64, natural, limit, (x ^ bias) < (t ^ bias) ? x : t, t)
    default:                 FOLD (guint64, natural, limit, (x ^ bias) > (t ^ bias) ? x : t, t)
    }
}
/* clang-format on */

/* Gives rows that span the axes in @mask, and the shape that is left when those are reduced. */
static SgRows
get_reduced_rows (SgOp *op, guint mask, SgElementType type, SgShape *shape)
{
  SgTensor *x = op->inputs[0];
  gboolean keeps_axes = sg_op_get_integer (op, "keepdims", 1) != 0;
  guint order[SG_MAX_RANK];
  guint n_kept = 0;

  shape->rank = 0;
  for (guint axis = 0; axis < x->shape.rank; axis++)
    if (!(mask & (1u << axis)))
      {
        order[n_kept++] = axis;
        shape->dims[shape->rank++] = x->shape.dims[axis];
      }
    else if (keeps_axes)
      shape->dims[shape->rank++] = 1;

  for (guint axis = 0, next = n_kept; axis < x->shape.rank; axis++)
    if (mask & (1u << axis))
      order[next++] = axis;

  return sg_op_get_rows (op, sg_op_transpose (op, x, order), n_kept, type);
}

static SgTensor *
run_reduce (SgOp *op)
{
  SgTensor *x = op->inputs[0];
  Reduction reduction = op->entry->variant;
  gint64 moved_in = reduction == REDUCE_SUM ? 13 : 18;
  SgIntegers axes = sg_op_get_moved_integers (op, "axes", 1, moved_in);
  gboolean is_literal = op->opset >= moved_in && sg_op_get_integer (op, "noop_with_empty_axes", 0);
  guint mask =
      axes.length > 0 || is_literal ? sg_op_resolve_axes (op, axes, x->shape.rank) : G_MAXUINT;
  SgElementType type =
      reduction >= REDUCE_L2 ? SG_ELEMENT_FLOAT64 : sg_element_type_widen (x->type);
  SgShape shape;
  SgRows rows = get_reduced_rows (op, mask, type, &shape);
  SgTensor *result = sg_op_new_tensor (op, type, &shape);

  for (gint64 i = 0; result != NULL && i < rows.n_rows; i++)
    if (type == SG_ELEMENT_FLOAT64)
      ((double *) result->data)[i] = reduce_reals (reduction, sg_rows_read (&rows, i), rows.length);
    else
      ((guint64 *) result->data)[i] =
          reduce_integers (reduction, sg_rows_read (&rows, i), rows.length, x->type);

  return sg_op_cast (op, result, x->type);
}

/* A number that is least for the best item. NaN counts as greater than all else. */
static inline guint64
to_key (SgElementType type, SgWide item, gboolean greatest_is_best)
{
  guint64 key = type == SG_ELEMENT_UINT64 ? item.natural : item.natural ^ SIGN_BIT;

  if (type == SG_ELEMENT_FLOAT64 && isnan (item.real))
    key = G_MAXUINT64;
  else if (type == SG_ELEMENT_FLOAT64 && item.integer < 0)
    key = -item.natural;

  return greatest_is_best ? ~key : key;
}

static SgTensor *
run_arg_extreme (SgOp *op)
{
  SgTensor *x = op->inputs[0];
  guint axis = sg_op_resolve_axis (op, sg_op_get_integer (op, "axis", 0), x->shape.rank);
  gboolean prefers_last = sg_op_get_integer (op, "select_last_index", 0) != 0;
  SgShape shape;
  SgRows rows = get_reduced_rows (op, 1u << axis, sg_element_type_widen (x->type), &shape);
  SgTensor *result = sg_op_new_tensor (op, SG_ELEMENT_INT64, &shape);

  if (!sg_op_check_shapes (op, rows.length > 0 || rows.n_rows == 0))
    return NULL;

  for (gint64 row = 0; row < rows.n_rows; row++)
    {
      const SgWide *items = sg_rows_read (&rows, row);
      Ranked best = { G_MAXUINT64, 0 };

      for (gint64 i = 0; i < rows.length; i++)
        {
          guint64 key = to_key (rows.type, items[i], op->entry->variant == REDUCE_MAX);

          if (key < best.key || (key == best.key && prefers_last))
            best = (Ranked){ key, i };
        }
      ((gint64 *) result->data)[row] = best.index;
    }

  return result;
}

static int
compare_ranked (gconstpointer a, gconstpointer b)
{
  const Ranked *first = a;
  const Ranked *second = b;

  if (first->key != second->key)
    return first->key < second->key ? -1 : 1;
  return first->index < second->index ? -1 : 1;
}

static SgRows
get_rows_along (SgOp *op, guint axis, SgElementType type)
{
  guint last = op->inputs[0]->shape.rank - 1;

  return sg_op_get_rows (op, sg_op_move_axis (op, op->inputs[0], axis, last), last, type);
}

static SgTensor *
restore_axis (SgOp *op, SgTensor *result, guint axis)
{
  return sg_op_move_axis (op, result, op->inputs[0]->shape.rank - 1, axis);
}

static gint64
get_single_integer (SgOp *op, const char *name, guint index)
{
  SgIntegers list = sg_op_get_input_integers (op, index);

  return sg_op_check_valid (op, name, list.length == 1) ? list.items[0] : 0;
}

static SgTensor *
run_top_k (SgOp *op)
{
  SgTensor *x = op->inputs[0];
  guint axis = sg_op_resolve_axis (op, sg_op_get_integer (op, "axis", -1), x->shape.rank);
  gint64 k = op->opset < 10 ? sg_op_get_integer (op, "k", -1) : get_single_integer (op, "K", 1);
  gboolean wants_greatest = sg_op_get_integer (op, "largest", 1) != 0;
  SgRows rows = get_rows_along (op, axis, sg_element_type_widen (x->type));
  Ranked *ranking = sg_op_new_buffer (op, rows.length, sizeof (Ranked));
  SgTensor *values, *indexes;
  SgShape shape;

  /* Sorted is as good as any other order. */
  sg_op_get_integer (op, "sorted", 1);
  if (!sg_op_check_valid (op, "k", k >= 0 && k <= rows.length))
    return NULL;

  shape = rows.tensor->shape;
  shape.dims[shape.rank - 1] = k;
  values = sg_op_new_tensor (op, rows.type, &shape);
  indexes = sg_op_new_tensor (op, SG_ELEMENT_INT64, &shape);

  for (gint64 row = 0; row < rows.n_rows && sg_op_can_go_on (op); row++)
    {
      const SgWide *items = sg_rows_read (&rows, row);

      for (gint64 i = 0; i < rows.length; i++)
        ranking[i] = (Ranked){ to_key (rows.type, items[i], wants_greatest), i };
      qsort (ranking, rows.length, sizeof (Ranked), compare_ranked);

      for (gint64 i = 0; i < k; i++)
        {
          ((SgWide *) values->data)[row * k + i] = items[ranking[i].index];
          ((gint64 *) indexes->data)[row * k + i] = ranking[i].index;
        }
    }

  sg_op_set_output (op, 1, restore_axis (op, indexes, axis));
  return restore_axis (op, sg_op_cast (op, values, x->type), axis);
}

static SgTensor *
run_cum_sum (SgOp *op)
{
  SgTensor *x = op->inputs[0];
  guint axis = sg_op_resolve_axis (op, get_single_integer (op, "axis", 1), x->shape.rank);
  gboolean is_exclusive = sg_op_get_integer (op, "exclusive", 0) != 0;
  gboolean is_reversed = sg_op_get_integer (op, "reverse", 0) != 0;
  SgRows rows = get_rows_along (op, axis, sg_element_type_widen (x->type));
  SgTensor *result = op->error == NULL ? sg_op_new_tensor (op, x->type, &rows.tensor->shape) : NULL;

  for (gint64 row = 0; result != NULL && row < rows.n_rows; row++)
    {
      SgWide *items = sg_rows_read (&rows, row);
      SgWide sum = { 0 };

      for (gint64 i = 0; i < rows.length; i++)
        {
          SgWide *item = &items[is_reversed ? rows.length - 1 - i : i];
          SgWide before = sum;

          if (rows.type == SG_ELEMENT_FLOAT64)
            sum.real += item->real;
          else
            sum.natural += item->natural;
          *item = is_exclusive ? before : sum;
        }
      sg_rows_write (&rows, row, result);
    }

  return restore_axis (op, result, axis);
}

static void
soften (SgWide *row, gint64 n, gboolean is_log)
{
  double peak = reduce_reals (REDUCE_MAX, row, n);
  double sum = 0;
  double log_sum;

  for (gint64 i = 0; i < n; i++)
    {
      double power = exp (row[i].real - peak);

      sum += power;
      row[i].real = is_log ? row[i].real - peak : power;
    }

  log_sum = log (sum);
  for (gint64 i = 0; i < n; i++)
    row[i].real = is_log ? row[i].real - log_sum : row[i].real / sum;
}

/* Before opset 13, a row spans all axes from the given one on. */
static SgTensor *
run_softmax (SgOp *op)
{
  SgTensor *x = op->inputs[0];
  gboolean is_flat = op->opset < 13;
  guint axis =
      sg_op_resolve_axis (op, sg_op_get_integer (op, "axis", is_flat ? 1 : -1), x->shape.rank);
  SgRows rows = is_flat ? sg_op_get_rows (op, x, axis, SG_ELEMENT_FLOAT64)
                        : get_rows_along (op, axis, SG_ELEMENT_FLOAT64);
  SgTensor *result = op->error == NULL ? sg_op_new_tensor (op, x->type, &rows.tensor->shape) : NULL;

  for (gint64 row = 0; result != NULL && row < rows.n_rows; row++)
    {
      soften (sg_rows_read (&rows, row), rows.length, op->entry->variant == REDUCE_LOG_SUM_EXP);
      sg_rows_write (&rows, row, result);
    }

  return is_flat ? result : restore_axis (op, result, axis);
}

const SgOperator sg_reduction_operators[] = {
  { "ArgMax", 1, 1, SG_TAKES_NUMBERS, run_arg_extreme, .variant = REDUCE_MAX },
  { "ArgMin", 1, 1, SG_TAKES_NUMBERS, run_arg_extreme, .variant = REDUCE_MIN },
  { "CumSum", 11, 2, SG_TAKES_NUMBERS, run_cum_sum },
  { "LogSoftmax", 1, 1, SG_TAKES_FLOATS, run_softmax, .variant = REDUCE_LOG_SUM_EXP },
  { "ReduceL1", 1, 1, SG_TAKES_NUMBERS, run_reduce, .variant = REDUCE_L1 },
  { "ReduceL2", 1, 1, SG_TAKES_NUMBERS, run_reduce, .variant = REDUCE_L2 },
  { "ReduceLogSum", 1, 1, SG_TAKES_NUMBERS, run_reduce, .variant = REDUCE_LOG_SUM },
  { "ReduceLogSumExp", 1, 1, SG_TAKES_NUMBERS, run_reduce, .variant = REDUCE_LOG_SUM_EXP },
  { "ReduceMax", 1, 1, SG_TAKES_ALL, run_reduce, .variant = REDUCE_MAX },
  { "ReduceMean", 1, 1, SG_TAKES_NUMBERS, run_reduce, .variant = REDUCE_MEAN },
  { "ReduceMin", 1, 1, SG_TAKES_ALL, run_reduce, .variant = REDUCE_MIN },
  { "ReduceProd", 1, 1, SG_TAKES_NUMBERS, run_reduce, .variant = REDUCE_PRODUCT },
  { "ReduceSum", 1, 1, SG_TAKES_NUMBERS, run_reduce, .variant = REDUCE_SUM },
  { "ReduceSumSquare", 1, 1, SG_TAKES_NUMBERS, run_reduce, .variant = REDUCE_SUM_SQUARE },
  { "Softmax", 1, 1, SG_TAKES_FLOATS, run_softmax, .variant = REDUCE_SUM },
  { "TopK", 1, 1, SG_TAKES_NUMBERS, run_top_k },
  { NULL },
};
