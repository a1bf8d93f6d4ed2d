/* The operators of a transformer's attention. */

#include "config.h"

#include <math.h>

#include "executor/tensor/operators/sg-rearrange.h"

/* The axes of queries, keys and values. */
enum
{
  BATCH,
  HEADS,
  SEQUENCE,
  FEATURES,
};

/* What qk_matmul_output_mode chooses from. */
enum
{
  STAGE_PRODUCT,
  STAGE_CAPPED,
  STAGE_MASKED,
  STAGE_SOFTMAX,
  N_STAGES,
};

/* A tensor of rank 3 has its heads side by side along the last axis. */
static SgTensor *
split_heads (SgOp *op, SgTensor *x, const char *attribute)
{
  gint64 n_heads = sg_op_get_integer (op, attribute, 0);
  const gint64 *dims = x->shape.dims;

  if (x->shape.rank == 4)
    return x;
  if (!sg_op_check_shapes (op, x->shape.rank == 3) ||
      !sg_op_check_valid (op, attribute, n_heads > 0))
    return NULL;

  x = sg_op_reshape (op, x, &(SgShape){ 4, { dims[0], dims[1], n_heads, dims[2] / n_heads } });
  return sg_op_move_axis (op, x, 2, HEADS);
}

static SgTensor *
join_heads (SgOp *op, SgTensor *x)
{
  const gint64 *dims;

  if (op->error != NULL || op->inputs[0]->shape.rank == 4)
    return x;

  dims = x->shape.dims;
  return sg_op_reshape (
      op, sg_op_move_axis (op, x, HEADS, 2),
      &(SgShape){ 3, { dims[BATCH], dims[SEQUENCE], dims[HEADS] * dims[FEATURES] } });
}

/* Keys or values, after those that are cached. */
static SgTensor *
get_present (SgOp *op, guint index)
{
  SgTensor *past = sg_op_get_input (op, index + 3);
  SgTensor *present = split_heads (op, op->inputs[index], "kv_num_heads");

  if (past != NULL)
    present = sg_op_apply_with (op, "Concat", SG_ATTRIBUTES (SG_INTEGER ("axis", SEQUENCE)), past,
                                present);

  sg_op_set_output (op, index, present);
  return present;
}

/* The heads of @a that share a head of @b are stacked, so that it need not be repeated. */
static SgTensor *
multiply_heads (SgOp *op, SgTensor *a, SgTensor *b)
{
  SgShape shape, stacked;

  if (op->error != NULL ||
      !sg_op_check_shapes (op, a->shape.dims[BATCH] == b->shape.dims[BATCH] &&
                                   b->shape.dims[HEADS] > 0 &&
                                   a->shape.dims[HEADS] % b->shape.dims[HEADS] == 0))
    return NULL;

  shape = stacked = a->shape;
  shape.dims[FEATURES] = b->shape.dims[FEATURES];
  stacked.dims[HEADS] = b->shape.dims[HEADS];
  stacked.dims[SEQUENCE] *= shape.dims[HEADS] / stacked.dims[HEADS];
  return sg_op_reshape (op, sg_op_apply (op, "MatMul", sg_op_reshape (op, a, &stacked), b), &shape);
}

/* @mask says what takes part, or is a bias. */
static SgTensor *
add_mask (SgOp *op, SgTensor *scores, SgTensor *mask)
{
  if (op->error != NULL || !sg_op_check_broadcasts_to (op, mask, &scores->shape))
    return NULL;
  if (mask->type != SG_ELEMENT_BOOL)
    return sg_op_apply (op, "Add", scores, sg_op_cast (op, mask, scores->type));

  return sg_op_apply (op, "Where", mask, scores, sg_op_new_scalar (op, scores->type, -INFINITY));
}

static SgTensor *
count (SgOp *op, gint64 first, gint64 end)
{
  return sg_op_apply (op, "Range", sg_op_new_scalar (op, SG_ELEMENT_INT64, first),
                      sg_op_new_scalar (op, SG_ELEMENT_INT64, end),
                      sg_op_new_scalar (op, SG_ELEMENT_INT64, 1));
}

/* From opset 24 on, the keys beyond the end of a mask take no part. */
static SgTensor *
lengthen_mask (SgOp *op, SgTensor *mask, gint64 n_keys)
{
  guint last = mask->shape.rank - 1;
  gint64 *indexes;

  if (op->opset < 24 || mask->shape.rank == 0 || mask->shape.dims[last] >= n_keys)
    return mask;

  /* The specification has a length of one both broadcast and padded. */
  sg_op_check_supported (op, "attn_mask",
                         mask->shape.dims[last] != 1 &&
                             (mask->type == SG_ELEMENT_BOOL || sg_is_float (mask->type)));
  indexes = sg_op_new_buffer (op, n_keys, sizeof (gint64));
  for (gint64 i = 0; indexes != NULL && i < n_keys; i++)
    indexes[i] = i < mask->shape.dims[last] ? i : -1;

  return sg_op_take (op, mask, last, (SgIntegers){ indexes, n_keys },
                     sg_op_new_scalar (op, mask->type, sg_is_float (mask->type) ? -INFINITY : 0));
}

static SgTensor *
apply_masks (SgOp *op, SgTensor *scores)
{
  SgTensor *mask = sg_op_get_input (op, 3);
  SgTensor *past = sg_op_get_input (op, 4);
  SgTensor *lengths = op->opset >= 24 ? sg_op_get_input (op, 6) : NULL;
  gboolean is_causal = sg_op_get_integer (op, "is_causal", 0) != 0;
  SgShape shape;

  /* Runtimes do not agree on where the diagonal then lies. */
  if (!sg_op_check_supported (op, "is_causal", !is_causal || lengths == NULL))
    return NULL;

  shape = scores->shape;
  if (mask != NULL)
    scores = add_mask (op, scores, lengthen_mask (op, mask, shape.dims[FEATURES]));

  if (is_causal)
    {
      gint64 n_seen = 1 + (past != NULL ? past->shape.dims[SEQUENCE] : 0);

      lengths = sg_op_reshape (op, count (op, n_seen, n_seen + shape.dims[SEQUENCE]),
                               &(SgShape){ 2, { shape.dims[SEQUENCE], 1 } });
    }
  else
    lengths = sg_op_reshape (op, lengths, &(SgShape){ 4, { shape.dims[BATCH], 1, 1, 1 } });

  if (lengths == NULL)
    return scores;
  return add_mask (op, scores,
                   sg_op_apply (op, "Less", count (op, 0, shape.dims[FEATURES]), lengths));
}

static SgTensor *
cap_softly (SgOp *op, SgTensor *scores, double limit)
{
  SgTensor *cap = op->error == NULL ? sg_op_new_scalar (op, scores->type, limit) : NULL;

  return sg_op_apply (op, "Mul", sg_op_apply (op, "Tanh", sg_op_apply (op, "Div", scores, cap)),
                      cap);
}

static SgTensor *
run_attention (SgOp *op)
{
  SgTensor *queries = split_heads (op, op->inputs[0], "q_num_heads");
  SgTensor *keys = get_present (op, 1);
  SgTensor *values = get_present (op, 2);
  SgElementType type = sg_working_type (op->inputs[0]->type);
  SgElementType precision = sg_op_get_type (op, "softmax_precision", type);
  gint64 shown = sg_op_get_integer (op, "qk_matmul_output_mode", STAGE_PRODUCT);
  double cap = sg_op_get_real (op, "softcap", 0);
  SgTensor *stages[N_STAGES], *result;

  if (!sg_op_check_supported (op, "qk_matmul_output_mode", shown >= 0 && shown < N_STAGES))
    return NULL;

  result = sg_op_new_scalar (
      op, type, sg_op_get_real (op, "scale", 1 / sqrt (queries->shape.dims[FEATURES])));
  result = sg_op_apply (op, "Mul", sg_op_cast (op, queries, type), result);
  stages[STAGE_PRODUCT] = multiply_heads (
      op, result, sg_op_move_axis (op, sg_op_cast (op, keys, type), SEQUENCE, FEATURES));
  sg_op_check_supported (op, "softcap", cap >= 0);
  stages[STAGE_CAPPED] =
      cap > 0 ? cap_softly (op, stages[STAGE_PRODUCT], cap) : stages[STAGE_PRODUCT];
  stages[STAGE_MASKED] = apply_masks (op, stages[STAGE_CAPPED]);
  stages[STAGE_SOFTMAX] =
      sg_op_apply (op, "Softmax", sg_op_cast (op, stages[STAGE_MASKED], precision));
  if (sg_op_wants_output (op, 3))
    sg_op_set_output (op, 3, sg_op_cast (op, stages[shown], queries->type));

  result = multiply_heads (op, sg_op_cast (op, stages[STAGE_SOFTMAX], type),
                           sg_op_cast (op, values, type));
  return join_heads (op, sg_op_cast (op, result, queries->type));
}

/* The cosines or sines for each token, with an axis of one for the heads. */
static SgTensor *
get_angles (SgOp *op, guint index, gint64 n_pairs)
{
  SgTensor *positions = sg_op_get_input (op, 3);
  SgTensor *cache = op->inputs[index];

  if (positions != NULL)
    cache = sg_op_apply (op, "Gather", cache, positions);
  if (op->error != NULL || !sg_op_check_shapes (op, cache->shape.rank == 3))
    return NULL;

  return sg_op_reshape (
      op, cache, &(SgShape){ 4, { cache->shape.dims[0], 1, cache->shape.dims[1], n_pairs } });
}

/* Each feature becomes itself times a cosine, plus its partner times a sine that has a sign. */
static SgTensor *
run_rotary_embedding (SgOp *op)
{
  SgTensor *x = split_heads (op, op->inputs[0], "num_heads");
  gboolean is_interleaved = sg_op_get_integer (op, "interleaved", 0) != 0;
  gint64 length = x != NULL ? x->shape.dims[FEATURES] : 0;
  gint64 n_rotated = sg_op_get_integer (op, "rotary_embedding_dim", 0) ?: length;
  gint64 n_pairs = n_rotated / 2;
  gint64 *angles = sg_op_new_buffer (op, length, sizeof (gint64));
  gint64 *partners = sg_op_new_buffer (op, length, sizeof (gint64));
  SgTensor *cosines = get_angles (op, 1, n_pairs), *sines = get_angles (op, 2, n_pairs);
  SgTensor *zero = sg_op_new_scalar (op, op->inputs[0]->type, 0);
  const SgProperty *along_features = SG_ATTRIBUTES (SG_INTEGER ("axis", FEATURES));

  sg_op_check_alike (op, op->inputs[0], cosines);
  sg_op_check_alike (op, op->inputs[0], sines);
  if (!sg_op_check_valid (op, "rotary_embedding_dim",
                          n_rotated >= 0 && n_rotated <= length && n_rotated % 2 == 0))
    return NULL;

  for (gint64 i = 0; i < length; i++)
    if (i >= n_rotated)
      angles[i] = partners[i] = -1;
    else
      {
        angles[i] = is_interleaved ? i / 2 + i % 2 * n_pairs : i;
        partners[i] = is_interleaved ? i ^ 1 : (i + n_pairs) % n_rotated;
      }

  cosines = sg_op_apply_with (op, "Concat", along_features, cosines, cosines);
  sines = sg_op_apply_with (op, "Concat", along_features, sg_op_apply (op, "Neg", sines), sines);
  if (op->error != NULL)
    return NULL;

  cosines = sg_op_take (op, cosines, FEATURES, (SgIntegers){ angles, length },
                        sg_op_new_scalar (op, x->type, 1));
  sines = sg_op_take (op, sines, FEATURES, (SgIntegers){ angles, length }, zero);
  sg_op_check_broadcasts_to (op, cosines, &x->shape);
  sg_op_check_broadcasts_to (op, sines, &x->shape);

  cosines = sg_op_apply (op, "Mul", cosines, x);
  sines = sg_op_apply (op, "Mul", sines,
                       sg_op_take (op, x, FEATURES, (SgIntegers){ partners, length }, zero));
  return join_heads (op, sg_op_apply (op, "Add", cosines, sines));
}

const SgOperator sg_attention_operators[] = {
  { "Attention", 23, 3, SG_TAKES_FLOATS, run_attention },
  { "RotaryEmbedding", 23, 3, SG_TAKES_FLOATS, run_rotary_embedding },
  { NULL },
};
