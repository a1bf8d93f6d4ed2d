#include "config.h"

#include <math.h>

#include "executor/tensor/operators/sg-map.h"
#include "executor/tensor/operators/sg-rearrange.h"
#include "executor/tensor/operators/sg-rows.h"

#define DEFAULT_EPSILON 1e-5

SG_DEFINE_FLOAT_KERNEL (affine, (a * b) + c);

static SgTensor *
scale_and_shift (SgOp *op, SgTensor *x, SgTensor *scale, SgTensor *shift)
{
  return sg_op_map (op, &(SgMap){ &affine_kernel, op->inputs[0]->type, { x, scale, shift } });
}

/* An input with one number for each channel, as doubles that broadcast along the channels. */
static SgTensor *
get_per_channel (SgOp *op, guint index)
{
  const SgShape *data = &op->inputs[0]->shape;
  SgShape shape = { MAX (data->rank, 2) - 1, { data->rank > 1 ? data->dims[1] : 1 } };

  for (guint axis = 1; axis < shape.rank; axis++)
    shape.dims[axis] = 1;

  sg_op_check_shapes (op, data->rank > 0 && op->inputs[index]->shape.rank == 1);
  return sg_op_reshape (op, sg_op_cast (op, op->inputs[index], SG_ELEMENT_FLOAT64), &shape);
}

static SgTensor *
run_batch_normalization (SgOp *op)
{
  double epsilon = sg_op_get_real (op, "epsilon", DEFAULT_EPSILON);
  SgTensor *gamma = get_per_channel (op, 1);
  SgTensor *beta = get_per_channel (op, 2);
  SgTensor *mean = get_per_channel (op, 3);
  SgTensor *variance = get_per_channel (op, 4);
  SgTensor *scale, *shift;

  /* It matters only in training. */
  sg_op_get_real (op, "momentum", 0);

  if (!sg_op_check_supported (op, "spatial", sg_op_get_integer (op, "spatial", 1) == 1) ||
      !sg_op_check_supported (op, "training_mode", sg_op_get_integer (op, "training_mode", 0) == 0))
    return NULL;

  scale = sg_op_new_tensor (op, SG_ELEMENT_FLOAT64, &gamma->shape);
  shift = sg_op_new_tensor (op, SG_ELEMENT_FLOAT64, &gamma->shape);
  for (gint64 i = 0; shift != NULL && i < shift->n_elements; i++)
    {
      double factor = ((double *) gamma->data)[i] / sqrt (((double *) variance->data)[i] + epsilon);

      ((double *) scale->data)[i] = factor;
      ((double *) shift->data)[i] =
          ((double *) beta->data)[i] - ((double *) mean->data)[i] * factor;
    }

  return scale_and_shift (op, op->inputs[0], scale, shift);
}

static void
standardize_row (SgWide *row, gint64 n, double epsilon, double *out_mean, double *out_factor)
{
  double mean = 0;
  double squares = 0;
  double factor;

  for (gint64 i = 0; i < n; i++)
    mean += row[i].real;
  mean /= n;

  for (gint64 i = 0; i < n; i++)
    squares += (row[i].real - mean) * (row[i].real - mean);
  factor = 1 / sqrt (squares / n + epsilon);

  for (gint64 i = 0; i < n; i++)
    row[i].real = (row[i].real - mean) * factor;

  *out_mean = mean;
  *out_factor = factor;
}

/* Over all axes from @axis on. Also gives each row's mean and inverse standard deviation. */
static SgTensor *
standardize (SgOp *op, guint axis, SgTensor **means, SgTensor **factors)
{
  SgTensor *x = op->inputs[0];
  double epsilon = sg_op_get_real (op, "epsilon", DEFAULT_EPSILON);
  SgRows rows = sg_op_get_rows (op, x, axis, SG_ELEMENT_FLOAT64);
  SgTensor *result = sg_op_new_tensor (op, sg_working_type (x->type), &x->shape);
  SgShape shape = x->shape;

  for (guint a = axis; a < shape.rank; a++)
    shape.dims[a] = 1;
  *means = sg_op_new_tensor (op, SG_ELEMENT_FLOAT64, &shape);
  *factors = sg_op_new_tensor (op, SG_ELEMENT_FLOAT64, &shape);

  for (gint64 row = 0; row < rows.n_rows && op->error == NULL; row++)
    {
      standardize_row (sg_rows_read (&rows, row), rows.length, epsilon, sg_tensor_at (*means, row),
                       sg_tensor_at (*factors, row));
      sg_rows_write (&rows, row, result);
    }

  return result;
}

static SgTensor *
run_instance_normalization (SgOp *op)
{
  SgTensor *scale = get_per_channel (op, 1);
  SgTensor *shift = get_per_channel (op, 2);
  SgTensor *means, *factors;

  sg_op_check_shapes (op, op->inputs[0]->shape.rank >= 2);
  return scale_and_shift (op, standardize (op, 2, &means, &factors), scale, shift);
}

static SgTensor *
run_layer_normalization (SgOp *op)
{
  SgTensor *x = op->inputs[0];
  SgTensor *shift = sg_op_get_input (op, 2);
  guint axis = sg_op_resolve_axis (op, sg_op_get_integer (op, "axis", -1), x->shape.rank);
  SgElementType stash_type = sg_element_type_from_code (sg_op_get_integer (op, "stash_type", 1));
  SgTensor *standardized, *means, *factors;

  sg_op_check_supported (op, "stash_type", sg_is_float (stash_type));
  sg_op_check_alike (op, x, op->inputs[1]);
  sg_op_check_alike (op, x, shift);
  sg_op_check_broadcasts_to (op, op->inputs[1], &x->shape);
  sg_op_check_broadcasts_to (op, shift, &x->shape);

  standardized = standardize (op, axis, &means, &factors);
  sg_op_set_output (op, 1, sg_op_cast (op, means, stash_type));
  sg_op_set_output (op, 2, sg_op_cast (op, factors, stash_type));
  return scale_and_shift (op, standardized, op->inputs[1],
                          shift != NULL ? shift : sg_op_new_scalar (op, x->type, 0));
}

/* Before opset 21, scale and bias are given for each group and not for each channel. */
static SgTensor *
run_group_normalization (SgOp *op)
{
  SgTensor *x = op->inputs[0];
  gint64 n_groups = sg_op_get_integer (op, "num_groups", 0);
  SgTensor *scale = op->inputs[1], *shift = op->inputs[2];
  SgTensor *groups;

  sg_op_check_supported (op, "stash_type",
                         sg_is_float (sg_op_get_type (op, "stash_type", x->type)));
  if (!sg_op_check_shapes (op, x->shape.rank >= 2) ||
      !sg_op_check_valid (op, "num_groups", n_groups > 0 && x->shape.dims[1] % n_groups == 0))
    return NULL;

  if (op->opset >= 21)
    {
      scale = sg_op_expand (op, sg_op_new_scalar (op, x->type, 1), &(SgShape){ 1, { n_groups } });
      shift = sg_op_expand (op, sg_op_new_scalar (op, x->type, 0), &(SgShape){ 1, { n_groups } });
    }

  groups =
      sg_op_reshape (op, x,
                     &(SgShape){ 3,
                                 { x->shape.dims[0], n_groups,
                                   sg_shape_count (&x->shape, 1, x->shape.rank) / n_groups } });
  groups = sg_op_reshape (op, sg_op_delegate (op, "InstanceNormalization", groups, scale, shift),
                          &x->shape);
  return op->opset < 21
             ? groups
             : scale_and_shift (op, groups, get_per_channel (op, 1), get_per_channel (op, 2));
}

static SgTensor *
run_rms_normalization (SgOp *op)
{
  SgTensor *x = op->inputs[0], *scale = op->inputs[1];
  guint axis = sg_op_resolve_axis (op, sg_op_get_integer (op, "axis", -1), x->shape.rank);
  double epsilon = sg_op_get_real (op, "epsilon", DEFAULT_EPSILON);
  SgRows rows = sg_op_get_rows (op, x, axis, SG_ELEMENT_FLOAT64);
  SgTensor *result = sg_op_new_tensor (op, scale->type, &x->shape);

  sg_op_check_supported (op, "stash_type",
                         sg_is_float (sg_op_get_type (op, "stash_type", x->type)));
  sg_op_check_broadcasts_to (op, scale, &x->shape);
  for (gint64 row = 0; row < rows.n_rows && op->error == NULL; row++)
    {
      SgWide *items = sg_rows_read (&rows, row);
      double squares = 0, root;

      for (gint64 i = 0; i < rows.length; i++)
        squares += items[i].real * items[i].real;
      root = sqrt (squares / rows.length + epsilon);
      for (gint64 i = 0; i < rows.length; i++)
        items[i].real /= root;
      sg_rows_write (&rows, row, result);
    }

  return sg_op_apply (op, "Mul", result, scale);
}

static SgTensor *
run_lrn (SgOp *op)
{
  SgTensor *x = op->inputs[0];
  double alpha = sg_op_get_real (op, "alpha", 0.0001);
  double beta = sg_op_get_real (op, "beta", 0.75);
  double bias = sg_op_get_real (op, "bias", 1);
  gint64 size = sg_op_get_integer (op, "size", 0);
  SgTensor *wide = sg_op_cast (op, x, SG_ELEMENT_FLOAT64);
  SgTensor *result = sg_op_new_tensor (op, SG_ELEMENT_FLOAT64, &x->shape);
  gint64 n_channels = x->shape.dims[1];
  gint64 plane = sg_shape_count (&x->shape, 2, x->shape.rank);

  if (!sg_op_check_valid (op, "size", size > 0) || !sg_op_check_shapes (op, x->shape.rank >= 2) ||
      !sg_op_check_work (op, (double) x->n_elements * MIN (size, n_channels), FALSE))
    return NULL;

  for (gint64 start = 0; start < x->n_elements && sg_op_can_go_on (op); start += plane)
    {
      gint64 channel = start / plane % n_channels;
      gint64 first = -MIN ((size - 1) / 2, channel);
      gint64 last = MIN (size / 2, n_channels - 1 - channel);
      const double *from = sg_tensor_at (wide, start);
      double *to = sg_tensor_at (result, start);

      for (gint64 i = 0; i < plane; i++)
        {
          double squares = 0;

          for (gint64 k = first; k <= last; k++)
            squares += from[k * plane + i] * from[k * plane + i];
          to[i] = from[i] / pow (bias + alpha / size * squares, beta);
        }
    }

  return sg_op_cast (op, result, x->type);
}

static SgTensor *
run_dropout (SgOp *op)
{
  SgTensor *x = op->inputs[0];

  if (op->opset < 12)
    sg_op_get_real (op, "ratio", 0);
  else
    {
      SgTensor *ratio = sg_op_get_scalar_input (op, 1);
      SgTensor *is_training = sg_op_get_scalar_input (op, 2);

      sg_op_get_integer (op, "seed", 0);
      sg_op_check_supported (op, "training_mode",
                             is_training == NULL || sg_tensor_get_double (is_training, 0) == 0 ||
                                 (ratio != NULL && sg_tensor_get_double (ratio, 0) == 0));
    }

  if (sg_op_wants_output (op, 1))
    sg_op_set_output (
        op, 1,
        sg_op_expand (op, sg_op_new_scalar (op, op->opset < 10 ? x->type : SG_ELEMENT_BOOL, 1),
                      &x->shape));
  return x;
}

const SgOperator sg_normalization_operators[] = {
  { "BatchNormalization", 7, 5, SG_TAKES_FLOATS, run_batch_normalization },
  { "Dropout", 7, 1, SG_TAKES_FLOATS, run_dropout },
  { "GroupNormalization", 18, 3, SG_TAKES_FLOATS, run_group_normalization },
  { "InstanceNormalization", 6, 3, SG_TAKES_FLOATS, run_instance_normalization },
  { "LRN", 1, 1, SG_TAKES_FLOATS, run_lrn },
  { "LayerNormalization", 1, 2, SG_TAKES_FLOATS, run_layer_normalization },
  { "RMSNormalization", 23, 2, SG_TAKES_FLOATS, run_rms_normalization },
  { "SimplifiedLayerNormalization", 1, 2, SG_TAKES_FLOATS, run_rms_normalization },
  { NULL },
};
