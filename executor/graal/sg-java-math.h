#pragma once

#include "executor/graal/sg-java-value.h"

G_BEGIN_DECLS

/* Java's arithmetic, shared by the nodes that compute and by the built-in methods. The operators
 * are grouped by the kinds of number that they take. */
typedef enum
{
  /* Integers or reals. */
  SG_MATH_ADD,
  SG_MATH_SUBTRACT,
  SG_MATH_MULTIPLY,
  SG_MATH_DIVIDE,
  SG_MATH_REMAINDER,
  SG_MATH_NEGATE,
  SG_MATH_ABS,
  SG_MATH_MIN,
  SG_MATH_MAX,
  SG_MATH_SIGNUM,
  SG_MATH_EQUAL,
  SG_MATH_LESS,
  SG_MATH_COMPARE,
  SG_MATH_CONVERT,
  SG_MATH_REINTERPRET,
  SG_MATH_HASH,

  SG_MATH_FIRST_INTEGER,
  SG_MATH_AND = SG_MATH_FIRST_INTEGER,
  SG_MATH_OR,
  SG_MATH_XOR,
  SG_MATH_NOT,
  SG_MATH_SHIFT_LEFT,
  SG_MATH_SHIFT_RIGHT,
  SG_MATH_ROTATE_LEFT,
  SG_MATH_ROTATE_RIGHT,
  SG_MATH_TEST,
  SG_MATH_MULTIPLY_HIGH,
  SG_MATH_FLOOR_DIVIDE,
  SG_MATH_FLOOR_MODULO,
  SG_MATH_ADD_EXACT,
  SG_MATH_SUBTRACT_EXACT,
  SG_MATH_MULTIPLY_EXACT,
  SG_MATH_NEGATE_EXACT,
  SG_MATH_ABS_EXACT,
  SG_MATH_INCREMENT_EXACT,
  SG_MATH_DECREMENT_EXACT,
  SG_MATH_CONVERT_EXACT,
  SG_MATH_ZERO_EXTEND,
  SG_MATH_UNSIGNED_SHIFT_RIGHT,
  SG_MATH_UNSIGNED_DIVIDE,
  SG_MATH_UNSIGNED_REMAINDER,
  SG_MATH_UNSIGNED_MIN,
  SG_MATH_UNSIGNED_MAX,
  SG_MATH_UNSIGNED_LESS,
  SG_MATH_UNSIGNED_COMPARE,
  SG_MATH_UNSIGNED_MULTIPLY_HIGH,
  SG_MATH_BIT_COUNT,
  SG_MATH_LEADING_ZEROS,
  SG_MATH_TRAILING_ZEROS,
  SG_MATH_HIGHEST_BIT_INDEX,
  SG_MATH_HIGHEST_BIT,
  SG_MATH_LOWEST_BIT,
  SG_MATH_REVERSE_BITS,
  SG_MATH_REVERSE_BYTES,
  SG_MATH_COMPRESS_BITS,
  SG_MATH_EXPAND_BITS,

  SG_MATH_FIRST_REAL,
  SG_MATH_SQRT = SG_MATH_FIRST_REAL,
  SG_MATH_FLOOR,
  SG_MATH_CEIL,
  SG_MATH_RINT,
  SG_MATH_TRUNCATE,
  SG_MATH_ROUND,
  SG_MATH_COPY_SIGN,
  SG_MATH_FUSED_MULTIPLY_ADD,
  SG_MATH_SIN,
  SG_MATH_COS,
  SG_MATH_TAN,
  SG_MATH_EXP,
  SG_MATH_LOG,
  SG_MATH_LOG10,
  SG_MATH_POW,
  SG_MATH_IS_NAN,
  SG_MATH_IS_INFINITE,
  SG_MATH_IS_FINITE,
  SG_MATH_EQUAL_OR_UNORDERED,
  SG_MATH_LESS_OR_UNORDERED,
  SG_MATH_COMPARE_UNORDERED_LESS,
  SG_MATH_COMPARE_UNORDERED_GREATER,
  SG_MATH_CANONICAL_BITS,
  SG_MATH_CONVERT_AMD64, /* gives the least integer for whatever does not fit */
} SgMathOperator;

#define SG_MATH_MAX_OPERANDS 3

/* The kinds of operand that an operator takes. All of them must be of one kind. */
SgJavaKind sg_java_math_get_domain (SgMathOperator math);

/* Says whether Java lets the result of an operator be off in its last bit. */
static inline gboolean
sg_java_math_is_approximate (SgMathOperator math)
{
  return math >= SG_MATH_SIN && math <= SG_MATH_POW;
}

/* @result comes with its kind and width set. Returns FALSE where Java throws an
 * ArithmeticException. */
gboolean sg_java_math_compute (SgMathOperator math,
                               const SgJavaValue operands[SG_MATH_MAX_OPERANDS],
                               SgJavaValue *result);

/* Finds the operator for a static method of Math or of a number's class. */
gboolean sg_java_math_find_method (const char *holder,
                                   const char *name,
                                   guint n_parameters,
                                   SgMathOperator *math);

G_END_DECLS
