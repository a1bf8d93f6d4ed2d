/* What exists before a run and is not among its arguments: static fields, constant objects and the
 * objects of classes. Each comes onto the heap when it is first needed. */

#include "config.h"

#include <glib/gi18n.h>

#include "executor/graal/sg-graal-machine-private.h"
#include "executor/graal/sg-java-printer.h"
#include "executor/graal/sg-java-string.h"
#include "util/sg-text.h"

/* Says whether @setting is like "Map.size=3" for the field "a.b.Map.size" or "a.Outer$Map.size". */
static gboolean
is_setting_of (const char *setting, const char *name)
{
  g_autofree char *given = g_strstrip (g_strndup (setting, strcspn (setting, "=")));

  return strchr (setting, '=') != NULL && sg_java_is_short_for (given, name);
}

static const char *
find_setting (SgGraalMachine *self, const char *name)
{
  for (guint i = self->statics->len; i-- > 0;)
    if (is_setting_of (self->statics->pdata[i], name))
      return strchr (self->statics->pdata[i], '=') + 1;

  return NULL;
}

SgGraalProgress
sg_graal_load_static (SgGraalMachine *self, const SgJavaField *field, SgJavaValue *result)
{
  g_autoptr (GError) error = NULL;
  const char *typed = find_setting (self, field->name);
  SgJavaValue stored;

  if (typed == NULL)
    {
      self->wanted_static = *field;
      /* Translators: %s is a field of a Java class. */
      sg_graal_stop (self, SG_ERROR_UNSUPPORTED,
                     _ ("The value of %s is not in the dump. Set this static field first."),
                     field->name);
      return sg_graal_wait (self);
    }

  if (!sg_graal_signature_parse (self->signature, self->state.heap, field->class_name, typed,
                                 result, &error))
    return sg_graal_stop (self, SG_ERROR_INVALID, "%s", error->message);

  g_hash_table_insert (self->static_classes, (gpointer) field->name, (gpointer) field->class_name);

  /* A floating read may ask for the first value after another has been stored. */
  if (sg_java_heap_get_field (self->state.heap, SG_JAVA_STATICS, field, &stored))
    return SG_GRAAL_DONE;

  return sg_java_heap_preset_field (self->state.heap, SG_JAVA_STATICS, field, *result)
             ? SG_GRAAL_DONE
             : sg_graal_stop_at_full_heap (self);
}

static gboolean
is_as_given (SgGraalMachine *self, const SgJavaMember *member, const char *printed)
{
  const char *class_name = g_hash_table_lookup (self->static_classes, member->name);
  const char *typed = find_setting (self, member->name);
  g_autoptr (SgJavaHeap) heap = sg_java_heap_new ();
  g_autoptr (GString) given = g_string_new (NULL);
  SgJavaValue value;

  return typed != NULL && class_name != NULL &&
         sg_graal_signature_parse (self->signature, heap, class_name, typed, &value, NULL) &&
         sg_java_print (heap, member->type, value, SG_MAX_TEXT_LENGTH, given) &&
         g_str_equal (given->str, printed);
}

/* Only changes are listed, since a phase may drop a load, or a store of the same value. */
char *
sg_graal_describe_statics (SgGraalMachine *self)
{
  g_autoptr (GArray) members = sg_java_heap_list_fields (self->state.heap, SG_JAVA_STATICS);
  g_autoptr (GString) text = g_string_new (NULL);

  g_array_sort (members, sg_java_member_compare);
  for (guint i = 0; i < members->len; i++)
    {
      const SgJavaMember *member = &g_array_index (members, SgJavaMember, i);
      g_autoptr (GString) value = g_string_new (NULL);

      if (!sg_java_print (self->state.heap, member->type, member->value, SG_MAX_TEXT_LENGTH, value))
        self->has_hidden_effects = TRUE;
      if (!is_as_given (self, member, value->str))
        g_string_append_printf (text, "%s%s=%s", text->len > 0 ? ", " : "", member->name,
                                value->str);
    }

  return text->len > 0 ? g_string_free (g_steal_pointer (&text), FALSE) : NULL;
}

/* Where the one object that goes by @key is kept; 0 until it is made. */
static gsize *
find_shared (SgGraalMachine *self, const char *key)
{
  gpointer index;

  if (!g_hash_table_lookup_extended (self->shared_indexes, key, NULL, &index))
    {
      index = GUINT_TO_POINTER (g_hash_table_size (self->shared_indexes));
      g_hash_table_insert (self->shared_indexes, g_strdup (key), index);
    }

  g_array_set_size (self->state.shared, g_hash_table_size (self->shared_indexes));
  return &g_array_index (self->state.shared, gsize, GPOINTER_TO_UINT (index));
}

gsize
sg_graal_get_mirror (SgGraalMachine *self, const char *class_name)
{
  gsize *mirror = find_shared (self, class_name);

  if (*mirror == 0)
    *mirror = sg_java_mirror_new (self->state.heap, class_name);

  return *mirror;
}

gsize
sg_graal_get_constant (SgGraalMachine *self, const SgGraalAllocation *constant)
{
  SgJavaValue value;
  gsize *object;

  if (g_str_equal (constant->class_name, "java.lang.Class"))
    return sg_graal_get_mirror (self, constant->content);

  object = find_shared (self, constant->content);
  if (*object == 0 &&
      sg_graal_signature_parse (self->signature, self->state.heap, constant->class_name,
                                constant->content, &value, NULL))
    *object = value.reference;

  return *object
             ?: sg_java_heap_add_object (self->state.heap, constant->class_name,
                                         SG_OBJECT_CONSTANT);
}

static gboolean
lived_in_vm (SgGraalMachine *self, gsize reference)
{
  const SgJavaObject *object = sg_java_heap_get (self->state.heap, reference);

  for (guint i = 0; i < self->state.shared->len; i++)
    if (g_array_index (self->state.shared, gsize, i) == reference)
      return TRUE;

  sg_graal_charge (self, self->state.shared->len * sizeof (gsize));
  return object->shape == SG_OBJECT_CONSTANT || object->is_value_of;
}

/* Phases differ in which objects they allocate, and in which order. So only an argument's code may
 * depend on its address; the others go by their class, as Java allows. The compiler knows the real
 * code of a constant, and may have used it. */
SgGraalProgress
sg_graal_hash_identity (SgGraalMachine *self, gsize reference, SgJavaValue *result)
{
  guint32 hash;

  *result = sg_java_int (0);
  if (reference == 0)
    return SG_GRAAL_DONE;
  if (lived_in_vm (self, reference))
    return sg_graal_stop (self, SG_ERROR_UNSUPPORTED,
                          _ ("The identity hash code of a constant object is not in the dump"));

  hash = g_str_hash (sg_java_heap_get (self->state.heap, reference)->class_name);
  if (reference < self->end_of_inputs)
    hash += reference * 0x9e3779b1;

  /* HotSpot's codes have 31 bits, and are never zero. */
  *result = sg_java_int ((gint32) (hash % G_MAXINT32 + 1));
  return SG_GRAAL_DONE;
}
