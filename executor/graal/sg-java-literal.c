#include "config.h"

#include "executor/graal/sg-java-literal.h"

#include <glib/gi18n.h>

#include "executor/graal/sg-java-classes.h"
#include "executor/graal/sg-java-string.h"
#include "model/sg-number.h"
#include "util/sg-error.h"
#include "util/sg-text.h"

#define MAX_DEPTH 64
#define MAX_QUOTED_CHARS 40

typedef struct
{
  SgJavaHeap *heap;
  GHashTable *fields;
  GHashTable *classes;
  const char *rest;
  guint depth;
  char *problem; /* if there is more to say than that the text does not fit */
} Parser;

static gboolean parse_value (Parser *self, const char *class_name, SgJavaValue *value);

static gboolean
accept (Parser *self, const char *token)
{
  while (g_ascii_isspace (*self->rest))
    self->rest++;
  if (!g_str_has_prefix (self->rest, token))
    return FALSE;

  self->rest += strlen (token);
  return TRUE;
}

static char *
take_word (Parser *self, const char *terminators)
{
  gsize length = strcspn (self->rest, terminators);
  char *word = g_strndup (self->rest, length);

  self->rest += length;
  return g_strstrip (word);
}

/* As in Java, a hexadecimal literal may set the sign bit. */
static gboolean
parse_integer (const char *word, SgJavaType type, SgJavaValue *value)
{
  guint bits = 8 * sg_java_type_get_size (type);
  SgNumber number;

  if (!sg_number_parse (word, &number) || !number.is_bit_pattern)
    return sg_number_parse_integer (word, G_MININT64, G_MAXINT64, &value->integer, NULL) &&
           sg_java_type_narrow (type, *value).integer == value->integer;

  value->integer = (gint64) number.magnitude;
  *value = sg_java_type_narrow (type, *value);
  return number.magnitude <= G_MAXUINT64 >> (64 - bits);
}

static gboolean
parse_real (const char *word, SgJavaValue *value)
{
  SgNumber number;

  if (!sg_number_parse (word, &number))
    return FALSE;

  value->real = value->bits == 32 ? (float) number.real : number.real;
  return TRUE;
}

/* Reads what follows a backslash. */
static gboolean
parse_escape (Parser *self, gunichar *character)
{
  static const char letters[] = "btnfrs\"'\\";
  const char *letter = *self->rest != '\0' ? strchr (letters, *self->rest) : NULL;
  gboolean is_hex = *self->rest == 'u' && strspn (self->rest + 1, "0123456789abcdefABCDEF") >= 4;
  gsize n_digits = is_hex ? 4 : MIN (strspn (self->rest, "01234567"), *self->rest < '4' ? 3 : 2);
  g_autofree char *digits = g_strndup (self->rest + is_hex, n_digits);

  if (letter == NULL && n_digits == 0)
    {
      self->problem = g_strdup (
          _ ("A backslash starts an escape, such as \\n, \\\" or \\u20ac. Write \\\\ for itself."));
      return FALSE;
    }

  *character = letter != NULL ? (guchar) "\b\t\n\f\r \"'\\"[letter - letters]
                              : g_ascii_strtoull (digits, NULL, is_hex ? 16 : 8);
  self->rest += letter != NULL ? 1 : is_hex + n_digits;
  return TRUE;
}

/* A character stands for itself, in quotes or not; two or more digits are its code. */
static gboolean
parse_character (Parser *self, SgJavaValue *value)
{
  gboolean is_quoted = accept (self, "'");
  g_autofree char *word = NULL;
  gunichar escaped = 0;

  /* '\' is a backslash, and '\'' a quote. */
  if (is_quoted && self->rest[0] == '\\' && (self->rest[1] != '\'' || self->rest[2] == '\''))
    {
      self->rest++;
      if (!parse_escape (self, &escaped))
        return FALSE;

      value->integer = escaped;
      return accept (self, "'");
    }

  if (*self->rest != '\0' && (is_quoted || strchr (",]}", *g_utf8_next_char (self->rest))))
    {
      value->integer = g_utf8_get_char (self->rest);
      self->rest = g_utf8_next_char (self->rest);
      return value->integer <= G_MAXUINT16 && (!is_quoted || accept (self, "'"));
    }

  word = take_word (self, ",]}");
  if (g_str_has_prefix (word, "\\u"))
    {
      word[0] = '0';
      word[1] = 'x';
    }

  return parse_integer (word, SG_JAVA_CHAR, value);
}

static gboolean
parse_primitive (Parser *self, SgJavaType type, SgJavaValue *value)
{
  g_autofree char *word = NULL;

  *value = sg_java_type_get_default (type);
  if (type == SG_JAVA_CHAR)
    return parse_character (self, value);

  word = take_word (self, ",]}");
  if (type == SG_JAVA_BOOLEAN && (g_str_equal (word, "true") || g_str_equal (word, "false")))
    {
      value->integer = g_str_equal (word, "true");
      return TRUE;
    }

  return value->kind == SG_KIND_REAL ? parse_real (word, value) : parse_integer (word, type, value);
}

/* Each of these returns 0 on failure. The first starts after the opening quote. */
static gsize
parse_string (Parser *self)
{
  const SgJavaField *value =
      self->fields != NULL ? g_hash_table_lookup (self->fields, "java.lang.String.value") : NULL;
  g_autoptr (GArray) chars = sg_java_chars_new ();

  if (value != NULL && g_str_equal (value->class_name, "char[]"))
    {
      self->problem =
          g_strdup (_ ("In this dump a string holds a char[]. Write it as {value=[a, b]}."));
      return 0;
    }

  while (*self->rest != '"' && *self->rest != '\0')
    {
      gunichar character = g_utf8_get_char (self->rest);

      self->rest = g_utf8_next_char (self->rest);
      if (character == '\\' && !parse_escape (self, &character))
        return 0;
      sg_java_chars_append_code_point (chars, character);
    }

  return accept (self, "\"") ? sg_java_string_new (self->heap, chars) : 0;
}

static gsize
parse_array (Parser *self, const char *class_name, const char *element_class, gboolean is_named)
{
  g_autoptr (GArray) elements = g_array_new (FALSE, FALSE, sizeof (SgJavaValue));
  const char *end = accept (self, "[") ? "]" : is_named && accept (self, "{") ? "}" : NULL;
  gsize array;

  if (end == NULL)
    return 0;

  while (!accept (self, end))
    {
      SgJavaValue element = { 0 };

      if ((elements->len > 0 && !accept (self, ",")) ||
          !parse_value (self, element_class, &element))
        return 0;
      g_array_append_val (elements, element);
    }

  array = sg_java_heap_add_array (self->heap, class_name, sg_java_type_from_name (element_class),
                                  elements->len);
  for (guint i = 0; array != 0 && i < elements->len; i++)
    sg_java_heap_set_element (self->heap, array, i, g_array_index (elements, SgJavaValue, i));

  return array;
}

static const SgJavaField *
find_field (Parser *self, const char *class_name, const char *name)
{
  g_autofree char *own_name = g_strconcat (class_name, ".", name, NULL);
  const SgJavaField *own = g_hash_table_lookup (self->fields, own_name);

  /* The dump does not say what a class inherits, so any other class's field will do. */
  if (own != NULL || (own = g_hash_table_lookup (self->fields, name)) != NULL)
    return own;

  if (g_hash_table_contains (self->fields, name))
    self->problem = g_strdup_printf (
        /* Translators: both are the name of a field of a Java object. */
        _ ("Several classes have a field named “%s”. Write it as package.Class.%s."), name, name);
  else
    /* Translators: %s is the name of a field of a Java object. */
    self->problem = g_strdup_printf (_ ("This method uses no field named “%s”"), name);

  return NULL;
}

static gsize
parse_instance (Parser *self, const char *class_name)
{
  /* Zeroed fields would make no valid string. */
  SgJavaShape shape = sg_java_is_string (class_name) ? SG_OBJECT_PARTIAL : SG_OBJECT_INSTANCE;
  gsize object = sg_java_heap_add_object (self->heap, class_name, shape);

  if (object == 0 || !accept (self, "{"))
    return 0;

  for (guint i = 0; !accept (self, "}"); i++)
    {
      g_autofree char *name = i == 0 || accept (self, ",") ? take_word (self, "=:,}") : NULL;
      const SgJavaField *field = NULL;
      SgJavaValue value = { 0 };

      if (name == NULL || (!accept (self, "=") && !accept (self, ":")))
        return 0;

      field = find_field (self, class_name, name);
      if (field == NULL || !parse_value (self, field->class_name, &value) ||
          !sg_java_heap_set_field (self->heap, object, field, value))
        return 0;
    }

  return object;
}

/* A class that the dump does not mention is taken as it was typed. */
static const char *
complete_class (Parser *self, const char *name)
{
  const char *found = NULL;
  GHashTableIter iter;
  gpointer full;

  if (self->classes == NULL || g_hash_table_contains (self->classes, name))
    return name;

  g_hash_table_iter_init (&iter, self->classes);
  while (g_hash_table_iter_next (&iter, &full, NULL))
    {
      if (!sg_java_is_short_for (name, full))
        continue;

      if (found != NULL && self->problem == NULL)
        /* Translators: %s is a Java class. */
        self->problem =
            g_strdup_printf (_ ("Several classes are named “%s”. Give its package too."), name);
      found = full;
    }

  return found ?: name;
}

/* The class that stands before a brace, or NULL. */
static const char *
take_class (Parser *self)
{
  const char *end = self->rest + strcspn (self->rest, "{},=\"'");
  g_autofree char *name = NULL;
  g_autofree char *brackets = NULL;
  g_autofree char *full = NULL;

  if (*end != '{' || end == self->rest || *self->rest == '[')
    return NULL;

  name = take_word (self, "[{");
  brackets = take_word (self, "{");
  full = g_strconcat (complete_class (self, name), brackets, NULL);
  return sg_java_intern_class (full);
}

/* What a literal is by its looks, where any object will do. */
static const char *
infer_class (const char *text)
{
  g_autofree char *word = g_strchomp (g_strndup (text, strcspn (text, ",]}")));
  gint64 integer;
  SgNumber number;

  if (*text == '[')
    return sg_java_intern_class ("java.lang.Object[]");
  if (*text == '\'')
    return sg_java_type_get_box (SG_JAVA_CHAR);
  if (g_str_equal (word, "true") || g_str_equal (word, "false"))
    return sg_java_type_get_box (SG_JAVA_BOOLEAN);
  if (sg_number_parse_integer (word, G_MININT64, G_MAXINT64, &integer, NULL) &&
      (strpbrk (word, "xX") != NULL || strpbrk (word, ".eEfFdD") == NULL))
    return sg_java_type_get_box (
        integer != (gint32) integer || strpbrk (word, "lL") != NULL ? SG_JAVA_LONG : SG_JAVA_INT);
  if (sg_number_parse (word, &number))
    return sg_java_type_get_box (g_str_has_suffix (word, "f") ? SG_JAVA_FLOAT : SG_JAVA_DOUBLE);

  return NULL;
}

static gsize
parse_object (Parser *self, const char *declared)
{
  gboolean is_fixed =
      g_str_has_suffix (declared, "[]") || sg_java_type_from_box (declared) != SG_JAVA_VOID;
  const char *named = take_class (self);
  const char *class_name = named ?: (is_fixed ? NULL : infer_class (self->rest)) ?: declared;
  const char *element_class = sg_java_get_element_class (class_name);
  SgJavaType boxed_type = sg_java_type_from_box (class_name);
  SgJavaValue boxed = { 0 };

  if (named == NULL && accept (self, "\""))
    return sg_java_is_subclass (sg_java_intern_class ("java.lang.String"), declared) != SG_ANSWER_NO
               ? parse_string (self)
               : 0;
  if (self->problem != NULL || sg_java_is_subclass (class_name, declared) == SG_ANSWER_NO)
    return 0;
  if (element_class != NULL)
    return parse_array (self, class_name, element_class, named != NULL);
  if (boxed_type == SG_JAVA_VOID)
    return parse_instance (self, class_name);
  if (!parse_primitive (self, boxed_type, &boxed))
    return 0;

  return sg_java_heap_add_box (self->heap, boxed_type, boxed);
}

static gboolean
parse_value (Parser *self, const char *class_name, SgJavaValue *value)
{
  SgJavaType type = sg_java_type_from_name (class_name);

  if (self->depth == MAX_DEPTH && self->problem == NULL)
    self->problem = g_strdup_printf (_ ("The value is nested more than %u deep"), MAX_DEPTH);
  if (type == SG_JAVA_VOID || self->depth == MAX_DEPTH)
    return FALSE;
  if (type != SG_JAVA_OBJECT)
    return parse_primitive (self, type, value);

  *value = sg_java_reference (0);
  if (accept (self, "null"))
    return TRUE;

  self->depth++;
  value->reference = parse_object (self, class_name);
  self->depth--;

  return value->reference != 0;
}

static gboolean
has_curly_quotes (const char *text)
{
  for (; *text != '\0'; text = g_utf8_next_char (text))
    if (g_utf8_strchr ("“”„‘’«»", -1, g_utf8_get_char (text)) != NULL)
      return TRUE;

  return FALSE;
}

static char *
describe_mismatch (const char *text, const char *class_name)
{
  g_autofree char *quoted = sg_text_to_line (text, MAX_QUOTED_CHARS);
  const char *example = sg_java_get_blank_literal (class_name);

  if (has_curly_quotes (text))
    /* Translators: %s is what the user typed. */
    return g_strdup_printf (
        _ ("%s has curly quotes. Use straight ones: \"abc\" for a string, 'a' for a character."),
        quoted);
  if (sg_java_is_string (class_name))
    /* Translators: %s is what the user typed. */
    return g_strdup_printf (
        _ ("“%s” is not a string, which stands in double quotes: \"abc\", or '\"abc\"' in a shell"),
        quoted);

  /* Translators: what the user typed, a Java type such as “int[]”, and an example of its values. */
  return g_strdup_printf (_ ("“%s” is not a value of type %s, such as %s"), quoted, class_name,
                          g_str_equal (class_name, "int[]") ? "[3, 1, 2]" : example);
}

gboolean
sg_java_parse_literal (SgJavaHeap *heap,
                       const char *class_name,
                       GHashTable *fields,
                       GHashTable *classes,
                       const char *typed,
                       SgJavaValue *value,
                       GError **error)
{
  g_autofree char *valid = g_utf8_make_valid (typed, -1);
  g_autofree char *text = sg_text_trim (valid);
  Parser parser = { heap, fields, classes, text };

  if (parse_value (&parser, class_name, value) && *parser.rest == '\0')
    return TRUE;

  if (parser.problem == NULL)
    parser.problem = describe_mismatch (text, class_name);

  g_set_error_literal (error, SG_ERROR, SG_ERROR_INVALID, parser.problem);
  g_free (parser.problem);
  return FALSE;
}

const char *
sg_java_get_blank_literal (const char *class_name)
{
  SgJavaType type = sg_java_type_from_box (class_name);

  switch (type != SG_JAVA_VOID ? type : sg_java_type_from_name (class_name))
    {
    case SG_JAVA_VOID:
      return "";
    case SG_JAVA_BOOLEAN:
      return "false";
    case SG_JAVA_CHAR:
      return "'a'";
    case SG_JAVA_FLOAT:
    case SG_JAVA_DOUBLE:
      return "0.0";
    case SG_JAVA_OBJECT:
      if (sg_java_is_string (class_name))
        return "\"\"";
      return g_str_has_suffix (class_name, "[]") ? "[]" : "{}";
    default:
      return "0";
    }
}
