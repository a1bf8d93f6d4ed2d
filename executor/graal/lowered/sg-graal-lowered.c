/* The nodes that lowering leaves in place of those that work on objects. */

#include "config.h"

#include <glib/gi18n.h>

#include "executor/graal/lowered/sg-graal-lowered-private.h"
#include "executor/graal/sg-java-classes.h"

typedef SgGraalProgress (*RunFunc) (SgGraalMachine *self, const SgGraalOp *op, SgJavaValue *result);

/* A narrow pointer is the same value as a wide one, so the stride and the base that would widen it
 * do nothing. What is read from a class goes by its location alone. */
static SgGraalProgress
compute_address (SgGraalMachine *self, const SgGraalOp *op, SgJavaValue *result)
{
  guint64 sum = op->address.displacement;

  for (guint i = 0; i < op->n_operands; i++)
    {
      SgJavaValue part = sg_graal_get_operand (self, op, i);
      guint64 stride = i + 1 == op->n_operands ? op->address.stride : 1;

      if (part.kind == SG_KIND_CLASS)
        {
          *result = part;
          return SG_GRAAL_DONE;
        }

      if (part.kind == SG_KIND_REFERENCE)
        sum += sg_java_heap_take_address (self->state.heap, part.reference);
      else if (op->address.zero_extends && part.bits == 32)
        sum += (guint32) part.integer * stride;
      else
        sum += part.integer * stride;
    }

  *result = sg_graal_word (sum);
  if (!op->is_fixed)
    result->kind = SG_KIND_ADDRESS;

  return SG_GRAAL_DONE;
}

static SgGraalProgress
find_object (SgGraalMachine *self, SgJavaValue word, SgJavaValue *result)
{
  static const SgGraalAccess cast = { .name = "Object", .location = SG_LOCATION_HUB };
  SgGraalTouch touch = sg_graal_touch_at (&cast, word, FALSE);

  *result = sg_java_reference (touch.reference);
  if (word.integer == 0)
    return SG_GRAAL_DONE;
  if (touch.offset != 0)
    return sg_graal_stop_at_bad_access (self, &touch, _ ("No object starts there."));

  return sg_graal_check_object (self, &touch);
}

static SgGraalProgress
cast (SgGraalMachine *self, const SgGraalOp *op, SgJavaValue *result)
{
  SgJavaValue value = sg_graal_get_operand (self, op, 0);

  /* A class stays what it is, and can only be compared. */
  if (value.kind == op->stamp.kind || value.kind == SG_KIND_CLASS)
    *result = value;
  else if (op->stamp.kind == SG_KIND_CLASS || sg_graal_get_layout (self) == NULL)
    return sg_graal_stop_at_vm_data (self);
  else if (op->stamp.kind == SG_KIND_REFERENCE)
    return find_object (self, value, result);
  else if (value.kind == SG_KIND_REFERENCE)
    *result = sg_graal_word (sg_java_heap_take_address (self->state.heap, value.reference));
  else
    *result = sg_graal_word (value.integer);

  return SG_GRAAL_DONE;
}

static SgGraalProgress
read_register (SgGraalMachine *self, const SgGraalOp *op, SgJavaValue *result)
{
  *result = sg_graal_point_into (op->region, 0);
  return SG_GRAAL_DONE;
}

static SgGraalProgress
read_memory (SgGraalMachine *self, const SgGraalOp *op, SgJavaValue *result)
{
  SgGraalTouch touch = sg_graal_touch_at (&op->access, sg_graal_get_operand (self, op, 0), FALSE);
  SgGraalProgress progress;

  if (op->n_operands > 1)
    touch.moment = sg_graal_get_operand (self, op, 1).integer;
  if (touch.moment < self->state.heap->past.horizon)
    return sg_graal_stop (self, SG_ERROR_LIMIT,
                          _ ("Too much has been written since the memory state that it reads"));

  progress = sg_graal_touch (self, &touch, result);
  if (progress != SG_GRAAL_DONE)
    return progress;

  if (result->kind == SG_KIND_REFERENCE && result->reference == 0 && op->stamp.excludes_zero)
    return sg_graal_stop (self, SG_ERROR_UNSUPPORTED,
                          _ ("It reads null, where the compiler relies on an object"));

  if (result->kind == SG_KIND_INTEGER && op->stamp.bits > result->bits)
    {
      if (op->access.zero_extends)
        result->integer = (gint64) sg_java_zero_extend (result->integer, result->bits);
      result->bits = op->stamp.bits;
    }

  return SG_GRAAL_DONE;
}

/* The value is the last operand. */
static SgGraalProgress
write_memory (SgGraalMachine *self, const SgGraalOp *op, SgJavaValue *result)
{
  SgGraalTouch touch = sg_graal_touch_at (&op->access, sg_graal_get_operand (self, op, 0), TRUE);

  *result = sg_graal_get_operand (self, op, op->n_operands - 1);
  if (op->access.kind == SG_KIND_NONE)
    return sg_graal_stop_at_unknown_place (self, &touch);
  if (result->kind != op->access.kind)
    return sg_graal_stop_at_wrong_type (self);

  sg_graal_depend_on (self, sg_java_leeway_of (*result));
  return sg_graal_touch (self, &touch, result);
}

/* Gives the old value or, if negated, whether it was the one expected. */
static SgGraalProgress
compare_and_swap (SgGraalMachine *self, const SgGraalOp *op, SgJavaValue *result)
{
  SgGraalTouch touch = sg_graal_touch_at (&op->access, sg_graal_get_operand (self, op, 0), FALSE);
  SgGraalProgress progress = sg_graal_touch (self, &touch, result);
  gboolean swaps = result->integer == sg_graal_get_operand (self, op, 1).integer;
  SgJavaValue written;

  if (progress == SG_GRAAL_DONE && swaps)
    progress = write_memory (self, op, &written);
  if (op->negates_x)
    *result = sg_java_int (swaps);

  return progress;
}

static SgGraalProgress
zero_memory (SgGraalMachine *self, const SgGraalOp *op, SgJavaValue *result)
{
  SgGraalTouch touch = sg_graal_touch_at (&op->access, sg_graal_get_operand (self, op, 0), TRUE);
  SgGraalProgress progress = sg_graal_check_object (self, &touch);

  if (progress != SG_GRAAL_DONE)
    return progress;
  if (op->access.location != SG_LOCATION_INIT)
    return sg_graal_stop_at_unknown_place (self, &touch);

  return sg_graal_check_zeroing (self, &touch, sg_graal_get_operand (self, op, 1).integer);
}

static const SgGraalAccess copying = { .name = "arraycopy", .location = SG_LOCATION_ELEMENT };

/* A stub that checks each element is the one that has a result. */
static SgGraalProgress
copy_bytes (SgGraalMachine *self, const SgGraalOp *op, SgJavaValue *result)
{
  SgJavaHeap *heap = self->state.heap;
  gboolean holds_references = op->copied_type == SG_JAVA_OBJECT;
  gint64 stride = sg_graal_layout_get_element_size (sg_graal_get_layout (self), op->copied_type);
  guint64 length = MIN ((guint64) sg_graal_get_operand (self, op, 2).integer, G_MAXUINT32);
  gsize size = length * sg_java_type_get_size (op->copied_type);
  SgGraalTouch ends[2];
  gsize starts[2] = { 0 };

  /* A copy from start to start is the same for references of any size. */
  if (stride < 0)
    stride = (gint64) sg_java_type_get_size (SG_JAVA_OBJECT);

  for (guint i = 0; i < 2 && length > 0; i++)
    {
      SgGraalProgress progress;

      ends[i] = sg_graal_touch_at (&copying, sg_graal_get_operand (self, op, i), i == 1);
      if ((progress = sg_graal_check_object (self, &ends[i])) != SG_GRAAL_DONE ||
          (progress = sg_graal_find_elements (self, &ends[i], holds_references, length * stride,
                                              &starts[i])) != SG_GRAAL_DONE)
        return progress;
    }

  if (op->stamp.kind == SG_KIND_INTEGER)
    *result = sg_java_int (0);
  if (length == 0)
    return SG_GRAAL_DONE;

  if (op->stamp.kind == SG_KIND_INTEGER)
    {
      const char *source = sg_java_heap_get (heap, ends[0].reference)->class_name;
      const char *target = sg_java_heap_get (heap, ends[1].reference)->class_name;

      if (sg_java_is_subclass (source, target) != SG_ANSWER_YES)
        return sg_graal_stop_at_unknown_subclass (self, source, target);
    }

  sg_graal_charge (self, size);
  sg_java_heap_copy_bytes (heap, ends[0].reference, starts[0], ends[1].reference, starts[1], size);
  return SG_GRAAL_DONE;
}

/* The operands are those of System.arraycopy(), but the graph has made its checks. The bytes of a
 * string are copied as the characters that they hold. */
static SgGraalProgress
copy_elements (SgGraalMachine *self, const SgGraalOp *op, SgJavaValue *result)
{
  SgJavaHeap *heap = self->state.heap;
  gint64 length = sg_graal_get_operand (self, op, 4).integer;
  gsize size = sg_java_type_get_size (op->copied_type);
  SgJavaValue in[4];

  for (guint i = 0; i < G_N_ELEMENTS (in); i++)
    in[i] = sg_graal_get_operand (self, op, i);

  for (guint i = 0; i < G_N_ELEMENTS (in) && length != 0; i += 2)
    {
      SgGraalTouch touch = sg_graal_touch_at (
          &copying, sg_graal_word (sg_java_heap_take_address (heap, in[i].reference)), i > 0);
      SgGraalProgress progress = sg_graal_get_layout (self) != NULL
                                     ? sg_graal_check_object (self, &touch)
                                     : sg_graal_stop_at_vm_data (self);
      const SgJavaObject *array = sg_java_heap_get (heap, in[i].reference);
      gboolean is_text = array->element_type == SG_JAVA_BYTE && op->copied_type == SG_JAVA_CHAR;

      if (progress != SG_GRAAL_DONE)
        return progress;
      if (array->shape == SG_OBJECT_CONSTANT)
        return sg_graal_stop_at_constant (self);
      if (array->shape != SG_OBJECT_ARRAY || (array->element_type != op->copied_type && !is_text))
        return sg_graal_stop_at_bad_access (self, &touch,
                                            _ ("The object holds another kind of value there."));
      if (in[i + 1].integer < 0 || length < 0 ||
          length > (array->length >> is_text) - in[i + 1].integer)
        return sg_graal_stop_at_bad_access (self, &touch,
                                            _ ("That is outside the object’s contents."));
    }

  if (length != 0)
    sg_java_heap_copy_bytes (heap, in[0].reference, in[1].integer * size, in[2].reference,
                             in[3].integer * size, length * size);

  sg_graal_charge (self, length * size);
  return SG_GRAAL_DONE;
}

/* A copy that checks for itself, of arrays or of their addresses. Zero says that it went well. */
static SgGraalProgress
copy_anything (SgGraalMachine *self, const SgGraalOp *op, SgJavaValue *result)
{
  SgGraalProgress progress = SG_GRAAL_DONE;
  SgJavaValue in[5];

  for (guint i = 0; i < G_N_ELEMENTS (in); i++)
    in[i] = sg_graal_get_operand (self, op, i);
  for (guint i = 0; i <= 2 && progress == SG_GRAAL_DONE; i += 2)
    if (in[i].kind != SG_KIND_REFERENCE)
      progress = find_object (self, in[i], &in[i]);

  *result = sg_java_int (0);
  return progress == SG_GRAAL_DONE ? sg_graal_copy_array (self, in) : progress;
}

/* As at Java's level, a store into an array is taken to fit where the dump cannot say. */
static SgGraalProgress
test_subclass (SgGraalMachine *self,
               const char *class_name,
               SgJavaValue ancestor,
               SgJavaValue *result)
{
  SgAnswer answer = sg_graal_is_subclass (self, class_name, ancestor.class_name);

  if (answer == SG_ANSWER_UNKNOWN && ancestor.bits != SG_CLASS_ELEMENT)
    return sg_graal_stop_at_unknown_subclass (self, class_name, ancestor.class_name);

  *result = sg_java_truth (answer != SG_ANSWER_NO);
  return SG_GRAAL_DONE;
}

SgGraalProgress
sg_graal_compare_classes (SgGraalMachine *self, SgJavaValue x, SgJavaValue y, SgJavaValue *result)
{
  if (x.bits < y.bits)
    return sg_graal_compare_classes (self, y, x, result);
  if (x.bits == SG_CLASS_METHOD || y.bits == SG_CLASS_SUPERTYPE)
    return sg_graal_stop_at_vm_data (self);
  if (x.bits == SG_CLASS_SUPERTYPE && y.class_name != NULL)
    return test_subclass (self, x.class_name, y, result);

  *result = sg_java_truth (x.class_name == y.class_name);
  return SG_GRAAL_DONE;
}

static SgGraalProgress
test_instance (SgGraalMachine *self, const SgGraalOp *op, SgJavaValue *result)
{
  SgJavaValue class = sg_graal_get_operand (self, op, 0);
  gsize reference = sg_graal_get_operand (self, op, 1).reference;
  const char *class_name =
      reference != 0 ? sg_java_heap_get (self->state.heap, reference)->class_name : NULL;

  if (class.kind == SG_KIND_REFERENCE &&
      sg_graal_find_hub (self, class.reference, &class) != SG_GRAAL_DONE)
    return SG_GRAAL_STOPPED;
  if (class.kind != SG_KIND_CLASS || class.class_name == NULL || class.bits > SG_CLASS_ELEMENT)
    return sg_graal_stop_at_vm_data (self);
  if (class_name != NULL && !op->checked.is_exact)
    return test_subclass (self, class_name, class, result);

  *result = sg_java_truth (class_name != NULL ? class_name == class.class_name
                                              : !op->checked.excludes_zero);
  return SG_GRAAL_DONE;
}

SgGraalProgress
sg_graal_run_lowered (SgGraalMachine *self, const SgGraalOp *op, SgGraalOutcome *outcome)
{
  static const RunFunc functions[] = {
    [SG_OP_ADDRESS] = compute_address, [SG_OP_CAST] = cast,
    [SG_OP_REGISTER] = read_register,  [SG_OP_STACK] = sg_graal_run_stack,
    [SG_OP_READ] = read_memory,        [SG_OP_WRITE] = write_memory,
    [SG_OP_SWAP] = compare_and_swap,   [SG_OP_ZERO] = zero_memory,
    [SG_OP_COPY_BYTES] = copy_bytes,   [SG_OP_COPY_ELEMENTS] = copy_elements,
    [SG_OP_COPY_ANY] = copy_anything,  [SG_OP_ALLOCATE] = sg_graal_run_allocate,
    [SG_OP_LOCK] = sg_graal_run_lock,  [SG_OP_IS_INSTANCE_OF_HUB] = test_instance,
  };

  return functions[op->opcode](self, op, &outcome->value);
}

void
sg_graal_take_moment (SgGraalMachine *self, guint slot)
{
  SgJavaPast *past = &self->state.heap->past;
  const GArray *slots = self->state.slots;
  g_autoptr (GArray) moments = NULL;

  self->slots[slot] =
      (SgGraalSlot){ { .integer = (gint64) ++past->clock, .kind = SG_KIND_MOMENT }, TRUE };
  if (!sg_java_past_is_pruning_due (past))
    return;

  moments = g_array_new (FALSE, FALSE, sizeof (guint64));
  for (guint i = 0; i < slots->len; i++)
    if (g_array_index (slots, SgGraalSlot, i).value.kind == SG_KIND_MOMENT)
      g_array_append_vals (moments, &g_array_index (slots, SgGraalSlot, i).value.integer, 1);

  sg_java_past_prune (past, moments, slots->len);
}
