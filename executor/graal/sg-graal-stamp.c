#include "config.h"

#include "executor/graal/sg-graal-stamp.h"

#include <math.h>

#include "executor/graal/sg-java-leeway.h"

static const char *
find_after (const char *text, const char *marker)
{
  const char *found = strstr (text, marker);

  return found != NULL ? found + strlen (marker) : NULL;
}

/* Reads "0...01x": one digit for each bit, with a long first run abridged. */
static void
parse_known_bits (SgGraalStamp *self, const char *text)
{
  gsize length = strspn (text, "01x.");
  gboolean is_abridged = length > 4 && g_str_has_prefix (text + 1, "...");
  gsize n_digits = is_abridged ? length - 4 : length;

  if (!is_abridged && length != self->bits)
    return;

  for (guint bit = 0; bit < self->bits; bit++)
    {
      char digit = text[bit < n_digits ? length - 1 - bit : 0];

      if (digit == '1')
        self->must_be_set |= (guint64) 1 << bit;
      else if (digit == '0')
        self->may_be_set &= ~((guint64) 1 << bit);
    }
}

static void
parse_integer (SgGraalStamp *self, const char *text)
{
  const char *part;

  self->least = G_MININT64;
  self->greatest = G_MAXINT64;
  self->may_be_set = G_MAXUINT64;
  self->excludes_zero = strstr (text, "{!=0}") != NULL;

  if ((part = find_after (text, " [")) != NULL)
    self->least = self->greatest = g_ascii_strtoll (part, NULL, 10);
  if ((part = find_after (text, " - ")) != NULL)
    self->greatest = g_ascii_strtoll (part, NULL, 10);
  if ((part = find_after (text, "⇊")) != NULL)
    self->must_be_set = g_ascii_strtoull (part, NULL, 16);
  if ((part = find_after (text, "⇈")) != NULL)
    self->may_be_set = g_ascii_strtoull (part, NULL, 16);
  if ((part = find_after (text, " bits:")) != NULL)
    parse_known_bits (self, part);
}

static void
parse_real (SgGraalStamp *self, const char *text)
{
  const char *part;

  self->least_real = -INFINITY;
  self->greatest_real = INFINITY;
  self->excludes_zero = *text == '!';

  if ((part = find_after (text, " [")) != NULL)
    self->least_real = self->greatest_real = g_ascii_strtod (part, NULL);
  if ((part = find_after (text, " - ")) != NULL)
    self->greatest_real = g_ascii_strtod (part, NULL);

  if (self->bits == 32)
    {
      self->least_real = (float) self->least_real;
      self->greatest_real = (float) self->greatest_real;
    }
}

static SgGraalStamp
parse_number (const char *text)
{
  char *rest = NULL;
  guint64 bits = g_ascii_strtoull (text + 1, &rest, 10);
  gboolean is_integer = *text == 'i';
  SgGraalStamp stamp = {
    .kind = is_integer ? SG_KIND_INTEGER : SG_KIND_REAL,
    .bits = bits,
    .is_restricted = *rest != '\0',
  };

  if (bits != 32 && bits != 64 && !(is_integer && (bits == 1 || bits == 8 || bits == 16)))
    return (SgGraalStamp){ 0 };

  if (is_integer)
    parse_integer (&stamp, rest);
  else
    parse_real (&stamp, rest);

  return stamp;
}

/* Reads "a!# int[]", where the class may also be a descriptor or "-". */
static SgGraalStamp
parse_object (const char *text)
{
  gsize n_marks = strspn (text + 1, "!#");
  const char *name = text + 1 + n_marks;
  g_autofree char *class_name = NULL;

  if (*name++ != ' ')
    return (SgGraalStamp){ 0 };

  class_name = g_strndup (name, strcspn (name, " "));
  return (SgGraalStamp){
    .kind = SG_KIND_REFERENCE,
    .excludes_zero = memchr (text + 1, '!', n_marks) != NULL,
    .is_narrow = *text == 'n',
    .is_exact = memchr (text + 1, '#', n_marks) != NULL,
    .class_name = sg_java_intern_class (*class_name == '-' ? "java.lang.Object" : class_name),
  };
}

SgGraalStamp
sg_graal_stamp_parse (const char *text)
{
  if (text == NULL)
    return (SgGraalStamp){ 0 };
  if (*text == 'i' || *text == 'f')
    return parse_number (text);
  if (*text == 'a' || *text == 'n')
    return parse_object (text);

  if (g_str_has_prefix (text, "Klass*") || g_str_has_prefix (text, "Method*"))
    return (SgGraalStamp){ .kind = SG_KIND_CLASS,
                           .is_narrow = strstr (text, "compressed") != NULL };

  return (SgGraalStamp){ 0 };
}

static gboolean
admits_real (const SgGraalStamp *self, SgJavaValue value)
{
  double least;
  double greatest;

  if (isnan (value.real))
    return !self->excludes_zero;

  sg_java_leeway_get_range (value, &least, &greatest);
  return !(greatest < self->least_real || least > self->greatest_real);
}

gboolean
sg_graal_stamp_admits (const SgGraalStamp *self, SgJavaValue value)
{
  guint64 wrong_bits;

  if (!self->is_restricted)
    return TRUE;

  if (self->kind == SG_KIND_REAL)
    return admits_real (self, value);

  wrong_bits = (self->must_be_set & ~value.integer) | (value.integer & ~self->may_be_set);
  return value.integer >= self->least && value.integer <= self->greatest &&
         sg_java_zero_extend (wrong_bits, self->bits) == 0 &&
         (value.integer != 0 || !self->excludes_zero);
}

const char *
sg_graal_stamp_get_class (const SgGraalStamp *self)
{
  switch (self->kind)
    {
    case SG_KIND_INTEGER:
      return sg_java_intern (self->bits == 64 ? "long" : "int");
    case SG_KIND_REAL:
      return sg_java_intern (self->bits == 64 ? "double" : "float");
    case SG_KIND_REFERENCE:
      return self->class_name;
    default:
      return NULL;
    }
}
