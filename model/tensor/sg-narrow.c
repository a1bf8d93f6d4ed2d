#include "config.h"

#include "model/tensor/sg-narrow.h"

#include <glib/gi18n.h>
#include <math.h>

#include "util/sg-error.h"

#define CHUNK_SIZE 4096

typedef enum
{
  UNSIGNED,
  SIGNED,
  FLOAT_IEEE,     /* the greatest exponent means infinity or NaN */
  FLOAT_FN,       /* no infinity, and all bits set mean NaN */
  FLOAT_FNUZ,     /* no infinity, and the negative zero means NaN */
  FLOAT_FINITE,   /* neither infinity nor NaN */
  FLOAT_EXPONENT, /* no sign, fraction or zero, and all bits set mean NaN */
} Encoding;

typedef struct
{
  const char *name;
  Encoding encoding;
  guint n_bits;
  int n_fraction_bits;
  int bias;
} Format;

static const Format formats[] = {
  { "bfloat16", FLOAT_IEEE, 16, 7, 127 },
  { "float8e4m3fn", FLOAT_FN, 8, 3, 7 },
  { "float8e4m3fnuz", FLOAT_FNUZ, 8, 3, 8 },
  { "float8e5m2", FLOAT_IEEE, 8, 2, 15 },
  { "float8e5m2fnuz", FLOAT_FNUZ, 8, 2, 16 },
  { "float8e8m0", FLOAT_EXPONENT, 8, 0, 127 },
  { "float4e2m1", FLOAT_FINITE, 4, 1, 1 },
  { "uint4", UNSIGNED, 4 },
  { "int4", SIGNED, 4 },
  { "uint2", UNSIGNED, 2 },
  { "int2", SIGNED, 2 },
};

static const Format *
find_format (SgElementType type)
{
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    if (g_str_equal (formats[i].name, sg_element_type_get_name (type)))
      return &formats[i];

  return NULL;
}

SgElementType
sg_narrow_get_holder (SgElementType type)
{
  const Format *format = find_format (type);

  if (format == NULL)
    return type;
  return format->encoding <= SIGNED ? SG_ELEMENT_INT8 : SG_ELEMENT_FLOAT32;
}

static float
decode_float (const Format *format, guint bits)
{
  guint sign = 1u << (format->n_bits - 1), one = 1u << format->n_fraction_bits;
  guint rest = bits & (sign - 1), fraction = rest % one;
  int exponent = (int) (rest / one), shift = format->bias + format->n_fraction_bits;
  float magnitude;

  if (format->encoding == FLOAT_EXPONENT)
    return bits == 2 * sign - 1 ? NAN : ldexpf (1, (int) bits - format->bias);
  if ((format->encoding == FLOAT_FN && rest == sign - 1) ||
      (format->encoding == FLOAT_FNUZ && bits == sign))
    return NAN;

  if (format->encoding == FLOAT_IEEE && rest >= sign - one)
    magnitude = fraction == 0 ? INFINITY : NAN;
  else
    magnitude =
        ldexpf ((float) (exponent > 0 ? one + fraction : fraction), MAX (exponent, 1) - shift);

  return bits & sign ? -magnitude : magnitude;
}

static void
decode (const Format *format, const guint8 *chunk, gsize bit, gpointer element)
{
  guint n_values = 1u << format->n_bits;
  const guint8 *byte = &chunk[bit / 8];
  guint bits = format->n_bits > 8 ? byte[0] + 256u * byte[1] : (byte[0] >> bit % 8) % n_values;

  if (format->encoding > SIGNED)
    *(float *) element = decode_float (format, bits);
  else
    *(gint8 *) element =
        (gint8) (format->encoding == SIGNED && bits >= n_values / 2 ? bits - n_values : bits);
}

SgTensor *
sg_narrow_read (SgElementType type,
                const SgShape *shape,
                GInputStream *stream,
                gsize size,
                GError **error)
{
  const Format *format = find_format (type);
  g_autoptr (SgTensor) tensor = sg_tensor_new (sg_narrow_get_holder (type), shape, error);
  guint8 chunk[CHUNK_SIZE];
  gboolean fits;

  if (tensor == NULL)
    return NULL;

  fits = size == ((guint64) tensor->n_elements * format->n_bits + 7) / 8;
  for (gint64 next = 0; fits && next < tensor->n_elements; size -= MIN (size, CHUNK_SIZE))
    {
      gsize length;

      if (!g_input_stream_read_all (stream, chunk, MIN (size, CHUNK_SIZE), &length, NULL, error))
        return NULL;

      fits = length == MIN (size, CHUNK_SIZE);
      for (gsize bit = 0; fits && bit < 8 * length && next < tensor->n_elements;
           bit += format->n_bits)
        decode (format, chunk, bit, sg_tensor_at (tensor, next++));
    }

  if (fits)
    return g_steal_pointer (&tensor);

  g_set_error_literal (error, SG_ERROR, SG_ERROR_DAMAGED,
                       _ ("The tensor does not hold as many elements as its shape needs"));
  return NULL;
}
