#include "config.h"

#include "executor/compare/sg-tensor-pair.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/sg-number.h"
#include "model/tensor/sg-tensor-text.h"
#include "util/sg-error.h"

#define CHUNK_LENGTH 512

/* Long doubles hold every 64-bit integer, and the square of every double. */
typedef struct
{
  long double product;
  long double squares[SG_N_SIDES];
  long double max_error;
  gboolean is_beyond;
  gboolean has_shared_nan;
  gboolean has_lone_nan;
} Sums;

gboolean
sg_tolerance_parse (const char *typed, double *part, GError **error)
{
  SgNumber number;

  if (!sg_number_parse (typed, &number) || !isfinite (number.real) || number.real < 0)
    {
      g_set_error (error, SG_ERROR, SG_ERROR_INVALID,
                   /* Translators: %s is what the user typed. */
                   _ ("A tolerance is a number from 0 up, such as 1e-4, and not “%s”"), typed);
      return FALSE;
    }

  *part = number.real;
  return TRUE;
}

static gboolean
is_float (const SgTensor *tensor)
{
  return sg_element_type_get_kind (tensor->type) == SG_KIND_FLOAT;
}

/* Narrow integers are usually quantized, and mean nothing without their scale. */
static gboolean
have_like_types (const SgTensor *a, const SgTensor *b)
{
  if (is_float (a) || is_float (b))
    return is_float (a) && is_float (b);

  return a->type == b->type ||
         MIN (sg_element_type_get_size (a->type), sg_element_type_get_size (b->type)) >= 4;
}

static void
read_chunk (const SgTensor *tensor, gint64 start, gint64 length, long double *chunk)
{
  SgElementType type = sg_element_type_widen (tensor->type);
  SgWide wide[CHUNK_LENGTH];

  sg_elements_convert (type, wide, tensor->type, sg_tensor_at (tensor, start), length);
  for (gint64 i = 0; i < length; i++)
    if (type == SG_ELEMENT_FLOAT64)
      chunk[i] = wide[i].real;
    else if (type == SG_ELEMENT_INT64)
      chunk[i] = wide[i].integer;
    else
      chunk[i] = wide[i].natural;
}

static inline void
add_elements (Sums *sums, long double a, long double b, SgTolerance tolerance)
{
  if (isfinite (a) && isfinite (b))
    {
      long double error = fabsl (a - b);

      sums->product += a * b;
      sums->squares[SG_OLD] += a * a;
      sums->squares[SG_NEW] += b * b;
      sums->max_error = MAX (sums->max_error, error);
      sums->is_beyond |= error > tolerance.absolute + tolerance.relative * fabsl (a);
    }
  else if (isnan (a) && isnan (b))
    {
      sums->has_shared_nan = TRUE;
    }
  else if (a != b)
    {
      sums->has_lone_nan |= isnan (a) || isnan (b);
      sums->max_error = INFINITY;
      sums->is_beyond = TRUE;
    }
}

/* Zeros point nowhere, so they are like only each other. */
static double
find_cosine (const Sums *sums)
{
  long double lengths = sqrtl (sums->squares[SG_OLD]) * sqrtl (sums->squares[SG_NEW]);

  if (lengths == 0)
    return sums->squares[SG_OLD] == sums->squares[SG_NEW];

  return (double) CLAMP (sums->product / lengths, -1, 1);
}

static char *
contrast_types (const SgTensor *a, const SgTensor *b)
{
  g_autofree char *left = sg_tensor_type_to_text (a->type, &a->shape);
  g_autofree char *right = sg_tensor_type_to_text (b->type, &b->shape);

  /* Translators: the types of two tensors, such as “float32[2×3]” and “int8[2×3]”. */
  return g_strdup_printf (_ ("%s against %s"), left, right);
}

void
sg_tensor_pair_measure (SgTensorPair *self,
                        const SgTensor *reference,
                        const SgTensor *other,
                        SgTolerance tolerance)
{
  Sums sums = { 0 };

  if (!have_like_types (reference, other) || !sg_shape_equal (&reference->shape, &other->shape))
    {
      self->status = have_like_types (reference, other) ? SG_PAIR_OTHER_SHAPE : SG_PAIR_OTHER_TYPE;
      self->remark = contrast_types (reference, other);

      /* An optimiser may lay out an inner tensor anew, but not a result. */
      if (self->status == SG_PAIR_OTHER_SHAPE && self->is_output)
        {
          self->status = SG_PAIR_DIFFERS;
          self->max_error = INFINITY;
        }
      return;
    }

  if (!is_float (reference))
    tolerance.relative = 0;

  for (gint64 start = 0; start < reference->n_elements; start += CHUNK_LENGTH)
    {
      gint64 length = MIN (CHUNK_LENGTH, reference->n_elements - start);
      long double a[CHUNK_LENGTH], b[CHUNK_LENGTH];

      read_chunk (reference, start, length, a);
      read_chunk (other, start, length, b);
      for (gint64 i = 0; i < length; i++)
        add_elements (&sums, a[i], b[i], tolerance);
    }

  self->max_error = (double) sums.max_error;
  self->cosine = find_cosine (&sums);
  self->status = sums.is_beyond ? SG_PAIR_DIFFERS : SG_PAIR_AGREES;
  if (sums.has_lone_nan)
    {
      self->remark = g_strdup (_ ("NaN on one side only"));
    }
  else if (sums.has_shared_nan && !sums.is_beyond)
    {
      self->status = SG_PAIR_NAN;
      self->remark = g_strdup (_ ("NaN on both sides"));
    }
}

void
sg_tensor_pair_clear (SgTensorPair *self)
{
  g_free (self->names[SG_OLD]);
  g_free (self->names[SG_NEW]);
  g_free (self->remark);
}

const char *
sg_pair_status_to_string (SgPairStatus status)
{
  static const char *const words[] = {
    [SG_PAIR_AGREES] = "agrees",     [SG_PAIR_DIFFERS] = "differs", [SG_PAIR_OTHER_SHAPE] = "shape",
    [SG_PAIR_OTHER_TYPE] = "type",   [SG_PAIR_NAN] = "nan",         [SG_PAIR_NO_VALUE] = "no-value",
    [SG_PAIR_UNPAIRED] = "unpaired",
  };

  return words[status];
}
