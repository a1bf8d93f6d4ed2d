#include "config.h"

#include "executor/graal/sg-java-leeway.h"

#include <glib/gi18n.h>
#include <math.h>

/* Java allows an error of one unit, and the C library makes one of up to two. A unit halves below
 * a power of two. */
#define LIBRARY_SLACK 6

SgJavaLeeway
sg_java_leeway_of (SgJavaValue value)
{
  if (value.slack == 0)
    return SG_LEEWAY_NONE;

  return isnan (value.real) ? SG_LEEWAY_NAN_BITS : SG_LEEWAY_LAST_BITS;
}

/* Beyond half of the digits, the ends of a range say too little about what lies between them. */
static guint64
get_max_slack (guint bits)
{
  return bits == 64 ? 1 << 26 : 1 << 12;
}

/* In units in the last place. Numbers of unlike sign are very far apart. */
static guint64
measure_distance (SgJavaValue x, SgJavaValue y)
{
  guint64 first = sg_java_real_to_pattern (x.real, x.bits);
  guint64 second = sg_java_real_to_pattern (y.real, y.bits);

  return MAX (first, second) - MIN (first, second);
}

/* One end of the range of @value. It is a NaN if the range passes zero or infinity. */
static SgJavaValue
get_end (SgJavaValue value, gboolean is_outer)
{
  if (sg_java_leeway_of (value) == SG_LEEWAY_LAST_BITS)
    {
      guint64 pattern = sg_java_real_to_pattern (value.real, value.bits);

      value.real = sg_java_real_from_pattern (
          is_outer ? pattern + value.slack : pattern - value.slack, value.bits);
    }

  return value;
}

void
sg_java_leeway_get_range (SgJavaValue value, double *least, double *greatest)
{
  *least = get_end (value, value.real < 0).real;
  *greatest = get_end (value, value.real >= 0).real;
}

gboolean
sg_java_leeway_covers (SgJavaValue x, SgJavaValue y)
{
  return x.kind == SG_KIND_REAL && y.kind == SG_KIND_REAL && x.bits == y.bits && !isnan (x.real) &&
         !isnan (y.real) && measure_distance (x, y) <= (guint64) x.slack + y.slack;
}

/* Computes the result at each corner of the operands' ranges. Over so short a range an operator is
 * monotonic, or else jumps, which shows as a great distance. */
static gboolean
widen (SgMathOperator math, const SgJavaValue *operands, SgJavaValue *result)
{
  for (guint corner = 0; corner < 1 << SG_MATH_MAX_OPERANDS; corner++)
    {
      SgJavaValue ends[SG_MATH_MAX_OPERANDS];
      SgJavaValue other = *result;

      for (guint i = 0; i < SG_MATH_MAX_OPERANDS; i++)
        {
          ends[i] = get_end (operands[i], (corner >> i & 1) != 0);
          if (isnan (ends[i].real) && !isnan (operands[i].real))
            return FALSE;
        }
      sg_java_math_compute (math, ends, &other);

      if (result->kind != SG_KIND_REAL)
        {
          if (other.integer != result->integer)
            return FALSE;
        }
      else if (!isnan (other.real) || !isnan (result->real))
        {
          guint64 distance = measure_distance (other, *result);

          if (distance > get_max_slack (result->bits))
            return FALSE;
          result->slack = MAX (result->slack, distance);
        }
    }

  /* Two ranges can meet although their ends do not. */
  return result->kind == SG_KIND_REAL || !sg_java_leeway_covers (operands[0], operands[1]);
}

static gboolean
reads_nan_bits (SgMathOperator math, const SgJavaValue *operands)
{
  return (math == SG_MATH_REINTERPRET && sg_java_leeway_of (operands[0]) == SG_LEEWAY_NAN_BITS) ||
         (math == SG_MATH_COPY_SIGN && sg_java_leeway_of (operands[1]) == SG_LEEWAY_NAN_BITS);
}

SgJavaLeeway
sg_java_leeway_follow (SgMathOperator math,
                       const SgJavaValue operands[SG_MATH_MAX_OPERANDS],
                       SgJavaValue *result)
{
  gboolean is_exact = TRUE;

  for (guint i = 0; i < SG_MATH_MAX_OPERANDS; i++)
    is_exact &= sg_java_leeway_of (operands[i]) != SG_LEEWAY_LAST_BITS;

  result->slack = 0;
  if (reads_nan_bits (math, operands))
    return SG_LEEWAY_NAN_BITS;
  if (!is_exact && !widen (math, operands, result))
    return SG_LEEWAY_LAST_BITS;
  if (result->kind != SG_KIND_REAL)
    return SG_LEEWAY_NONE;

  /* Java does fix the special cases, which give a zero or an infinity. */
  if (isnan (result->real))
    result->slack = 1;
  else if (sg_java_math_is_approximate (math) && result->real != 0 && isfinite (result->real))
    result->slack += LIBRARY_SLACK;

  return SG_LEEWAY_NONE;
}

const char *
sg_java_leeway_describe (SgJavaLeeway self)
{
  switch (self)
    {
    case SG_LEEWAY_LAST_BITS:
      return _ ("Java leaves open the last bits of functions such as pow and sin");
    case SG_LEEWAY_NAN_BITS:
      return _ ("Java leaves open the bits of a NaN that arithmetic gives");
    case SG_LEEWAY_BOX_IDENTITY:
      return _ ("Java leaves open whether two boxes of one value are the same object");
    default:
      return NULL;
    }
}
