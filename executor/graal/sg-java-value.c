#include "config.h"

#include "executor/graal/sg-java-value.h"

#include <float.h>
#include <math.h>

#include "util/sg-text.h"

static const struct
{
  const char *name;
  const char *box;
  char descriptor;
  guint8 size;
  guint8 kind;
  guint8 bits;
} types[] = {
  [SG_JAVA_VOID] = { "void", NULL, 'V', 1, SG_KIND_NONE, 0 },
  [SG_JAVA_BOOLEAN] = { "boolean", "java.lang.Boolean", 'Z', 1, SG_KIND_INTEGER, 32 },
  [SG_JAVA_BYTE] = { "byte", "java.lang.Byte", 'B', 1, SG_KIND_INTEGER, 32 },
  [SG_JAVA_CHAR] = { "char", "java.lang.Character", 'C', 2, SG_KIND_INTEGER, 32 },
  [SG_JAVA_SHORT] = { "short", "java.lang.Short", 'S', 2, SG_KIND_INTEGER, 32 },
  [SG_JAVA_INT] = { "int", "java.lang.Integer", 'I', 4, SG_KIND_INTEGER, 32 },
  [SG_JAVA_LONG] = { "long", "java.lang.Long", 'J', 8, SG_KIND_INTEGER, 64 },
  [SG_JAVA_FLOAT] = { "float", "java.lang.Float", 'F', 4, SG_KIND_REAL, 32 },
  [SG_JAVA_DOUBLE] = { "double", "java.lang.Double", 'D', 8, SG_KIND_REAL, 64 },
  [SG_JAVA_OBJECT] = { NULL, NULL, 'L', 4, SG_KIND_REFERENCE, 0 },
};

const char *
sg_java_intern_class (const char *name)
{
  gsize rank = strspn (name, "[");
  const char *base = name + rank;
  g_autoptr (GString) spelled = g_string_new (base);

  if (*base == 'L' && g_str_has_suffix (base, ";"))
    {
      g_string_erase (g_string_truncate (spelled, spelled->len - 1), 0, 1);
      g_strdelimit (spelled->str, "/", '.');
    }
  else if (spelled->len == 1)
    {
      for (SgJavaType type = SG_JAVA_VOID; type < SG_JAVA_OBJECT; type++)
        if (*base == types[type].descriptor)
          g_string_assign (spelled, types[type].name);
    }

  for (gsize i = 0; i < rank; i++)
    g_string_append (spelled, "[]");

  return sg_java_intern (spelled->str);
}

const char *
sg_java_drop_package (const char *name)
{
  const char *dot = strrchr (name, '.');

  return dot != NULL ? dot + 1 : name;
}

gboolean
sg_java_is_short_for (const char *name, const char *full)
{
  if (!g_str_has_suffix (full, name))
    return FALSE;

  return g_str_equal (full, name) || strchr (".$", full[strlen (full) - strlen (name) - 1]) != NULL;
}

const char *
sg_java_get_element_class (const char *class_name)
{
  g_autofree char *element = NULL;

  if (!g_str_has_suffix (class_name, "[]"))
    return NULL;

  element = g_strndup (class_name, strlen (class_name) - strlen ("[]"));
  return sg_java_intern (element);
}

SgJavaType
sg_java_type_from_name (const char *name)
{
  for (SgJavaType type = SG_JAVA_VOID; type < SG_JAVA_OBJECT; type++)
    if (g_ascii_tolower (*name) == *types[type].name &&
        g_str_equal (name + 1, types[type].name + 1))
      return type;

  return SG_JAVA_OBJECT;
}

const char *
sg_java_type_get_box (SgJavaType type)
{
  return sg_java_intern (types[type].box);
}

SgJavaType
sg_java_type_from_box (const char *class_name)
{
  for (SgJavaType type = SG_JAVA_BOOLEAN; type < SG_JAVA_OBJECT; type++)
    if (g_str_equal (class_name, types[type].box))
      return type;

  return SG_JAVA_VOID;
}

gsize
sg_java_type_get_size (SgJavaType type)
{
  return types[type].size;
}

SgJavaValue
sg_java_type_get_default (SgJavaType type)
{
  return (SgJavaValue){ .kind = types[type].kind, .bits = types[type].bits };
}

gboolean
sg_java_type_accepts (SgJavaType type, SgJavaValue value)
{
  if (value.kind == SG_KIND_INTEGER && types[type].kind == SG_KIND_INTEGER)
    return (value.bits == 64) == (type == SG_JAVA_LONG);

  return value.kind == types[type].kind && value.bits == types[type].bits;
}

SgJavaValue
sg_java_type_narrow (SgJavaType type, SgJavaValue value)
{
  if (type == SG_JAVA_BOOLEAN)
    value.integer &= 1;
  else if (type == SG_JAVA_CHAR)
    value.integer &= 0xffff;
  else if (types[type].kind == SG_KIND_INTEGER)
    value.integer = sg_java_sign_extend (value.integer, 8 * types[type].size);

  value.bits = types[type].bits;
  return value;
}

void
sg_java_type_append_value (SgJavaType type, SgJavaValue value, GString *out)
{
  if (type == SG_JAVA_BOOLEAN)
    g_string_append (out, value.integer != 0 ? "true" : "false");
  else if (type == SG_JAVA_CHAR && value.integer > 0 && g_unichar_validate (value.integer))
    g_string_append_unichar (out, value.integer);
  else if (type == SG_JAVA_CHAR)
    g_string_append_printf (out, "\\u%04x", (guint) value.integer);
  else if (type == SG_JAVA_FLOAT)
    sg_text_append_float (out, (float) value.real);
  else if (type == SG_JAVA_DOUBLE)
    sg_text_append_double (out, value.real);
  else
    g_string_append_printf (out, "%" G_GINT64_FORMAT, value.integer);
}

SgJavaType
sg_java_value_get_type (SgJavaValue value)
{
  switch (value.kind)
    {
    case SG_KIND_INTEGER:
      return value.bits == 64 ? SG_JAVA_LONG : SG_JAVA_INT;
    case SG_KIND_REAL:
      return value.bits == 64 ? SG_JAVA_DOUBLE : SG_JAVA_FLOAT;
    case SG_KIND_TRUTH:
      return SG_JAVA_BOOLEAN;
    case SG_KIND_REFERENCE:
      return SG_JAVA_OBJECT;
    default:
      return SG_JAVA_VOID;
    }
}

typedef union
{
  float single;
  guint32 single_pattern;
  double real;
  guint64 pattern;
} Pun;

/* The processor quiets a signalling NaN when it converts one, so NaNs are converted by hand. */
#define SINGLE_EXPONENT 0x7f800000
#define SINGLE_FRACTION 0x007fffff
#define SINGLE_SIGN 0x80000000
#define DOUBLE_EXPONENT G_GUINT64_CONSTANT (0x7ff0000000000000)
#define EXTRA_FRACTION_BITS (DBL_MANT_DIG - FLT_MANT_DIG)

guint64
sg_java_real_to_pattern (double real, guint bits)
{
  guint64 pattern = (Pun){ .real = real }.pattern;

  if (bits == 64)
    return pattern;
  if (!isnan (real))
    return (Pun){ .single = (float) real }.single_pattern;

  return (pattern >> 32 & SINGLE_SIGN) | SINGLE_EXPONENT |
         (pattern >> EXTRA_FRACTION_BITS & SINGLE_FRACTION);
}

double
sg_java_real_from_pattern (guint64 pattern, guint bits)
{
  float single = (Pun){ .single_pattern = pattern }.single;

  if (bits != 64 && !isnan (single))
    return single;
  if (bits != 64)
    pattern = (pattern & SINGLE_SIGN) << 32 | DOUBLE_EXPONENT |
              (pattern & SINGLE_FRACTION) << EXTRA_FRACTION_BITS;

  return (Pun){ .pattern = pattern }.real;
}

guint64
sg_java_value_to_pattern (SgJavaValue value)
{
  if (value.kind == SG_KIND_REAL)
    return sg_java_real_to_pattern (value.real, value.bits);

  return value.kind == SG_KIND_REFERENCE ? value.reference : (guint64) value.integer;
}

SgJavaValue
sg_java_type_from_pattern (SgJavaType type, guint64 pattern)
{
  SgJavaValue value = sg_java_type_get_default (type);

  if (value.kind == SG_KIND_REAL)
    value.real = sg_java_real_from_pattern (pattern, value.bits);
  else if (value.kind == SG_KIND_REFERENCE)
    value.reference = pattern;
  else
    value.integer = (gint64) pattern;

  return sg_java_type_narrow (type, value);
}
