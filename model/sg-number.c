#include "config.h"

#include "model/sg-number.h"

#include <glib/gi18n.h>

#include "util/sg-error.h"
#include "util/sg-text.h"

#define MINUS_SIGN "\u2212"
#define MAX_QUOTED_CHARS 40

static gboolean
remove_separators (char *text)
{
  char *out = text;

  for (const char *in = text; *in != '\0'; in++)
    {
      if (*in != '_')
        *out++ = *in;
      else if (out == text || !g_ascii_isxdigit (out[-1]) ||
               !(in[1] == '_' || g_ascii_isxdigit (in[1])))
        return FALSE;
    }

  *out = '\0';
  return TRUE;
}

static gboolean
parse_magnitude (const char *text, SgNumber *self)
{
  guint base = g_ascii_strncasecmp (text, "0x", 2) == 0   ? 16
               : g_ascii_strncasecmp (text, "0b", 2) == 0 ? 2
                                                          : 10;
  const char *start = base == 10 ? text : text + 2;
  gboolean has_suffix = g_str_has_suffix (start, "L") || g_str_has_suffix (start, "l");
  g_autofree char *digits = g_strndup (start, strlen (start) - has_suffix);

  if (!g_ascii_string_to_unsigned (digits, base, 0, G_MAXUINT64, &self->magnitude, NULL))
    return FALSE;

  self->real = (double) self->magnitude;
  self->is_integer = TRUE;
  self->is_bit_pattern = base != 10 && !self->is_negative;
  return TRUE;
}

static gboolean
parse_real (const char *text, SgNumber *self)
{
  char *end = NULL;

  if (!g_ascii_isalnum (*text) && *text != '.')
    return FALSE;

  self->real = g_ascii_strtod (text, &end);
  return end != text && (*end == '\0' || (strchr ("fFdD", *end) != NULL && end[1] == '\0'));
}

gboolean
sg_number_parse (const char *typed, SgNumber *number)
{
  g_autofree char *trimmed = sg_text_trim (typed);
  char *text = trimmed;

  *number = (SgNumber){ .is_negative = *text == '-' || g_str_has_prefix (text, MINUS_SIGN) };
  if (number->is_negative || *text == '+')
    text = g_utf8_next_char (text);

  if (!remove_separators (text) || !(parse_magnitude (text, number) || parse_real (text, number)))
    return FALSE;

  if (number->is_negative)
    number->real = -number->real;
  return TRUE;
}

SgValue
sg_number_parse_value (const char *typed)
{
  SgNumber number;

  if (!sg_number_parse (typed, &number))
    return (SgValue){ SG_VALUE_NULL };
  if (!number.is_integer || number.magnitude > (guint64) G_MAXINT64 + number.is_negative)
    return (SgValue){ SG_VALUE_DOUBLE, .real = number.real };

  return (SgValue){
    SG_VALUE_INTEGER,
    .integer = (gint64) (number.is_negative ? 0 - number.magnitude : number.magnitude),
  };
}

gboolean
sg_number_parse_integer (const char *typed, gint64 min, gint64 max, gint64 *value, GError **error)
{
  SgValue number = sg_number_parse_value (typed);
  g_autofree char *quoted = NULL;

  if (number.kind == SG_VALUE_INTEGER && number.integer >= min && number.integer <= max)
    {
      *value = number.integer;
      return TRUE;
    }

  quoted = sg_text_to_line (typed, MAX_QUOTED_CHARS);
  if (number.kind == SG_VALUE_INTEGER)
    /* Translators: what the user typed, and the least and greatest numbers allowed. */
    g_set_error (error, SG_ERROR, SG_ERROR_INVALID, _ ("“%s” is not between %lld and %lld"), quoted,
                 (long long) min, (long long) max);
  else
    /* Translators: %s is what the user typed. */
    g_set_error (error, SG_ERROR, SG_ERROR_INVALID, _ ("“%s” is not a whole number"), quoted);

  return FALSE;
}
