/* The built-in methods of objects, boxes and arrays, and the search among all of them. */

#include "config.h"

#include "executor/graal/sg-graal-builtins.h"

#include <math.h>

#include "executor/graal/sg-java-classes.h"
#include "executor/graal/sg-java-string.h"

#define BOXES "Boolean Byte Character Short Integer Long Float Double"
#define OUT_OF_BOUNDS "java.lang.ArrayIndexOutOfBoundsException"

/* The JDK's arrays grow no further than this unless they must. */
#define SOFT_MAX_LENGTH (G_MAXINT32 - 8)

static SgBuiltinEnd
hash_identity (SgBuiltinCall *call)
{
  return sg_graal_hash_identity (call->machine, call->in[0].reference, &call->result) ==
                 SG_GRAAL_DONE
             ? SG_BUILTIN_RETURNS
             : SG_BUILTIN_STOPS;
}

/* Two constants may be one object. */
static SgBuiltinEnd
test_same (SgBuiltinCall *call)
{
  gsize x = call->in[0].reference;
  gsize y = call->in[1].reference;

  if (x != y && y != 0 && sg_java_heap_get (call->heap, x)->shape == SG_OBJECT_CONSTANT &&
      sg_java_heap_get (call->heap, y)->shape == SG_OBJECT_CONSTANT)
    return SG_BUILTIN_DECLINES;

  return sg_builtin_return_int (call, x == y);
}

static SgBuiltinEnd
get_class (SgBuiltinCall *call)
{
  return sg_builtin_return_new (
      call, sg_graal_get_mirror (call->machine,
                                 sg_java_heap_get (call->heap, call->in[0].reference)->class_name));
}

static SgBuiltinEnd
clone_object (SgBuiltinCall *call)
{
  if (sg_java_heap_get (call->heap, call->in[0].reference)->shape == SG_OBJECT_CONSTANT)
    return SG_BUILTIN_DECLINES;
  if (sg_graal_check_cloneable (call->machine, call->in[0].reference) != SG_GRAAL_DONE)
    return SG_BUILTIN_STOPS;

  return sg_builtin_return_new (call, sg_java_heap_clone (call->heap, call->in[0].reference));
}

static SgBuiltinEnd
require_non_null (SgBuiltinCall *call)
{
  call->result = call->in[0];
  return call->result.reference != 0 ? SG_BUILTIN_RETURNS : sg_builtin_reject (call, 0);
}

static SgBuiltinEnd
check_index (SgBuiltinCall *call)
{
  if (call->in[0].integer < 0 || call->in[0].integer >= call->in[1].integer)
    return sg_builtin_throw (call, "java.lang.IndexOutOfBoundsException");

  return sg_builtin_return_int (call, call->in[0].integer);
}

static gint32
hash_primitive (SgJavaType type, SgJavaValue value)
{
  SgJavaValue operands[SG_MATH_MAX_OPERANDS] = { value };
  SgJavaValue hash = sg_java_int (value.integer != 0 ? 1231 : 1237);

  if (type != SG_JAVA_BOOLEAN)
    sg_java_math_compute (SG_MATH_HASH, operands, &hash);

  return (gint32) hash.integer;
}

/* As equals() has it: all NaNs are one, and the two zeros differ. */
static gboolean
are_equal (SgJavaValue x, SgJavaValue y)
{
  return x.integer == y.integer || (x.kind == SG_KIND_REAL && isnan (x.real) && isnan (y.real));
}

static SgBuiltinEnd
box (SgBuiltinCall *call)
{
  SgJavaType type = sg_java_type_from_box (call->method->holder);

  if (!sg_java_type_accepts (type, call->in[0]))
    return SG_BUILTIN_DECLINES;

  return sg_builtin_return_new (call, sg_java_heap_add_box (call->heap, type, call->in[0]));
}

static SgBuiltinEnd
unbox (SgBuiltinCall *call)
{
  return sg_java_heap_unbox (call->heap, call->in[0].reference, &call->result) ==
                 call->method->result_type
             ? SG_BUILTIN_RETURNS
             : SG_BUILTIN_DECLINES;
}

static SgBuiltinEnd
hash_box (SgBuiltinCall *call)
{
  SgJavaValue value;
  SgJavaType type = sg_java_heap_unbox (call->heap, call->in[0].reference, &value);

  return type != SG_JAVA_VOID ? sg_builtin_return_int (call, hash_primitive (type, value))
                              : SG_BUILTIN_DECLINES;
}

static SgBuiltinEnd
compare_boxes (SgBuiltinCall *call)
{
  gsize x = call->in[0].reference;
  gsize y = call->in[1].reference;
  SgJavaValue first;
  SgJavaValue second;

  if (y == 0 ||
      sg_java_heap_get (call->heap, x)->class_name != sg_java_heap_get (call->heap, y)->class_name)
    return sg_builtin_return_int (call, FALSE);
  if (sg_java_heap_unbox (call->heap, x, &first) == SG_JAVA_VOID ||
      sg_java_heap_unbox (call->heap, y, &second) == SG_JAVA_VOID)
    return SG_BUILTIN_DECLINES;

  return sg_builtin_return_int (call, are_equal (first, second));
}

/* Copies the header, which an allocation would move. */
static gboolean
get_array (SgBuiltinCall *call, guint index, SgJavaObject *array)
{
  if (call->in[index].reference == 0)
    return FALSE;

  *array = *sg_java_heap_get (call->heap, call->in[index].reference);
  return array->shape == SG_OBJECT_ARRAY;
}

static SgJavaValue
read_element (SgBuiltinCall *call, guint array, guint32 index)
{
  call->machine->state.work++;
  return sg_java_heap_get_element (call->heap, call->in[array].reference, index);
}

static SgBuiltinEnd
compare_arrays (SgBuiltinCall *call)
{
  SgJavaObject x;
  SgJavaObject y;
  guint32 i = 0;

  if (call->in[0].reference == 0 || call->in[1].reference == 0)
    return sg_builtin_return_int (call, call->in[0].reference == call->in[1].reference);
  if (!get_array (call, 0, &x) || !get_array (call, 1, &y) || x.element_type == SG_JAVA_OBJECT)
    return SG_BUILTIN_DECLINES;

  while (x.length == y.length && i < x.length &&
         are_equal (read_element (call, 0, i), read_element (call, 1, i)))
    i++;

  return sg_builtin_return_int (call, x.length == y.length && i == x.length);
}

static SgBuiltinEnd
hash_array (SgBuiltinCall *call)
{
  SgJavaObject array;
  guint32 hash = 1;

  if (call->in[0].reference == 0)
    return sg_builtin_return_int (call, 0);
  if (!get_array (call, 0, &array) || array.element_type == SG_JAVA_OBJECT)
    return SG_BUILTIN_DECLINES;

  for (guint32 i = 0; i < array.length; i++)
    hash = 31 * hash + hash_primitive (array.element_type, read_element (call, 0, i));

  return sg_builtin_return_int (call, hash);
}

static gboolean
can_hold (SgBuiltinCall *call, const SgJavaObject *array, SgJavaValue value)
{
  return sg_java_type_accepts (array->element_type, value) &&
         (value.kind != SG_KIND_REFERENCE || value.reference == 0 ||
          sg_java_is_subclass (sg_java_heap_get (call->heap, value.reference)->class_name,
                               sg_java_get_element_class (array->class_name)) != SG_ANSWER_NO);
}

static SgBuiltinEnd
fill (SgBuiltinCall *call)
{
  SgJavaValue value = call->in[call->n_in - 1];
  SgJavaObject array;
  gint64 start;
  gint64 end;

  if (!get_array (call, 0, &array))
    return sg_builtin_reject (call, 0);
  if (!can_hold (call, &array, value))
    return SG_BUILTIN_DECLINES;

  start = call->n_in > 2 ? call->in[1].integer : 0;
  end = call->n_in > 2 ? call->in[2].integer : array.length;
  if (start > end)
    return sg_builtin_throw (call, "java.lang.IllegalArgumentException");
  if (start < 0 || end > array.length)
    return sg_builtin_throw (call, OUT_OF_BOUNDS);

  call->machine->state.work += end - start;
  for (gint64 i = start; i < end; i++)
    sg_java_heap_set_element (call->heap, call->in[0].reference, i, value);

  return SG_BUILTIN_RETURNS;
}

/* The last argument may be the class of the copy. */
static SgBuiltinEnd
copy_part (SgBuiltinCall *call, gint64 start, gint64 length)
{
  SgJavaValue last = call->in[call->n_in - 1];
  const char *class_name;
  SgJavaObject array;
  gsize copy;

  if (!get_array (call, 0, &array))
    return sg_builtin_reject (call, 0);
  if (start < 0 || start > array.length)
    return sg_builtin_throw (call, OUT_OF_BOUNDS);

  class_name = last.kind == SG_KIND_REFERENCE
                   ? sg_java_mirror_get_class (call->heap, last.reference)
                   : array.class_name;
  if (class_name == NULL || !g_str_has_suffix (class_name, "[]") ||
      sg_java_is_subclass (array.class_name, class_name) != SG_ANSWER_YES)
    return SG_BUILTIN_DECLINES;

  copy = sg_java_heap_add_array (call->heap, class_name, array.element_type, length);
  if (copy != 0)
    sg_java_heap_copy_elements (call->heap, call->in[0].reference, start, copy, 0,
                                MIN (length, array.length - start));

  return sg_builtin_return_new (call, copy);
}

static SgBuiltinEnd
copy_of (SgBuiltinCall *call)
{
  if (call->in[1].integer < 0)
    return call->in[0].reference != 0
               ? sg_builtin_throw (call, "java.lang.NegativeArraySizeException")
               : SG_BUILTIN_DECLINES;

  return copy_part (call, 0, call->in[1].integer);
}

static SgBuiltinEnd
copy_of_range (SgBuiltinCall *call)
{
  gint32 length = (gint32) (call->in[2].integer - call->in[1].integer);

  if (length < 0)
    return sg_builtin_throw (call, "java.lang.IllegalArgumentException");

  return copy_part (call, call->in[1].integer, length);
}

static SgBuiltinEnd
copy_array (SgBuiltinCall *call)
{
  gint64 from = call->in[1].integer;
  gint64 to = call->in[3].integer;
  gint64 length = call->in[4].integer;
  SgJavaObject source;
  SgJavaObject target;

  if (!get_array (call, 0, &source) || !get_array (call, 2, &target))
    return sg_builtin_reject (call, call->in[0].reference == 0 ? 0 : 2);
  if (source.element_type != target.element_type)
    return sg_builtin_throw (call, "java.lang.ArrayStoreException");
  if (from < 0 || to < 0 || length < 0 || length > source.length - from ||
      length > target.length - to)
    return sg_builtin_throw (call, OUT_OF_BOUNDS);
  if (sg_java_is_subclass (source.class_name, target.class_name) != SG_ANSWER_YES)
    return SG_BUILTIN_DECLINES;

  sg_graal_charge (call->machine, length * sg_java_type_get_size (source.element_type));
  sg_java_heap_copy_elements (call->heap, call->in[0].reference, from, call->in[2].reference, to,
                              length);
  return SG_BUILTIN_RETURNS;
}

static SgBuiltinEnd
choose_new_length (SgBuiltinCall *call)
{
  gint64 length = call->in[0].integer + MAX (call->in[1].integer, call->in[2].integer);

  return length > 0 && length <= SOFT_MAX_LENGTH ? sg_builtin_return_int (call, length)
                                                 : SG_BUILTIN_DECLINES;
}

/* The receiver of a method is never null here. An array goes by the name Object. */
static const SgBuiltin builtins[] = {
  { "Object", "hashCode", "(.)", hash_identity },
  { "Object", "equals", "(.O)", test_same },
  { "Object", "getClass", "(.)", get_class },
  { "Object", "clone", "(.)", clone_object },
  { "System", "identityHashCode", "(O)", hash_identity },
  { "System", "arraycopy", "(OIOII)", copy_array },
  { "Objects", "requireNonNull", "(O) (OT)", require_non_null },
  { "Objects", "checkIndex", "(II)", check_index },
  { BOXES, "valueOf", "(Z) (B) (C) (S) (I) (J) (F) (D)", box },
  { BOXES, "booleanValue byteValue charValue shortValue intValue longValue floatValue doubleValue",
    "(.)", unbox },
  { BOXES, "hashCode", "(.)", hash_box },
  { BOXES, "equals", "(.O)", compare_boxes },
  { "Arrays", "equals", "([[)", compare_arrays },
  { "Arrays", "hashCode", "([)", hash_array },
  { "Arrays", "fill",
    "([Z) ([B) ([C) ([S) ([I) ([J) ([F) ([D) ([O) "
    "([IIZ) ([IIB) ([IIC) ([IIS) ([III) ([IIJ) ([IIF) ([IID) ([IIO)",
    fill },
  { "Arrays", "copyOf", "([I) ([IK)", copy_of },
  { "Arrays", "copyOfRange", "([II) ([IIK)", copy_of_range },
  { "ArraysSupport", "newLength", "(III)", choose_new_length },
  { NULL },
};

static char
abbreviate (const char *class_name)
{
  static const char *const objects[] = { "java.lang.String", "java.lang.CharSequence",
                                         "java.lang.Object", "java.lang.Class", "java.lang.Void" };

  if (g_str_has_suffix (class_name, "[]"))
    return '[';
  for (guint i = 0; i < G_N_ELEMENTS (objects); i++)
    if (g_str_equal (objects[i], class_name))
      return "TTOKV"[i];

  return "?ZBCSIJFD?"[sg_java_type_from_name (class_name)];
}

static gboolean
has_word (const char *words, const char *word)
{
  g_auto (GStrv) split = g_strsplit (words, " ", -1);

  return g_strv_contains ((const char *const *) split, word);
}

static const SgBuiltin *
find_row (const SgBuiltin *rows, const char *class_name, const char *name, const char *form)
{
  for (; rows->run != NULL; rows++)
    if (strstr (rows->forms, form) != NULL && has_word (rows->names, name) &&
        has_word (rows->classes, class_name))
      return rows;

  return NULL;
}

const SgBuiltin *
sg_builtin_find (const char *holder, const SgJavaMethod *method)
{
  gboolean is_array = g_str_has_suffix (holder, "[]");
  const char *class_name = is_array ? "Object" : sg_java_drop_package (holder);
  g_autofree char *package = g_strndup (holder, is_array ? 0 : class_name - holder);
  g_autoptr (GString) form = g_string_new (method->is_static ? "(" : "(.");

  if (!is_array && !has_word ("java.lang. java.util. jdk.internal.util.", package))
    return NULL;

  for (guint i = method->is_static ? 0 : 1; i < method->parameters->len; i++)
    g_string_append_c (form, abbreviate (method->parameters->pdata[i]));
  g_string_append_c (form, ')');

  return find_row (builtins, class_name, method->name, form->str)
             ?: find_row (sg_string_builtins, class_name, method->name, form->str);
}
