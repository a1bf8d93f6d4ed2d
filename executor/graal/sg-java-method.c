#include "config.h"

#include "executor/graal/sg-java-method.h"

static const SgSymbol *
get_typed_symbol (const SgValue *value)
{
  if (value == NULL || value->kind != SG_VALUE_SYMBOL || value->symbol->type == NULL)
    return NULL;

  return value->symbol;
}

static void
append_call (const SgJavaMethod *self, gboolean with_packages, GString *out)
{
  guint first = self->is_static ? 0 : 1;

  g_string_append_printf (out, "%s(", self->name);
  for (guint i = first; i < self->parameters->len; i++)
    {
      const char *class_name = g_ptr_array_index (self->parameters, i);

      g_string_append_printf (out, "%s%s", i > first ? ", " : "",
                              with_packages ? class_name : sg_java_drop_package (class_name));
    }
  g_string_append_c (out, ')');
}

/* The result is part of the selector, since a bridge method differs in nothing else. */
static void
set_names (SgJavaMethod *self)
{
  g_autoptr (GString) text = g_string_new (sg_java_drop_package (self->holder));

  append_call (self, FALSE, g_string_append_c (text, '.'));
  self->key = g_strdup (text->str);

  append_call (self, TRUE, g_string_truncate (text, 0));
  self->selector = g_ref_string_new_intern (g_string_append (text, self->result_class)->str);
}

/* The text is like "a.b.Map.put(I, Ljava/lang/Object;)". */
SgJavaMethod *
sg_java_method_new (const SgValue *value)
{
  const SgSymbol *symbol = get_typed_symbol (value);
  g_auto (GStrv) parts = NULL;
  g_auto (GStrv) descriptors = NULL;
  SgJavaMethod *self;
  char *dot;

  if (symbol == NULL)
    return NULL;

  parts = g_strsplit_set (symbol->text[SG_TEXT_FULL], "()", 3);
  if (g_strv_length (parts) != 3 || (dot = strrchr (parts[0], '.')) == NULL)
    return NULL;
  *dot = '\0';

  self = g_new0 (SgJavaMethod, 1);
  self->names = sg_java_names_ref ();
  self->holder = sg_java_intern (parts[0]);
  self->name = g_strdup (dot + 1);
  self->result_class = sg_java_intern_class (symbol->type);
  self->result_type = sg_java_type_from_name (self->result_class);
  self->is_static = symbol->is_static;
  self->parameters = g_ptr_array_new ();

  if (!self->is_static)
    g_ptr_array_add (self->parameters, (gpointer) self->holder);
  descriptors = g_strsplit (parts[1], ", ", -1);
  for (guint i = 0; descriptors[i] != NULL; i++)
    g_ptr_array_add (self->parameters, (gpointer) sg_java_intern_class (descriptors[i]));

  set_names (self);
  return self;
}

void
sg_java_method_free (SgJavaMethod *self)
{
  g_ptr_array_unref (self->parameters);
  g_ref_string_release (self->selector);
  g_free (self->name);
  g_free (self->key);
  sg_java_names_unref (self->names);
  g_free (self);
}

gboolean
sg_java_method_is (const SgJavaMethod *self, const char *holder, const char *selector)
{
  return self->holder == holder && self->selector == selector;
}

gboolean
sg_java_field_init (SgJavaField *self, const SgValue *value)
{
  const SgSymbol *symbol = get_typed_symbol (value);

  if (symbol == NULL)
    return FALSE;

  self->name = sg_java_intern (symbol->text[SG_TEXT_FULL]);
  self->class_name = sg_java_intern_class (symbol->type);
  self->type = sg_java_type_from_name (self->class_name);

  return self->type != SG_JAVA_VOID;
}

const char *
sg_java_field_get_holder (const SgJavaField *self)
{
  g_autofree char *holder =
      g_strndup (self->name, MAX (sg_java_drop_package (self->name) - self->name - 1, 0));

  return sg_java_intern_class (holder);
}
