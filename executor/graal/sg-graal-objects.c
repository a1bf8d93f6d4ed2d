/* The nodes that work on objects. A check that the graph leaves implicit, such as that of an index,
 * deoptimizes when it fails, as it does in the compiled code. */

#include "config.h"

#include <glib/gi18n.h>

#include "executor/graal/sg-graal-machine-private.h"
#include "executor/graal/sg-java-string.h"

typedef SgGraalProgress (*RunFunc) (SgGraalMachine *self, const SgGraalOp *op, SgJavaValue *result);

static SgJavaObject *
get_object (SgGraalMachine *self, gsize reference)
{
  return sg_java_heap_get (self->state.heap, reference);
}

static gsize
get_reference (SgGraalMachine *self, const SgGraalOp *op, guint index)
{
  return sg_graal_get_operand (self, op, index).reference;
}

static SgGraalProgress
stop_at_null (SgGraalMachine *self)
{
  return sg_graal_deoptimize (self, "NullCheckException");
}

static SgGraalProgress
give_object (SgGraalMachine *self, gsize reference, SgJavaValue *result)
{
  *result = sg_java_reference (reference);

  return reference != 0 ? SG_GRAAL_DONE : sg_graal_stop_at_full_heap (self);
}

static SgGraalProgress
check_array (SgGraalMachine *self, gsize reference)
{
  if (reference == 0)
    return stop_at_null (self);
  if (get_object (self, reference)->shape == SG_OBJECT_CONSTANT)
    return sg_graal_stop_at_constant (self);
  if (get_object (self, reference)->shape != SG_OBJECT_ARRAY)
    return sg_graal_stop_at_wrong_type (self);

  return SG_GRAAL_DONE;
}

static SgGraalProgress
check_range (SgGraalMachine *self, SgJavaValue array, SgJavaValue start, gint64 length)
{
  SgGraalProgress progress;

  if (array.kind != SG_KIND_REFERENCE || start.kind != SG_KIND_INTEGER)
    return sg_graal_stop_at_wrong_type (self);

  progress = check_array (self, array.reference);
  if (progress == SG_GRAAL_DONE &&
      (start.integer < 0 || length < 0 ||
       length > get_object (self, array.reference)->length - start.integer))
    return sg_graal_deoptimize (self, "BoundsCheckException");

  return progress;
}

static SgGraalProgress
new_object (SgGraalMachine *self, const SgGraalOp *op, SgJavaValue *result)
{
  if (op->allocation.content != NULL)
    return give_object (self, sg_graal_get_constant (self, &op->allocation), result);

  return give_object (
      self,
      sg_java_heap_add_object (self->state.heap, op->allocation.class_name, op->allocation.shape),
      result);
}

/* Allocates an array, with all those inside it. */
static gsize
add_arrays (SgGraalMachine *self,
            const char *const *classes,
            const SgJavaValue *lengths,
            guint rank)
{
  guint32 length = lengths->integer;
  SgJavaType type = sg_java_type_from_name (classes[1]);
  gsize array = sg_java_heap_add_array (self->state.heap, classes[0], type, length);

  for (guint32 i = 0; array != 0 && rank > 1 && i < length; i++)
    {
      gsize inner = add_arrays (self, classes + 1, lengths + 1, rank - 1);

      if (inner == 0)
        return 0;
      sg_java_heap_set_element (self->state.heap, array, i, sg_java_reference (inner));
    }

  return array;
}

SgGraalProgress
sg_graal_new_arrays (SgGraalMachine *self,
                     const char *class_name,
                     const SgJavaValue *lengths,
                     guint rank,
                     SgJavaValue *result)
{
  const char *classes[SG_GRAAL_MAX_DIMENSIONS + 1] = { class_name };

  for (guint i = 0; i < rank; i++)
    {
      classes[i + 1] = sg_java_get_element_class (classes[i]);
      if (classes[i + 1] == NULL || lengths[i].bits > 32)
        return sg_graal_stop_at_wrong_type (self);
      if (lengths[i].integer < 0)
        return sg_graal_deoptimize (self, "RuntimeConstraint");
    }

  return give_object (self, add_arrays (self, classes, lengths, rank), result);
}

static SgGraalProgress
new_array (SgGraalMachine *self, const SgGraalOp *op, SgJavaValue *result)
{
  SgJavaValue lengths[SG_GRAAL_MAX_DIMENSIONS];

  if (op->n_operands == 0 || op->n_operands > SG_GRAAL_MAX_DIMENSIONS)
    return sg_graal_stop_at_wrong_type (self);

  for (guint i = 0; i < op->n_operands; i++)
    lengths[i] = sg_graal_get_operand (self, op, i);

  return sg_graal_new_arrays (self, op->allocation.class_name, lengths, op->n_operands, result);
}

static const SgGraalAllocation *
get_virtual (SgGraalMachine *self, const SgGraalOp *commit, guint index)
{
  const SgGraalOp *op = &self->ops[commit->operands[index].slot];

  return op->opcode == SG_OP_PRESET ? op->preset.allocation : NULL;
}

/* Fills an object from the operands that start at @first. */
static SgGraalProgress
fill_virtual (SgGraalMachine *self, const SgGraalOp *op, guint index, guint first)
{
  const SgGraalAllocation *allocation = get_virtual (self, op, index);
  gsize object = get_reference (self, op, index);

  for (guint i = 0; i < allocation->n_entries; i++)
    {
      SgJavaValue value = sg_graal_get_operand (self, op, first + i);
      gboolean is_array = allocation->shape == SG_OBJECT_ARRAY;

      /* The compiler can merge several narrow stores into one wide entry. */
      if (!sg_java_type_accepts (is_array ? allocation->element_type : allocation->fields[i].type,
                                 value))
        return sg_graal_stop (self, SG_ERROR_UNSUPPORTED,
                              _ ("A value does not have the type of the place that it fills"));

      if (is_array)
        sg_java_heap_set_element (self->state.heap, object, i, value);
      else if (!sg_java_heap_set_field (self->state.heap, object, &allocation->fields[i], value))
        return sg_graal_stop_at_full_heap (self);
    }

  return SG_GRAAL_DONE;
}

/* Each virtual object takes the new one as its value first, since they may refer to one another. */
static SgGraalProgress
commit (SgGraalMachine *self, const SgGraalOp *op, SgJavaValue *result)
{
  SgGraalProgress progress = SG_GRAAL_DONE;
  guint first = op->n_objects;

  for (guint i = 0; i < op->n_objects && progress == SG_GRAAL_DONE; i++)
    {
      const SgGraalAllocation *plan = get_virtual (self, op, i);
      SgJavaHeap *heap = self->state.heap;

      if (plan == NULL || plan->n_entries > op->n_operands - first)
        return sg_graal_stop_at_fault (self, &(SgGraalOp){ .fault = { SG_FAULT_PORT, "values" } });

      first += plan->n_entries;
      progress = give_object (
          self,
          plan->shape == SG_OBJECT_ARRAY
              ? sg_java_heap_add_array (heap, plan->class_name, plan->element_type, plan->n_entries)
              : sg_java_heap_add_object (heap, plan->class_name, plan->shape),
          &self->slots[op->operands[i].slot].value);
      if (progress == SG_GRAAL_DONE)
        get_object (self, get_reference (self, op, i))->is_value_of = plan->is_value_of;
    }

  first = op->n_objects;
  for (guint i = 0; i < op->n_objects && progress == SG_GRAAL_DONE; i++)
    {
      progress = fill_virtual (self, op, i, first);
      first += get_virtual (self, op, i)->n_entries;
    }

  return progress;
}

SgGraalProgress
sg_graal_check_cloneable (SgGraalMachine *self, gsize reference)
{
  const char *class_name = get_object (self, reference)->class_name;
  const char *cloneable = sg_java_intern_class ("java.lang.Cloneable");

  return sg_graal_is_subclass (self, class_name, cloneable) == SG_ANSWER_YES
             ? SG_GRAAL_DONE
             : sg_graal_stop_at_unknown_subclass (self, class_name, cloneable);
}

/* The compiler gives a clone an exact stamp only if the class is Cloneable. */
static SgGraalProgress
clone_object (SgGraalMachine *self, const SgGraalOp *op, SgJavaValue *result)
{
  if (op->n_operands != 1)
    return sg_graal_stop_at_wrong_type (self);
  if (get_reference (self, op, 0) == 0)
    return stop_at_null (self);
  if (get_object (self, get_reference (self, op, 0))->shape == SG_OBJECT_CONSTANT)
    return sg_graal_stop_at_constant (self);
  if (!op->stamp.is_exact &&
      sg_graal_check_cloneable (self, get_reference (self, op, 0)) != SG_GRAAL_DONE)
    return SG_GRAAL_STOPPED;

  return give_object (self, sg_java_heap_clone (self->state.heap, get_reference (self, op, 0)),
                      result);
}

static SgGraalProgress
box (SgGraalMachine *self, const SgGraalOp *op, SgJavaValue *result)
{
  SgJavaValue value = sg_graal_get_operand (self, op, 0);

  if (!sg_java_type_accepts (op->boxed_type, value))
    return sg_graal_stop_at_wrong_type (self);

  return give_object (self, sg_java_heap_add_box (self->state.heap, op->boxed_type, value), result);
}

static SgGraalProgress
unbox (SgGraalMachine *self, const SgGraalOp *op, SgJavaValue *result)
{
  gsize reference = get_reference (self, op, 0);

  if (reference == 0)
    return stop_at_null (self);
  if (get_object (self, reference)->shape == SG_OBJECT_CONSTANT)
    return sg_graal_stop_at_constant (self);
  if (sg_java_heap_unbox (self->state.heap, reference, result) != op->boxed_type)
    return sg_graal_stop_at_wrong_type (self);

  return SG_GRAAL_DONE;
}

/* For code that takes every string to be in UTF-16. */
SgGraalProgress
sg_graal_check_coder (SgGraalMachine *self, gsize string)
{
  SgJavaText text;

  if (!sg_java_text_init (&text, self->state.heap, string) || text.is_wide || text.length == 0)
    return SG_GRAAL_DONE;

  return sg_graal_stop (self, SG_ERROR_UNSUPPORTED,
                        _ ("The code was compiled with -XX:-CompactStrings, and Seaglass keeps "
                           "strings compact"));
}

SgGraalProgress
sg_graal_load_field (SgGraalMachine *self,
                     gsize object,
                     const SgJavaField *field,
                     guint64 moment,
                     SgJavaValue *result)
{
  if (self->frame->routine->program->expects_wide_strings &&
      g_str_equal (field->name, "java.lang.String.value") &&
      sg_graal_check_coder (self, object) != SG_GRAAL_DONE)
    return SG_GRAAL_STOPPED;
  if (sg_java_heap_get_past_field (self->state.heap, object, field, moment, result))
    return SG_GRAAL_DONE;
  if (object == SG_JAVA_STATICS)
    return sg_graal_load_static (self, field, result);

  /* Translators: %s is a field of a Java class. */
  return sg_graal_stop (self, SG_ERROR_UNSUPPORTED, _ ("The value of %s is not in the dump"),
                        field->name);
}

SgGraalProgress
sg_graal_store_field (SgGraalMachine *self,
                      gsize object,
                      const SgJavaField *field,
                      SgJavaValue value)
{
  if (object == SG_JAVA_STATICS)
    g_hash_table_insert (self->static_classes, (gpointer) field->name,
                         (gpointer) field->class_name);

  return sg_java_heap_set_field (self->state.heap, object, field, value)
             ? SG_GRAAL_DONE
             : sg_graal_stop_at_full_heap (self);
}

/* The object is the last operand, and a static field has none. */
static SgGraalProgress
access_field (SgGraalMachine *self, const SgGraalOp *op, SgJavaValue *result)
{
  gboolean stores = op->opcode == SG_OP_STORE_FIELD;
  gboolean is_static = op->n_operands == (stores ? 1 : 0);
  gsize object = is_static ? SG_JAVA_STATICS : get_reference (self, op, op->n_operands - 1);

  if (object == 0)
    return stop_at_null (self);
  if (get_object (self, object)->shape == SG_OBJECT_ARRAY)
    return sg_graal_stop_at_wrong_type (self);
  if (get_object (self, object)->shape == SG_OBJECT_CONSTANT)
    return sg_graal_stop_at_constant (self);

  if (!stores)
    return sg_graal_load_field (self, object, &op->field, SG_JAVA_NOW, result);

  *result = sg_graal_get_operand (self, op, 0);
  if (!sg_java_type_accepts (op->field.type, *result))
    return sg_graal_stop_at_wrong_type (self);

  return sg_graal_store_field (self, object, &op->field, *result);
}

/* Where the dump does not hold the hierarchy, the Java compiler's own check has to do. */
static gboolean
can_hold (SgGraalMachine *self, gsize array, gsize element)
{
  return element == 0 ||
         sg_graal_is_subclass (self, get_object (self, element)->class_name,
                               sg_java_get_element_class (get_object (self, array)->class_name)) !=
             SG_ANSWER_NO;
}

static SgGraalProgress
access_element (SgGraalMachine *self, const SgGraalOp *op, SgJavaValue *result)
{
  SgJavaValue array = sg_graal_get_operand (self, op, 0);
  SgJavaValue index = sg_graal_get_operand (self, op, 1);
  SgGraalProgress progress = check_range (self, array, index, 1);

  if (progress != SG_GRAAL_DONE)
    return progress;

  if (op->opcode == SG_OP_LOAD_ELEMENT)
    {
      *result = sg_java_heap_get_element (self->state.heap, array.reference, index.integer);
      return SG_GRAAL_DONE;
    }

  *result = sg_graal_get_operand (self, op, 2);
  if (!sg_java_type_accepts (get_object (self, array.reference)->element_type, *result))
    return sg_graal_stop_at_wrong_type (self);
  if (result->kind == SG_KIND_REFERENCE && !can_hold (self, array.reference, result->reference))
    return sg_graal_deoptimize (self, "ArrayStoreException");

  sg_java_heap_set_element (self->state.heap, array.reference, index.integer, *result);
  return SG_GRAAL_DONE;
}

static SgGraalProgress
get_array_length (SgGraalMachine *self, const SgGraalOp *op, SgJavaValue *result)
{
  SgGraalProgress progress = check_array (self, get_reference (self, op, 0));

  if (progress == SG_GRAAL_DONE)
    *result = sg_java_int ((gint32) get_object (self, get_reference (self, op, 0))->length);

  return progress;
}

/* The values are the arguments of System.arraycopy(). */
SgGraalProgress
sg_graal_copy_array (SgGraalMachine *self, const SgJavaValue in[5])
{
  const SgJavaObject *source;
  const SgJavaObject *target;
  SgGraalProgress progress;

  if ((progress = check_range (self, in[0], in[1], in[4].integer)) != SG_GRAAL_DONE ||
      (progress = check_range (self, in[2], in[3], in[4].integer)) != SG_GRAAL_DONE)
    return progress;

  source = get_object (self, in[0].reference);
  target = get_object (self, in[2].reference);
  if (source->element_type != target->element_type)
    return sg_graal_deoptimize (self, "ArrayStoreException");
  if (sg_java_is_subclass (source->class_name, target->class_name) != SG_ANSWER_YES)
    return sg_graal_stop_at_unknown_subclass (self, source->class_name, target->class_name);

  sg_graal_charge (self, in[4].integer * sg_java_type_get_size (source->element_type));
  sg_java_heap_copy_elements (self->state.heap, in[0].reference, in[1].integer, in[2].reference,
                              in[3].integer, in[4].integer);
  return SG_GRAAL_DONE;
}

static SgGraalProgress
copy_array (SgGraalMachine *self, const SgGraalOp *op, SgJavaValue *result)
{
  SgJavaValue in[5];

  if (op->n_operands != G_N_ELEMENTS (in))
    return sg_graal_stop_at_wrong_type (self);
  for (guint i = 0; i < G_N_ELEMENTS (in); i++)
    in[i] = sg_graal_get_operand (self, op, i);

  return sg_graal_copy_array (self, in);
}

static SgGraalProgress
check_null (SgGraalMachine *self, const SgGraalOp *op, SgJavaValue *result)
{
  SgJavaValue value = sg_graal_get_operand (self, op, 0);

  if (value.kind == SG_KIND_ADDRESS)
    value.reference = sg_java_address_get_reference (value.integer);

  return value.reference != 0 ? SG_GRAAL_DONE : stop_at_null (self);
}

static SgGraalProgress
test_null (SgGraalMachine *self, const SgGraalOp *op, SgJavaValue *result)
{
  *result = sg_java_truth (get_reference (self, op, 0) == 0);
  return SG_GRAAL_DONE;
}

/* valueOf() has one box for each small value, and may or may not share the others. */
static gboolean
are_shared_boxes (SgGraalMachine *self, gsize x, gsize y)
{
  guint n_from_value_of = get_object (self, x)->is_value_of + get_object (self, y)->is_value_of;
  SgJavaValue first = { 0 };
  SgJavaValue second = { 0 };

  if (n_from_value_of == 0 || sg_java_heap_unbox (self->state.heap, x, &first) == SG_JAVA_VOID ||
      sg_java_heap_unbox (self->state.heap, y, &second) == SG_JAVA_VOID ||
      first.integer != second.integer)
    return FALSE;

  if (first.kind == SG_KIND_INTEGER && first.integer >= G_MININT8 && first.integer <= G_MAXINT8)
    return n_from_value_of == 2;

  sg_graal_depend_on (self, SG_LEEWAY_BOX_IDENTITY);
  return FALSE;
}

static SgGraalProgress
test_same (SgGraalMachine *self, const SgGraalOp *op, SgJavaValue *result)
{
  SgJavaValue x = sg_graal_get_operand (self, op, 0);
  SgJavaValue y = sg_graal_get_operand (self, op, 1);

  if (x.kind != y.kind)
    return sg_graal_stop_at_wrong_type (self);
  if (x.kind == SG_KIND_CLASS)
    return sg_graal_compare_classes (self, x, y, result);

  *result = sg_java_truth (x.reference == y.reference);
  if (x.reference == y.reference || x.reference == 0 || y.reference == 0 ||
      get_object (self, x.reference)->class_name != get_object (self, y.reference)->class_name)
    return SG_GRAAL_DONE;

  if (get_object (self, x.reference)->shape == SG_OBJECT_CONSTANT ||
      get_object (self, y.reference)->shape == SG_OBJECT_CONSTANT)
    return sg_graal_stop_at_constant (self);

  *result = sg_java_truth (are_shared_boxes (self, x.reference, y.reference));
  return SG_GRAAL_DONE;
}

static const char *
get_class (SgGraalMachine *self, const SgGraalOp *op)
{
  gsize reference = get_reference (self, op, 0);

  return reference != 0 ? get_object (self, reference)->class_name : NULL;
}

static SgGraalProgress
test_instance (SgGraalMachine *self, const SgGraalOp *op, SgJavaValue *result)
{
  const char *class_name = get_class (self, op);
  SgAnswer answer;

  if (class_name == NULL)
    answer = op->checked.excludes_zero ? SG_ANSWER_NO : SG_ANSWER_YES;
  else if (op->checked.is_exact)
    answer = class_name == op->checked.class_name ? SG_ANSWER_YES : SG_ANSWER_NO;
  else
    answer = sg_graal_is_subclass (self, class_name, op->checked.class_name);

  if (answer == SG_ANSWER_UNKNOWN)
    return sg_graal_stop_at_unknown_subclass (self, class_name, op->checked.class_name);

  *result = sg_java_truth (answer == SG_ANSWER_YES);
  return SG_GRAAL_DONE;
}

static SgGraalProgress
test_array (SgGraalMachine *self, const SgGraalOp *op, SgJavaValue *result)
{
  const char *class_name = get_class (self, op);

  *result = sg_java_truth (class_name != NULL && g_str_has_suffix (class_name, "[]"));
  return SG_GRAAL_DONE;
}

static SgGraalProgress
load_class (SgGraalMachine *self, const SgGraalOp *op, SgJavaValue *result)
{
  *result = (SgJavaValue){ .class_name = get_class (self, op), .kind = SG_KIND_CLASS };
  return SG_GRAAL_DONE;
}

SgGraalProgress
sg_graal_run_object (SgGraalMachine *self, const SgGraalOp *op, SgGraalOutcome *outcome)
{
  static const RunFunc functions[] = {
    [SG_OP_NEW_OBJECT] = new_object,
    [SG_OP_NEW_ARRAY] = new_array,
    [SG_OP_COMMIT] = commit,
    [SG_OP_CLONE] = clone_object,
    [SG_OP_BOX] = box,
    [SG_OP_UNBOX] = unbox,
    [SG_OP_LOAD_FIELD] = access_field,
    [SG_OP_STORE_FIELD] = access_field,
    [SG_OP_LOAD_ELEMENT] = access_element,
    [SG_OP_STORE_ELEMENT] = access_element,
    [SG_OP_ARRAY_LENGTH] = get_array_length,
    [SG_OP_ARRAY_COPY] = copy_array,
    [SG_OP_NULL_CHECK] = check_null,
    [SG_OP_IS_NULL] = test_null,
    [SG_OP_IS_SAME] = test_same,
    [SG_OP_IS_INSTANCE] = test_instance,
    [SG_OP_IS_ARRAY] = test_array,
    [SG_OP_LOAD_CLASS] = load_class,
  };

  /* The heap does not keep track of slack. */
  for (guint i = 0; i < op->n_operands; i++)
    sg_graal_depend_on (self, sg_java_leeway_of (sg_graal_get_operand (self, op, i)));

  return functions[op->opcode](self, op, &outcome->value);
}
