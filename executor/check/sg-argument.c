#include "config.h"

#include "executor/check/sg-argument.h"

#include <math.h>

static GPtrArray *
new_items (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) sg_argument_free);
}

SgArgument *
sg_argument_new (SgArgumentKind kind, const char *declared)
{
  SgArgument *self = g_new (SgArgument, 1);

  *self = (SgArgument){ kind, declared, .items = new_items () };
  return self;
}

SgArgument *
sg_argument_copy (const SgArgument *self)
{
  SgArgument *copy = g_memdup2 (self, sizeof *self);

  copy->items = new_items ();
  for (guint i = 0; i < self->items->len; i++)
    g_ptr_array_add (copy->items, sg_argument_copy (self->items->pdata[i]));

  return copy;
}

void
sg_argument_free (SgArgument *self)
{
  g_ptr_array_unref (self->items);
  g_free (self);
}

void
sg_argument_replace (SgArgument *self, SgArgument *other)
{
  other->field = self->field;
  other->is_required = self->is_required;
  g_ptr_array_unref (self->items);
  *self = *other;
  g_free (other);
}

void
sg_argument_set_number (SgArgument *self, SgJavaValue number)
{
  gboolean is_real = number.kind == SG_KIND_REAL;

  self->value = sg_java_type_get_default (self->type);
  if (self->value.kind == SG_KIND_REAL)
    {
      double real = is_real ? number.real : (double) number.integer;

      self->value.real = self->type == SG_JAVA_FLOAT ? (float) real : real;
      return;
    }

  if (!is_real)
    self->value.integer = number.integer;
  else if (fabs (number.real) < 0x1p63)
    self->value.integer = (gint64) number.real;

  self->value.integer = sg_java_sign_extend (self->value.integer, self->value.bits);
  self->value = sg_java_type_narrow (self->type, self->value);
}

static void
add_parts (const SgArgument *self, GPtrArray *parts)
{
  for (guint i = 0; i < self->items->len; i++)
    {
      g_ptr_array_add (parts, self->items->pdata[i]);
      add_parts (self->items->pdata[i], parts);
    }
}

GPtrArray *
sg_argument_list_parts (const SgArgument *self)
{
  GPtrArray *parts = g_ptr_array_new ();

  add_parts (self, parts);
  return parts;
}

/* Whatever a literal or a shell could take for punctuation is escaped. */
static void
print_character (const SgArgument *self, gboolean is_in_string, GString *out)
{
  guint code = self->value.integer;

  if (code < 128 && (is_in_string ? g_ascii_isprint (code) && strchr ("\"'\\", (int) code) == NULL
                                  : g_ascii_isalpha (code)))
    g_string_append_c (out, (char) code);
  else
    g_string_append_printf (out, "\\u%04x", code);
}

static void print (const SgArgument *self, GString *out);

static void
print_items (const SgArgument *self, const char brackets[2], GString *out)
{
  g_string_append_c (out, brackets[0]);
  for (guint i = 0; i < self->items->len; i++)
    {
      const SgArgument *item = self->items->pdata[i];

      if (self->kind == SG_ARGUMENT_STRING)
        {
          print_character (item, TRUE, out);
          continue;
        }

      if (i > 0)
        g_string_append (out, ", ");
      if (item->field != NULL)
        g_string_append_c (g_string_append (out, item->field), '=');
      print (item, out);
    }
  g_string_append_c (out, brackets[1]);
}

static void
print (const SgArgument *self, GString *out)
{
  if (self->subclass != NULL &&
      (self->kind == SG_ARGUMENT_OBJECT || self->kind == SG_ARGUMENT_ARRAY))
    g_string_append (out, self->subclass);

  if (self->kind == SG_ARGUMENT_NULL)
    g_string_append (out, "null");
  else if (self->kind == SG_ARGUMENT_NUMBER && self->type == SG_JAVA_CHAR)
    print_character (self, FALSE, out);
  else if (self->kind == SG_ARGUMENT_NUMBER)
    sg_java_type_append_value (self->type, self->value, out);
  else if (self->kind == SG_ARGUMENT_STRING)
    print_items (self, "\"\"", out);
  else
    print_items (self, self->kind == SG_ARGUMENT_ARRAY && self->subclass == NULL ? "[]" : "{}",
                 out);
}

GStrv
sg_argument_print_call (const SgArgument *self)
{
  GStrv literals = g_new0 (char *, self->items->len + 1);

  for (guint i = 0; i < self->items->len; i++)
    {
      GString *text = g_string_new (NULL);

      print (self->items->pdata[i], text);
      literals[i] = g_string_free (text, FALSE);
    }

  return literals;
}
