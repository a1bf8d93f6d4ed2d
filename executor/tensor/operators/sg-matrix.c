#include "config.h"

#include "executor/tensor/operators/sg-matrix.h"

#include "executor/tensor/operators/sg-rearrange.h"

/* How many multiplications may pass before a request to pause is noticed. */
#define FLOAT_BLOCK_WORK ((gint64) 1 << 33)
#define INTEGER_BLOCK_WORK ((gint64) 1 << 26)

static inline gint64
locate (const SgMatrix *matrix, gint64 row, gint64 column)
{
  return matrix->is_transposed ? column * matrix->stride + row : row * matrix->stride + column;
}

static void
multiply_integers (const SgProduct *product)
{
  const guint64 *a = product->a.data;
  const guint64 *b = product->b.data;

  for (gint64 row = 0; row < product->m; row++)
    for (gint64 column = 0; column < product->n; column++)
      {
        guint64 *c = (guint64 *) product->c.data + locate (&product->c, row, column);
        guint64 sum = product->beta != 0 ? *c : 0;

        for (gint64 i = 0; i < product->k; i++)
          sum += a[locate (&product->a, row, i)] * b[locate (&product->b, i, column)];
        *c = sum;
      }
}

void
sg_op_multiply (SgOp *op, const SgProduct *product)
{
  gsize element_size = sg_element_type_get_size (product->type);
  gint64 block_work = sg_is_float (product->type) ? FLOAT_BLOCK_WORK : INTEGER_BLOCK_WORK;
  gint64 block_rows = MAX (block_work / MAX (product->n * product->k, 1), 1);

  for (gint64 row = 0; row < product->m && sg_op_can_go_on (op); row += block_rows)
    {
      SgProduct block = *product;

      block.m = MIN (block_rows, product->m - row);
      block.a.data = (char *) block.a.data + locate (&block.a, row, 0) * element_size;
      block.c.data = (char *) block.c.data + locate (&block.c, row, 0) * element_size;
      if (sg_is_float (block.type))
        sg_blas_multiply (&block, &op->error);
      else
        multiply_integers (&block);
    }
}

static SgTensor *
get_working_input (SgOp *op, guint index)
{
  SgTensor *input = sg_op_get_input (op, index);

  sg_op_check_alike (op, op->inputs[0], input);
  return sg_op_cast (op, input, sg_working_type (op->inputs[0]->type));
}

static SgTensor *
run_gemm (SgOp *op)
{
  SgTensor *a = get_working_input (op, 0);
  SgTensor *b = get_working_input (op, 1);
  SgTensor *c = get_working_input (op, 2);
  gboolean flips_a = sg_op_get_integer (op, "transA", 0) != 0;
  gboolean flips_b = sg_op_get_integer (op, "transB", 0) != 0;
  double alpha = sg_op_get_real (op, "alpha", 1);
  double beta = sg_op_get_real (op, "beta", 1);
  SgTensor *result;
  SgShape shape;
  gint64 depth;

  if (op->error != NULL ||
      !sg_op_check_supported (op, "alpha", sg_is_float (a->type) || alpha == 1) ||
      !sg_op_check_supported (op, "beta", sg_is_float (a->type) || beta == 1 || beta == 0) ||
      !sg_op_check_shapes (op, a->shape.rank == 2 && b->shape.rank == 2 &&
                                   a->shape.dims[!flips_a] == b->shape.dims[flips_b]))
    return NULL;

  depth = b->shape.dims[flips_b];
  shape = (SgShape){ 2, { a->shape.dims[flips_a], b->shape.dims[!flips_b] } };
  result = c != NULL ? sg_op_expand (op, c, &shape) : sg_op_new_tensor (op, a->type, &shape);
  if (result == NULL ||
      !sg_op_check_work (op, (double) result->n_elements * depth, sg_is_float (a->type)))
    return NULL;

  sg_op_multiply (op, &(SgProduct){
                          a->type,
                          shape.dims[0],
                          shape.dims[1],
                          depth,
                          .a = { a->data, a->shape.dims[1], flips_a },
                          .b = { b->data, b->shape.dims[1], flips_b },
                          .c = { result->data, shape.dims[1] },
                          .alpha = alpha,
                          .beta = c != NULL ? beta : 0,
                      });
  return sg_op_cast (op, result, op->inputs[0]->type);
}

/* Leaves the batch axes in @shape, and returns the length of the matrix's other axis. A vector's
 * counts as one. */
static gint64
split_off_matrix (SgShape *shape, gboolean is_left, gint64 *depth)
{
  const gint64 *last = &shape->dims[shape->rank - 1];
  gboolean is_vector = shape->rank == 1;

  shape->rank -= is_vector ? 1 : 2;
  *depth = is_vector || is_left ? last[0] : last[-1];
  if (is_vector)
    return 1;
  return is_left ? last[-1] : last[0];
}

static SgTensor *
run_mat_mul (SgOp *op)
{
  SgTensor *a = get_working_input (op, 0);
  SgTensor *b = get_working_input (op, 1);
  SgShape a_batch = op->inputs[0]->shape, b_batch = op->inputs[1]->shape, batch, shape;
  gint64 m, n, k, b_depth;
  SgTensor *result;
  SgWalk walk;

  if (!sg_op_check_shapes (op, a_batch.rank > 0 && b_batch.rank > 0))
    return NULL;

  m = split_off_matrix (&a_batch, TRUE, &k);
  n = split_off_matrix (&b_batch, FALSE, &b_depth);
  batch = a_batch;
  sg_op_check_shapes (op, k == b_depth);
  sg_op_broadcast (op, &batch, &b_batch);

  shape = batch;
  if (a->shape.rank > 1)
    shape.dims[shape.rank++] = m;
  if (b->shape.rank > 1)
    shape.dims[shape.rank++] = n;

  result = sg_op_new_tensor (op, a->type, &shape);
  if (result == NULL ||
      !sg_op_check_work (op, (double) result->n_elements * k, sg_is_float (a->type)))
    return NULL;

  sg_walk_init_broadcast (&walk, &batch, (const SgShape *[]){ &a_batch, &b_batch }, 2);
  while (op->error == NULL && sg_walk_next (&walk))
    {
      /* Left matrices that share the right one are stacked into one. */
      gint64 n_stacked = walk.steps[1] == 0 ? walk.length : 1;

      for (gint64 i = 0; i < walk.length; i += n_stacked)
        sg_op_multiply (
            op, &(SgProduct){
                    a->type,
                    m * n_stacked,
                    n,
                    k,
                    .a = { sg_tensor_at (a, (walk.offsets[0] + i * walk.steps[0]) * m * k), k },
                    .b = { sg_tensor_at (b, (walk.offsets[1] + i * walk.steps[1]) * k * n), n },
                    .c = { sg_tensor_at (result, (walk.position + i) * m * n), n },
                    .alpha = 1,
                });
    }

  return sg_op_cast (op, result, op->inputs[0]->type);
}

const SgOperator sg_matrix_operators[] = {
  { "Gemm", 7, 2, SG_TAKES_NUMBERS, run_gemm },
  { "MatMul", 1, 2, SG_TAKES_NUMBERS, run_mat_mul },
  { NULL },
};
