/* Quantized operators. Sums of products are made in float64, where they are exact. */

#include "config.h"

#include <tgmath.h>

#include "executor/tensor/operators/sg-map.h"
#include "executor/tensor/operators/sg-rearrange.h"

/* clang-format off */
SG_DEFINE_FLOAT_KERNEL (saturate, fmin (fmax (rint (a) + b, p), q));
SG_DEFINE_FLOAT_KERNEL (dequantize, (a - b) * c);
/* clang-format on */

static double
get_limit (SgElementType type, gboolean greatest)
{
  SgWide limit = sg_element_type_get_limit (type, greatest);
  double real;

  sg_elements_convert (SG_ELEMENT_FLOAT64, &real, sg_element_type_widen (type), &limit, 1);
  return real;
}

/* Rounds @x and shifts it by @zero, whose type it takes. */
static SgTensor *
saturate (SgOp *op, SgTensor *x, SgTensor *zero)
{
  SgElementKind kind = zero != NULL ? sg_element_type_get_kind (zero->type) : SG_KIND_UNSUPPORTED;

  if (!sg_op_check_supported (op, "y_zero_point",
                              kind == SG_KIND_SIGNED || kind == SG_KIND_UNSIGNED))
    return NULL;

  return sg_op_map (op, &(SgMap){ &saturate_kernel,
                                  zero->type,
                                  { x, zero },
                                  { get_limit (zero->type, FALSE), get_limit (zero->type, TRUE) },
                                  SG_ELEMENT_FLOAT64 });
}

static SgTensor *
get_zero_point (SgOp *op, guint index, SgElementType type)
{
  return sg_op_get_input (op, index) ?: sg_op_new_scalar (op, type, 0);
}

/* Makes a scale or zero point broadcast to @x: a vector lies along @axis. */
static SgTensor *
align (SgOp *op, SgTensor *parameter, const SgTensor *x, gint64 axis)
{
  SgShape shape = { 0 };

  if (op->error != NULL)
    return NULL;

  if (parameter->n_elements != 1 && parameter->shape.rank == 1)
    for (guint a = sg_op_resolve_axis (op, axis, x->shape.rank); a < x->shape.rank; a++)
      {
        shape.dims[shape.rank] = shape.rank == 0 ? parameter->n_elements : 1;
        shape.rank++;
      }
  else if (parameter->n_elements != 1)
    shape = parameter->shape;

  parameter = sg_op_reshape (op, parameter, &shape);
  return sg_op_check_broadcasts_to (op, parameter, &x->shape) ? parameter : NULL;
}

/* The same for the first input, by the op's axis and size of blocks. */
static SgTensor *
spread (SgOp *op, SgTensor *parameter)
{
  const SgTensor *x = op->inputs[0];
  gint64 given = sg_op_get_integer (op, "axis", 1);
  gint64 block_size = sg_op_get_integer (op, "block_size", 0);
  gint64 length, *indexes;
  guint axis;

  if (!sg_op_check_valid (op, "block_size", block_size >= 0))
    return NULL;
  if (block_size == 0 || parameter->n_elements == 1)
    return align (op, parameter, x, given);

  axis = sg_op_resolve_axis (op, given, x->shape.rank);
  length = x->shape.dims[axis];
  sg_op_check_shapes (op, parameter->shape.rank == x->shape.rank &&
                              parameter->shape.dims[axis] ==
                                  length / block_size + (length % block_size != 0));
  indexes = sg_op_new_buffer (op, length, sizeof (gint64));
  if (indexes == NULL)
    return NULL;

  for (gint64 i = 0; i < length; i++)
    indexes[i] = i / block_size;
  return align (op, sg_op_take (op, parameter, axis, (SgIntegers){ indexes, length }, NULL), x,
                axis);
}

static SgTensor *
run_quantize (SgOp *op)
{
  SgTensor *scale = op->inputs[1];
  SgElementType precision = sg_op_get_type (op, "precision", scale->type);
  SgTensor *zero = get_zero_point (op, 2, sg_op_get_type (op, "output_dtype", SG_ELEMENT_UINT8));

  /* It concerns only the 8-bit floats. */
  sg_op_get_integer (op, "saturate", 1);

  if (!sg_op_check_supported (op, "precision", sg_is_float (precision)) ||
      !sg_op_check_valid (op, "output_dtype",
                          sg_op_get_type (op, "output_dtype", zero->type) == zero->type))
    return NULL;

  scale = sg_op_cast (op, spread (op, scale), precision);
  return saturate (op, sg_op_apply (op, "Div", sg_op_cast (op, op->inputs[0], precision), scale),
                   spread (op, zero));
}

static SgTensor *
run_dequantize (SgOp *op)
{
  SgTensor *x = op->inputs[0];
  SgElementType type = sg_op_get_type (op, "output_dtype", op->inputs[1]->type);
  SgTensor *zero = get_zero_point (op, 2, x->type);

  sg_op_check_alike (op, x, zero);
  sg_op_check_supported (op, "output_dtype", sg_is_float (type));
  return sg_op_map (op, &(SgMap){ &dequantize_kernel,
                                  type,
                                  { x, spread (op, zero), spread (op, op->inputs[1]) },
                                  .working_type = SG_ELEMENT_FLOAT32 });
}

/* Over the range of the first input, widened to hold 0. */
static SgTensor *
quantize_dynamically (SgOp *op, SgTensor **scale, SgTensor **zero)
{
  SgTensor *x = sg_op_cast (op, op->inputs[0], SG_ELEMENT_FLOAT32);
  float low = 0, high = 0, step;

  for (gint64 i = 0; x != NULL && i < x->n_elements; i++)
    {
      low = fmin (low, ((float *) x->data)[i]);
      high = fmax (high, ((float *) x->data)[i]);
    }

  step = high > low ? (high - low) / G_MAXUINT8 : 1;
  *scale = sg_op_new_scalar (op, SG_ELEMENT_FLOAT32, step);
  *zero = sg_op_new_scalar (op, SG_ELEMENT_UINT8, fmin (rint (-low / step), G_MAXUINT8));
  return sg_op_apply (op, "QuantizeLinear", x, *scale, *zero);
}

static SgTensor *
run_dynamic_quantize (SgOp *op)
{
  SgTensor *scale, *zero;
  SgTensor *result = quantize_dynamically (op, &scale, &zero);

  sg_op_set_output (op, 1, scale);
  sg_op_set_output (op, 2, zero);
  return result;
}

/* @x less its zero point, which may be NULL, and which lies along @axis if it is a vector. */
static SgTensor *
center (SgOp *op, SgTensor *x, SgTensor *zero, gint64 axis)
{
  SgTensor *wide = sg_op_cast (op, x, SG_ELEMENT_FLOAT64);

  if (wide == NULL || zero == NULL || !sg_op_check_alike (op, x, zero))
    return wide;

  return sg_op_apply (op, "Sub", wide, sg_op_cast (op, align (op, zero, x, axis), wide->type));
}

static SgTensor *
multiply (SgOp *op, SgTensor *a, SgTensor *a_zero, SgTensor *b, SgTensor *b_zero)
{
  return sg_op_apply (op, "MatMul", center (op, a, a_zero, -2), center (op, b, b_zero, -1));
}

static SgTensor *
convolve (SgOp *op, SgTensor *x_zero, SgTensor *weights, SgTensor *weights_zero, SgTensor *bias)
{
  return sg_op_delegate (op, "Conv", center (op, op->inputs[0], x_zero, 1),
                         center (op, weights, weights_zero, 0),
                         sg_op_cast (op, bias, SG_ELEMENT_FLOAT64));
}

static SgTensor *
wrap (SgOp *op, SgTensor *sums)
{
  return sg_op_cast (op, sg_op_cast (op, sums, SG_ELEMENT_INT64), SG_ELEMENT_INT32);
}

static SgTensor *
run_mat_mul_integer (SgOp *op)
{
  return wrap (op, multiply (op, op->inputs[0], sg_op_get_input (op, 2), op->inputs[1],
                             sg_op_get_input (op, 3)));
}

static SgTensor *
run_conv_integer (SgOp *op)
{
  return wrap (
      op, convolve (op, sg_op_get_input (op, 2), op->inputs[1], sg_op_get_input (op, 3), NULL));
}

/* @sums times the scales of their factors, of which the second may lie along @axis, and over that
 * of the result unless it is NULL. */
static SgTensor *
rescale (SgOp *op, SgTensor *sums, SgTensor *first, SgTensor *second, gint64 axis, SgTensor *own)
{
  SgTensor *factor =
      sg_op_apply (op, "Mul", align (op, first, sums, -2), align (op, second, sums, axis));

  if (own != NULL)
    factor = sg_op_apply (op, "Div", factor, align (op, own, sums, -2));
  return sg_op_apply (op, "Mul", sg_op_cast (op, sums, SG_ELEMENT_FLOAT32),
                      sg_op_cast (op, factor, SG_ELEMENT_FLOAT32));
}

static SgTensor *
run_qlinear_mat_mul (SgOp *op)
{
  SgTensor **in = op->inputs;
  SgTensor *sums = multiply (op, in[0], in[2], in[3], in[5]);

  return saturate (op, rescale (op, sums, in[1], in[4], -1, in[6]), align (op, in[7], sums, -2));
}

static SgTensor *
run_qlinear_conv (SgOp *op)
{
  SgTensor **in = op->inputs;
  SgTensor *sums =
      convolve (op, sg_op_get_scalar_input (op, 2), in[3], in[5], sg_op_get_input (op, 8));

  sums =
      rescale (op, sums, sg_op_get_scalar_input (op, 1), in[4], 1, sg_op_get_scalar_input (op, 6));
  return saturate (op, sums, sg_op_get_scalar_input (op, 7));
}

static SgTensor *
add_bias (SgOp *op, SgTensor *x, guint index)
{
  return sg_op_get_input (op, index) != NULL ? sg_op_apply (op, "Add", x, op->inputs[index]) : x;
}

static SgTensor *
run_dynamic_quantize_mat_mul (SgOp *op)
{
  SgTensor *scale, *zero;
  SgTensor *a = quantize_dynamically (op, &scale, &zero);
  SgTensor *sums = multiply (op, a, zero, op->inputs[1], sg_op_get_input (op, 3));

  return add_bias (op, rescale (op, sums, scale, op->inputs[2], -1, NULL), 4);
}

static SgTensor *
run_mat_mul_integer_to_float (SgOp *op)
{
  SgTensor **in = op->inputs;
  SgTensor *sums =
      multiply (op, in[0], sg_op_get_scalar_input (op, 4), in[1], sg_op_get_input (op, 5));

  sums = rescale (op, sums, sg_op_get_scalar_input (op, 2), in[3], -1, NULL);
  return add_bias (op, sg_op_cast (op, sums, in[2]->type), 6);
}

/* Without a scale for the result, that is a float. */
static SgTensor *
run_qgemm (SgOp *op)
{
  SgTensor **in = op->inputs;
  SgTensor *a = center (op, in[0], sg_op_get_scalar_input (op, 2), 0);
  SgTensor *b = center (op, in[3], in[5], sg_op_get_integer (op, "transB", 0) != 0 ? 0 : 1);
  SgTensor *bias = sg_op_cast (op, sg_op_get_input (op, 6), SG_ELEMENT_FLOAT64);
  SgTensor *scale = sg_op_get_scalar_input (op, 7);
  SgTensor *sums = sg_op_delegate (op, "Gemm", a, b, bias);

  sg_op_check_supported (op, "alpha", sg_op_get_real (op, "alpha", 1) == 1);
  sums = rescale (op, sums, sg_op_get_scalar_input (op, 1), in[4], -1, scale);
  return scale != NULL ? saturate (op, sums, sg_op_get_scalar_input (op, 8)) : sums;
}

/* An input that is followed by its scale and zero point. */
static SgTensor *
dequantize_input (SgOp *op, guint index)
{
  return sg_op_apply (op, "DequantizeLinear", sg_op_get_input (op, index),
                      sg_op_get_scalar_input (op, index + 1),
                      sg_op_get_scalar_input (op, index + 2));
}

static SgTensor *
run_qlinear_concat (SgOp *op)
{
  guint n_parts = op->n_inputs / 3;
  SgTensor **parts = sg_op_new_buffer (op, n_parts, sizeof (SgTensor *));

  for (guint i = 0; parts != NULL && i < n_parts; i++)
    parts[i] = dequantize_input (op, 2 + 3 * i);

  return sg_op_apply (op, "QuantizeLinear", sg_op_call (op, "Concat", NULL, parts, n_parts),
                      sg_op_get_scalar_input (op, 0), sg_op_get_scalar_input (op, 1));
}

/* Another operator, on as many operands as the variant says. Each is followed by its scale and zero
 * point, and those of the result come last. */
static SgTensor *
run_qlinear (SgOp *op)
{
  guint n_operands = op->entry->variant;
  SgTensor *operands[2];

  for (guint i = 0; i < n_operands; i++)
    operands[i] = dequantize_input (op, 3 * i);

  sg_op_check_supported (op, "channels_last", sg_op_get_integer (op, "channels_last", 0) == 0);
  return sg_op_apply (op, "QuantizeLinear",
                      sg_op_call (op, op->entry->data, NULL, operands, n_operands),
                      sg_op_get_scalar_input (op, 3 * n_operands),
                      get_zero_point (op, 3 * n_operands + 1, op->inputs[0]->type));
}

/* Softmax had another meaning before opset 13. */
static SgTensor *
run_qlinear_softmax (SgOp *op)
{
  sg_op_check_supported (op, "opset", sg_op_get_integer (op, "opset", 0) >= 13);
  return run_qlinear (op);
}

const SgOperator sg_quantization_operators[] = {
  { "ConvInteger", 10, 2, SG_TAKES_INTEGERS, run_conv_integer },
  { "DequantizeLinear", 10, 2, SG_TAKES_NUMBERS, run_dequantize },
  { "DynamicQuantizeLinear", 11, 1, SG_TAKES_FLOATS, run_dynamic_quantize },
  { "MatMulInteger", 10, 2, SG_TAKES_INTEGERS, run_mat_mul_integer },
  { "QLinearConv", 10, 8, SG_TAKES_INTEGERS, run_qlinear_conv },
  { "QLinearMatMul", 10, 8, SG_TAKES_INTEGERS, run_qlinear_mat_mul },
  { "QuantizeLinear", 10, 2, SG_TAKES_NUMBERS, run_quantize },
  { "com.microsoft.DequantizeLinear", 1, 2, SG_TAKES_INTEGERS, run_dequantize },
  { "com.microsoft.DynamicQuantizeMatMul", 1, 3, SG_TAKES_FLOATS, run_dynamic_quantize_mat_mul },
  { "com.microsoft.MatMulIntegerToFloat", 1, 4, SG_TAKES_INTEGERS, run_mat_mul_integer_to_float },
  { "com.microsoft.QGemm", 1, 6, SG_TAKES_INTEGERS, run_qgemm },
  { "com.microsoft.QLinearAdd", 1, 2, SG_TAKES_INTEGERS, run_qlinear, "Add", 2 },
  { "com.microsoft.QLinearAveragePool", 1, 2, SG_TAKES_INTEGERS, run_qlinear, "AveragePool", 1 },
  { "com.microsoft.QLinearConcat", 1, 5, SG_TAKES_FLOATS, run_qlinear_concat },
  { "com.microsoft.QLinearGlobalAveragePool", 1, 2, SG_TAKES_INTEGERS, run_qlinear,
    "GlobalAveragePool", 1 },
  { "com.microsoft.QLinearLeakyRelu", 1, 2, SG_TAKES_INTEGERS, run_qlinear, "LeakyRelu", 1 },
  { "com.microsoft.QLinearMul", 1, 2, SG_TAKES_INTEGERS, run_qlinear, "Mul", 2 },
  { "com.microsoft.QLinearSigmoid", 1, 2, SG_TAKES_INTEGERS, run_qlinear, "Sigmoid", 1 },
  { "com.microsoft.QLinearSoftmax", 1, 2, SG_TAKES_INTEGERS, run_qlinear_softmax, "Softmax", 1 },
  { "com.microsoft.QuantizeLinear", 1, 2, SG_TAKES_FLOATS, run_quantize },
  { NULL },
};
