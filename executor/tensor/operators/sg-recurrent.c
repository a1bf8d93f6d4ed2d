/* RNN, GRU and LSTM, in float64. What the input gives to each gate is one product for all steps in
 * time; what the hidden state gives is one for each step. */

#include "config.h"

#include <math.h>
#include <string.h>

#include "executor/tensor/operators/sg-matrix.h"
#include "executor/tensor/operators/sg-rearrange.h"

#define MAX_ACTIVATIONS 3

/* Each is its number of gates. */
typedef enum
{
  CELL_RNN = 1,
  CELL_GRU = 3,  /* update, reset, candidate */
  CELL_LSTM = 4, /* input, output, forget, candidate */
} Cell;

typedef enum
{
  DIRECTION_FORWARD,
  DIRECTION_REVERSE,
  DIRECTION_BOTH,
} Direction;

typedef double (*Activation) (double x);

typedef struct
{
  SgOp *op;
  Cell cell;
  Direction direction;
  gboolean resets_last;
  gint64 n_times;
  gint64 n_directions;
  gint64 n_batch;
  gint64 size; /* of the hidden state */
  SgIntegers lengths;
  Activation activations[2][MAX_ACTIVATIONS];

  /* The first axis of these is the direction. */
  SgTensor *weights, *recurrence, *bias, *peepholes, *hidden, *memory;

  SgTensor *x;
  SgTensor *y;
  double *from_input; /* by time, batch and gate */
  double *from_state; /* by batch and gate */
  double *reset;      /* the hidden state after a GRU's reset gate */
} Recurrence;

static double
sigmoid (double x)
{
  return 1 / (1 + exp (-x));
}

static double
relu (double x)
{
  return x < 0 ? 0 : x;
}

static Activation
find_activation (const char *name)
{
  if (g_ascii_strcasecmp (name, "Sigmoid") == 0)
    return sigmoid;
  if (g_ascii_strcasecmp (name, "Tanh") == 0)
    return tanh;
  return g_ascii_strcasecmp (name, "Relu") == 0 ? relu : NULL;
}

static void
read_activations (Recurrence *self)
{
  const SgValue *names = sg_op_get_attribute (self->op, "activations", SG_VALUE_ARRAY);
  guint n = MAX (self->cell - 1, 1);

  sg_op_check_valid (self->op, "activations",
                     names == NULL || names->n_items >= n * self->n_directions);
  for (guint i = 0; i < n * self->n_directions && self->op->error == NULL; i++)
    {
      Activation function = i % n == 0 && self->cell != CELL_RNN ? sigmoid : tanh;

      if (names != NULL)
        function = find_activation (sg_value_peek_text (&names->items[i], SG_TEXT_FULL) ?: "");
      sg_op_check_supported (self->op, "activations", function != NULL);
      self->activations[i / n][i % n] = function;
    }
}

/* A copy of an input, or zeros if it is absent. */
static SgTensor *
get_operand (SgOp *op, guint index, gboolean is_batch_first, const SgShape *shape)
{
  SgTensor *input = sg_op_get_input (op, index);

  sg_op_check_alike (op, op->inputs[0], input);
  if (input != NULL && is_batch_first && sg_op_check_shapes (op, input->shape.rank == 3))
    input = sg_op_move_axis (op, input, 0, 1);

  sg_op_check_shape (op, input, shape);
  input =
      sg_op_cast (op, input, SG_ELEMENT_FLOAT64) ?: sg_op_new_scalar (op, SG_ELEMENT_FLOAT64, 0);
  return sg_op_expand (op, input, shape);
}

static gboolean
read_operands (Recurrence *self, gboolean is_batch_first)
{
  SgOp *op = self->op;
  const SgShape *x = &op->inputs[0]->shape;
  gint64 n = self->n_directions, width;
  SgShape state;

  if (!sg_op_check_shapes (op, x->rank == 3 && op->inputs[2]->shape.rank == 3))
    return FALSE;

  self->n_times = x->dims[is_batch_first];
  self->n_batch = x->dims[!is_batch_first];
  self->size = op->inputs[2]->shape.dims[2];
  width = self->cell * self->size;
  state = (SgShape){ 3, { n, self->n_batch, self->size } };
  sg_op_check_valid (op, "hidden_size",
                     sg_op_get_integer (op, "hidden_size", self->size) == self->size &&
                         self->size > 0);

  self->x = get_operand (op, 0, is_batch_first,
                         &(SgShape){ 3, { self->n_times, self->n_batch, x->dims[2] } });
  self->weights = get_operand (op, 1, FALSE, &(SgShape){ 3, { n, width, x->dims[2] } });
  self->recurrence = get_operand (op, 2, FALSE, &(SgShape){ 3, { n, width, self->size } });
  self->bias = get_operand (op, 3, FALSE, &(SgShape){ 2, { n, 2 * width } });
  self->lengths = sg_op_get_input_integers (op, 4);
  self->hidden = get_operand (op, 5, is_batch_first, &state);
  if (self->cell == CELL_LSTM)
    {
      self->memory = get_operand (op, 6, is_batch_first, &state);
      self->peepholes = get_operand (op, 7, FALSE, &(SgShape){ 2, { n, 3 * self->size } });
    }

  sg_op_check_shapes (op, self->lengths.items == NULL || self->lengths.length == self->n_batch);
  for (gint64 i = 0; i < self->lengths.length; i++)
    sg_op_check_supported (op, "sequence_lens",
                           self->lengths.items[i] > 0 && self->lengths.items[i] <= self->n_times);

  self->y = sg_op_expand (op, sg_op_new_scalar (op, SG_ELEMENT_FLOAT64, 0),
                          &(SgShape){ 4, { self->n_times, n, self->n_batch, self->size } });
  self->from_input = sg_op_new_buffer (op, self->n_times * self->n_batch, width * sizeof (double));
  self->from_state = sg_op_new_buffer (op, self->n_batch, width * sizeof (double));
  self->reset = sg_op_new_buffer (op, self->n_batch, self->size * sizeof (double));
  return op->error == NULL &&
         sg_op_check_work (
             op, (double) self->y->n_elements * self->cell * (self->size + x->dims[2]), TRUE);
}

static double *
get_part (const SgTensor *tensor, gint64 direction)
{
  return sg_tensor_at (tensor, direction * (tensor->n_elements / tensor->shape.dims[0]));
}

/* Sets the gates from @first on, in @n_rows rows of @to, to @from times @weights plus @bias. */
static void
project (const Recurrence *self,
         double *to,
         double *from,
         gint64 n_rows,
         const SgTensor *weights,
         gint64 direction,
         guint first)
{
  gint64 width = self->cell * self->size, start = first * self->size,
         depth = weights->shape.dims[2];
  const double *bias = get_part (self->bias, direction) + (weights == self->recurrence) * width;

  for (gint64 row = 0; row < n_rows; row++)
    memcpy (to + row * width + start, bias + start, (width - start) * sizeof (double));

  sg_op_multiply (self->op,
                  &(SgProduct){ SG_ELEMENT_FLOAT64, n_rows, width - start, depth,
                                .a = { from, depth },
                                .b = { get_part (weights, direction) + start * depth, depth, TRUE },
                                .c = { to + start, width }, .alpha = 1, .beta = 1 });
}

/* The new hidden state of one unit. @x and @h are at its first gate, and @unit counts through the
 * batch. */
static double
update_unit (const Recurrence *self,
             gint64 direction,
             gint64 unit,
             const double *x,
             const double *h)
{
  const Activation *f = self->activations[direction];
  gint64 n = self->size;
  const double *peephole;
  double *memory;

  if (self->cell == CELL_RNN)
    return f[0](x[0] + h[0]);

  if (self->cell == CELL_GRU)
    {
      double kept = f[0](x[0] + h[0]);
      double reset = self->resets_last ? f[0](x[n] + h[n]) : 1;

      return (1 - kept) * f[1](x[2 * n] + reset * h[2 * n]) +
             kept * get_part (self->hidden, direction)[unit];
    }

  peephole = get_part (self->peepholes, direction) + unit % n;
  memory = get_part (self->memory, direction) + unit;
  *memory = f[0](x[2 * n] + h[2 * n] + peephole[2 * n] * *memory) * *memory +
            f[0](x[0] + h[0] + peephole[0] * *memory) * f[1](x[3 * n] + h[3 * n]);
  return f[0](x[n] + h[n] + peephole[n] * *memory) * f[2](*memory);
}

static void
advance (const Recurrence *self, gint64 direction, gint64 time)
{
  gint64 n = self->size, n_units = self->n_batch * n;
  const double *x = self->from_input + time * n_units * self->cell;
  double *h = self->from_state;
  double *hidden = get_part (self->hidden, direction);
  double *y = sg_tensor_at (self->y, (time * self->n_directions + direction) * n_units);

  project (self, h, hidden, self->n_batch, self->recurrence, direction, 0);
  if (self->cell == CELL_GRU && !self->resets_last)
    {
      for (gint64 unit = 0; unit < n_units; unit++)
        {
          gint64 gate = (unit / n * CELL_GRU + 1) * n + unit % n;

          self->reset[unit] = self->activations[direction][0](x[gate] + h[gate]) * hidden[unit];
        }
      project (self, h, self->reset, self->n_batch, self->recurrence, direction, 2);
    }

  for (gint64 unit = 0; unit < n_units; unit++)
    if (self->lengths.items == NULL || time < self->lengths.items[unit / n])
      {
        gint64 gate = unit / n * self->cell * n + unit % n;

        y[unit] = hidden[unit] = update_unit (self, direction, unit, x + gate, h + gate);
      }
}

static SgTensor *
to_output (SgOp *op, SgTensor *tensor, guint batch_axis, gboolean is_batch_first)
{
  return sg_op_cast (op, is_batch_first ? sg_op_move_axis (op, tensor, batch_axis, 0) : tensor,
                     op->inputs[0]->type);
}

static SgTensor *
run_recurrence (SgOp *op)
{
  gboolean is_batch_first = sg_op_get_integer (op, "layout", 0) != 0;
  Recurrence self = { op, op->entry->variant };

  self.direction = sg_op_get_choice (
      op, "direction", (const char *[]){ "forward", "reverse", "bidirectional", NULL });
  self.n_directions = self.direction == DIRECTION_BOTH ? 2 : 1;
  self.resets_last = self.cell == CELL_GRU && sg_op_get_integer (op, "linear_before_reset", 0) != 0;
  sg_op_check_supported (op, "input_forget", sg_op_get_integer (op, "input_forget", 0) == 0);
  read_activations (&self);
  if (!read_operands (&self, is_batch_first))
    return NULL;

  for (gint64 direction = 0; direction < self.n_directions && self.n_batch > 0; direction++)
    {
      gboolean is_reversed = direction > 0 || self.direction == DIRECTION_REVERSE;

      project (&self, self.from_input, self.x->data, self.n_times * self.n_batch, self.weights,
               direction, 0);
      for (gint64 i = 0; i < self.n_times && sg_op_can_go_on (op); i++)
        advance (&self, direction, is_reversed ? self.n_times - 1 - i : i);
    }

  sg_op_set_output (op, 1, to_output (op, self.hidden, 1, is_batch_first));
  sg_op_set_output (op, 2, to_output (op, self.memory, 1, is_batch_first));
  return to_output (op, self.y, 2, is_batch_first);
}

const SgOperator sg_recurrent_operators[] = {
  { "GRU", 7, 3, SG_TAKES_FLOATS, run_recurrence, .variant = CELL_GRU },
  { "LSTM", 7, 3, SG_TAKES_FLOATS, run_recurrence, .variant = CELL_LSTM },
  { "RNN", 7, 3, SG_TAKES_FLOATS, run_recurrence, .variant = CELL_RNN },
  { NULL },
};
