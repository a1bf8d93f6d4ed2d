/* The VM that lowered code runs in. It has one thread and never collects, and is in a state that a
 * real one can be in: there is room for all but large objects in the thread's buffer, and no lock
 * is contended. */

#include "config.h"

#include <glib/gi18n.h>

#include "executor/graal/lowered/sg-graal-lowered-private.h"

#define BUFFER_SIZE (1 << 16)
#define UNLOCKED 1 /* the mark of an object that has no hash code either */
#define STACK_SLOT_SIZE 4

/* A slot of the frame holds whatever is written at its address, of any width. */
static SgGraalSlot *
find_stack_slot (SgGraalMachine *self, SgJavaValue address)
{
  const SgGraalProgram *program = self->frame->routine->program;
  SgGraalTouch touch = sg_graal_touch_at (NULL, address, FALSE);
  gint64 index = touch.offset / STACK_SLOT_SIZE - self->frame->first_slot;

  if (touch.reference != SG_REGION_STACK || touch.offset % STACK_SLOT_SIZE != 0 ||
      index < program->first_stack_slot || index >= program->first_aside)
    return NULL;

  return &self->slots[index];
}

SgGraalProgress
sg_graal_run_stack (SgGraalMachine *self, const SgGraalOp *op, SgJavaValue *result)
{
  const SgGraalProgram *program = self->frame->routine->program;
  gint64 slot = self->frame->first_slot + program->first_stack_slot;

  if (op->lock_depth >= 0)
    slot += program->n_dimensions + op->lock_depth;

  *result = sg_graal_point_into (SG_REGION_STACK, slot * STACK_SLOT_SIZE);
  return SG_GRAAL_DONE;
}

static SgGraalProgress
touch_stack (SgGraalMachine *self, const SgGraalTouch *touch, SgJavaValue *value)
{
  SgGraalSlot *slot = find_stack_slot (self, touch->address);

  if (slot == NULL || touch->access->kind != SG_KIND_INTEGER ||
      (!touch->writes && slot->value.kind == SG_KIND_NONE))
    return sg_graal_stop_at_unknown_place (self, touch);

  if (touch->writes)
    slot->value = *value;
  else
    *value = slot->value;

  return SG_GRAAL_DONE;
}

/* The mark of a locked object points to the lock, on the stack. */
SgGraalProgress
sg_graal_touch_mark (SgGraalMachine *self, const SgGraalTouch *touch, SgJavaValue *value)
{
  SgJavaObject *object = sg_java_heap_get (self->state.heap, touch->reference);

  if (!sg_graal_access_fits (touch->access, SG_JAVA_LONG))
    return sg_graal_stop_at_unknown_place (self, touch);

  if (!touch->writes)
    *value = object->lock != 0 ? sg_graal_point_into (SG_REGION_STACK, object->lock)
                               : sg_graal_word (UNLOCKED);
  else if (value->integer == UNLOCKED)
    object->lock = 0;
  else if (find_stack_slot (self, *value) != NULL)
    object->lock = sg_java_address_get_offset (value->integer);
  else
    return sg_graal_stop_at_unknown_place (self, touch);

  return SG_GRAAL_DONE;
}

/* The thread has the lock already. A zero says so to the code that gives it up. */
SgGraalProgress
sg_graal_run_lock (SgGraalMachine *self, const SgGraalOp *op, SgJavaValue *result)
{
  SgGraalSlot *slot = find_stack_slot (self, sg_graal_get_operand (self, op, 1));

  if (slot == NULL)
    return sg_graal_stop_at_wrong_type (self);

  slot->value = sg_graal_word (0);
  return SG_GRAAL_DONE;
}

static gboolean
is_exact_class (SgJavaValue value)
{
  return value.kind == SG_KIND_CLASS && value.class_name != NULL && value.bits <= SG_CLASS_ELEMENT;
}

/* The operands are a class and then nothing, a length, or a rank and the address of the lengths. */
SgGraalProgress
sg_graal_run_allocate (SgGraalMachine *self, const SgGraalOp *op, SgJavaValue *result)
{
  SgJavaValue class = sg_graal_get_operand (self, op, 0);
  SgJavaValue lengths[SG_GRAAL_MAX_DIMENSIONS];
  gint64 rank =
      op->n_operands == 3 ? sg_graal_get_operand (self, op, 1).integer : op->n_operands - 1;

  if (!is_exact_class (class) || rank < 0 || rank > SG_GRAAL_MAX_DIMENSIONS ||
      (rank > 0) != g_str_has_suffix (class.class_name, "[]"))
    return sg_graal_stop_at_wrong_type (self);

  if (op->n_operands == 2)
    lengths[0] = sg_graal_get_operand (self, op, 1);
  for (guint i = 0; op->n_operands == 3 && i < rank; i++)
    {
      const SgGraalSlot *slot =
          find_stack_slot (self, sg_graal_word (sg_graal_get_operand (self, op, 2).integer +
                                                (guint64) i * STACK_SLOT_SIZE));

      if (slot == NULL || slot->value.kind != SG_KIND_INTEGER)
        return sg_graal_stop_at_wrong_type (self);
      lengths[i] = slot->value;
    }

  if (rank > 0)
    return sg_graal_new_arrays (self, class.class_name, lengths, rank, result);

  *result = sg_java_reference (
      sg_java_heap_add_object (self->state.heap, class.class_name, SG_OBJECT_INSTANCE));
  return result->reference != 0 ? SG_GRAAL_DONE : sg_graal_stop_at_full_heap (self);
}

/* Makes the object, once its header is known. */
static SgGraalProgress
fill_block (SgGraalMachine *self, const SgGraalTouch *touch)
{
  const SgGraalLayout *layout = sg_graal_get_layout (self);
  SgGraalBlock *block = &self->state.block;
  SgJavaHeap *heap = self->state.heap;
  const char *element_class = sg_java_get_element_class (block->class_name);
  SgJavaType type = element_class != NULL ? sg_java_type_from_name (element_class) : SG_JAVA_VOID;
  gint64 size = MAX (sg_graal_layout_get_array_base (layout, type), 0) +
                block->length * MAX (sg_graal_layout_get_element_size (layout, type), 0);

  if (element_class != NULL && block->length < 0)
    return SG_GRAAL_DONE;
  if (element_class != NULL && size > block->size)
    return sg_graal_stop_at_violation (self, touch,
                                       _ ("The array is longer than the room taken for it."));
  if (block->reference != heap->words->len)
    return sg_graal_stop_at_unknown_place (self, touch);

  if ((element_class != NULL
           ? sg_java_heap_add_array (heap, block->class_name, type, block->length)
           : sg_java_heap_add_object (heap, block->class_name, SG_OBJECT_INSTANCE)) == 0)
    return sg_graal_stop_at_full_heap (self);

  block->is_blank = FALSE;
  sg_java_heap_take_address (heap, block->reference);
  return SG_GRAAL_DONE;
}

SgGraalProgress
sg_graal_write_header (SgGraalMachine *self, const SgGraalTouch *touch, SgJavaValue value)
{
  SgGraalBlock *block = &self->state.block;
  gint64 length_offset = sg_graal_get_layout (self)->length_offset;

  if (touch->access->location == SG_LOCATION_HUB && is_exact_class (value))
    block->class_name = value.class_name;
  else if (touch->offset == length_offset && sg_graal_access_fits (touch->access, SG_JAVA_INT))
    block->length = (guint32) value.integer;
  else if (touch->offset == 0 && value.kind == SG_KIND_INTEGER && value.integer == UNLOCKED)
    return SG_GRAAL_DONE;
  else if (touch->offset == 0 || length_offset < 0 || touch->access->location == SG_LOCATION_HUB)
    return sg_graal_stop_at_unknown_place (self, touch);
  else if (value.integer != 0 || block->class_name != NULL)
    return sg_graal_stop_at_violation (self, touch,
                                       _ ("The new object has no class or no length yet."));

  return block->class_name != NULL ? fill_block (self, touch) : SG_GRAAL_DONE;
}

/* The buffer always starts at the address that the heap's next object will have. */
static SgGraalProgress
touch_buffer (SgGraalMachine *self, const SgGraalTouch *touch, SgJavaValue *value)
{
  gsize next = self->state.heap->words->len;
  gboolean is_end = touch->access->location == SG_LOCATION_TLAB_END;
  SgGraalTouch top = sg_graal_touch_at (touch->access, *value, TRUE);

  if (!sg_graal_access_fits (touch->access, SG_JAVA_LONG) || (is_end && touch->writes))
    return sg_graal_stop_at_unknown_place (self, touch);

  if (!touch->writes)
    *value = sg_graal_point_into (next, is_end ? BUFFER_SIZE : 0);
  else if (top.reference == next && top.offset > 0 && top.offset <= BUFFER_SIZE)
    self->state.block =
        (SgGraalBlock){ .reference = next, .size = top.offset, .length = -1, .is_blank = TRUE };
  else
    return sg_graal_stop_at_violation (self, touch,
                                       _ ("The new top is outside the thread’s buffer."));

  return SG_GRAAL_DONE;
}

/* A class stands in for the handle that leads to its mirror. */
static SgGraalProgress
read_mirror (SgGraalMachine *self, const SgGraalTouch *touch, SgJavaValue *value)
{
  *value = touch->address;
  if (touch->access->kind != SG_KIND_REFERENCE)
    return SG_GRAAL_DONE;

  *value = sg_java_reference (sg_graal_get_mirror (self, touch->address.class_name));
  return value->reference != 0 ? SG_GRAAL_DONE : sg_graal_stop_at_full_heap (self);
}

/* A call through a table of methods is found by name, so the entries need only be something. */
static SgGraalProgress
read_class (SgGraalMachine *self, const SgGraalTouch *touch, SgJavaValue *value)
{
  const SgGraalAccess *access = touch->access;
  SgJavaValue class = touch->address;

  if (class.bits == SG_CLASS_METHOD && sg_graal_access_fits (access, SG_JAVA_LONG))
    *value = sg_graal_point_into (SG_REGION_VM, 0);
  else if (!is_exact_class (class))
    return sg_graal_stop_at_unknown_place (self, touch);
  else if (access->location == SG_LOCATION_MIRROR)
    return read_mirror (self, touch, value);
  else if (access->location == SG_LOCATION_PROTOTYPE_MARK &&
           sg_graal_access_fits (access, SG_JAVA_LONG))
    *value = sg_graal_word (UNLOCKED);
  else if (access->kind != SG_KIND_CLASS)
    return sg_graal_stop_at_unknown_place (self, touch);
  else if (access->location == SG_LOCATION_SUPERTYPE)
    *value = (SgJavaValue){ .class_name = class.class_name,
                            .kind = SG_KIND_CLASS,
                            .bits = SG_CLASS_SUPERTYPE };
  else if (access->location == SG_LOCATION_ELEMENT_CLASS &&
           g_str_has_suffix (class.class_name, "[]"))
    *value = (SgJavaValue){ .class_name = sg_java_get_element_class (class.class_name),
                            .kind = SG_KIND_CLASS,
                            .bits = SG_CLASS_ELEMENT };
  else
    *value = (SgJavaValue){ .class_name = class.class_name,
                            .kind = SG_KIND_CLASS,
                            .bits = SG_CLASS_METHOD };

  return SG_GRAAL_DONE;
}

SgGraalProgress
sg_graal_touch_vm (SgGraalMachine *self, const SgGraalTouch *touch, SgJavaValue *value)
{
  const SgGraalAccess *access = touch->access;

  if (access->location == SG_LOCATION_TLAB_TOP || access->location == SG_LOCATION_TLAB_END)
    return touch_buffer (self, touch, value);
  if (touch->reference == SG_REGION_STACK)
    return touch_stack (self, touch, value);
  if (touch->writes &&
      (access->location == SG_LOCATION_IDLE || access->location == SG_LOCATION_SUPERTYPE ||
       access->location == SG_LOCATION_EXCEPTION))
    return SG_GRAAL_DONE;

  if (access->location == SG_LOCATION_IDLE && access->kind != SG_KIND_NONE)
    *value = (SgJavaValue){ .kind = access->kind,
                            .bits = access->kind & SG_KIND_NUMBER ? 8 * access->size : 0 };
  else if (access->location == SG_LOCATION_EXCEPTION && access->kind == SG_KIND_REFERENCE)
    *value = sg_java_reference (self->state.exception);
  else if (touch->address.kind == SG_KIND_CLASS && !touch->writes)
    return read_class (self, touch, value);
  else
    return sg_graal_stop_at_unknown_place (self, touch);

  return SG_GRAAL_DONE;
}
