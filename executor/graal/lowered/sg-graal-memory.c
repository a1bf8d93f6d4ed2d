/* Reads and writes by address, on the same heap as the nodes at Java's level. The address says
 * which object is meant, and the offset and the location must agree about the part of it. */

#include "config.h"

#include <glib/gi18n.h>

#include "executor/graal/lowered/sg-graal-lowered-private.h"

/* valueOf() keeps the boxes of these many values, and those of the negative ones first. */
#define N_CACHED_BOXES 256

static SgJavaObject *
get_object (SgGraalMachine *self, const SgGraalTouch *touch)
{
  return sg_java_heap_get (self->state.heap, touch->reference);
}

char *
sg_graal_describe_address (SgGraalMachine *self, SgJavaValue address)
{
  SgGraalTouch touch = sg_graal_touch_at (NULL, address, FALSE);
  const char *base = touch.reference == 0 ? "null" : "VM";

  if (sg_java_heap_is_addressed (self->state.heap, touch.reference))
    base = get_object (self, &touch)->class_name;

  return g_strdup_printf ("%s%+" G_GINT64_FORMAT, base, touch.offset);
}

SgGraalProgress
sg_graal_stop_at_violation (SgGraalMachine *self, const SgGraalTouch *touch, const char *problem)
{
  g_autofree char *address = sg_graal_describe_address (self, touch->address);

  /* Translators: a location in memory as the compiler names it, an address such as “int[]+16”,
   * and a sentence. */
  sg_graal_stop (self, SG_ERROR_UNSUPPORTED, _ ("Its access to “%s” at %s is wrong. %s"),
                 touch->access->name, address, problem);
  sg_graal_add_violation (self, self->parent_instance.next, address, touch->access->name, TRUE,
                          self->parent_instance.error->message);
  return SG_GRAAL_STOPPED;
}

SgGraalProgress
sg_graal_stop_at_bad_access (SgGraalMachine *self, const SgGraalTouch *touch, const char *problem)
{
  if (!sg_graal_get_layout (self)->is_unchecked && touch->access->location != SG_LOCATION_ANY)
    return sg_graal_stop_at_violation (self, touch, problem);

  /* Translators: %s is a sentence. */
  return sg_graal_stop (self, SG_ERROR_UNSUPPORTED,
                        _ ("The method makes unchecked accesses, and this one fails. %s"), problem);
}

SgGraalProgress
sg_graal_stop_at_unknown_place (SgGraalMachine *self, const SgGraalTouch *touch)
{
  g_autofree char *address = sg_graal_describe_address (self, touch->address);

  /* Translators: an address such as “int[]+16”, and a location as the compiler names it. */
  return sg_graal_stop (self, SG_ERROR_UNSUPPORTED,
                        _ ("The dump does not say what is at %s, in “%s”"), address,
                        touch->access->name);
}

static SgGraalProgress
stop_at_wrong_kind (SgGraalMachine *self, const SgGraalTouch *touch)
{
  return sg_graal_stop_at_bad_access (self, touch,
                                      _ ("The object holds another kind of value there."));
}

static SgGraalProgress
stop_outside (SgGraalMachine *self, const SgGraalTouch *touch)
{
  return sg_graal_stop_at_bad_access (self, touch, _ ("That is outside the object’s contents."));
}

/* @expected may be unknown. */
static SgGraalProgress
check_offset (SgGraalMachine *self, const SgGraalTouch *touch, gint64 expected)
{
  if (expected < 0 || touch->offset == expected)
    return SG_GRAAL_DONE;

  return sg_graal_stop_at_violation (self, touch,
                                     _ ("The other phases have that at another offset."));
}

/* The compiler may take the receiver, say, not to be null. */
static gboolean
was_given_forbidden_null (SgGraalMachine *self)
{
  SgIndexes presets = self->frame->routine->program->presets;

  for (guint i = 0; i < presets.n_items; i++)
    {
      const SgGraalStamp *stamp = &self->ops[presets.items[i]].stamp;
      SgJavaValue value = self->slots[presets.items[i]].value;

      if (value.kind == SG_KIND_REFERENCE && value.reference == 0 && stamp->excludes_zero)
        return TRUE;
    }

  return FALSE;
}

SgGraalProgress
sg_graal_check_object (SgGraalMachine *self, const SgGraalTouch *touch)
{
  if (sg_java_heap_is_addressed (self->state.heap, touch->reference))
    return SG_GRAAL_DONE;
  if (touch->reference == 0 && was_given_forbidden_null (self))
    return sg_graal_deoptimize (self, "NullCheckException");

  return sg_graal_stop_at_bad_access (self, touch, _ ("There is no object there."));
}

SgGraalProgress
sg_graal_find_elements (SgGraalMachine *self,
                        const SgGraalTouch *touch,
                        gboolean holds_references,
                        guint64 size,
                        gsize *start)
{
  const SgGraalLayout *layout = sg_graal_get_layout (self);
  const SgJavaObject *array = get_object (self, touch);
  gint64 base = sg_graal_layout_get_array_base (layout, array->element_type);
  gint64 stride = sg_graal_layout_get_element_size (layout, array->element_type);
  gint64 offset = touch->offset - base;

  if (array->shape == SG_OBJECT_CONSTANT)
    return sg_graal_stop_at_constant (self);
  if (array->shape != SG_OBJECT_ARRAY ||
      holds_references != (array->element_type == SG_JAVA_OBJECT))
    return stop_at_wrong_kind (self, touch);
  if (stride < 0 && offset == 0 && touch->access->size == 0)
    stride = (gint64) sg_java_type_get_size (SG_JAVA_OBJECT);
  if (base < 0 || stride < 0)
    return sg_graal_stop_at_unknown_place (self, touch);
  if (offset < 0 || size > G_MAXINT64 || (gint64) size > array->length * stride - offset)
    return stop_outside (self, touch);
  if (holds_references && (offset % stride != 0 || size % stride != 0))
    return stop_at_wrong_kind (self, touch);

  *start =
      holds_references ? offset / stride * sg_java_type_get_size (SG_JAVA_OBJECT) : (gsize) offset;
  return SG_GRAAL_DONE;
}

static SgJavaValue
make_value (const SgGraalAccess *access, guint64 pattern)
{
  SgJavaValue value = { .kind = access->kind };

  if (access->kind & SG_KIND_NUMBER)
    value.bits = 8 * access->size;

  if (access->kind == SG_KIND_REAL)
    value.real = sg_java_real_from_pattern (pattern, value.bits);
  else if (access->kind == SG_KIND_INTEGER)
    value.integer = sg_java_sign_extend (pattern, value.bits);
  else
    value.reference = pattern;

  return value;
}

static SgGraalProgress
read_cached_box (SgGraalMachine *self, const SgGraalTouch *touch, SgJavaValue *value)
{
  const SgGraalLayout *layout = sg_graal_get_layout (self);
  SgJavaType type = sg_graal_layout_find_box_cache (layout, get_object (self, touch)->class_name);
  gint64 base = sg_graal_layout_get_array_base (layout, SG_JAVA_OBJECT);
  gint64 index = (touch->offset - base) / touch->access->size;

  if (type == SG_JAVA_VOID || touch->writes || touch->access->kind != SG_KIND_REFERENCE ||
      base < 0 || index < 0 || index >= N_CACHED_BOXES)
    return sg_graal_stop_at_constant (self);

  *value = sg_java_reference (sg_java_heap_add_box (
      self->state.heap, type,
      sg_java_type_from_pattern (type, type == SG_JAVA_CHAR ? index : index + G_MININT8)));
  return value->reference != 0 ? SG_GRAAL_DONE : sg_graal_stop_at_full_heap (self);
}

/* Bytes and booleans share their bytecodes, and strings keep characters in bytes. */
static gboolean
is_array_of (const SgJavaObject *array, SgJavaType type)
{
  if (array->element_type == SG_JAVA_BOOLEAN || array->element_type == SG_JAVA_BYTE)
    return type == SG_JAVA_BOOLEAN || type == SG_JAVA_BYTE || type == SG_JAVA_CHAR;

  return array->element_type == type;
}

static SgGraalProgress
touch_element (SgGraalMachine *self, const SgGraalTouch *touch, SgJavaValue *value)
{
  const SgGraalAccess *access = touch->access;
  gboolean is_reference = access->kind == SG_KIND_REFERENCE;
  gsize size = is_reference ? sg_java_type_get_size (SG_JAVA_OBJECT) : access->size;
  SgGraalProgress progress;
  gsize start = 0;

  if (get_object (self, touch)->shape == SG_OBJECT_CONSTANT)
    return read_cached_box (self, touch, value);
  if (!(access->kind & (SG_KIND_NUMBER | SG_KIND_REFERENCE)) ||
      (access->location == SG_LOCATION_ELEMENT &&
       !is_array_of (get_object (self, touch), access->element_type)))
    return stop_at_wrong_kind (self, touch);

  progress = sg_graal_find_elements (self, touch, is_reference, access->size, &start);
  if (progress != SG_GRAAL_DONE)
    return progress;

  if (touch->writes)
    sg_java_heap_set_bytes (self->state.heap, touch->reference, start, size,
                            sg_java_value_to_pattern (*value));
  else
    *value = make_value (access, sg_java_heap_get_bytes (self->state.heap, touch->reference, start,
                                                         size, touch->moment));

  return SG_GRAAL_DONE;
}

static SgGraalProgress
touch_field (SgGraalMachine *self,
             const SgGraalTouch *touch,
             const SgGraalPlacedField *placed,
             SgJavaValue *value)
{
  const SgJavaField *field = &placed->field;
  gsize object = placed->is_static ? SG_JAVA_STATICS : touch->reference;
  SgJavaShape shape = sg_java_heap_get (self->state.heap, object)->shape;
  SgGraalProgress progress = check_offset (self, touch, placed->offset);

  if (progress != SG_GRAAL_DONE)
    return progress;
  if (shape == SG_OBJECT_CONSTANT)
    return sg_graal_stop_at_constant (self);
  if (shape == SG_OBJECT_ARRAY || !sg_graal_access_fits (touch->access, field->type))
    return stop_at_wrong_kind (self, touch);

  if (touch->writes)
    return sg_graal_store_field (self, object, field, *value);

  progress = sg_graal_load_field (self, object, field, touch->moment, value);
  if (value->kind == SG_KIND_INTEGER)
    *value = make_value (touch->access, value->integer);

  return progress;
}

/* For an access that does not name its field. */
static const SgGraalPlacedField *
find_field (SgGraalMachine *self, const SgGraalTouch *touch, gboolean *knows_all)
{
  const GArray *fields = sg_graal_layout_get_initial_fields (sg_graal_get_layout (self),
                                                             get_object (self, touch)->class_name);

  *knows_all = fields != NULL;
  for (guint i = 0; fields != NULL && i < fields->len; i++)
    if (g_array_index (fields, SgGraalPlacedField, i).offset == touch->offset)
      return &g_array_index (fields, SgGraalPlacedField, i);

  return NULL;
}

/* A new object is all zeros from the start, so this only checks the range. It takes in the padding,
 * of which the graph says nothing unless it allocated the object itself. */
SgGraalProgress
sg_graal_check_zeroing (SgGraalMachine *self, const SgGraalTouch *touch, guint64 size)
{
  const SgGraalLayout *layout = sg_graal_get_layout (self);
  const SgGraalBlock *block = &self->state.block;
  gint64 start =
      layout->length_offset + (get_object (self, touch)->shape == SG_OBJECT_ARRAY ? 4 : 0);

  if (size > 0 && (touch->offset < start || (touch->reference == block->reference &&
                                             (touch->offset > block->size ||
                                              size > (guint64) (block->size - touch->offset)))))
    return stop_outside (self, touch);

  return SG_GRAAL_DONE;
}

static SgGraalProgress
touch_unnamed (SgGraalMachine *self, const SgGraalTouch *touch, SgJavaValue *value)
{
  gboolean initializes = touch->writes && touch->access->location == SG_LOCATION_INIT;
  const SgGraalPlacedField *field;
  gboolean knows_all;

  if (initializes && value->integer == 0)
    return sg_graal_check_zeroing (self, touch, touch->access->size);
  if (touch->offset == 0 && !initializes)
    return sg_graal_touch_mark (self, touch, value);
  if (get_object (self, touch)->shape == SG_OBJECT_ARRAY)
    return touch_element (self, touch, value);

  field = find_field (self, touch, &knows_all);
  if (field != NULL)
    return touch_field (self, touch, field, value);
  if (initializes && knows_all)
    return sg_graal_stop_at_bad_access (self, touch, _ ("The other phases write nothing there."));

  return sg_graal_stop_at_unknown_place (self, touch);
}

static SgGraalProgress
read_length (SgGraalMachine *self, const SgGraalTouch *touch, SgJavaValue *value)
{
  const SgJavaObject *array = get_object (self, touch);

  if (array->shape == SG_OBJECT_CONSTANT)
    return sg_graal_stop_at_constant (self);
  if (array->shape != SG_OBJECT_ARRAY || touch->writes ||
      !sg_graal_access_fits (touch->access, SG_JAVA_INT))
    return stop_at_wrong_kind (self, touch);

  *value = sg_java_int ((gint32) array->length);
  return check_offset (self, touch, sg_graal_get_layout (self)->length_offset);
}

static SgGraalProgress
read_hub (SgGraalMachine *self, const SgGraalTouch *touch, SgJavaValue *value)
{
  if (touch->writes || touch->access->kind != SG_KIND_CLASS)
    return sg_graal_stop_at_unknown_place (self, touch);

  *value =
      (SgJavaValue){ .class_name = get_object (self, touch)->class_name, .kind = SG_KIND_CLASS };
  return check_offset (self, touch, sg_graal_get_layout (self)->hub_offset);
}

SgGraalProgress
sg_graal_touch (SgGraalMachine *self, const SgGraalTouch *touch, SgJavaValue *value)
{
  const SgGraalAccess *access = touch->access;
  const SgGraalBlock *block = &self->state.block;
  SgGraalProgress progress;

  if (touch->reference == 0 && access->is_null_check)
    return sg_graal_deoptimize (self, "NullCheckException");
  if (access->location == SG_LOCATION_UNKNOWN)
    return sg_graal_stop_at_unknown_place (self, touch);
  if (access->location >= SG_LOCATION_STACK ||
      (access->location <= SG_LOCATION_INIT &&
       (touch->reference == SG_REGION_VM || touch->reference == SG_REGION_STACK)))
    return sg_graal_touch_vm (self, touch, value);
  if (touch->writes && block->is_blank && touch->reference == block->reference)
    {
      if (access->location == SG_LOCATION_HUB &&
          (progress = check_offset (self, touch, sg_graal_get_layout (self)->hub_offset)) !=
              SG_GRAAL_DONE)
        return progress;
      return sg_graal_write_header (self, touch, *value);
    }

  progress = sg_graal_check_object (self, touch);
  if (progress != SG_GRAAL_DONE)
    return progress;

  switch (access->location)
    {
    case SG_LOCATION_FIELD:
      return touch_field (self, touch, access->field, value);
    case SG_LOCATION_ELEMENT:
      return touch_element (self, touch, value);
    case SG_LOCATION_LENGTH:
      return read_length (self, touch, value);
    case SG_LOCATION_HUB:
      return read_hub (self, touch, value);
    case SG_LOCATION_MARK:
      progress = check_offset (self, touch, 0);
      return progress == SG_GRAAL_DONE ? sg_graal_touch_mark (self, touch, value) : progress;
    case SG_LOCATION_MIRRORED:
      return touch->writes || access->kind != SG_KIND_CLASS
                 ? sg_graal_stop_at_unknown_place (self, touch)
                 : sg_graal_find_hub (self, touch->reference, value);
    default:
      return touch_unnamed (self, touch, value);
    }
}
