#include "config.h"

#include "executor/graal/sg-java-heap.h"

/* References count words. An array's elements follow its header. An instance's layout is not in
 * the dump, so its fields are a linked list that grows as they are stored. */
#define WORD sizeof (guint64)

static gsize
allocate (SgJavaHeap *self, guint64 size)
{
  gsize start = self->words->len;

  if (size > self->limit - start * WORD)
    return 0;

  g_array_set_size (self->words, start + (size + WORD - 1) / WORD);
  return start;
}

SgJavaHeap *
sg_java_heap_new (void)
{
  SgJavaHeap *self = g_new (SgJavaHeap, 1);

  self->words = g_array_set_size (g_array_new (FALSE, TRUE, WORD), SG_JAVA_STATICS);
  self->limit = SG_JAVA_MAX_HEAP_SIZE;
  self->addressed = g_array_new (FALSE, TRUE, 1);
  sg_java_past_init (&self->past);
  sg_java_heap_add_object (self, "", SG_OBJECT_PARTIAL);
  return self;
}

SgJavaHeap *
sg_java_heap_copy (const SgJavaHeap *self)
{
  SgJavaHeap *copy = g_memdup2 (self, sizeof *self);

  copy->words = g_array_copy (self->words);
  copy->addressed = g_array_copy (self->addressed);
  copy->past = sg_java_past_copy (&self->past);
  return copy;
}

void
sg_java_heap_free (SgJavaHeap *self)
{
  g_array_unref (self->words);
  g_array_unref (self->addressed);
  sg_java_past_clear (&self->past);
  g_free (self);
}

gsize
sg_java_heap_get_size (const SgJavaHeap *self)
{
  return self->words->len * WORD + self->addressed->len + sg_java_past_get_size (&self->past);
}

void
sg_java_heap_set_limit (SgJavaHeap *self, gsize size)
{
  self->limit = MAX (size, sg_java_heap_get_size (self));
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

SgJavaField
sg_java_get_box_field (SgJavaType type)
{
  char name[32];

  g_strlcpy (name, sg_java_type_get_box (type), sizeof name);
  g_strlcat (name, ".value", sizeof name);
  return (SgJavaField){ .name = sg_java_intern (name), .type = type };
}

gsize
sg_java_heap_add_box (SgJavaHeap *self, SgJavaType type, SgJavaValue value)
{
  SgJavaField field = sg_java_get_box_field (type);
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

  field = sg_java_get_box_field (type);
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

/* Every write to @object goes through this. Returns @place. */
static gpointer
overwrite (SgJavaHeap *self, gsize object, gpointer place, gsize size)
{
  if (object < self->past.n_watched)
    sg_java_past_record (&self->past, (guint64 *) self->words->data, place, size);

  return place;
}

static void
recall (const SgJavaHeap *self, guint64 moment, gconstpointer place, gsize size, gpointer out)
{
  if (moment == SG_JAVA_NOW)
    memcpy (out, place, size);
  else
    sg_java_past_recall (&self->past, moment, (guint64 *) self->words->data, place, size, out);
}

static gpointer
find_byte (const SgJavaHeap *self, gsize array, gsize offset)
{
  return (guint8 *) (sg_java_heap_get (self, array) + 1) + offset;
}

guint64
sg_java_heap_get_bytes (const SgJavaHeap *self,
                        gsize array,
                        gsize offset,
                        gsize size,
                        guint64 moment)
{
  guint64 pattern = 0;

  recall (self, moment, find_byte (self, array, offset), size, &pattern);
  return GUINT64_FROM_LE (pattern);
}

void
sg_java_heap_set_bytes (SgJavaHeap *self, gsize array, gsize offset, gsize size, guint64 pattern)
{
  pattern = GUINT64_TO_LE (pattern);
  memcpy (overwrite (self, array, find_byte (self, array, offset), size), &pattern, size);
}

void
sg_java_heap_copy_bytes (SgJavaHeap *self,
                         gsize source,
                         gsize source_offset,
                         gsize target,
                         gsize target_offset,
                         gsize size)
{
  memmove (overwrite (self, target, find_byte (self, target, target_offset), size),
           find_byte (self, source, source_offset), size);
}

SgJavaValue
sg_java_heap_get_element (const SgJavaHeap *self, gsize array, guint32 index)
{
  SgJavaType type = sg_java_heap_get (self, array)->element_type;
  gsize size = sg_java_type_get_size (type);

  return sg_java_type_from_pattern (
      type, sg_java_heap_get_bytes (self, array, index * size, size, SG_JAVA_NOW));
}

void
sg_java_heap_set_element (SgJavaHeap *self, gsize array, guint32 index, SgJavaValue value)
{
  gsize size = sg_java_type_get_size (sg_java_heap_get (self, array)->element_type);

  sg_java_heap_set_bytes (self, array, index * size, size, sg_java_value_to_pattern (value));
}

void
sg_java_heap_copy_elements (SgJavaHeap *self,
                            gsize source,
                            guint32 source_index,
                            gsize target,
                            guint32 target_index,
                            guint32 length)
{
  gsize size = sg_java_type_get_size (sg_java_heap_get (self, source)->element_type);

  sg_java_heap_copy_bytes (self, source, source_index * size, target, target_index * size,
                           length * size);
}

static SgJavaMember *
get_member (const SgJavaHeap *self, gsize reference)
{
  return (SgJavaMember *) &g_array_index (self->words, guint64, reference);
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
  return sg_java_heap_get_past_field (self, object, field, SG_JAVA_NOW, value);
}

gboolean
sg_java_heap_get_past_field (const SgJavaHeap *self,
                             gsize object,
                             const SgJavaField *field,
                             guint64 moment,
                             SgJavaValue *value)
{
  gsize member = find_member (self, object, field);

  /* Before its first store, a member's value is of no kind. */
  if (member != 0)
    recall (self, moment, &get_member (self, member)->value, sizeof *value, value);
  if (member != 0 && value->kind != SG_KIND_NONE)
    return TRUE;

  *value = sg_java_type_get_default (field->type);
  return sg_java_heap_get (self, object)->shape == SG_OBJECT_INSTANCE;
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

  overwrite (self, object, &get_member (self, member)->value, sizeof value);
  get_member (self, member)->value = sg_java_type_narrow (field->type, value);
  return TRUE;
}

gboolean
sg_java_heap_preset_field (SgJavaHeap *self,
                           gsize object,
                           const SgJavaField *field,
                           SgJavaValue value)
{
  gsize n_watched = self->past.n_watched;
  gboolean fits;

  self->past.n_watched = 0;
  fits = sg_java_heap_set_field (self, object, field, value);
  self->past.n_watched = n_watched;
  return fits;
}

int
sg_java_member_compare (gconstpointer a, gconstpointer b)
{
  return strcmp (((const SgJavaMember *) a)->name, ((const SgJavaMember *) b)->name);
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

guint64
sg_java_heap_take_address (SgJavaHeap *self, gsize reference)
{
  if (reference / 8 >= self->addressed->len)
    g_array_set_size (self->addressed, reference / 8 + 1);
  if (reference != 0)
    g_array_index (self->addressed, guint8, reference / 8) |= 1 << reference % 8;

  return (guint64) reference << SG_JAVA_ADDRESS_SHIFT;
}
