#include "config.h"

#include "executor/graal/sg-java-string.h"

#define STRING "java.lang.String"
#define BUILDER "java.lang.AbstractStringBuilder"
#define MIRROR "java.lang.Class"

typedef enum
{
  STRING_VALUE,
  STRING_CODER,
  BUILDER_VALUE,
  BUILDER_CODER,
  BUILDER_COUNT,
  MIRROR_NAME,
} Field;

static SgJavaField
find_field (Field field)
{
  static const struct
  {
    const char *name;
    SgJavaType type;
  } fields[] = {
    [STRING_VALUE] = { STRING ".value", SG_JAVA_OBJECT },
    [STRING_CODER] = { STRING ".coder", SG_JAVA_BYTE },
    [BUILDER_VALUE] = { BUILDER ".value", SG_JAVA_OBJECT },
    [BUILDER_CODER] = { BUILDER ".coder", SG_JAVA_BYTE },
    [BUILDER_COUNT] = { BUILDER ".count", SG_JAVA_INT },
    [MIRROR_NAME] = { MIRROR ".typeName", SG_JAVA_OBJECT },
  };

  return (SgJavaField){ .name = sg_java_intern (fields[field].name), .type = fields[field].type };
}

static gboolean
get (const SgJavaHeap *heap, gsize object, Field which, SgJavaValue *value)
{
  SgJavaField field = find_field (which);

  return sg_java_heap_get (heap, object)->shape != SG_OBJECT_ARRAY &&
         sg_java_heap_get_field (heap, object, &field, value);
}

static gboolean
set (SgJavaHeap *heap, gsize object, Field which, SgJavaValue value)
{
  SgJavaField field = find_field (which);

  return sg_java_heap_set_field (heap, object, &field, value);
}

gboolean
sg_java_is_string (const char *class_name)
{
  return g_str_equal (class_name, STRING);
}

gboolean
sg_java_is_string_builder (const char *class_name)
{
  return g_str_equal (class_name, "java.lang.StringBuilder");
}

gboolean
sg_java_text_init_for_bytes (SgJavaText *self,
                             const SgJavaHeap *heap,
                             gsize bytes,
                             gboolean is_wide)
{
  const SgJavaObject *array = bytes != 0 ? sg_java_heap_get (heap, bytes) : NULL;

  if (array == NULL || array->shape != SG_OBJECT_ARRAY || array->element_type != SG_JAVA_BYTE)
    return FALSE;

  *self = (SgJavaText){ bytes, array->length / (is_wide ? 2 : 1), is_wide };
  return TRUE;
}

gboolean
sg_java_text_init (SgJavaText *self, const SgJavaHeap *heap, gsize object)
{
  const char *class_name = object != 0 ? sg_java_heap_get (heap, object)->class_name : "";
  gboolean is_builder = sg_java_is_string_builder (class_name);
  SgJavaValue value;
  SgJavaValue coder;
  SgJavaValue count;

  if ((!is_builder && !sg_java_is_string (class_name)) ||
      !get (heap, object, is_builder ? BUILDER_VALUE : STRING_VALUE, &value) ||
      !get (heap, object, is_builder ? BUILDER_CODER : STRING_CODER, &coder) ||
      !sg_java_text_init_for_bytes (self, heap, value.reference, coder.integer != 0))
    return FALSE;
  if (!is_builder)
    return TRUE;
  if (!get (heap, object, BUILDER_COUNT, &count) || (guint64) count.integer > self->length)
    return FALSE;

  self->length = count.integer;
  return TRUE;
}

static guint8
get_byte (const SgJavaText *self, const SgJavaHeap *heap, guint32 index)
{
  return sg_java_heap_get_element (heap, self->bytes, index).integer;
}

gunichar2
sg_java_text_get (const SgJavaText *self, const SgJavaHeap *heap, guint32 index)
{
  if (!self->is_wide)
    return get_byte (self, heap, index);

  return get_byte (self, heap, 2 * index) | get_byte (self, heap, 2 * index + 1) << 8;
}

GArray *
sg_java_chars_new (void)
{
  return g_array_new (TRUE, FALSE, sizeof (gunichar2));
}

void
sg_java_chars_append_code_point (GArray *chars, gunichar code_point)
{
  gunichar2 pair[] = { 0xd7c0 + (code_point >> 10), 0xdc00 + (code_point & 0x3ff) };
  gunichar2 single = code_point;

  if (code_point > G_MAXUINT16)
    g_array_append_vals (chars, pair, 2);
  else
    g_array_append_val (chars, single);
}

void
sg_java_chars_append_utf8 (GArray *chars, const char *valid)
{
  for (; *valid != '\0'; valid = g_utf8_next_char (valid))
    sg_java_chars_append_code_point (chars, g_utf8_get_char (valid));
}

void
sg_java_chars_append_text (GArray *chars,
                           const SgJavaHeap *heap,
                           const SgJavaText *text,
                           guint32 start,
                           guint32 end)
{
  for (guint32 i = start; i < end; i++)
    sg_java_chars_append_code_point (chars, sg_java_text_get (text, heap, i));
}

static gboolean
needs_wide (const GArray *chars)
{
  for (guint i = 0; i < chars->len; i++)
    if (g_array_index (chars, gunichar2, i) > G_MAXUINT8)
      return TRUE;

  return FALSE;
}

static void
put_chars (SgJavaHeap *heap, const SgJavaText *text, guint32 start, const GArray *chars)
{
  guint width = text->is_wide ? 2 : 1;

  for (guint i = 0; i < chars->len * width; i++)
    sg_java_heap_set_element (
        heap, text->bytes, start * width + i,
        sg_java_int ((gint8) (g_array_index (chars, gunichar2, i / width) >> 8 * (i % width))));
}

/* Gives @object a new array as long as @text, which starts with @chars. */
static gboolean
set_bytes (SgJavaHeap *heap, gsize object, Field value, SgJavaText *text, const GArray *chars)
{
  guint64 size = (guint64) text->length * (text->is_wide ? 2 : 1);

  text->bytes = sg_java_heap_add_array (heap, sg_java_intern ("byte[]"), SG_JAVA_BYTE,
                                        MIN (size, G_MAXUINT32));
  if (text->bytes == 0)
    return FALSE;

  put_chars (heap, text, 0, chars);
  return set (heap, object, value, sg_java_reference (text->bytes)) &&
         set (heap, object, value == STRING_VALUE ? STRING_CODER : BUILDER_CODER,
              sg_java_int (text->is_wide));
}

gboolean
sg_java_string_fill (SgJavaHeap *heap, gsize string, const GArray *chars)
{
  SgJavaText text = { 0, chars->len, needs_wide (chars) };

  return set_bytes (heap, string, STRING_VALUE, &text, chars);
}

gsize
sg_java_string_new (SgJavaHeap *heap, const GArray *chars)
{
  gsize string = sg_java_heap_add_object (heap, sg_java_intern (STRING), SG_OBJECT_INSTANCE);

  return string != 0 && sg_java_string_fill (heap, string, chars) ? string : 0;
}

gboolean
sg_java_builder_init (SgJavaHeap *heap, gsize builder, guint32 capacity)
{
  g_autoptr (GArray) none = sg_java_chars_new ();

  return set_bytes (heap, builder, BUILDER_VALUE, &(SgJavaText){ 0, capacity }, none);
}

gboolean
sg_java_builder_append (SgJavaHeap *heap,
                        gsize builder,
                        SgJavaText text,
                        const GArray *chars,
                        gboolean widens)
{
  guint32 count = text.length + chars->len;
  SgJavaText room = text;

  sg_java_text_init_for_bytes (&room, heap, text.bytes, text.is_wide);
  widens = !text.is_wide && (widens || needs_wide (chars));
  if (count > room.length || widens)
    {
      g_autoptr (GArray) old = sg_java_chars_new ();

      sg_java_chars_append_text (old, heap, &text, 0, text.length);
      room.is_wide |= widens;
      if (count > room.length)
        room.length = MAX (count, 2 * room.length + 2);
      if (!set_bytes (heap, builder, BUILDER_VALUE, &room, old))
        return FALSE;
    }

  put_chars (heap, &room, text.length, chars);
  return set (heap, builder, BUILDER_COUNT, sg_java_int ((gint32) count));
}

gsize
sg_java_mirror_new (SgJavaHeap *heap, const char *class_name)
{
  g_autoptr (GArray) chars = sg_java_chars_new ();
  gsize mirror = sg_java_heap_add_object (heap, sg_java_intern (MIRROR), SG_OBJECT_PARTIAL);
  gsize name;

  sg_java_chars_append_utf8 (chars, class_name);
  name = mirror != 0 ? sg_java_string_new (heap, chars) : 0;

  return name != 0 && set (heap, mirror, MIRROR_NAME, sg_java_reference (name)) ? mirror : 0;
}

const char *
sg_java_mirror_get_class (const SgJavaHeap *heap, gsize object)
{
  g_autoptr (GArray) chars = NULL;
  g_autofree char *class_name = NULL;
  SgJavaValue name;
  SgJavaText text;

  if (object == 0 || !g_str_equal (sg_java_heap_get (heap, object)->class_name, MIRROR) ||
      !get (heap, object, MIRROR_NAME, &name) || !sg_java_text_init (&text, heap, name.reference))
    return NULL;

  chars = sg_java_chars_new ();
  sg_java_chars_append_text (chars, heap, &text, 0, text.length);
  class_name = g_utf16_to_utf8 ((gunichar2 *) chars->data, chars->len, NULL, NULL, NULL);

  return class_name != NULL ? sg_java_intern_class (class_name) : NULL;
}
