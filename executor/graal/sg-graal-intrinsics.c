/* The nodes that the compiler puts in place of methods of the JDK. Those that scan arrays take
 * addresses in every tier, so their ranges are checked like those of lowered reads. */

#include "config.h"

#include <math.h>

#include "executor/graal/lowered/sg-graal-lowered-private.h"
#include "executor/graal/sg-graal-program-private.h"
#include "executor/graal/sg-java-string.h"

/* Unsigned numbers of one size, in an array of primitives. */
typedef struct
{
  gsize array;
  gsize start;
  guint stride;
} Span;

/* The enum's name is like "S2". Returns 0 if the stride is not fixed. */
static guint8
decode_stride (SgGraalDecoder *self, const char *key)
{
  const char *name = sg_graal_node_get_enum (self->node, key);

  return name != NULL && g_regex_match_simple ("^S[1248]$", name, 0, 0) ? name[1] - '0' : 0;
}

static gboolean
decline (SgGraalDecoder *self)
{
  return sg_graal_op_set_fault (self->op, SG_FAULT_VARIANT,
                                self->node.graph->nodes[self->node.index].name);
}

static SgJavaType
decode_type (SgGraalDecoder *self, const char *key)
{
  return sg_java_type_from_name (sg_graal_node_get_enum (self->node, key) ?: "void");
}

static gboolean
is_primitive (SgJavaType type)
{
  return type != SG_JAVA_VOID && type != SG_JAVA_OBJECT;
}

/* With the next, this is how a character is read from the bytes of a string, or written there. */
gboolean
sg_graal_decode_index_address (SgGraalDecoder *self)
{
  const SgGraalLayout *layout = self->program->layout;
  SgJavaType type = decode_type (self, "elementKind");

  self->op->address.stride = (gint64) sg_java_type_get_size (type);
  if (layout != NULL)
    self->op->address.displacement =
        sg_graal_layout_get_array_base (layout, decode_type (self, "arrayKind"));

  return (is_primitive (type) && self->op->address.displacement >= 0) || decline (self);
}

gboolean
sg_graal_decode_typed_access (SgGraalDecoder *self)
{
  SgJavaType type = decode_type (self, self->op->opcode == SG_OP_READ ? "readKind" : "writeKind");

  if (!sg_graal_decode_access (self))
    return FALSE;

  self->op->access.size = sg_java_type_get_size (type);
  self->op->access.zero_extends = type == SG_JAVA_CHAR;
  return (is_primitive (type) && self->op->access.kind == sg_java_type_get_default (type).kind) ||
         decline (self);
}

gboolean
sg_graal_decode_strides (SgGraalDecoder *self)
{
  guint8 *strides = self->op->scan.strides;

  strides[0] = decode_stride (self, "strideA");
  strides[1] = decode_stride (self, "strideB");

  return (strides[0] != 0 && strides[1] != 0) || decline (self);
}

gboolean
sg_graal_decode_array_equals (SgGraalDecoder *self)
{
  SgJavaType type = decode_type (self, "kind");

  self->op->scan.strides[0] = self->op->scan.strides[1] = sg_java_type_get_size (type);
  self->op->scan.has_reals = type == SG_JAVA_FLOAT || type == SG_JAVA_DOUBLE;

  return (is_primitive (type) && self->operands->len != 4) || decline (self);
}

gboolean
sg_graal_decode_index_of (SgGraalDecoder *self)
{
  const char *variant = sg_graal_node_get_enum (self->node, "variant");
  guint n_wanted = self->operands->len - 4;
  SgGraalOp *op = self->op;

  op->scan.strides[0] = decode_stride (self, "stride");
  op->scan.finds_pair = g_strcmp0 (variant, "FindTwoConsecutive") == 0 ||
                        sg_graal_node_get_flag (self->node, "findTwoConsecutive");

  if (op->scan.strides[0] == 0 || sg_graal_node_get_flag (self->node, "withMask") || n_wanted > 4 ||
      (op->scan.finds_pair ? n_wanted != 2 : variant != NULL && !g_str_equal (variant, "MatchAny")))
    return decline (self);

  return TRUE;
}

static gint64
get_integer (SgGraalMachine *self, const SgGraalOp *op, guint index)
{
  return sg_graal_get_operand (self, op, index).integer;
}

/* Finds @length numbers at @offset from @pointer, which is an object or an address. @span comes
 * with its stride. */
static SgGraalProgress
find_span (SgGraalMachine *self, SgJavaValue pointer, gint64 offset, gint64 length, Span *span)
{
  static const SgGraalAccess scanning = { .name = "Array", .location = SG_LOCATION_ELEMENT };
  guint64 address = pointer.kind == SG_KIND_REFERENCE
                        ? sg_java_heap_take_address (self->state.heap, pointer.reference)
                        : (guint64) pointer.integer;
  SgGraalTouch touch = sg_graal_touch_at (&scanning, sg_graal_word (address + offset), FALSE);
  SgGraalProgress progress;

  if (length == 0)
    return SG_GRAAL_DONE;
  if (pointer.kind == SG_KIND_CLASS || sg_graal_get_layout (self) == NULL)
    return sg_graal_stop_at_vm_data (self);
  if ((progress = sg_graal_check_object (self, &touch)) != SG_GRAAL_DONE)
    return progress;

  span->array = touch.reference;
  return sg_graal_find_elements (self, &touch, FALSE,
                                 MIN ((guint64) length, G_MAXUINT32) * span->stride, &span->start);
}

/* For two operands that are addresses of as many numbers. */
static SgGraalProgress
find_spans (SgGraalMachine *self, const SgGraalOp *op, gint64 length, Span spans[2])
{
  SgGraalProgress progress = SG_GRAAL_DONE;

  for (guint i = 0; i < 2 && progress == SG_GRAAL_DONE; i++)
    progress = find_span (self, sg_graal_get_operand (self, op, i), 0, length, &spans[i]);

  return progress;
}

static guint64
read_span (SgGraalMachine *self, const Span *span, gint64 index)
{
  self->state.work += index % 8 == 7;
  return sg_java_heap_get_bytes (self->state.heap, span->array, span->start + index * span->stride,
                                 span->stride, SG_JAVA_NOW);
}

/* The first index at which the spans differ, or @length. */
static gint64
find_mismatch (SgGraalMachine *self, const Span spans[2], gint64 length, gboolean has_reals)
{
  for (gint64 i = 0; i < length; i++)
    {
      guint64 x = read_span (self, &spans[0], i);
      guint64 y = read_span (self, &spans[1], i);

      if (x != y && !(has_reals && isnan (sg_java_real_from_pattern (x, 8 * spans[0].stride)) &&
                      isnan (sg_java_real_from_pattern (y, 8 * spans[0].stride))))
        return i;
    }

  return length;
}

/* Each array is followed by an offset, except in old releases, which compare from the start. */
static SgGraalProgress
test_equal (SgGraalMachine *self, const SgGraalOp *op, SgJavaValue *result)
{
  Span spans[] = { { .stride = op->scan.strides[0] }, { .stride = op->scan.strides[1] } };
  gint64 length = get_integer (self, op, op->n_operands - 1);
  gboolean has_offsets = op->n_operands == 5;
  SgGraalProgress progress = SG_GRAAL_DONE;

  if (sg_graal_get_layout (self) == NULL)
    return sg_graal_stop_at_vm_data (self);

  for (guint i = 0; i < 2 && progress == SG_GRAAL_DONE; i++)
    progress = find_span (
        self, sg_graal_get_operand (self, op, has_offsets ? 2 * i : i),
        has_offsets ? get_integer (self, op, 2 * i + 1)
                    : sg_graal_layout_get_array_base (sg_graal_get_layout (self), SG_JAVA_BYTE),
        length, &spans[i]);
  if (progress == SG_GRAAL_DONE)
    *result = sg_java_int (find_mismatch (self, spans, length, op->scan.has_reals) == length);

  return progress;
}

/* The last operand is the logarithm of the stride. */
static SgGraalProgress
mismatch (SgGraalMachine *self, const SgGraalOp *op, SgJavaValue *result)
{
  guint stride = 1 << (get_integer (self, op, 3) & 3);
  Span spans[] = { { .stride = stride }, { .stride = stride } };
  gint64 length = get_integer (self, op, 2);
  SgGraalProgress progress = find_spans (self, op, length, spans);
  gint64 index = progress == SG_GRAAL_DONE ? find_mismatch (self, spans, length, FALSE) : 0;

  *result = sg_java_int (index < length ? (gint32) index : -1);
  return progress;
}

/* The lengths are in bytes. Where the strides differ, the narrow string is always the first
 * operand, and the strides say which is the receiver. */
static SgGraalProgress
compare (SgGraalMachine *self, const SgGraalOp *op, SgJavaValue *result)
{
  const guint8 *strides = op->scan.strides;
  Span spans[] = { { .stride = MIN (strides[0], strides[1]) },
                   { .stride = MAX (strides[0], strides[1]) } };
  gint64 x = get_integer (self, op, 2) / spans[0].stride;
  gint64 y = get_integer (self, op, 3) / spans[1].stride;
  SgGraalProgress progress = find_spans (self, op, MIN (x, y), spans);
  gint64 index;
  guint64 difference;

  if (progress != SG_GRAAL_DONE)
    return progress;

  index = find_mismatch (self, spans, MIN (x, y), FALSE);
  difference = index < MIN (x, y)
                   ? read_span (self, &spans[0], index) - read_span (self, &spans[1], index)
                   : (guint64) x - y;
  *result = sg_java_int ((gint32) (strides[0] > strides[1] ? -difference : difference));
  return SG_GRAAL_DONE;
}

static gboolean
is_wanted (SgGraalMachine *self, const SgGraalOp *op, const Span *span, gint64 index)
{
  guint64 number = read_span (self, span, index);

  if (op->scan.finds_pair)
    return number == (guint32) get_integer (self, op, 4) &&
           read_span (self, span, index + 1) == (guint32) get_integer (self, op, 5);

  for (guint i = 4; i < op->n_operands; i++)
    if (number == (guint32) get_integer (self, op, i))
      return TRUE;

  return FALSE;
}

static SgGraalProgress
find_index (SgGraalMachine *self, const SgGraalOp *op, SgJavaValue *result)
{
  Span span = { .stride = op->scan.strides[0] };
  gint64 start = (gint32) get_integer (self, op, 3);
  gint64 length = MAX ((gint32) get_integer (self, op, 2) - start, 0);
  SgGraalProgress progress = find_span (
      self, sg_graal_get_operand (self, op, 0),
      (gint64) ((guint64) get_integer (self, op, 1) + start * span.stride), length, &span);

  *result = sg_java_int (-1);
  for (gint64 i = 0; progress == SG_GRAAL_DONE && i + op->scan.finds_pair < length; i++)
    if (is_wanted (self, op, &span, i))
      {
        *result = sg_java_int ((gint32) (start + i));
        break;
      }

  return progress;
}

/* Between Latin-1 and UTF-16. Compressing gives the length, or 0 if a character does not fit. */
static SgGraalProgress
recode (SgGraalMachine *self, const SgGraalOp *op, SgJavaValue *result)
{
  gboolean inflates = op->opcode == SG_OP_INFLATE;
  Span spans[] = { { .stride = inflates ? 1 : 2 }, { .stride = inflates ? 2 : 1 } };
  gint64 length = get_integer (self, op, 2);
  SgGraalProgress progress = find_spans (self, op, length, spans);
  gint64 i = 0;

  for (; progress == SG_GRAAL_DONE && i < length && read_span (self, &spans[0], i) <= G_MAXUINT8;
       i++)
    sg_java_heap_set_bytes (self->state.heap, spans[1].array, spans[1].start + i * spans[1].stride,
                            spans[1].stride, read_span (self, &spans[0], i));

  if (!inflates)
    *result = sg_java_int (i == length ? (gint32) length : 0);
  return progress;
}

static SgGraalProgress
hash_identity (SgGraalMachine *self, const SgGraalOp *op, SgJavaValue *result)
{
  return sg_graal_hash_identity (self, sg_graal_get_operand (self, op, 0).reference, result);
}

/* Takes an object or the VM's handle for its class. */
static SgGraalProgress
get_mirror (SgGraalMachine *self, const SgGraalOp *op, SgJavaValue *result)
{
  SgJavaValue value = sg_graal_get_operand (self, op, 0);

  if (value.reference == 0)
    return sg_graal_deoptimize (self, "NullCheckException");
  if (value.kind == SG_KIND_CLASS && value.bits > SG_CLASS_ELEMENT)
    return sg_graal_stop_at_vm_data (self);

  *result = sg_java_reference (sg_graal_get_mirror (
      self, value.kind == SG_KIND_CLASS
                ? value.class_name
                : sg_java_heap_get (self->state.heap, value.reference)->class_name));
  return result->reference != 0 ? SG_GRAAL_DONE : sg_graal_stop_at_full_heap (self);
}

/* The VM has no handle for a primitive type. */
SgGraalProgress
sg_graal_find_hub (SgGraalMachine *self, gsize mirror, SgJavaValue *result)
{
  const char *class_name = sg_java_mirror_get_class (self->state.heap, mirror);

  if (class_name == NULL)
    return sg_graal_stop_at_vm_data (self);

  *result = (SgJavaValue){ .kind = SG_KIND_CLASS };
  if (sg_java_type_from_name (class_name) == SG_JAVA_OBJECT)
    result->class_name = class_name;

  return SG_GRAAL_DONE;
}

SgGraalProgress
sg_graal_run_intrinsic (SgGraalMachine *self, const SgGraalOp *op, SgJavaValue *result)
{
  switch (op->opcode)
    {
    case SG_OP_GET_MIRROR:
      return get_mirror (self, op, result);
    case SG_OP_GET_HUB:
      return sg_graal_find_hub (self, sg_graal_get_operand (self, op, 0).reference, result);
    case SG_OP_HASH_IDENTITY:
      return hash_identity (self, op, result);
    case SG_OP_ARRAYS_EQUAL:
      return test_equal (self, op, result);
    case SG_OP_MISMATCH:
      return mismatch (self, op, result);
    case SG_OP_COMPARE_STRINGS:
      return compare (self, op, result);
    case SG_OP_INDEX_OF:
      return find_index (self, op, result);
    default:
      return recode (self, op, result);
    }
}
