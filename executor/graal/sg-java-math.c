#include "config.h"

#include "executor/graal/sg-java-math.h"

#include <math.h>

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

SgJavaKind
sg_java_math_get_domain (SgMathOperator math)
{
  if (math >= SG_MATH_FIRST_REAL)
    return SG_KIND_REAL;

  return math >= SG_MATH_FIRST_INTEGER ? SG_KIND_INTEGER : SG_KIND_NUMBER;
}

static guint64
multiply_high_unsigned (guint64 x, guint64 y, guint bits)
{
  guint64 low = (x & G_MAXUINT32) * (y & G_MAXUINT32);
  guint64 middle = (x >> 32) * (y & G_MAXUINT32) + (low >> 32);
  guint64 carried = (x & G_MAXUINT32) * (y >> 32) + (middle & G_MAXUINT32);

  if (bits < 64)
    return low >> bits;

  return (x >> 32) * (y >> 32) + (middle >> 32) + (carried >> 32);
}

static guint64
reverse_bits (guint64 x, guint bits)
{
  guint64 reversed = 0;

  for (guint i = 0; i < bits; i++)
    reversed = reversed << 1 | (x >> i & 1);

  return reversed;
}

/* Moves the bits of @x between the positions set in @mask and the lowest positions. */
static guint64
move_bits (guint64 x, guint64 mask, gboolean expand)
{
  guint64 moved = 0;

  for (guint64 packed = 1; mask != 0; mask &= mask - 1, packed <<= 1)
    {
      guint64 spread = mask & -mask;

      if (x & (expand ? packed : spread))
        moved |= expand ? spread : packed;
    }

  return moved;
}

/* The operators that read their operands as patterns of bits. */
static guint64
compute_unsigned (SgMathOperator math, guint64 x, guint64 y, guint bits, guint distance)
{
  int highest = x == 0 ? -1 : 63 - __builtin_clzll (x);

  switch (math)
    {
    case SG_MATH_UNSIGNED_SHIFT_RIGHT:
      return x >> distance;
    case SG_MATH_ROTATE_LEFT:
      return x << distance | x >> (-distance & (bits - 1));
    case SG_MATH_ROTATE_RIGHT:
      return x >> distance | x << (-distance & (bits - 1));
    case SG_MATH_UNSIGNED_MIN:
      return MIN (x, y);
    case SG_MATH_UNSIGNED_MAX:
      return MAX (x, y);
    case SG_MATH_UNSIGNED_LESS:
      return x < y;
    case SG_MATH_UNSIGNED_COMPARE:
      return COMPARE (x, y);
    case SG_MATH_UNSIGNED_MULTIPLY_HIGH:
      return multiply_high_unsigned (x, y, bits);
    case SG_MATH_HASH:
      return x ^ x >> 32;
    case SG_MATH_BIT_COUNT:
      return __builtin_popcountll (x);
    case SG_MATH_LEADING_ZEROS:
      return (int) bits - 1 - highest;
    case SG_MATH_TRAILING_ZEROS:
      return x == 0 ? (int) bits : __builtin_ctzll (x);
    case SG_MATH_HIGHEST_BIT_INDEX:
      return highest;
    case SG_MATH_HIGHEST_BIT:
      return x == 0 ? 0 : (guint64) 1 << highest;
    case SG_MATH_LOWEST_BIT:
      return x & -x;
    case SG_MATH_REVERSE_BITS:
      return reverse_bits (x, bits);
    case SG_MATH_REVERSE_BYTES:
      return GUINT64_SWAP_LE_BE (x) >> (64 - bits);
    case SG_MATH_COMPRESS_BITS:
    case SG_MATH_EXPAND_BITS:
      return move_bits (x, y, math == SG_MATH_EXPAND_BITS);
    default:
      g_assert (math == SG_MATH_ZERO_EXTEND);
      return x;
    }
}

/* @y is not zero. */
static guint64
divide (SgMathOperator math, gint64 x, gint64 y, guint bits)
{
  /* In C, dividing the least number by -1 traps. */
  guint64 quotient = y == -1 ? -(guint64) x : (guint64) (x / y);
  gint64 remainder = y == -1 ? 0 : x % y;
  gboolean rounded_up = remainder != 0 && (remainder < 0) != (y < 0);

  switch (math)
    {
    case SG_MATH_DIVIDE:
      return quotient;
    case SG_MATH_REMAINDER:
      return remainder;
    case SG_MATH_FLOOR_DIVIDE:
      return quotient - rounded_up;
    case SG_MATH_FLOOR_MODULO:
      return rounded_up ? remainder + y : remainder;
    case SG_MATH_UNSIGNED_DIVIDE:
      return sg_java_zero_extend (x, bits) / sg_java_zero_extend (y, bits);
    default:
      return sg_java_zero_extend (x, bits) % sg_java_zero_extend (y, bits);
    }
}

static gboolean
overflows_long (SgMathOperator math, gint64 x, gint64 y, gint64 *exact)
{
  switch (math)
    {
    case SG_MATH_ADD_EXACT:
      return __builtin_add_overflow (x, y, exact);
    case SG_MATH_SUBTRACT_EXACT:
      return __builtin_sub_overflow (x, y, exact);
    case SG_MATH_MULTIPLY_EXACT:
      return __builtin_mul_overflow (x, y, exact);
    case SG_MATH_NEGATE_EXACT:
      return __builtin_sub_overflow (0, x, exact);
    case SG_MATH_ABS_EXACT:
      return __builtin_mul_overflow (x, x < 0 ? -1 : 1, exact);
    case SG_MATH_INCREMENT_EXACT:
      return __builtin_add_overflow (x, 1, exact);
    case SG_MATH_DECREMENT_EXACT:
      return __builtin_sub_overflow (x, 1, exact);
    default:
      *exact = x;
      return FALSE;
    }
}

/* The operators that cannot fail. The caller cuts the result to its width. */
static guint64
compute_wrapping (SgMathOperator math, gint64 x, gint64 y, guint bits)
{
  guint distance = y & (bits == 64 ? 63 : 31);

  switch (math)
    {
    case SG_MATH_ADD:
      return (guint64) x + y;
    case SG_MATH_SUBTRACT:
      return (guint64) x - y;
    case SG_MATH_MULTIPLY:
      return (guint64) x * y;
    case SG_MATH_NEGATE:
      return -(guint64) x;
    case SG_MATH_ABS:
      return x < 0 ? -(guint64) x : (guint64) x;
    case SG_MATH_MIN:
      return MIN (x, y);
    case SG_MATH_MAX:
      return MAX (x, y);
    case SG_MATH_SIGNUM:
      return COMPARE (x, 0);
    case SG_MATH_EQUAL:
      return x == y;
    case SG_MATH_LESS:
      return x < y;
    case SG_MATH_COMPARE:
      return COMPARE (x, y);
    case SG_MATH_CONVERT:
    case SG_MATH_REINTERPRET:
      return x;
    case SG_MATH_AND:
      return x & y;
    case SG_MATH_OR:
      return x | y;
    case SG_MATH_XOR:
      return x ^ y;
    case SG_MATH_NOT:
      return ~x;
    case SG_MATH_SHIFT_LEFT:
      return (guint64) x << distance;
    case SG_MATH_SHIFT_RIGHT:
      return x >> distance;
    case SG_MATH_TEST:
      return (x & y) == 0;
    case SG_MATH_MULTIPLY_HIGH:
      return compute_unsigned (SG_MATH_UNSIGNED_MULTIPLY_HIGH, sg_java_zero_extend (x, bits),
                               sg_java_zero_extend (y, bits), bits, 0) -
             (x < 0 ? y : 0) - (y < 0 ? x : 0);
    default:
      return compute_unsigned (math, sg_java_zero_extend (x, bits), sg_java_zero_extend (y, bits),
                               bits, distance);
    }
}

static gboolean
compute_integer (SgMathOperator math, const SgJavaValue *operands, SgJavaValue *result)
{
  gint64 x = operands[0].integer;
  gint64 y = operands[1].integer;

  switch (math)
    {
    case SG_MATH_DIVIDE:
    case SG_MATH_REMAINDER:
    case SG_MATH_FLOOR_DIVIDE:
    case SG_MATH_FLOOR_MODULO:
    case SG_MATH_UNSIGNED_DIVIDE:
    case SG_MATH_UNSIGNED_REMAINDER:
      if (sg_java_zero_extend (y, operands[0].bits) == 0)
        return FALSE;
      result->integer = (gint64) divide (math, x, y, operands[0].bits);
      return TRUE;
    case SG_MATH_ADD_EXACT ... SG_MATH_CONVERT_EXACT:
      return !overflows_long (math, x, y, &result->integer) &&
             result->integer == sg_java_sign_extend (result->integer, result->bits);
    default:
      result->integer = (gint64) compute_wrapping (math, x, y, operands[0].bits);
      return TRUE;
    }
}

/* Unlike C's, Java's minimum keeps a NaN and puts -0.0 below 0.0. */
static double
minimum (double x, double y)
{
  if (x == y)
    return signbit (x) ? x : y;

  return isnan (x) || x < y ? x : y;
}

/* Floats are computed as doubles, which rounds the same except in a fused multiply-add. */
static double
compute_real (SgMathOperator math, const SgJavaValue *operands)
{
  double x = operands[0].real;
  double y = operands[1].real;

  switch (math)
    {
    case SG_MATH_ADD:
      return x + y;
    case SG_MATH_SUBTRACT:
      return x - y;
    case SG_MATH_MULTIPLY:
      return x * y;
    case SG_MATH_DIVIDE:
      return x / y;
    case SG_MATH_REMAINDER:
      return fmod (x, y);
    case SG_MATH_NEGATE:
      return -x;
    case SG_MATH_ABS:
      return fabs (x);
    case SG_MATH_MIN:
      return minimum (x, y);
    case SG_MATH_MAX:
      return -minimum (-x, -y);
    case SG_MATH_SIGNUM:
      return x == 0 || isnan (x) ? x : copysign (1, x);
    case SG_MATH_SQRT:
      return sqrt (x);
    case SG_MATH_FLOOR:
      return floor (x);
    case SG_MATH_CEIL:
      return ceil (x);
    case SG_MATH_RINT:
      return rint (x);
    case SG_MATH_TRUNCATE:
      return trunc (x);
    case SG_MATH_COPY_SIGN:
      return copysign (x, y);
    case SG_MATH_FUSED_MULTIPLY_ADD:
      return operands[0].bits == 64 ? fma (x, y, operands[2].real)
                                    : fmaf ((float) x, (float) y, (float) operands[2].real);
    case SG_MATH_SIN:
      return sin (x);
    case SG_MATH_COS:
      return cos (x);
    case SG_MATH_TAN:
      return tan (x);
    case SG_MATH_EXP:
      return exp (x);
    case SG_MATH_LOG:
      return log (x);
    case SG_MATH_LOG10:
      return log10 (x);
    case SG_MATH_POW:
      return fabs (x) == 1 && !isfinite (y) ? NAN : pow (x, y);
    default:
      return x;
    }
}

static gint64
saturate (double x, guint bits)
{
  gint64 greatest = G_MAXINT64 >> (64 - bits);

  if (isnan (x))
    return 0;
  if (fabs (x) >= (double) greatest + 1)
    return x > 0 ? greatest : -greatest - 1;

  return (gint64) x;
}

static guint64
get_canonical_pattern (double x, guint bits)
{
  return sg_java_real_to_pattern (isnan (x) ? NAN : x, bits);
}

/* The operators that take reals and give an integer or a truth of @bits. */
static gint64
measure_real (SgMathOperator math, const SgJavaValue *operands, guint bits)
{
  double x = operands[0].real;
  double y = operands[1].real;

  switch (math)
    {
    case SG_MATH_EQUAL:
      return x == y;
    case SG_MATH_LESS:
      return x < y;
    case SG_MATH_EQUAL_OR_UNORDERED:
      return !islessgreater (x, y);
    case SG_MATH_LESS_OR_UNORDERED:
      return !(x >= y);
    case SG_MATH_COMPARE:
      if (islessgreater (x, y))
        return COMPARE (x, y);
      return COMPARE ((gint64) get_canonical_pattern (x, 64),
                      (gint64) get_canonical_pattern (y, 64));
    case SG_MATH_COMPARE_UNORDERED_LESS:
      return isunordered (x, y) ? -1 : COMPARE (x, y);
    case SG_MATH_COMPARE_UNORDERED_GREATER:
      return isunordered (x, y) ? 1 : COMPARE (x, y);
    case SG_MATH_IS_NAN:
      return isnan (x) != 0;
    case SG_MATH_IS_INFINITE:
      return isinf (x) != 0;
    case SG_MATH_IS_FINITE:
      return isfinite (x) != 0;
    case SG_MATH_REINTERPRET:
      return (gint64) sg_java_real_to_pattern (x, operands[0].bits);
    case SG_MATH_CANONICAL_BITS:
      return (gint64) get_canonical_pattern (x, operands[0].bits);
    case SG_MATH_HASH:
      return (gint64) compute_unsigned (math, get_canonical_pattern (x, operands[0].bits), 0, 64,
                                        0);
    case SG_MATH_ROUND:
      return saturate (floor (x) + (x - floor (x) >= 0.5), bits);
    case SG_MATH_CONVERT_AMD64:
      return saturate (x < ldexp (1, (int) bits - 1) ? x : -INFINITY, bits);
    default:
      return saturate (x, bits);
    }
}

static double
integer_to_real (SgMathOperator math, gint64 x, guint bits)
{
  if (math == SG_MATH_REINTERPRET)
    return sg_java_real_from_pattern (x, bits);

  /* Going through a double would round twice. */
  return bits == 64 ? (double) x : (double) (float) x;
}

gboolean
sg_java_math_compute (SgMathOperator math,
                      const SgJavaValue operands[SG_MATH_MAX_OPERANDS],
                      SgJavaValue *result)
{
  gboolean takes_reals = operands[0].kind == SG_KIND_REAL;

  if (result->kind == SG_KIND_REAL)
    {
      result->real = takes_reals ? compute_real (math, operands)
                                 : integer_to_real (math, operands[0].integer, result->bits);
      if (result->bits == 32 && math != SG_MATH_REINTERPRET)
        result->real = (float) result->real;
      return TRUE;
    }

  if (takes_reals)
    result->integer = measure_real (math, operands, result->bits);
  else if (!compute_integer (math, operands, result))
    return FALSE;

  result->integer = sg_java_sign_extend (result->integer, result->bits);
  return TRUE;
}

/* A method means the same in each class that has it. */
static const struct
{
  const char *name;
  guint n_parameters;
  SgMathOperator math;
} methods[] = {
  { "abs", 1, SG_MATH_ABS },
  { "absExact", 1, SG_MATH_ABS_EXACT },
  { "addExact", 2, SG_MATH_ADD_EXACT },
  { "bitCount", 1, SG_MATH_BIT_COUNT },
  { "ceil", 1, SG_MATH_CEIL },
  { "compare", 2, SG_MATH_COMPARE },
  { "compareUnsigned", 2, SG_MATH_UNSIGNED_COMPARE },
  { "compress", 2, SG_MATH_COMPRESS_BITS },
  { "copySign", 2, SG_MATH_COPY_SIGN },
  { "cos", 1, SG_MATH_COS },
  { "decrementExact", 1, SG_MATH_DECREMENT_EXACT },
  { "divideUnsigned", 2, SG_MATH_UNSIGNED_DIVIDE },
  { "doubleToLongBits", 1, SG_MATH_CANONICAL_BITS },
  { "doubleToRawLongBits", 1, SG_MATH_REINTERPRET },
  { "exp", 1, SG_MATH_EXP },
  { "expand", 2, SG_MATH_EXPAND_BITS },
  { "floatToIntBits", 1, SG_MATH_CANONICAL_BITS },
  { "floatToRawIntBits", 1, SG_MATH_REINTERPRET },
  { "floor", 1, SG_MATH_FLOOR },
  { "floorDiv", 2, SG_MATH_FLOOR_DIVIDE },
  { "floorMod", 2, SG_MATH_FLOOR_MODULO },
  { "fma", 3, SG_MATH_FUSED_MULTIPLY_ADD },
  { "hashCode", 1, SG_MATH_HASH },
  { "highestOneBit", 1, SG_MATH_HIGHEST_BIT },
  { "incrementExact", 1, SG_MATH_INCREMENT_EXACT },
  { "intBitsToFloat", 1, SG_MATH_REINTERPRET },
  { "isFinite", 1, SG_MATH_IS_FINITE },
  { "isInfinite", 1, SG_MATH_IS_INFINITE },
  { "isNaN", 1, SG_MATH_IS_NAN },
  { "log", 1, SG_MATH_LOG },
  { "log10", 1, SG_MATH_LOG10 },
  { "longBitsToDouble", 1, SG_MATH_REINTERPRET },
  { "lowestOneBit", 1, SG_MATH_LOWEST_BIT },
  { "max", 2, SG_MATH_MAX },
  { "min", 2, SG_MATH_MIN },
  { "multiplyExact", 2, SG_MATH_MULTIPLY_EXACT },
  { "multiplyFull", 2, SG_MATH_MULTIPLY },
  { "multiplyHigh", 2, SG_MATH_MULTIPLY_HIGH },
  { "negateExact", 1, SG_MATH_NEGATE_EXACT },
  { "numberOfLeadingZeros", 1, SG_MATH_LEADING_ZEROS },
  { "numberOfTrailingZeros", 1, SG_MATH_TRAILING_ZEROS },
  { "pow", 2, SG_MATH_POW },
  { "remainderUnsigned", 2, SG_MATH_UNSIGNED_REMAINDER },
  { "reverse", 1, SG_MATH_REVERSE_BITS },
  { "reverseBytes", 1, SG_MATH_REVERSE_BYTES },
  { "rint", 1, SG_MATH_RINT },
  { "rotateLeft", 2, SG_MATH_ROTATE_LEFT },
  { "rotateRight", 2, SG_MATH_ROTATE_RIGHT },
  { "round", 1, SG_MATH_ROUND },
  { "signum", 1, SG_MATH_SIGNUM },
  { "sin", 1, SG_MATH_SIN },
  { "sqrt", 1, SG_MATH_SQRT },
  { "subtractExact", 2, SG_MATH_SUBTRACT_EXACT },
  { "sum", 2, SG_MATH_ADD },
  { "tan", 1, SG_MATH_TAN },
  { "toIntExact", 1, SG_MATH_CONVERT_EXACT },
  { "toUnsignedLong", 1, SG_MATH_ZERO_EXTEND },
  { "unsignedMultiplyHigh", 2, SG_MATH_UNSIGNED_MULTIPLY_HIGH },
};

gboolean
sg_java_math_find_method (const char *holder,
                          const char *name,
                          guint n_parameters,
                          SgMathOperator *math)
{
  gboolean is_strict = g_str_equal (holder, "java.lang.StrictMath");

  if (!is_strict && !g_str_equal (holder, "java.lang.Math") &&
      sg_java_type_from_box (holder) < SG_JAVA_INT)
    return FALSE;

  for (guint i = 0; i < G_N_ELEMENTS (methods); i++)
    if (methods[i].n_parameters == n_parameters && g_str_equal (methods[i].name, name))
      {
        /* StrictMath promises one particular library's last digit. */
        *math = methods[i].math;
        return !is_strict || !sg_java_math_is_approximate (*math);
      }

  return FALSE;
}
