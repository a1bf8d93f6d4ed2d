#include "config.h"

#include "model/tensor/sg-element.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "util/sg-error.h"

#define CHUNK_LENGTH 512

#define HALF_SIGN 0x8000
#define HALF_INFINITY 0x7c00
#define HALF_NAN 0x7e00
#define HALF_FRACTION_BITS 10
#define HALF_MIN_EXPONENT (-14)
#define HALF_OVERFLOW 65520.0

static const struct
{
  const char *name;
  SgElementKind kind;
  gsize size;
} types[SG_N_ELEMENT_TYPES] = {
  { "unknown" },
  { "float32", SG_KIND_FLOAT, 4 },
  { "uint8", SG_KIND_UNSIGNED, 1 },
  { "int8", SG_KIND_SIGNED, 1 },
  { "uint16", SG_KIND_UNSIGNED, 2 },
  { "int16", SG_KIND_SIGNED, 2 },
  { "int32", SG_KIND_SIGNED, 4 },
  { "int64", SG_KIND_SIGNED, 8 },
  { "string" },
  { "bool", SG_KIND_BOOL, 1 },
  { "float16", SG_KIND_FLOAT, 2 },
  { "float64", SG_KIND_FLOAT, 8 },
  { "uint32", SG_KIND_UNSIGNED, 4 },
  { "uint64", SG_KIND_UNSIGNED, 8 },
  { "complex64" },
  { "complex128" },
  { "bfloat16" },
  { "float8e4m3fn" },
  { "float8e4m3fnuz" },
  { "float8e5m2" },
  { "float8e5m2fnuz" },
  { "uint4" },
  { "int4" },
  { "float4e2m1" },
  { "float8e8m0" },
  { "uint2" },
  { "int2" },
};

SgElementType
sg_element_type_from_code (gint64 code)
{
  return code > 0 && code < SG_N_ELEMENT_TYPES ? (SgElementType) code : SG_ELEMENT_UNKNOWN;
}

SgElementType
sg_element_type_from_name (const char *name)
{
  for (guint type = 0; type < SG_N_ELEMENT_TYPES; type++)
    if (g_strcmp0 (types[type].name, name) == 0)
      return type;

  return SG_ELEMENT_UNKNOWN;
}

SgElementType
sg_element_type_from_kind (SgElementKind kind, gsize size)
{
  for (guint type = 0; type < SG_N_ELEMENT_TYPES; type++)
    if (types[type].kind == kind && types[type].size == size)
      return type;

  return SG_ELEMENT_UNKNOWN;
}

const char *
sg_element_type_get_name (SgElementType type)
{
  return types[type].name;
}

SgElementKind
sg_element_type_get_kind (SgElementType type)
{
  return types[type].kind;
}

gsize
sg_element_type_get_size (SgElementType type)
{
  return types[type].size;
}

SgElementType
sg_element_type_widen (SgElementType type)
{
  if (types[type].kind == SG_KIND_FLOAT)
    return SG_ELEMENT_FLOAT64;
  return type == SG_ELEMENT_UINT64 ? SG_ELEMENT_UINT64 : SG_ELEMENT_INT64;
}

SgWide
sg_element_type_get_limit (SgElementType type, gboolean greatest)
{
  guint64 all_bits = G_MAXUINT64 >> (64 - 8 * types[type].size);

  switch (types[type].kind)
    {
    case SG_KIND_FLOAT:
      return (SgWide){ .real = greatest ? INFINITY : -INFINITY };
    case SG_KIND_SIGNED:
      return (SgWide){ .natural = greatest ? all_bits >> 1 : ~(all_bits >> 1) };
    case SG_KIND_UNSIGNED:
      return (SgWide){ .natural = greatest ? all_bits : 0 };
    default:
      return (SgWide){ .natural = greatest ? 1 : 0 };
    }
}

gboolean
sg_element_type_check (SgElementType type, GError **error)
{
  if (types[type].kind != SG_KIND_UNSUPPORTED)
    return TRUE;

  /* Translators: %s is a type such as “bfloat16”. */
  g_set_error (error, SG_ERROR, SG_ERROR_UNSUPPORTED, _ ("The element type %s is not supported"),
               types[type].name);
  return FALSE;
}

/* _Float16 would do, but Clang 14 lacks it on x86. */
static inline double
half_to_double (guint16 half)
{
  int exponent = (half & HALF_INFINITY) >> HALF_FRACTION_BITS;
  int fraction = half & ((1 << HALF_FRACTION_BITS) - 1);
  double magnitude;

  if ((half & HALF_INFINITY) == HALF_INFINITY)
    magnitude = fraction == 0 ? INFINITY : NAN;
  else if (exponent == 0)
    magnitude = fraction * 0x1p-24;
  else
    magnitude = (fraction + (1 << HALF_FRACTION_BITS)) * 0x1p-25 * (1 << exponent);

  return half & HALF_SIGN ? -magnitude : magnitude;
}

static guint16
double_to_half (double number)
{
  guint16 sign = signbit (number) ? HALF_SIGN : 0;
  double magnitude = fabs (number);
  int exponent;

  if (isnan (number))
    return HALF_NAN;
  if (magnitude >= HALF_OVERFLOW)
    return sign | HALF_INFINITY;

  /* The leading one, and any carry from rounding, spill into the exponent's bits. */
  exponent = magnitude < 0x1p-14 ? HALF_MIN_EXPONENT : ilogb (magnitude);
  return sign | (((exponent - HALF_MIN_EXPONENT) << HALF_FRACTION_BITS) +
                 lrint (ldexp (magnitude, HALF_FRACTION_BITS - exponent)));
}

/* C leaves the cast undefined outside the integer's range. */
static inline guint64
double_to_bits (double number)
{
  if (number >= 0x1p63 && number < 0x1p64)
    return (guint64) number;
  return number >= -0x1p63 && number < 0x1p63 ? (guint64) (gint64) number : (guint64) G_MININT64;
}

#define CONVERT(To, From, function)                                                                \
  for (gsize i = 0; i < count; i++)                                                                \
    ((To *) to)[i] = (To) function (((const From *) from)[i]);                                     \
  break

static void
widen (gpointer restrict to, SgElementType type, gconstpointer restrict from, gsize count)
{
  switch (type)
    {
    case SG_ELEMENT_FLOAT16:
      CONVERT (double, guint16, half_to_double);
    case SG_ELEMENT_FLOAT32:
      CONVERT (double, float, +);
    case SG_ELEMENT_BOOL:
    case SG_ELEMENT_UINT8:
      CONVERT (gint64, guint8, +);
    case SG_ELEMENT_INT8:
      CONVERT (gint64, gint8, +);
    case SG_ELEMENT_UINT16:
      CONVERT (gint64, guint16, +);
    case SG_ELEMENT_INT16:
      CONVERT (gint64, gint16, +);
    case SG_ELEMENT_UINT32:
      CONVERT (gint64, guint32, +);
    case SG_ELEMENT_INT32:
      CONVERT (gint64, gint32, +);
    default:
      g_assert_not_reached ();
    }
}

#define DEFINE_NARROW(name, From, to_bits)                                                         \
  static void name (SgElementType type, gpointer restrict to, gconstpointer restrict from,         \
                    gsize count)                                                                   \
  {                                                                                                \
    switch (type)                                                                                  \
      {                                                                                            \
      case SG_ELEMENT_BOOL:                                                                        \
        CONVERT (guint8, From, (_Bool));                                                           \
      case SG_ELEMENT_FLOAT16:                                                                     \
        CONVERT (guint16, From, double_to_half);                                                   \
      case SG_ELEMENT_FLOAT32:                                                                     \
        CONVERT (float, From, +);                                                                  \
      case SG_ELEMENT_FLOAT64:                                                                     \
        CONVERT (double, From, +);                                                                 \
      case SG_ELEMENT_INT8:                                                                        \
      case SG_ELEMENT_UINT8:                                                                       \
        CONVERT (guint8, From, to_bits);                                                           \
      case SG_ELEMENT_INT16:                                                                       \
      case SG_ELEMENT_UINT16:                                                                      \
        CONVERT (guint16, From, to_bits);                                                          \
      case SG_ELEMENT_INT32:                                                                       \
      case SG_ELEMENT_UINT32:                                                                      \
        CONVERT (guint32, From, to_bits);                                                          \
      default:                                                                                     \
        CONVERT (guint64, From, to_bits);                                                          \
      }                                                                                            \
  }

DEFINE_NARROW (narrow_reals, double, double_to_bits)
DEFINE_NARROW (narrow_integers, gint64, +)
DEFINE_NARROW (narrow_naturals, guint64, +)

static void
narrow (SgElementType type, gpointer to, SgElementType wide_type, gconstpointer from, gsize count)
{
  if (wide_type == SG_ELEMENT_FLOAT64)
    narrow_reals (type, to, from, count);
  else if (wide_type == SG_ELEMENT_INT64)
    narrow_integers (type, to, from, count);
  else
    narrow_naturals (type, to, from, count);
}

void
sg_elements_convert (SgElementType to_type,
                     gpointer to,
                     SgElementType from_type,
                     gconstpointer from,
                     gsize count)
{
  SgElementType wide_type = sg_element_type_widen (from_type);
  SgWide chunk[CHUNK_LENGTH];

  if (to_type == from_type)
    memcpy (to, from, count * types[to_type].size);
  else if (to_type == wide_type)
    widen (to, from_type, from, count);
  else if (from_type == wide_type)
    narrow (to_type, to, wide_type, from, count);
  else
    for (gsize done = 0; done < count; done += CHUNK_LENGTH)
      {
        gsize length = MIN (CHUNK_LENGTH, count - done);

        widen (chunk, from_type, (const char *) from + done * types[from_type].size, length);
        narrow (to_type, (char *) to + done * types[to_type].size, wide_type, chunk, length);
      }
}
