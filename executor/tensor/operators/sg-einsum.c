/* Einsum takes in one operand after another by a batched matrix product. Each axis has a label: a
 * number that stands for a letter, or for a place under the ellipsis. A set of labels is a mask. */

#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "executor/tensor/operators/sg-rearrange.h"
#include "util/sg-error.h"

#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
#define N_LABELS 64
#define FIRST_LETTER 12 /* the labels before it are those of the ellipsis */
#define ELLIPSIS_LABELS (BIT (FIRST_LETTER) - 1)
#define BIT(label) ((guint64) 1 << (label))

typedef struct
{
  SgTensor *tensor;
  guint rank;
  guint8 labels[N_LABELS];
  guint64 set;
} Term;

typedef struct
{
  SgOp *op;
  gint64 lengths[N_LABELS];
  guint64 seen;
  guint64 repeated;
} Einsum;

static void
append_labels (Term *term, guint64 set)
{
  for (guint label = 0; label < N_LABELS; label++)
    if (set & BIT (label))
      term->labels[term->rank++] = label;
  term->set |= set;
}

/* An ellipsis stands for the labels in @spare. */
static Term
parse_term (SgOp *op, const char *text, guint64 spare)
{
  const char *ellipsis = strstr (text, "...");
  Term term = { 0 };

  for (; *text != '\0' && op->error == NULL; text++)
    if (text == ellipsis)
      {
        append_labels (&term, spare);
        text += 2;
      }
    else if (sg_op_check_valid (op, "equation", g_ascii_isalpha (*text) && term.rank < SG_MAX_RANK))
      append_labels (&term, BIT (FIRST_LETTER + (strchr (LETTERS, *text) - LETTERS)));

  return term;
}

static Term
read_operand (Einsum *self, const char *text, SgTensor *tensor)
{
  gint64 n_spare = (gint64) tensor->shape.rank - parse_term (self->op, text, 0).rank;
  Term term = parse_term (self->op, text, ELLIPSIS_LABELS & ~(ELLIPSIS_LABELS >> MAX (n_spare, 0)));

  term.tensor = tensor;
  sg_op_check (self->op, n_spare <= FIRST_LETTER || strstr (text, "...") == NULL, SG_ERROR_LIMIT,
               _ ("An ellipsis covers more axes than the limit of %u"), FIRST_LETTER);
  sg_op_check_shapes (self->op, term.rank == tensor->shape.rank);
  for (guint axis = 0; axis < term.rank && self->op->error == NULL; axis++)
    {
      guint label = term.labels[axis];
      gint64 length = tensor->shape.dims[axis];

      if (!(self->seen & BIT (label)) || self->lengths[label] == 1)
        self->lengths[label] = length;
      sg_op_check_shapes (self->op, length == 1 || length == self->lengths[label]);
      self->repeated |= self->seen & BIT (label);
      self->seen |= BIT (label);
    }

  return term;
}

static SgShape
get_shape (const Einsum *self, const Term *term)
{
  SgShape shape = { 0 };

  for (guint axis = 0; axis < term->rank; axis++)
    sg_op_extend_shape (self->op, &shape, &(SgShape){ 1, { self->lengths[term->labels[axis]] } }, 0,
                        1);
  return shape;
}

/* Lays @from out along the labels of @to. One that it has twice gives a diagonal, and along one
 * that it lacks it is repeated. */
static SgTensor *
arrange (const Einsum *self, const Term *from, const Term *to)
{
  SgShape shape = get_shape (self, to);
  gint64 strides[SG_MAX_RANK];
  SgWalk walk = { 0 };
  SgTensor *result =
      self->op->error == NULL ? sg_op_new_tensor (self->op, from->tensor->type, &shape) : NULL;

  if (result == NULL)
    return NULL;

  sg_shape_get_strides (&from->tensor->shape, strides);
  for (guint axis = 0; axis < to->rank; axis++)
    {
      gint64 stride = 0;

      for (guint i = 0; i < from->rank; i++)
        if (from->labels[i] == to->labels[axis] && from->tensor->shape.dims[i] > 1)
          stride += strides[i];
      sg_walk_add_stride (&walk, shape.dims[axis], stride);
    }

  sg_walk_copy (&walk, result->data, from->tensor->data, sg_element_type_get_size (result->type));
  return result;
}

static SgTensor *
to_matrices (const Einsum *self, const Term *term, const guint64 groups[3])
{
  SgShape shape = { 3 };
  guint starts[4] = { 0 };
  Term order = { 0 };
  SgTensor *tensor;

  for (guint i = 0; i < 3; i++)
    {
      append_labels (&order, groups[i]);
      starts[i + 1] = order.rank;
    }

  tensor = arrange (self, term, &order);
  for (guint i = 0; tensor != NULL && i < 3; i++)
    shape.dims[i] = sg_shape_count (&tensor->shape, starts[i], starts[i + 1]);
  return sg_op_reshape (self->op, tensor, &shape);
}

/* Multiplies, and sums over the labels that are not @kept. */
static Term
contract (const Einsum *self, const Term *a, const Term *b, guint64 kept)
{
  guint64 batch = a->set & b->set & kept;
  guint64 rows = a->set & ~b->set & kept;
  guint64 columns = b->set & ~a->set & kept;
  guint64 summed = (a->set | b->set) & ~kept;
  SgTensor *left = to_matrices (self, a, (guint64[]){ batch, rows, summed });
  SgTensor *right = to_matrices (self, b, (guint64[]){ batch, summed, columns });
  Term product = { 0 };
  SgShape shape;

  append_labels (&product, batch);
  append_labels (&product, rows);
  append_labels (&product, columns);
  shape = get_shape (self, &product);
  product.tensor = sg_op_reshape (self->op, sg_op_apply (self->op, "MatMul", left, right), &shape);
  return product;
}

static Term
read_result (Einsum *self, const char *text)
{
  Term result = { 0 };

  if (text == NULL)
    append_labels (&result, self->seen & (ELLIPSIS_LABELS | ~self->repeated));
  else
    result = parse_term (self->op, text, self->seen & ELLIPSIS_LABELS);

  sg_op_check_valid (self->op, "equation",
                     (result.set & ~self->seen) == 0 &&
                         result.rank == (guint) __builtin_popcountll (result.set));
  return result;
}

static SgTensor *
run_einsum (SgOp *op)
{
  const SgValue *given = sg_op_get_attribute (op, "equation", SG_VALUE_STRING);
  g_auto (GStrv) words = g_strsplit (given != NULL ? given->string : "", " ", -1);
  g_autofree char *equation = g_strjoinv (NULL, words);
  g_auto (GStrv) sides = g_strsplit (equation, "->", 2);
  g_auto (GStrv) texts = g_strsplit (sides[0] ?: "", ",", -1);
  SgElementType type = op->inputs[0]->type;
  Term *terms = sg_op_new_buffer (op, op->n_inputs, sizeof (Term));
  guint64 *kept = sg_op_new_buffer (op, op->n_inputs, sizeof (guint64));
  Term result, product = { sg_op_new_scalar (op, sg_working_type (type), 1) };
  Einsum self = { op };

  if (!sg_op_check_variadic (op) ||
      !sg_op_check_valid (op, "equation",
                          sides[0] != NULL && MAX (g_strv_length (texts), 1) == op->n_inputs))
    return NULL;

  for (guint i = 0; i < op->n_inputs; i++)
    {
      terms[i] = read_operand (&self, texts[i] ?: "", op->inputs[i]);
      terms[i].tensor = sg_op_cast (op, op->inputs[i], sg_working_type (type));
    }

  result = read_result (&self, sides[1]);
  kept[op->n_inputs - 1] = result.set;
  for (guint i = op->n_inputs - 1; i > 0; i--)
    kept[i - 1] = kept[i] | terms[i].set;

  for (guint i = 0; i < op->n_inputs && op->error == NULL; i++)
    product = contract (&self, &product, &terms[i], kept[i]);
  return sg_op_cast (op, arrange (&self, &product, &result), type);
}

const SgOperator sg_einsum_operators[] = {
  { "Einsum", 12, 1, SG_TAKES_NUMBERS, run_einsum },
  { NULL },
};
