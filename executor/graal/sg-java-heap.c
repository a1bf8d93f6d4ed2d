#include "config.h"

#include "executor/graal/sg-java-heap.h"

/* References count words. An array's elements follow its header. An instance's layout is not in
 * the dump, so its fields are a linked list that grows as they are stored. */
#define WORD sizeof (guint64)

/* The word between null and the first object. */
#define LIMIT(self) g_array_index (self, guint64, SG_JAVA_STATICS - 1)

static gsize
allocate (SgJavaHeap *self, guint64 size)
{
  gsize start = self->len;

  if (size > LIMIT (self) - sg_java_heap_get_size (self))
    return 0;

  g_array_set_size (self, start + (size + WORD - 1) / WORD);
  return start;
}

SgJavaHeap *
sg_java_heap_new (void)
{
  SgJavaHeap *self = g_array_set_size (g_array_new (FALSE, TRUE, WORD), SG_JAVA_STATICS);

  LIMIT (self) = SG_JAVA_MAX_HEAP_SIZE;
  sg_java_heap_add_object (self, "", SG_OBJECT_PARTIAL);
  return self;
}

gsize
sg_java_heap_get_size (const SgJavaHeap *self)
{
  return self->len * WORD;
}

gsize
sg_java_heap_get_limit (const SgJavaHeap *self)
{
  return LIMIT (self);
}

void
sg_java_heap_set_limit (SgJavaHeap *self, gsize size)
{
  LIMIT (self) = MAX (size, sg_java_heap_get_size (self));
}

gsize
sg_java_heap_add_object (SgJavaHeap *self, const char *class_name, SgJavaShape shape)
{
  gsize object = allocate (self, sizeof (SgJavaObject));

  if (object != 0)
    *sg_java_heap_get (self, object) = (SgJavaObject){ .class_name = class_name, .shape = shape };

  return object;
}

gsize
sg_java_heap_add_array (SgJavaHeap *self,
                        const char *class_name,
                        SgJavaType element_type,
                        guint32 length)
{
  gsize array = allocate (self, sizeof (SgJavaObject) +
                                    (guint64) length * sg_java_type_get_size (element_type));

  if (array != 0)
    *sg_java_heap_get (self, array) =
        (SgJavaObject){ class_name, { length }, SG_OBJECT_ARRAY, element_type };

  return array;
}

static SgJavaField
get_box_field (SgJavaType type)
{
  char name[32];

  g_strlcpy (name, sg_java_type_get_box (type), sizeof name);
  g_strlcat (name, ".value", sizeof name);
  return (SgJavaField){ .name = g_intern_string (name), .type = type };
}

gsize
sg_java_heap_add_box (SgJavaHeap *self, SgJavaType type, SgJavaValue value)
{
  SgJavaField field = get_box_field (type);
  gsize box = sg_java_heap_add_object (self, sg_java_type_get_box (type), SG_OBJECT_INSTANCE);

  if (box == 0 || !sg_java_heap_set_field (self, box, &field, value))
    return 0;

  sg_java_heap_get (self, box)->is_value_of = TRUE;
  return box;
}

SgJavaType
sg_java_heap_unbox (const SgJavaHeap *self, gsize reference, SgJavaValue *value)
{
  const SgJavaObject *object = sg_java_heap_get (self, reference);
  SgJavaType type = sg_java_type_from_box (object->class_name);
  SgJavaField field;

  if (type == SG_JAVA_VOID || object->shape == SG_OBJECT_ARRAY)
    return SG_JAVA_VOID;

  field = get_box_field (type);
  return sg_java_heap_get_field (self, reference, &field, value) ? type : SG_JAVA_VOID;
}

static gsize
clone_instance (SgJavaHeap *self, gsize object)
{
  g_autoptr (GArray) members = sg_java_heap_list_fields (self, object);
  SgJavaObject header = *sg_java_heap_get (self, object);
  gsize clone = sg_java_heap_add_object (self, header.class_name, header.shape);

  for (guint i = 0; clone != 0 && i < members->len; i++)
    {
      const SgJavaMember *member = &g_array_index (members, SgJavaMember, i);
      SgJavaField field = { .name = member->name, .type = member->type };

      if (!sg_java_heap_set_field (self, clone, &field, member->value))
        return 0;
    }

  return clone;
}

gsize
sg_java_heap_clone (SgJavaHeap *self, gsize object)
{
  SgJavaObject header = *sg_java_heap_get (self, object);
  gsize clone;

  if (header.shape != SG_OBJECT_ARRAY)
    return clone_instance (self, object);

  clone = sg_java_heap_add_array (self, header.class_name, header.element_type, header.length);
  if (clone != 0)
    sg_java_heap_copy_elements (self, object, 0, clone, 0, header.length);

  return clone;
}

static gpointer
find_element (const SgJavaHeap *self, gsize array, guint32 index)
{
  SgJavaObject *header = sg_java_heap_get (self, array);

  return (guint8 *) (header + 1) + index * sg_java_type_get_size (header->element_type);
}

SgJavaValue
sg_java_heap_get_element (const SgJavaHeap *self, gsize array, guint32 index)
{
  SgJavaType type = sg_java_heap_get (self, array)->element_type;
  SgJavaValue value = sg_java_type_get_default (type);
  guint64 pattern = 0;

  memcpy (&pattern, find_element (self, array, index), sg_java_type_get_size (type));
  pattern = GUINT64_FROM_LE (pattern);

  if (value.kind == SG_KIND_REAL)
    value.real = sg_java_real_from_pattern (pattern, value.bits);
  else if (value.kind == SG_KIND_REFERENCE)
    value.reference = pattern;
  else
    value.integer = (gint64) pattern;

  return sg_java_type_narrow (type, value);
}

void
sg_java_heap_set_element (SgJavaHeap *self, gsize array, guint32 index, SgJavaValue value)
{
  SgJavaType type = sg_java_heap_get (self, array)->element_type;
  guint64 pattern = value.integer;

  if (value.kind == SG_KIND_REAL)
    pattern = sg_java_real_to_pattern (value.real, value.bits);
  else if (value.kind == SG_KIND_REFERENCE)
    pattern = value.reference;

  pattern = GUINT64_TO_LE (pattern);
  memcpy (find_element (self, array, index), &pattern, sg_java_type_get_size (type));
}

void
sg_java_heap_copy_elements (SgJavaHeap *self,
                            gsize source,
                            guint32 source_index,
                            gsize target,
                            guint32 target_index,
                            guint32 length)
{
  memmove (find_element (self, target, target_index), find_element (self, source, source_index),
           length * sg_java_type_get_size (sg_java_heap_get (self, source)->element_type));
}

static SgJavaMember *
get_member (const SgJavaHeap *self, gsize reference)
{
  return (SgJavaMember *) &g_array_index (self, guint64, reference);
}

static gsize
find_member (const SgJavaHeap *self, gsize object, const SgJavaField *field)
{
  gsize member = sg_java_heap_get (self, object)->first_field;

  while (member != 0 && (get_member (self, member)->name != field->name ||
                         get_member (self, member)->type != field->type))
    member = get_member (self, member)->next;

  return member;
}

gboolean
sg_java_heap_get_field (const SgJavaHeap *self,
                        gsize object,
                        const SgJavaField *field,
                        SgJavaValue *value)
{
  gsize member = find_member (self, object, field);

  *value = member != 0 ? get_member (self, member)->value : sg_java_type_get_default (field->type);
  return member != 0 || sg_java_heap_get (self, object)->shape == SG_OBJECT_INSTANCE;
}

gboolean
sg_java_heap_set_field (SgJavaHeap *self, gsize object, const SgJavaField *field, SgJavaValue value)
{
  gsize member = find_member (self, object, field);

  if (member == 0)
    {
      member = allocate (self, sizeof (SgJavaMember));
      if (member == 0)
        return FALSE;

      *get_member (self, member) = (SgJavaMember){
        .name = field->name,
        .type = field->type,
        .next = sg_java_heap_get (self, object)->first_field,
      };
      sg_java_heap_get (self, object)->first_field = member;
    }

  get_member (self, member)->value = sg_java_type_narrow (field->type, value);
  return TRUE;
}

GArray *
sg_java_heap_list_fields (const SgJavaHeap *self, gsize object)
{
  GArray *members = g_array_new (FALSE, FALSE, sizeof (SgJavaMember));

  for (gsize member = sg_java_heap_get (self, object)->first_field; member != 0;
       member = get_member (self, member)->next)
    g_array_append_vals (members, get_member (self, member), 1);

  return members;
}
