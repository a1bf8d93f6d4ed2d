#include "config.h"

#include "executor/graal/sg-java-classes.h"

#include "executor/graal/sg-java-value.h"

#define PACKAGE "java.lang."

static const struct
{
  const char *name;
  const char *parent;
} hierarchy[] = {
  { "ArithmeticException", "RuntimeException" },
  { "ArrayIndexOutOfBoundsException", "IndexOutOfBoundsException" },
  { "ArrayStoreException", "RuntimeException" },
  { "AssertionError", "Error" },
  { "Boolean", "Object" },
  { "Byte", "Number" },
  { "Character", "Object" },
  { "ClassCastException", "RuntimeException" },
  { "Double", "Number" },
  { "Error", "Throwable" },
  { "Exception", "Throwable" },
  { "Float", "Number" },
  { "IllegalArgumentException", "RuntimeException" },
  { "IllegalStateException", "RuntimeException" },
  { "IndexOutOfBoundsException", "RuntimeException" },
  { "Integer", "Number" },
  { "Long", "Number" },
  { "NegativeArraySizeException", "RuntimeException" },
  { "NullPointerException", "RuntimeException" },
  { "Number", "Object" },
  { "NumberFormatException", "IllegalArgumentException" },
  { "RuntimeException", "Exception" },
  { "Short", "Number" },
  { "String", "Object" },
  { "StringIndexOutOfBoundsException", "IndexOutOfBoundsException" },
  { "Throwable", "Object" },
  { "UnsupportedOperationException", "RuntimeException" },
};

static const char *
find_parent (const char *simple_name)
{
  for (guint i = 0; i < G_N_ELEMENTS (hierarchy); i++)
    if (g_str_equal (hierarchy[i].name, simple_name))
      return hierarchy[i].parent;

  return NULL;
}

/* The simple name of a class in the table, or NULL. */
static const char *
find_known (const char *class_name)
{
  if (!g_str_has_prefix (class_name, PACKAGE) ||
      find_parent (class_name + strlen (PACKAGE)) == NULL)
    return NULL;

  return class_name + strlen (PACKAGE);
}

/* Strings and boxes are final, so all that they implement is known. */
static SgAnswer
is_implemented_by_value (const char *class_name, const char *ancestor)
{
  gboolean is_implemented = g_str_equal (ancestor, PACKAGE "Comparable") ||
                            g_str_equal (ancestor, "java.io.Serializable") ||
                            (g_str_equal (ancestor, PACKAGE "CharSequence") &&
                             g_str_equal (class_name, PACKAGE "String"));

  if (g_str_has_prefix (ancestor, PACKAGE "constant."))
    return SG_ANSWER_UNKNOWN;

  return is_implemented ? SG_ANSWER_YES : SG_ANSWER_NO;
}

static gboolean
is_value (const char *class_name)
{
  return sg_java_type_from_box (class_name) != SG_JAVA_VOID ||
         g_str_equal (class_name, PACKAGE "String");
}

static SgAnswer
is_plain_subclass (const char *class_name, const char *ancestor)
{
  const char *known_ancestor = find_known (ancestor);

  if (g_str_equal (class_name, PACKAGE "Object"))
    return SG_ANSWER_NO;

  /* The library's classes cannot descend from a program's own. */
  if (g_str_has_prefix (class_name, "java.") && !g_str_has_prefix (ancestor, "java."))
    return SG_ANSWER_NO;

  if (known_ancestor == NULL && is_value (class_name))
    return is_implemented_by_value (class_name, ancestor);
  if (find_known (class_name) == NULL || known_ancestor == NULL)
    return is_value (ancestor) ? SG_ANSWER_NO : SG_ANSWER_UNKNOWN;

  for (const char *name = find_known (class_name); name != NULL; name = find_parent (name))
    if (g_str_equal (name, known_ancestor))
      return SG_ANSWER_YES;

  return SG_ANSWER_NO;
}

SgAnswer
sg_java_is_subclass (const char *class_name, const char *ancestor)
{
  g_autofree char *name = NULL;
  g_autofree char *target = NULL;
  gsize name_length = strlen (class_name);
  gsize target_length = strlen (ancestor);

  if (class_name == ancestor)
    return SG_ANSWER_YES;

  while (name_length > 2 && target_length > 2 && class_name[name_length - 1] == ']' &&
         ancestor[target_length - 1] == ']')
    {
      name_length -= strlen ("[]");
      target_length -= strlen ("[]");
    }
  name = g_strndup (class_name, name_length);
  target = g_strndup (ancestor, target_length);

  if (sg_java_type_from_name (name) != SG_JAVA_OBJECT ||
      sg_java_type_from_name (target) != SG_JAVA_OBJECT || g_str_has_suffix (target, "[]"))
    return SG_ANSWER_NO;
  if (g_str_equal (target, PACKAGE "Object"))
    return SG_ANSWER_YES;
  if (g_str_has_suffix (name, "[]"))
    return g_str_equal (target, PACKAGE "Cloneable") || g_str_equal (target, "java.io.Serializable")
               ? SG_ANSWER_YES
               : SG_ANSWER_NO;

  return is_plain_subclass (name, target);
}

gboolean
sg_java_is_known_throwable (const char *class_name)
{
  return find_known (class_name) != NULL &&
         is_plain_subclass (class_name, PACKAGE "Throwable") == SG_ANSWER_YES;
}
