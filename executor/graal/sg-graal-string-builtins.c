/* The built-in methods of strings and their builders. The helpers of String that take its bytes,
 * in StringLatin1 and StringUTF16, share the functions of the methods that they serve. */

#include "config.h"

#include "executor/graal/sg-graal-builtins.h"
#include "executor/graal/sg-java-string.h"

#define BUILDERS "StringBuilder AbstractStringBuilder"
#define HELPERS "StringLatin1 StringUTF16"
#define OUT_OF_BOUNDS "java.lang.StringIndexOutOfBoundsException"
#define BAD_NUMBER "java.lang.NumberFormatException"
#define DEFAULT_CAPACITY 16

static gboolean
get_text (SgBuiltinCall *call, guint index, SgJavaText *text)
{
  gboolean is_wide = g_str_has_suffix (call->method->holder, "UTF16") &&
                     (index == 0 || strstr (call->method->name, "Latin1") == NULL);

  if (g_str_has_suffix (call->method->parameters->pdata[index], "[]"))
    return sg_java_text_init_for_bytes (text, call->heap, call->in[index].reference, is_wide);

  return sg_java_text_init (text, call->heap, call->in[index].reference);
}

static gunichar2
read_char (SgBuiltinCall *call, const SgJavaText *text, gint64 index)
{
  call->machine->state.work++;
  return sg_java_text_get (text, call->heap, index);
}

static GArray *
copy_chars (SgBuiltinCall *call, const SgJavaText *text, guint32 start, guint32 end)
{
  GArray *chars = sg_java_chars_new ();

  call->machine->state.work += end - start;
  sg_java_chars_append_text (chars, call->heap, text, start, end);
  return chars;
}

static SgBuiltinEnd
return_string (SgBuiltinCall *call, const GArray *chars)
{
  return sg_builtin_return_new (call, sg_java_string_new (call->heap, chars));
}

static SgBuiltinEnd
get_property (SgBuiltinCall *call)
{
  const char *name = call->method->name;
  SgJavaText text;

  if (!get_text (call, 0, &text))
    return SG_BUILTIN_DECLINES;

  return sg_builtin_return_int (call, g_str_equal (name, "length")     ? (gint32) text.length
                                      : g_str_equal (name, "isEmpty")  ? text.length == 0
                                      : g_str_equal (name, "isLatin1") ? !text.is_wide
                                                                       : text.is_wide);
}

static SgBuiltinEnd
get_char (SgBuiltinCall *call)
{
  SgJavaText text;

  if (!get_text (call, 0, &text))
    return sg_builtin_reject (call, 0);
  if ((guint64) call->in[1].integer >= text.length)
    return sg_builtin_throw (call, OUT_OF_BOUNDS);

  return sg_builtin_return_int (call, read_char (call, &text, call->in[1].integer));
}

static SgBuiltinEnd
hash_text (SgBuiltinCall *call)
{
  SgJavaText text;
  guint32 hash = 0;

  if (!get_text (call, 0, &text))
    return sg_builtin_reject (call, 0);

  for (guint32 i = 0; i < text.length; i++)
    hash = 31 * hash + read_char (call, &text, i);

  return sg_builtin_return_int (call, hash);
}

/* The first difference between @part and what @text has from @start on, as far as both go. */
static int
compare_at (SgBuiltinCall *call, const SgJavaText *text, gint64 start, const SgJavaText *part)
{
  int difference = 0;

  for (guint32 i = 0; difference == 0 && i < part->length && start + i < text->length; i++)
    difference = read_char (call, text, start + i) - sg_java_text_get (part, call->heap, i);

  return difference;
}

static SgBuiltinEnd
compare (SgBuiltinCall *call)
{
  SgJavaText x;
  SgJavaText y;

  if (!get_text (call, 0, &x) || !get_text (call, 1, &y) ||
      sg_java_is_string_builder (sg_java_heap_get (call->heap, call->in[1].reference)->class_name))
    return sg_builtin_reject (call, 1);

  return sg_builtin_return_int (call, compare_at (call, &x, 0, &y) ?: (gint64) x.length - y.length);
}

static SgBuiltinEnd
test_equal (SgBuiltinCall *call)
{
  gsize other = call->in[1].reference;

  if (other == 0 || !sg_java_is_string (sg_java_heap_get (call->heap, other)->class_name))
    return sg_builtin_return_int (call, FALSE);

  return compare (call) == SG_BUILTIN_RETURNS
             ? sg_builtin_return_int (call, call->result.integer == 0)
             : SG_BUILTIN_DECLINES;
}

static SgBuiltinEnd
test_affix (SgBuiltinCall *call)
{
  SgJavaText text;
  SgJavaText part;
  gint64 last;
  gint64 start;

  if (!get_text (call, 0, &text) || !get_text (call, 1, &part))
    return sg_builtin_reject (call, 1);

  last = (gint64) text.length - part.length;
  start = g_str_equal (call->method->name, "endsWith") ? last : call->in[2].integer;
  return sg_builtin_return_int (call, start >= 0 && start <= last &&
                                          compare_at (call, &text, start, &part) == 0);
}

/* A search can take quadratic time, and so heeds the limit on steps. */
static SgBuiltinEnd
search (SgBuiltinCall *call, const SgJavaText *text, const SgJavaText *part, gint64 start)
{
  guint64 work = call->machine->state.work;

  for (gint64 i = CLAMP (start, 0, text->length); i + part->length <= text->length; i++)
    {
      if (compare_at (call, text, i, part) == 0)
        return sg_builtin_return_int (call, i);
      if (call->machine->state.work - work > SG_RUN_DEFAULT_MAX_STEPS)
        return SG_BUILTIN_DECLINES;
    }

  return sg_builtin_return_int (call, -1);
}

static SgBuiltinEnd
find_text (SgBuiltinCall *call)
{
  SgJavaText text;
  SgJavaText part;
  SgBuiltinEnd end;

  if (!get_text (call, 0, &text) || !get_text (call, 1, &part))
    return sg_builtin_reject (call, 1);

  end = search (call, &text, &part, call->in[2].integer);
  if (call->method->result_type == SG_JAVA_BOOLEAN)
    call->result = sg_java_int (call->result.integer >= 0);

  return end;
}

/* Each array is followed by its number of characters. */
static SgBuiltinEnd
find_bytes (SgBuiltinCall *call)
{
  SgJavaText text;
  SgJavaText part;

  if (!get_text (call, 0, &text) || !get_text (call, 2, &part) ||
      (guint64) call->in[1].integer > text.length || (guint64) call->in[3].integer > part.length)
    return SG_BUILTIN_DECLINES;

  text.length = call->in[1].integer;
  part.length = call->in[3].integer;
  return search (call, &text, &part, call->in[4].integer);
}

static SgBuiltinEnd
find_char (SgBuiltinCall *call)
{
  SgJavaText text;

  if (!get_text (call, 0, &text) || call->in[1].integer > G_MAXUINT16)
    return SG_BUILTIN_DECLINES;

  for (gint64 i = MAX (call->in[2].integer, 0); i < text.length; i++)
    if (read_char (call, &text, i) == call->in[1].integer)
      return sg_builtin_return_int (call, i);

  return sg_builtin_return_int (call, -1);
}

static SgBuiltinEnd
cut (SgBuiltinCall *call)
{
  g_autoptr (GArray) chars = NULL;
  gint64 start = call->in[1].integer;
  SgJavaText text;
  gint64 end;

  if (!get_text (call, 0, &text))
    return SG_BUILTIN_DECLINES;

  end = call->n_in > 2 ? call->in[2].integer : text.length;
  if (start < 0 || start > end || end > text.length)
    return sg_builtin_throw (call, OUT_OF_BOUNDS);

  call->result = call->in[0];
  if (end - start == text.length &&
      sg_java_is_string (sg_java_heap_get (call->heap, call->result.reference)->class_name))
    return SG_BUILTIN_RETURNS;

  return return_string (call, chars = copy_chars (call, &text, start, end));
}

/* The last argument is a length. */
static SgBuiltinEnd
cut_bytes (SgBuiltinCall *call)
{
  call->in[2].integer += call->in[1].integer;
  return cut (call);
}

static SgBuiltinEnd
to_array (SgBuiltinCall *call)
{
  SgJavaText text;
  gsize array;

  if (!get_text (call, 0, &text))
    return SG_BUILTIN_DECLINES;

  array = sg_java_heap_add_array (call->heap, sg_java_intern_class ("char[]"), SG_JAVA_CHAR,
                                  text.length);
  for (guint32 i = 0; array != 0 && i < text.length; i++)
    sg_java_heap_set_element (call->heap, array, i, sg_java_int (read_char (call, &text, i)));

  return sg_builtin_return_new (call, array);
}

static SgBuiltinEnd
init_from_array (SgBuiltinCall *call)
{
  g_autoptr (GArray) chars = sg_java_chars_new ();
  gsize reference = call->in[1].reference;
  const SgJavaObject *array = reference != 0 ? sg_java_heap_get (call->heap, reference) : NULL;
  gint64 start = call->in[2].integer;
  gint64 length;

  if (array == NULL || array->shape != SG_OBJECT_ARRAY || array->element_type != SG_JAVA_CHAR ||
      sg_java_heap_get (call->heap, call->in[0].reference)->shape != SG_OBJECT_INSTANCE)
    return sg_builtin_reject (call, 1);

  length = call->n_in > 2 ? call->in[3].integer : array->length;
  if (start < 0 || length < 0 || length > array->length - start)
    return sg_builtin_throw (call, OUT_OF_BOUNDS);

  for (gint64 i = start; i < start + length; i++)
    sg_java_chars_append_code_point (chars,
                                     sg_java_heap_get_element (call->heap, reference, i).integer);

  return sg_java_string_fill (call->heap, call->in[0].reference, chars) ? SG_BUILTIN_RETURNS
                                                                        : SG_BUILTIN_OVERFLOWS_HEAP;
}

/* Appends what String.valueOf() makes of an argument. The digits of a real vary with the release.
 */
static gboolean
append_argument (SgBuiltinCall *call, guint index, GArray *chars)
{
  SgJavaType type = sg_java_type_from_name (call->method->parameters->pdata[index]);
  SgJavaValue value = call->in[index];
  g_autoptr (GString) word = g_string_new (NULL);
  SgJavaText text;

  if (type == SG_JAVA_OBJECT && sg_java_text_init (&text, call->heap, value.reference))
    {
      call->machine->state.work += text.length;
      sg_java_chars_append_text (chars, call->heap, &text, 0, text.length);
      return TRUE;
    }

  if (type == SG_JAVA_OBJECT && value.reference != 0)
    type = sg_java_heap_unbox (call->heap, value.reference, &value);

  if (type == SG_JAVA_OBJECT)
    g_string_append (word, "null");
  else if (type == SG_JAVA_VOID || value.kind != SG_KIND_INTEGER)
    return FALSE;
  else if (type == SG_JAVA_CHAR)
    sg_java_chars_append_code_point (chars, (gunichar2) value.integer);
  else
    sg_java_type_append_value (type, value, word);

  sg_java_chars_append_utf8 (chars, word->str);
  return TRUE;
}

static SgBuiltinEnd
join (SgBuiltinCall *call)
{
  g_autoptr (GArray) chars = sg_java_chars_new ();

  for (guint i = 0; i < call->n_in; i++)
    if (!append_argument (call, i, chars))
      return SG_BUILTIN_DECLINES;

  return return_string (call, chars);
}

static SgBuiltinEnd
concatenate (SgBuiltinCall *call)
{
  SgJavaText other;

  if (!get_text (call, 1, &other))
    return sg_builtin_reject (call, 1);

  call->result = call->in[0];
  return other.length > 0 ? join (call) : SG_BUILTIN_RETURNS;
}

static SgBuiltinEnd
to_string (SgBuiltinCall *call)
{
  call->result = call->in[0];
  if (call->result.kind == SG_KIND_REFERENCE && call->result.reference != 0 &&
      sg_java_is_string (sg_java_heap_get (call->heap, call->result.reference)->class_name))
    return SG_BUILTIN_RETURNS;

  return join (call);
}

static SgBuiltinEnd
append (SgBuiltinCall *call)
{
  g_autoptr (GArray) chars = sg_java_chars_new ();
  SgJavaText text;

  if (!sg_java_is_string_builder (
          sg_java_heap_get (call->heap, call->in[0].reference)->class_name) ||
      !get_text (call, 0, &text) || !append_argument (call, 1, chars))
    return SG_BUILTIN_DECLINES;

  call->result = call->in[0];
  return sg_java_builder_append (call->heap, call->in[0].reference, text, chars, FALSE)
             ? SG_BUILTIN_RETURNS
             : SG_BUILTIN_OVERFLOWS_HEAP;
}

static SgBuiltinEnd
init_builder (SgBuiltinCall *call)
{
  const SgJavaObject *builder = sg_java_heap_get (call->heap, call->in[0].reference);
  gboolean has_text = call->in[1].kind == SG_KIND_REFERENCE;
  SgJavaText text = { 0 };
  gint64 capacity;

  if (builder->shape != SG_OBJECT_INSTANCE || !sg_java_is_string_builder (builder->class_name))
    return SG_BUILTIN_DECLINES;
  if (has_text && !get_text (call, 1, &text))
    return sg_builtin_reject (call, 1);

  capacity =
      call->in[1].kind == SG_KIND_INTEGER ? call->in[1].integer : text.length + DEFAULT_CAPACITY;
  if (capacity < 0)
    return sg_builtin_throw (call, "java.lang.NegativeArraySizeException");
  if (!sg_java_builder_init (call->heap, call->in[0].reference, capacity))
    return SG_BUILTIN_OVERFLOWS_HEAP;

  return has_text ? append (call) : SG_BUILTIN_RETURNS;
}

static SgBuiltinEnd
widen_builder (SgBuiltinCall *call)
{
  g_autoptr (GArray) none = sg_java_chars_new ();
  SgJavaText text;

  if (!get_text (call, 0, &text))
    return SG_BUILTIN_DECLINES;

  return sg_java_builder_append (call->heap, call->in[0].reference, text, none, TRUE)
             ? SG_BUILTIN_RETURNS
             : SG_BUILTIN_OVERFLOWS_HEAP;
}

static SgBuiltinEnd
choose_capacity (SgBuiltinCall *call)
{
  SgJavaText text;

  if (!get_text (call, 0, &text) || call->in[1].integer > (gint64) SG_JAVA_MAX_HEAP_SIZE)
    return SG_BUILTIN_DECLINES;

  sg_java_text_init_for_bytes (&text, call->heap, text.bytes, text.is_wide);
  return sg_builtin_return_int (call, MAX (call->in[1].integer, 2 * text.length + 2));
}

/* Other scripts have digits too, which this does not know. */
static SgBuiltinEnd
parse_integer (SgBuiltinCall *call)
{
  gboolean is_long = call->method->result_type == SG_JAVA_LONG;
  gint64 radix = call->n_in > 1 ? call->in[1].integer : 10;
  g_autoptr (GString) word = g_string_new (NULL);
  SgJavaText text;

  if (call->in[0].reference == 0 || radix < 2 || radix > 36)
    return sg_builtin_throw (call, BAD_NUMBER);
  if (!get_text (call, 0, &text) || text.is_wide)
    return SG_BUILTIN_DECLINES;

  /* GLib would take a prefix of 0x, and stop at a NUL. */
  for (guint32 i = 0; i < text.length; i++)
    {
      char letter = (char) read_char (call, &text, i);

      g_string_append_c (word,
                         letter == 0 || (radix == 16 && (letter | 0x20) == 'x') ? '?' : letter);
    }

  call->result = sg_java_type_get_default (is_long ? SG_JAVA_LONG : SG_JAVA_INT);
  return g_ascii_string_to_signed (word->str, radix, is_long ? G_MININT64 : G_MININT32,
                                   is_long ? G_MAXINT64 : G_MAXINT32, &call->result.integer, NULL)
             ? SG_BUILTIN_RETURNS
             : sg_builtin_throw (call, BAD_NUMBER);
}

static SgBuiltinEnd
count_digits (SgBuiltinCall *call)
{
  char digits[24];

  return sg_builtin_return_int (
      call, g_snprintf (digits, sizeof digits, "%" G_GINT64_FORMAT, call->in[0].integer));
}

/* The last two arguments are a character and a radix. */
static SgBuiltinEnd
get_digit (SgBuiltinCall *call)
{
  gint64 character = call->in[call->n_in - 2].integer;
  gint64 radix = call->in[call->n_in - 1].integer;
  gint64 digit = g_ascii_isdigit (character) ? character - '0' : (character | 0x20) - 'a' + 10;

  if ((guint64) character > G_MAXUINT8)
    return SG_BUILTIN_DECLINES;

  return sg_builtin_return_int (
      call, g_ascii_isalnum (character) && radix >= 2 && radix <= 36 && digit < radix ? digit : -1);
}

static SgBuiltinEnd
get_character_data (SgBuiltinCall *call)
{
  if ((guint64) call->in[0].integer > G_MAXUINT8)
    return SG_BUILTIN_DECLINES;

  return sg_builtin_return_new (
      call, sg_java_heap_add_object (call->heap, sg_java_intern ("java.lang.CharacterDataLatin1"),
                                     SG_OBJECT_CONSTANT));
}

static SgBuiltinEnd
make_bad_number (SgBuiltinCall *call)
{
  return sg_builtin_return_new (
      call,
      sg_java_heap_add_object (call->heap, sg_java_intern_class (BAD_NUMBER), SG_OBJECT_PARTIAL));
}

const SgBuiltin sg_string_builtins[] = {
  { "String " BUILDERS, "length isEmpty isLatin1 coder", "(.)", get_property },
  { "String " BUILDERS, "charAt", "(.I)", get_char },
  { HELPERS, "charAt", "([I)", get_char },
  { "String", "hashCode", "(.)", hash_text },
  { HELPERS, "hashCode", "([)", hash_text },
  { "String", "equals", "(.O)", test_equal },
  { "String", "compareTo", "(.T) (.O)", compare },
  { "String", "startsWith endsWith", "(.T) (.TI)", test_affix },
  { "String", "indexOf contains", "(.T) (.TI)", find_text },
  { HELPERS, "indexOf indexOfUnsafe indexOfLatin1 indexOfLatin1Unsafe", "([I[II)", find_bytes },
  { "String", "indexOf", "(.I) (.II)", find_char },
  { HELPERS, "indexOf", "([II)", find_char },
  { "String " BUILDERS, "substring", "(.I) (.II)", cut },
  { "String", "toCharArray", "(.)", to_array },
  { HELPERS, "toChars", "([)", to_array },
  { HELPERS, "newString", "([II)", cut_bytes },
  { "String", "<init>", "(.[) (.[II) (.[IIV)", init_from_array },
  { "String", "concat", "(.T)", concatenate },
  { "StringConcatHelper", "simpleConcat", "(OO)", join },
  { "String StringConcatHelper", "valueOf stringOf", "(Z) (C) (I) (J) (O)", to_string },
  { "String StringBuilder Boolean Byte Character Short Integer Long", "toString", "(.)",
    to_string },
  { "Integer Long", "toString", "(I) (J)", to_string },
  { BUILDERS, "<init>", "(.) (.I) (.T)", init_builder },
  { BUILDERS, "append", "(.Z) (.C) (.I) (.J) (.T) (.O)", append },
  { BUILDERS, "inflate", "(.)", widen_builder },
  { BUILDERS, "newCapacity", "(.I)", choose_capacity },
  { "Integer Long", "parseInt parseLong", "(T) (TI)", parse_integer },
  { "Integer Long", "stringSize", "(I) (J)", count_digits },
  { "Character CharacterDataLatin1", "digit", "(CI) (II) (.II)", get_digit },
  { "CharacterData", "of", "(I)", get_character_data },
  { "NumberFormatException", "forInputString", "(T) (TI)", make_bad_number },
  { NULL },
};
