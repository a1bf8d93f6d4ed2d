#include "config.h"

#include "executor/graal/sg-java-printer.h"

#include "executor/graal/sg-java-classes.h"
#include "executor/graal/sg-java-string.h"

#define MAX_DEPTH 64

typedef struct
{
  const SgJavaHeap *heap;
  GString *out;
  gsize max_length;
  gboolean quotes;
  gboolean is_known;
  gsize path[MAX_DEPTH];
  guint depth;
} Printer;

static void print_value (Printer *self, SgJavaType type, SgJavaValue value);

/* Says whether there is room for another item. */
static gboolean
begin_item (Printer *self, gboolean is_first)
{
  if (!is_first)
    g_string_append (self->out, ", ");
  if (self->out->len < self->max_length)
    return TRUE;

  g_string_append (self->out, "…");
  return FALSE;
}

static void
print_array (Printer *self, gsize array)
{
  const SgJavaObject *header = sg_java_heap_get (self->heap, array);

  g_string_append_c (self->out, '[');
  for (guint32 i = 0; i < header->length && begin_item (self, i == 0); i++)
    print_value (self, header->element_type, sg_java_heap_get_element (self->heap, array, i));
  g_string_append_c (self->out, ']');
}

static void
print_code_point (Printer *self, gunichar code_point)
{
  static const char plain[] = "\"\\\n\r\t";
  const char *special =
      code_point > 0 && code_point < 0x80 ? strchr (plain, (int) code_point) : NULL;

  if (self->quotes && special != NULL)
    g_string_append_printf (self->out, "\\%c", "\"\\nrt"[special - plain]);
  else if (code_point == 0 || !g_unichar_validate (code_point) ||
           (self->quotes && g_unichar_iscntrl (code_point)))
    g_string_append_printf (self->out, "\\u%04x", code_point);
  else
    g_string_append_unichar (self->out, code_point);
}

static void
print_text (Printer *self, const SgJavaText *text)
{
  const char *quote = self->quotes ? "\"" : "";

  g_string_append (self->out, quote);
  for (guint32 i = 0; i < text->length && begin_item (self, TRUE); i++)
    {
      gunichar unit = sg_java_text_get (text, self->heap, i);
      gunichar next = i + 1 < text->length ? sg_java_text_get (text, self->heap, i + 1) : 0;

      if ((unit & 0xfc00) == 0xd800 && (next & 0xfc00) == 0xdc00)
        {
          unit = 0x10000 + ((unit & 0x3ff) << 10) + (next & 0x3ff);
          i++;
        }
      print_code_point (self, unit);
    }
  g_string_append (self->out, quote);
}

/* Which fields were stored, and in what order, differs between phases, and must not show. */
static void
print_fields (Printer *self, gsize object)
{
  g_autoptr (GArray) members = sg_java_heap_list_fields (self->heap, object);
  guint n_printed = 0;

  g_array_sort (members, sg_java_member_compare);
  g_string_append_c (self->out, '{');
  for (guint i = 0; i < members->len; i++)
    {
      const SgJavaMember *member = &g_array_index (members, SgJavaMember, i);

      if (member->value.integer == 0)
        continue;
      if (!begin_item (self, n_printed++ == 0))
        break;

      g_string_append_printf (self->out, "%s=", sg_java_drop_package (member->name));
      print_value (self, member->type, member->value);
    }
  g_string_append_c (self->out, '}');
}

static void
print_object (Printer *self, gsize reference)
{
  const SgJavaObject *object = sg_java_heap_get (self->heap, reference);
  SgJavaValue boxed = { 0 };
  SgJavaType boxed_type = sg_java_heap_unbox (self->heap, reference, &boxed);
  const char *mirrored = sg_java_mirror_get_class (self->heap, reference);
  SgJavaText text;

  if (object->shape == SG_OBJECT_ARRAY)
    print_array (self, reference);
  else if (boxed_type != SG_JAVA_VOID)
    print_value (self, boxed_type, boxed);
  else if (sg_java_text_init (&text, self->heap, reference))
    print_text (self, &text);
  else if (mirrored != NULL)
    g_string_append_printf (self->out, "class %s", mirrored);
  else
    {
      g_string_append (self->out, object->class_name);
      if (object->shape == SG_OBJECT_CONSTANT)
        self->is_known = FALSE;
      else if (object->shape == SG_OBJECT_INSTANCE &&
               !sg_java_is_known_throwable (object->class_name))
        print_fields (self, reference);
    }
}

static gboolean
can_enter (const Printer *self, gsize reference)
{
  for (guint i = 0; i < self->depth; i++)
    if (self->path[i] == reference)
      return FALSE;

  return self->depth < MAX_DEPTH;
}

static void
print_value (Printer *self, SgJavaType type, SgJavaValue value)
{
  if (type != SG_JAVA_OBJECT)
    sg_java_type_append_value (type, value, self->out);
  else if (value.reference == 0)
    g_string_append (self->out, "null");
  else if (!can_enter (self, value.reference))
    g_string_append (self->out, "…");
  else
    {
      self->path[self->depth++] = value.reference;
      print_object (self, value.reference);
      self->depth--;
    }
}

gboolean
sg_java_print (const SgJavaHeap *heap,
               SgJavaType type,
               SgJavaValue value,
               gsize max_length,
               GString *out)
{
  Printer printer = { heap, out, max_length, .quotes = TRUE, .is_known = TRUE };

  print_value (&printer, type, value);
  return printer.is_known;
}

gboolean
sg_java_print_result (const SgJavaHeap *heap,
                      SgJavaType type,
                      SgJavaValue value,
                      gsize max_length,
                      GString *out)
{
  Printer printer = { heap, out, max_length, .is_known = TRUE };

  print_value (&printer, type, value);
  return printer.is_known;
}
