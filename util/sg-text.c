#include "config.h"

#include "util/sg-text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define CONTROL_PICTURES 0x2400
#define DELETE_PICTURE 0x2421
#define REPLACEMENT_CHARACTER 0xfffd
#define BYTE_ORDER_MARK 0xfeff

void
sg_text_append_valid (GString *out, const char *tainted, gsize length)
{
  const char *end = tainted + length;
  const char *bad;

  while (!g_utf8_validate_len (tainted, end - tainted, &bad))
    {
      g_string_append_len (out, tainted, bad - tainted);
      g_string_append_unichar (out, *bad == '\0' ? CONTROL_PICTURES : REPLACEMENT_CHARACTER);
      tainted = bad + 1;
    }

  g_string_append_len (out, tainted, end - tainted);
}

static gunichar
make_visible (gunichar c)
{
  gboolean separates_or_reorders = (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);

  if (c < 0x20)
    return CONTROL_PICTURES + c;
  if (c == 0x7f)
    return DELETE_PICTURE;
  if ((c >= 0x80 && c < 0xa0) || separates_or_reorders || c == 0xfffe || c == 0xffff)
    return REPLACEMENT_CHARACTER;
  return c;
}

char *
sg_text_to_line (const char *text, gsize max_chars)
{
  GString *line = g_string_new (NULL);

  for (gsize n_chars = 0; *text != '\0'; n_chars++)
    {
      gunichar c = g_utf8_get_char_validated (text, -1);
      gboolean is_valid = c <= 0x10ffff;

      if (max_chars > 0 && n_chars == max_chars)
        {
          g_string_append (line, "…");
          break;
        }

      g_string_append_unichar (line, is_valid ? make_visible (c) : REPLACEMENT_CHARACTER);
      text = is_valid ? g_utf8_next_char (text) : text + 1;
    }

  return g_string_free (line, FALSE);
}

static gboolean
is_blank (const char *position)
{
  gunichar c = g_utf8_get_char (position);

  return c == BYTE_ORDER_MARK || g_unichar_isspace (c);
}

char *
sg_text_trim (const char *typed)
{
  g_autofree char *valid = g_utf8_make_valid (typed, -1);
  const char *start = valid;
  const char *end = valid + strlen (valid);

  while (start < end && is_blank (start))
    start = g_utf8_next_char (start);
  while (end > start && is_blank (g_utf8_prev_char (end)))
    end = g_utf8_prev_char (end);

  return g_strndup (start, end - start);
}

/* Leaves the digits in @digits, without a point, and returns the first one's power of ten. */
static int
find_shortest_digits (double magnitude, gboolean is_float, char digits[G_ASCII_DTOSTR_BUF_SIZE])
{
  char *exponent;
  int power;

  /* Java never prints fewer than two digits. */
  for (int decimals = 1; decimals <= 16; decimals++)
    {
      char format[16];
      double parsed;

      g_snprintf (format, sizeof format, "%%.%de", decimals);
      g_ascii_formatd (digits, G_ASCII_DTOSTR_BUF_SIZE, format, magnitude);
      parsed = g_ascii_strtod (digits, NULL);
      if (is_float ? (float) parsed == (float) magnitude : parsed == magnitude)
        break;
    }

  exponent = strchr (digits, 'e');
  power = (int) g_ascii_strtoll (exponent + 1, NULL, 10);
  while (exponent[-1] == '0')
    exponent--;
  *exponent = '\0';
  memmove (digits + 1, digits + 2, strlen (digits + 2) + 1);

  return power;
}

static void
append_java_number (GString *out, double number, gboolean is_float)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  int n_digits;
  int power;

  if (isnan (number))
    {
      g_string_append (out, "NaN");
      return;
    }

  if (signbit (number))
    g_string_append_c (out, '-');

  if (isinf (number))
    {
      g_string_append (out, "Infinity");
      return;
    }

  power = find_shortest_digits (fabs (number), is_float, digits);
  n_digits = (int) strlen (digits);

  if (power < -3 || power >= 7)
    g_string_append_printf (out, "%c.%sE%d", digits[0], n_digits > 1 ? digits + 1 : "0", power);
  else if (power < 0)
    g_string_append_printf (out, "0.%.*s%s", -power - 1, "00", digits);
  else if (n_digits > power + 1)
    g_string_append_printf (out, "%.*s.%s", power + 1, digits, digits + power + 1);
  else
    g_string_append_printf (out, "%s%.*s.0", digits, power + 1 - n_digits, "000000");
}

void
sg_text_append_double (GString *out, double number)
{
  append_java_number (out, number, FALSE);
}

void
sg_text_append_float (GString *out, float number)
{
  append_java_number (out, number, TRUE);
}

char *
sg_text_write_coordinate (char *out, double number)
{
  guint64 hundredths = isfinite (number) ? (gint64) (MIN (fabs (number), 1e16) * 100 + 0.5) : 0;
  guint64 whole = hundredths / 100;
  guint fraction = hundredths % 100;
  char *point;

  *out = '-';
  out += number < 0 && hundredths > 0;

  point = out + 1;
  for (guint64 power = 10; power <= whole; power *= 10)
    point++;
  for (char *digit = point; digit > out; whole /= 10)
    *--digit = (char) ('0' + whole % 10);

  point[0] = '.';
  point[1] = (char) ('0' + fraction / 10);
  point[2] = (char) ('0' + fraction % 10);

  return point + (fraction != 0 ? 2 : 0) + (fraction % 10 != 0);
}

void
sg_text_append_coordinate (GString *out, double number)
{
  char text[SG_COORDINATE_SIZE];

  g_string_append_len (out, text, sg_text_write_coordinate (text, number) - text);
}
