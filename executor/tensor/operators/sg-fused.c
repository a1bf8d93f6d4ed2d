/* What ONNX Runtime's optimiser puts in place of several operators, as those operators. */

#include "config.h"

#include "executor/tensor/operators/sg-rearrange.h"

#define SKIP_EPSILON 1e-12

static SgTensor *
add_optional (SgOp *op, SgTensor *x, guint index)
{
  SgTensor *addend = sg_op_get_input (op, index);

  if (addend == NULL || op->error != NULL)
    return x;

  sg_op_check_broadcasts_to (op, addend, &x->shape);
  return sg_op_apply (op, "Add", x, addend);
}

static SgTensor *
activate (SgOp *op, SgTensor *x, const double parameters[2], guint n_parameters)
{
  static const char *const names[] = { "Identity",  "Relu",        "Sigmoid", "Tanh",
                                       "LeakyRelu", "HardSigmoid", "Clip",    NULL };
  static const guint n_needed[] = { 0, 0, 0, 0, 1, 2, 2 };
  guint choice = sg_op_get_choice (op, "activation", names);

  if (!sg_op_check_supported (op, "activation", n_parameters >= n_needed[choice]))
    return NULL;
  if (g_str_equal (names[choice], "Clip"))
    return sg_op_apply (op, "Clip", x, sg_op_new_scalar (op, x->type, parameters[0]),
                        sg_op_new_scalar (op, x->type, parameters[1]));

  return sg_op_apply_with (
      op, names[choice],
      SG_ATTRIBUTES (SG_REAL ("alpha", parameters[0]), SG_REAL ("beta", parameters[1])), x);
}

static SgTensor *
run_fused_conv (SgOp *op)
{
  SgTensor *list = sg_op_get_list (op, "activation_params", SG_VALUE_FLOAT);
  SgTensor *sum =
      sg_op_delegate (op, "Conv", op->inputs[0], op->inputs[1], sg_op_get_input (op, 2));
  double parameters[2] = { 0 };
  guint n = 0;

  for (; list != NULL && n < MIN (list->n_elements, 2); n++)
    parameters[n] = sg_tensor_get_double (list, n);
  return activate (op, add_optional (op, sum, 3), parameters, n);
}

static SgTensor *
run_fused_gemm (SgOp *op)
{
  const SgValue *alpha = sg_op_get_attribute (op, "activation_alpha", SG_VALUE_FLOAT);
  const SgValue *beta = sg_op_get_attribute (op, "activation_beta", SG_VALUE_FLOAT);
  double parameters[2] = { alpha != NULL ? alpha->real : 0, beta != NULL ? beta->real : 0 };
  SgTensor *sum =
      sg_op_delegate (op, "Gemm", op->inputs[0], op->inputs[1], sg_op_get_input (op, 2));

  return activate (op, sum, parameters, alpha != NULL ? 1 + (beta != NULL) : 0);
}

static SgTensor *
get_factor (SgOp *op, guint index, const char *transposes, const char *transposes_batch)
{
  SgTensor *x = op->inputs[index];
  guint rank = x->shape.rank;

  if (sg_op_get_integer (op, transposes_batch, 0) != 0 && sg_op_check_shapes (op, rank > 2))
    x = sg_op_move_axis (op, x, 0, rank - 2);
  if (sg_op_get_integer (op, transposes, 0) != 0 && rank > 1)
    x = sg_op_move_axis (op, x, rank - 2, rank - 1);
  return x;
}

static SgTensor *
run_fused_mat_mul (SgOp *op)
{
  SgTensor *a = get_factor (op, 0, "transA", "transBatchA");
  SgTensor *b = get_factor (op, 1, "transB", "transBatchB");
  SgTensor *alpha = sg_op_new_scalar (op, op->inputs[0]->type, sg_op_get_real (op, "alpha", 1));

  return sg_op_apply (op, "Mul", sg_op_apply (op, "MatMul", a, b), alpha);
}

static SgTensor *
run_gelu (SgOp *op)
{
  return sg_op_apply_with (op, "Gelu", SG_ATTRIBUTES (SG_STRING ("approximate", op->entry->data)),
                           add_optional (op, op->inputs[0], 1));
}

/* The variant is the position of the bias, which is added before normalizing. */
static SgTensor *
run_skip_normalization (SgOp *op)
{
  SgTensor *sum = add_optional (op, add_optional (op, op->inputs[0], 1), op->entry->variant);
  SgTensor *shift = op->entry->variant > 3 ? sg_op_get_input (op, 3) : NULL;
  double epsilon = sg_op_get_real (op, "epsilon", SKIP_EPSILON);

  sg_op_set_output (op, 3, sum);
  return sg_op_apply_with (op, op->entry->data, SG_ATTRIBUTES (SG_REAL ("epsilon", epsilon)), sum,
                           op->inputs[2], shift);
}

const SgOperator sg_fused_operators[] = {
  { "com.microsoft.BiasGelu", 1, 2, SG_TAKES_FLOATS, run_gelu, "none" },
  { "com.microsoft.FastGelu", 1, 1, SG_TAKES_FLOATS, run_gelu, "tanh" },
  { "com.microsoft.FusedConv", 1, 2, SG_TAKES_FLOATS, run_fused_conv },
  { "com.microsoft.FusedGemm", 1, 2, SG_TAKES_FLOATS, run_fused_gemm },
  { "com.microsoft.FusedMatMul", 1, 2, SG_TAKES_FLOATS, run_fused_mat_mul },
  { "com.microsoft.Gelu", 1, 1, SG_TAKES_FLOATS, run_gelu, "none" },
  { "com.microsoft.SkipLayerNormalization", 1, 3, SG_TAKES_FLOATS, run_skip_normalization,
    "LayerNormalization", 4 },
  { "com.microsoft.SkipSimplifiedLayerNormalization", 1, 3, SG_TAKES_FLOATS, run_skip_normalization,
    "RMSNormalization", 3 },
  { NULL },
};
