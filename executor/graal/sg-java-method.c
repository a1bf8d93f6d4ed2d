#include "config.h"

#include "executor/graal/sg-java-method.h"

static const SgSymbol *
get_typed_symbol (const SgValue *value)
{
  if (value == NULL || value->kind != SG_VALUE_SYMBOL || value->symbol->type == NULL)
    return NULL;

  return value->symbol;
}

static const char *
drop_package (const char *class_name)
{
  const char *dot = strrchr (class_name, '.');

  return dot != NULL ? dot + 1 : class_name;
}

const char *
sg_java_method_get_key_in (const SgJavaMethod *self, const char *holder)
{
  g_autoptr (GString) key = g_string_new (NULL);
  guint first = self->is_static ? 0 : 1;

  g_string_printf (key, "%s.%s(", drop_package (holder), self->name);
  for (guint i = first; i < self->parameters->len; i++)
    g_string_append_printf (key, "%s%s", i > first ? ", " : "",
                            drop_package (g_ptr_array_index (self->parameters, i)));
  g_string_append_c (key, ')');

  return g_intern_string (key->str);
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
  self->holder = g_intern_string (parts[0]);
  self->name = g_intern_string (dot + 1);
  self->result_class = sg_java_intern_class (symbol->type);
  self->result_type = sg_java_type_from_name (self->result_class);
  self->is_static = symbol->is_static;
  self->parameters = g_ptr_array_new ();

  if (!self->is_static)
    g_ptr_array_add (self->parameters, (gpointer) self->holder);
  descriptors = g_strsplit (parts[1], ", ", -1);
  for (guint i = 0; descriptors[i] != NULL; i++)
    g_ptr_array_add (self->parameters, (gpointer) sg_java_intern_class (descriptors[i]));

  self->key = sg_java_method_get_key_in (self, self->holder);
  return self;
}

void
sg_java_method_free (SgJavaMethod *self)
{
  g_ptr_array_unref (self->parameters);
  g_free (self);
}

gboolean
sg_java_field_init (SgJavaField *self, const SgValue *value)
{
  const SgSymbol *symbol = get_typed_symbol (value);

  if (symbol == NULL)
    return FALSE;

  self->name = g_intern_string (symbol->text[SG_TEXT_FULL]);
  self->class_name = sg_java_intern_class (symbol->type);
  self->type = sg_java_type_from_name (self->class_name);

  return self->type != SG_JAVA_VOID;
}
