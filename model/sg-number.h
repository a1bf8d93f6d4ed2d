#pragma once

#include "model/sg-value.h"

G_BEGIN_DECLS

/* The one grammar of the numbers that users type, in any locale: a sign; decimal, “0x” or “0b”
 * digits, with “_” between them at will; a fraction and an exponent; Java's “L”, “f” or “d” at the
 * end; or “inf” and “nan”. A leading zero does not mean octal. */
typedef struct
{
  double real;
  guint64 magnitude; /* of an integer */
  gboolean is_integer;
  gboolean is_negative;
  gboolean is_bit_pattern; /* hexadecimal or binary, without a sign */
} SgNumber;

gboolean sg_number_parse (const char *typed, SgNumber *number);

/* An integer where that is exact, or else a double. SG_VALUE_NULL if @typed is no number. */
SgValue sg_number_parse_value (const char *typed);

gboolean sg_number_parse_integer (const char *typed,
                                  gint64 min,
                                  gint64 max,
                                  gint64 *value,
                                  GError **error);

G_END_DECLS
