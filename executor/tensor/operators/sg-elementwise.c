#include "config.h"

#include <float.h>
#include <glib/gi18n.h>
#include <tgmath.h>

#include "executor/tensor/operators/sg-map.h"
#include "executor/tensor/operators/sg-rearrange.h"
#include "util/sg-error.h"

#define GELU_CUBIC_FACTOR 0.044715

typedef struct
{
  const SgMapFuncs *kernel;
  struct
  {
    const char *name;
    double fallback;
  } attributes[SG_MAX_KERNEL_ATTRIBUTES];
} Activation;

static inline guint64
raise_natural (guint64 base, guint64 exponent)
{
  guint64 power = 1;

  for (; exponent > 0; exponent >>= 1, base *= base)
    if (exponent & 1)
      power *= base;
  return power;
}

static inline gint64
raise_integer (gint64 base, gint64 exponent)
{
  return exponent >= 0 || base == 1 || base == -1 ? (gint64) raise_natural (base, exponent) : 0;
}

/* The least integer divided by -1 would trap. */
static inline gint64
truncated_remainder (gint64 a, gint64 b)
{
  return b == -1 ? 0 : a % b;
}

static inline gint64
floored_remainder (gint64 a, gint64 b)
{
  gint64 rest = truncated_remainder (a, b);

  return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

/* The comparisons are so turned that NaN passes through. */
/* clang-format off */
SG_DEFINE_MIXED_KERNEL (abs, fabs (a), a < 0 ? -(W) a : (W) a, a);
SG_DEFINE_MIXED_KERNEL (sign, a > 0 ? 1 : a < 0 ? -1 : a, (a > 0) - (a < 0), a > 0);
SG_DEFINE_MIXED_KERNEL (relu, a < 0 ? 0 : a, MAX (a, 0), a);
SG_DEFINE_MIXED_KERNEL (prelu, a < 0 ? a * b : a, a < 0 ? (W) a * b : (W) a, a);
SG_DEFINE_MIXED_KERNEL (div, a / b, b == -1 ? -(W) a : (W) (a / b), a / b);
SG_DEFINE_MIXED_KERNEL (fmod, fmod (a, b), truncated_remainder (a, b), a % b);
SG_DEFINE_MIXED_KERNEL (mod, a - b * floor (a / b), floored_remainder (a, b), a % b);
SG_DEFINE_MIXED_KERNEL (pow, pow (a, b), raise_integer (a, b), raise_natural (a, b));
SG_DEFINE_MIXED_KERNEL (min, b < a || isnan (b) ? b : a, MIN (a, b), MIN (a, b));
SG_DEFINE_MIXED_KERNEL (max, b > a || isnan (b) ? b : a, MAX (a, b), MAX (a, b));
SG_DEFINE_KERNEL (neg, -(W) a);
SG_DEFINE_KERNEL (add, (W) a + b);
SG_DEFINE_KERNEL (sub, (W) a - b);
SG_DEFINE_KERNEL (mul, (W) a * b);
SG_DEFINE_KERNEL (equal, a == b);
SG_DEFINE_KERNEL (unequal, a != b);
SG_DEFINE_KERNEL (less, a < b);
SG_DEFINE_KERNEL (greater, a > b);
SG_DEFINE_KERNEL (at_most, a <= b);
SG_DEFINE_KERNEL (at_least, a >= b);
SG_DEFINE_KERNEL (is_zero, a == 0);
SG_DEFINE_KERNEL (where, c != 0 ? a : b);
SG_DEFINE_INTEGER_KERNEL (bit_and, a & b);
SG_DEFINE_INTEGER_KERNEL (bit_or, a | b);
SG_DEFINE_INTEGER_KERNEL (bit_xor, a ^ b);
SG_DEFINE_INTEGER_KERNEL (bit_not, ~a);
SG_DEFINE_INTEGER_KERNEL (shift, (W) b >= 64 ? 0 : p ? (W) a << b : (W) a >> b);
SG_DEFINE_FLOAT_KERNEL (sqrt, sqrt (a));
SG_DEFINE_FLOAT_KERNEL (exp, exp (a));
SG_DEFINE_FLOAT_KERNEL (log, log (a));
SG_DEFINE_FLOAT_KERNEL (erf, erf (a));
SG_DEFINE_FLOAT_KERNEL (tanh, tanh (a));
SG_DEFINE_FLOAT_KERNEL (sin, sin (a));
SG_DEFINE_FLOAT_KERNEL (cos, cos (a));
SG_DEFINE_FLOAT_KERNEL (tan, tan (a));
SG_DEFINE_FLOAT_KERNEL (asin, asin (a));
SG_DEFINE_FLOAT_KERNEL (acos, acos (a));
SG_DEFINE_FLOAT_KERNEL (atan, atan (a));
SG_DEFINE_FLOAT_KERNEL (sinh, sinh (a));
SG_DEFINE_FLOAT_KERNEL (cosh, cosh (a));
SG_DEFINE_FLOAT_KERNEL (asinh, asinh (a));
SG_DEFINE_FLOAT_KERNEL (acosh, acosh (a));
SG_DEFINE_FLOAT_KERNEL (atanh, atanh (a));
SG_DEFINE_FLOAT_KERNEL (floor, floor (a));
SG_DEFINE_FLOAT_KERNEL (ceil, ceil (a));
SG_DEFINE_FLOAT_KERNEL (round, rint (a));
SG_DEFINE_FLOAT_KERNEL (reciprocal, 1 / a);
SG_DEFINE_FLOAT_KERNEL (sigmoid, 1 / (1 + exp (-a)));
SG_DEFINE_FLOAT_KERNEL (softplus, (a > 0 ? a : 0) + log1p (exp (-fabs (a))));
SG_DEFINE_FLOAT_KERNEL (leaky_relu, a < 0 ? p * a : a);
SG_DEFINE_FLOAT_KERNEL (elu, a < 0 ? p * expm1 (a) : a);
SG_DEFINE_FLOAT_KERNEL (celu, a < 0 ? p * expm1 (a / p) : a);
SG_DEFINE_FLOAT_KERNEL (softsign, a / (1 + fabs (a)));
SG_DEFINE_FLOAT_KERNEL (mish, a * tanh (log1p (exp (a))));
SG_DEFINE_FLOAT_KERNEL (swish, a / (1 + exp (-p * a)));
SG_DEFINE_FLOAT_KERNEL (threshold, a > p ? a : 0);
SG_DEFINE_FLOAT_KERNEL (shrink, a < -p ? a + q : a > p ? a - q : 0);
SG_DEFINE_FLOAT_KERNEL (selu, q * (a > 0 ? a : p * expm1 (a)));
SG_DEFINE_FLOAT_KERNEL (hard_sigmoid, CLAMP (p * a + q, 0, 1));
SG_DEFINE_FLOAT_KERNEL (hard_swish, a * CLAMP (a / 6 + (T) 0.5, 0, 1));
SG_DEFINE_FLOAT_KERNEL (gelu, a / 2 * (1 + erf (a * (T) M_SQRT1_2)));
SG_DEFINE_FLOAT_KERNEL (gelu_tanh, a / 2 * (1 + tanh (p * (a + q * a * a * a))));
SG_DEFINE_FLOAT_KERNEL (is_nan, isnan (a) != 0);
SG_DEFINE_FLOAT_KERNEL (is_inf, isinf (a) && (a < 0 ? p : q) != 0);
/* clang-format on */

static const Activation leaky_relu = { &leaky_relu_kernel, { { "alpha", 0.01 } } };
static const Activation elu = { &elu_kernel, { { "alpha", 1 } } };
static const Activation celu = { &celu_kernel, { { "alpha", 1 } } };
static const Activation swish = { &swish_kernel, { { "alpha", 1 } } };
static const Activation quick_gelu = { &swish_kernel, { { "alpha", 1.702 } } };
static const Activation threshold = { &threshold_kernel, { { "alpha", 1 } } };
static const Activation shrink = { &shrink_kernel, { { "lambd", 0.5 }, { "bias", 0 } } };
static const Activation selu = { &selu_kernel,
                                 { { "alpha", 1.67326319 }, { "gamma", 1.05070102 } } };
static const Activation hard_sigmoid = { &hard_sigmoid_kernel,
                                         { { "alpha", 0.2 }, { "beta", 0.5 } } };

static SgTensor *
combine (SgOp *op, const SgMapFuncs *kernel, SgTensor *a, SgTensor *b)
{
  if (a == NULL || !sg_op_check_alike (op, a, b))
    return NULL;

  return sg_op_map (op, &(SgMap){ kernel, a->type, { a, b } });
}

static SgTensor *
get_second_operand (SgOp *op)
{
  return op->entry->n_required_inputs > 1 ? op->inputs[1] : NULL;
}

static SgTensor *
run_arithmetic (SgOp *op)
{
  return combine (op, op->entry->data, op->inputs[0], get_second_operand (op));
}

static SgTensor *
run_test (SgOp *op)
{
  SgMap map = { op->entry->data, SG_ELEMENT_BOOL, { op->inputs[0], get_second_operand (op) } };

  sg_op_check_alike (op, map.operands[0], map.operands[1]);
  return sg_op_map (op, &map);
}

static SgTensor *
run_activation (SgOp *op)
{
  const Activation *activation = op->entry->data;
  SgMap map = { activation->kernel, op->inputs[0]->type, { op->inputs[0] } };

  for (guint i = 0; i < SG_MAX_KERNEL_ATTRIBUTES && activation->attributes[i].name != NULL; i++)
    map.attributes[i] =
        sg_op_get_real (op, activation->attributes[i].name, activation->attributes[i].fallback);
  return sg_op_map (op, &map);
}

static SgTensor *
run_gelu (SgOp *op)
{
  gboolean is_tanh = sg_op_get_choice (op, "approximate", (const char *[]){ "none", "tanh", NULL });

  return sg_op_map (op, &(SgMap){ is_tanh ? &gelu_tanh_kernel : &gelu_kernel,
                                  op->inputs[0]->type,
                                  { op->inputs[0] },
                                  { sqrt (2 / G_PI), GELU_CUBIC_FACTOR } });
}

static SgTensor *
run_is_inf (SgOp *op)
{
  SgMap map = { &is_inf_kernel, SG_ELEMENT_BOOL, { op->inputs[0] } };

  map.attributes[0] = sg_op_get_integer (op, "detect_negative", 1) != 0;
  map.attributes[1] = sg_op_get_integer (op, "detect_positive", 1) != 0;
  return sg_op_map (op, &map);
}

static SgTensor *
run_bit_shift (SgOp *op)
{
  SgTensor **in = op->inputs;
  gboolean is_left = sg_op_get_choice (op, "direction", (const char *[]){ "RIGHT", "LEFT", NULL });

  sg_op_check_valid (op, "direction",
                     sg_op_get_attribute (op, "direction", SG_VALUE_STRING) != NULL);
  sg_op_check_supported (op, "X", sg_element_type_get_kind (in[0]->type) == SG_KIND_UNSIGNED);
  sg_op_check_alike (op, in[0], in[1]);
  return sg_op_map (op, &(SgMap){ &shift_kernel, in[0]->type, { in[0], in[1] }, { is_left } });
}

static SgTensor *
run_prelu (SgOp *op)
{
  sg_op_check_broadcasts_to (op, op->inputs[1], &op->inputs[0]->shape);
  return run_arithmetic (op);
}

static SgTensor *
divide (SgOp *op, const SgMapFuncs *kernel)
{
  SgTensor *divisor = op->inputs[1];
  gboolean has_zero = FALSE;

  if (!sg_is_float (divisor->type) && op->inputs[0]->n_elements > 0)
    for (gint64 i = 0; i < divisor->n_elements && !has_zero; i++)
      has_zero = sg_tensor_get_integer (divisor, i) == 0;

  sg_op_check (op, !has_zero, SG_ERROR_INVALID, "%s", _ ("Integer division by zero"));
  return combine (op, kernel, op->inputs[0], divisor);
}

static SgTensor *
run_div (SgOp *op)
{
  return divide (op, &div_kernel);
}

static SgTensor *
run_mod (SgOp *op)
{
  gboolean truncates = sg_op_get_integer (op, "fmod", 0) != 0;

  sg_op_check_supported (op, "fmod", truncates || !sg_is_float (op->inputs[0]->type));
  return divide (op, truncates ? &fmod_kernel : &mod_kernel);
}

static SgTensor *
run_pow (SgOp *op)
{
  SgTensor *base = op->inputs[0];
  SgTensor *exponent = op->inputs[1];
  SgMap map = { &pow_kernel, base->type, { base, exponent } };

  if (base->type != exponent->type && (sg_is_float (base->type) || sg_is_float (exponent->type)))
    map.working_type = SG_ELEMENT_FLOAT64;
  return sg_op_map (op, &map);
}

static SgTensor *
run_fold (SgOp *op)
{
  SgTensor *result = sg_op_check_variadic (op) ? op->inputs[0] : NULL;

  for (guint i = 1; i < op->n_inputs && sg_op_can_go_on (op); i++)
    {
      SgTensor *partial = result;

      result = combine (op, op->entry->data, partial, op->inputs[i]);
      sg_op_release (op, partial);
    }

  return result;
}

static SgTensor *
run_mean (SgOp *op)
{
  SgTensor *sum = run_fold (op);

  return combine (op, &div_kernel, sum, sg_op_new_scalar (op, op->inputs[0]->type, op->n_inputs));
}

static SgTensor *
get_bound (SgOp *op, const char *name, guint index, double fallback)
{
  if (op->opset >= 11)
    return sg_op_get_scalar_input (op, index);

  sg_op_check_supported (op, name, sg_is_float (op->inputs[0]->type));
  return sg_op_new_scalar (op, op->inputs[0]->type, sg_op_get_real (op, name, fallback));
}

static SgTensor *
run_clip (SgOp *op)
{
  SgTensor *low = get_bound (op, "min", 1, -FLT_MAX);
  SgTensor *high = get_bound (op, "max", 2, FLT_MAX);
  SgTensor *raised = low != NULL ? combine (op, &max_kernel, op->inputs[0], low) : op->inputs[0];

  return high != NULL ? combine (op, &min_kernel, raised, high) : raised;
}

static SgTensor *
run_where (SgOp *op)
{
  SgTensor **in = op->inputs;

  sg_op_check_alike (op, in[1], in[2]);
  return sg_op_map (op, &(SgMap){ &where_kernel, in[1]->type, { in[1], in[2], in[0] } });
}

static SgTensor *
cast (SgOp *op, SgElementType type)
{
  /* They concern only the 8-bit floats. */
  sg_op_get_integer (op, "saturate", 1);
  sg_op_get_attribute (op, "round_mode", SG_VALUE_STRING);

  sg_op_check_valid (op, "to", type != SG_ELEMENT_UNKNOWN);
  return sg_op_cast (op, op->inputs[0], type);
}

static SgTensor *
run_cast (SgOp *op)
{
  return cast (op, sg_op_get_type (op, "to", SG_ELEMENT_UNKNOWN));
}

static SgTensor *
run_cast_like (SgOp *op)
{
  return cast (op, op->inputs[1]->type);
}

const SgOperator sg_elementwise_operators[] = {
  { "Abs", 6, 1, SG_TAKES_NUMBERS, run_arithmetic, &abs_kernel },
  { "Acos", 7, 1, SG_TAKES_FLOATS, run_arithmetic, &acos_kernel },
  { "Acosh", 9, 1, SG_TAKES_FLOATS, run_arithmetic, &acosh_kernel },
  { "Add", 7, 2, SG_TAKES_NUMBERS, run_arithmetic, &add_kernel },
  { "And", 7, 2, SG_TAKES_BOOL, run_test, &min_kernel },
  { "Asin", 7, 1, SG_TAKES_FLOATS, run_arithmetic, &asin_kernel },
  { "Asinh", 9, 1, SG_TAKES_FLOATS, run_arithmetic, &asinh_kernel },
  { "Atan", 7, 1, SG_TAKES_FLOATS, run_arithmetic, &atan_kernel },
  { "Atanh", 9, 1, SG_TAKES_FLOATS, run_arithmetic, &atanh_kernel },
  { "BitShift", 11, 2, SG_TAKES_INTEGERS, run_bit_shift },
  { "BitwiseAnd", 18, 2, SG_TAKES_INTEGERS, run_arithmetic, &bit_and_kernel },
  { "BitwiseNot", 18, 1, SG_TAKES_INTEGERS, run_arithmetic, &bit_not_kernel },
  { "BitwiseOr", 18, 2, SG_TAKES_INTEGERS, run_arithmetic, &bit_or_kernel },
  { "BitwiseXor", 18, 2, SG_TAKES_INTEGERS, run_arithmetic, &bit_xor_kernel },
  { "Cast", 6, 1, SG_TAKES_ALL, run_cast },
  { "CastLike", 15, 2, SG_TAKES_ALL, run_cast_like },
  { "Ceil", 6, 1, SG_TAKES_FLOATS, run_arithmetic, &ceil_kernel },
  { "Celu", 12, 1, SG_TAKES_FLOATS, run_activation, &celu },
  { "Clip", 6, 1, SG_TAKES_NUMBERS, run_clip },
  { "Cos", 7, 1, SG_TAKES_FLOATS, run_arithmetic, &cos_kernel },
  { "Cosh", 9, 1, SG_TAKES_FLOATS, run_arithmetic, &cosh_kernel },
  { "Div", 7, 2, SG_TAKES_NUMBERS, run_div },
  { "Elu", 6, 1, SG_TAKES_FLOATS, run_activation, &elu },
  { "Equal", 7, 2, SG_TAKES_ALL, run_test, &equal_kernel },
  { "Erf", 9, 1, SG_TAKES_FLOATS, run_arithmetic, &erf_kernel },
  { "Exp", 6, 1, SG_TAKES_FLOATS, run_arithmetic, &exp_kernel },
  { "Floor", 6, 1, SG_TAKES_FLOATS, run_arithmetic, &floor_kernel },
  { "Gelu", 20, 1, SG_TAKES_FLOATS, run_gelu },
  { "Greater", 7, 2, SG_TAKES_NUMBERS, run_test, &greater_kernel },
  { "GreaterOrEqual", 12, 2, SG_TAKES_NUMBERS, run_test, &at_least_kernel },
  { "HardSigmoid", 6, 1, SG_TAKES_FLOATS, run_activation, &hard_sigmoid },
  { "HardSwish", 14, 1, SG_TAKES_FLOATS, run_arithmetic, &hard_swish_kernel },
  { "IsInf", 10, 1, SG_TAKES_FLOATS, run_is_inf },
  { "IsNaN", 9, 1, SG_TAKES_FLOATS, run_test, &is_nan_kernel },
  { "LeakyRelu", 6, 1, SG_TAKES_FLOATS, run_activation, &leaky_relu },
  { "Less", 7, 2, SG_TAKES_NUMBERS, run_test, &less_kernel },
  { "LessOrEqual", 12, 2, SG_TAKES_NUMBERS, run_test, &at_most_kernel },
  { "Log", 6, 1, SG_TAKES_FLOATS, run_arithmetic, &log_kernel },
  { "Max", 6, 1, SG_TAKES_NUMBERS, run_fold, &max_kernel },
  { "Mean", 6, 1, SG_TAKES_FLOATS, run_mean, &add_kernel },
  { "Min", 6, 1, SG_TAKES_NUMBERS, run_fold, &min_kernel },
  { "Mish", 18, 1, SG_TAKES_FLOATS, run_arithmetic, &mish_kernel },
  { "Mod", 10, 2, SG_TAKES_NUMBERS, run_mod },
  { "Mul", 7, 2, SG_TAKES_NUMBERS, run_arithmetic, &mul_kernel },
  { "Neg", 6, 1, SG_TAKES_NUMBERS, run_arithmetic, &neg_kernel },
  { "Not", 1, 1, SG_TAKES_BOOL, run_test, &is_zero_kernel },
  { "Or", 7, 2, SG_TAKES_BOOL, run_test, &max_kernel },
  { "PRelu", 7, 2, SG_TAKES_NUMBERS, run_prelu, &prelu_kernel },
  { "Pow", 7, 2, SG_TAKES_NUMBERS, run_pow },
  { "Reciprocal", 6, 1, SG_TAKES_FLOATS, run_arithmetic, &reciprocal_kernel },
  { "Relu", 6, 1, SG_TAKES_NUMBERS, run_arithmetic, &relu_kernel },
  { "Round", 11, 1, SG_TAKES_FLOATS, run_arithmetic, &round_kernel },
  { "Selu", 6, 1, SG_TAKES_FLOATS, run_activation, &selu },
  { "Shrink", 9, 1, SG_TAKES_FLOATS, run_activation, &shrink },
  { "Sigmoid", 6, 1, SG_TAKES_FLOATS, run_arithmetic, &sigmoid_kernel },
  { "Sign", 9, 1, SG_TAKES_NUMBERS, run_arithmetic, &sign_kernel },
  { "Sin", 7, 1, SG_TAKES_FLOATS, run_arithmetic, &sin_kernel },
  { "Sinh", 9, 1, SG_TAKES_FLOATS, run_arithmetic, &sinh_kernel },
  { "Softplus", 1, 1, SG_TAKES_FLOATS, run_arithmetic, &softplus_kernel },
  { "Softsign", 1, 1, SG_TAKES_FLOATS, run_arithmetic, &softsign_kernel },
  { "Sqrt", 6, 1, SG_TAKES_FLOATS, run_arithmetic, &sqrt_kernel },
  { "Sub", 7, 2, SG_TAKES_NUMBERS, run_arithmetic, &sub_kernel },
  { "Sum", 6, 1, SG_TAKES_NUMBERS, run_fold, &add_kernel },
  { "Swish", 24, 1, SG_TAKES_FLOATS, run_activation, &swish },
  { "Tan", 7, 1, SG_TAKES_FLOATS, run_arithmetic, &tan_kernel },
  { "Tanh", 6, 1, SG_TAKES_FLOATS, run_arithmetic, &tanh_kernel },
  { "ThresholdedRelu", 10, 1, SG_TAKES_FLOATS, run_activation, &threshold },
  { "Where", 9, 3, SG_TAKES_BOOL, run_where },
  { "Xor", 7, 2, SG_TAKES_BOOL, run_test, &unequal_kernel },
  { "com.microsoft.QuickGelu", 1, 1, SG_TAKES_FLOATS, run_activation, &quick_gelu },
  { NULL },
};
