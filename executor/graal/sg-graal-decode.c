/* Reads the properties that say what a node of a known class does. */

#include "config.h"

#include "executor/graal/sg-graal-program-private.h"

#include "executor/graal/sg-java-classes.h"
#include "executor/graal/sg-java-literal.h"

static gboolean
reject (SgGraalDecoder *self, const char *key)
{
  return sg_graal_op_set_fault (self->op, SG_FAULT_PROPERTY, key);
}

static gboolean
decline (SgGraalDecoder *self, const char *variant)
{
  return sg_graal_op_set_fault (self->op, SG_FAULT_VARIANT, variant);
}

static gboolean
preset (SgGraalDecoder *self, SgJavaValue value)
{
  self->op->preset.value = value;
  self->op->preset.parameter = -1;
  return TRUE;
}

/* For a constant whose exact bits are not given. */
static gboolean
decode_digits (SgGraalDecoder *self)
{
  g_autofree char *digits = NULL;
  const SgValue *raw = sg_graal_node_get_property (self->node, "rawvalue");
  g_autoptr (SgJavaHeap) heap = sg_java_heap_new ();
  SgJavaValue value;

  if (raw == NULL ||
      !sg_java_parse_literal (heap, sg_graal_stamp_get_class (&self->op->stamp), NULL, NULL,
                              digits = sg_value_to_text (raw), &value, NULL))
    return reject (self, "value");

  return preset (self, value);
}

/* The value is like "double[0.5|0x3fe0000000000000]". */
static gboolean
decode_number (SgGraalDecoder *self, const char *text)
{
  SgJavaValue value = { .kind = self->op->stamp.kind, .bits = self->op->stamp.bits };
  const char *hex = text != NULL ? g_strrstr (text, "|0x") : NULL;
  guint64 pattern;

  if (hex == NULL)
    return decode_digits (self);

  pattern = g_ascii_strtoull (hex + 1, NULL, 16);
  if (value.kind == SG_KIND_REAL)
    value.real = sg_java_real_from_pattern (pattern, value.bits);
  else
    value.integer = sg_java_sign_extend (pattern, value.bits);

  return preset (self, value);
}

/* The value is like "meta{HotSpotType<[I, resolved>}". */
static gboolean
decode_class_constant (SgGraalDecoder *self, const char *text)
{
  const char *start = strstr (text, "Type<");
  g_autofree char *name = NULL;

  if (start == NULL)
    return decline (self, text);

  start += strlen ("Type<");
  name = g_strndup (start, strcspn (start, ","));
  return preset (self,
                 (SgJavaValue){ .class_name = sg_java_intern_class (name), .kind = SG_KIND_CLASS });
}

gboolean
sg_graal_decode_constant (SgGraalDecoder *self)
{
  const char *text = sg_graal_node_get_text (self->node, "value");
  SgGraalOp *op = self->op;

  if (op->stamp.kind & SG_KIND_NUMBER)
    return decode_number (self, text);
  if (text == NULL)
    return reject (self, "value");
  if (op->stamp.kind == SG_KIND_NONE)
    return decline (self, text);
  if (g_str_equal (text, "Object[null]") || g_str_equal (text, "NarrowOop[null]"))
    return preset (self, (SgJavaValue){ .kind = op->stamp.kind });
  if (op->stamp.kind == SG_KIND_CLASS)
    return decode_class_constant (self, text);

  op->opcode = SG_OP_NEW_OBJECT;
  op->allocation = (SgGraalAllocation){ op->stamp.class_name, SG_OBJECT_CONSTANT };
  sg_graal_decode_content (self, text);
  return TRUE;
}

gboolean
sg_graal_decode_logic_constant (SgGraalDecoder *self)
{
  return preset (self, sg_java_truth (sg_graal_node_get_flag (self->node, "value")));
}

gboolean
sg_graal_decode_parameter (SgGraalDecoder *self)
{
  self->op->preset.parameter = sg_graal_node_get_integer (self->node, "index");

  return self->op->preset.parameter >= 0 || reject (self, "index");
}

gboolean
sg_graal_decode_comparison (SgGraalDecoder *self)
{
  SgGraalOperand *operands = (SgGraalOperand *) self->operands->data;
  SgGraalOp *op = self->op;

  /* Classes are also compared as words. */
  if (op->math == SG_MATH_EQUAL &&
      sg_graal_node_is ((SgGraalNode){ self->node.graph, operands[0].slot }, "PointerCastNode"))
    {
      op->opcode = SG_OP_IS_SAME;
      operands[0].kinds = operands[1].kinds = SG_KIND_CLASS;
    }

  if (sg_graal_node_get_flag (self->node, "unorderedIsTrue"))
    op->math = op->math == SG_MATH_EQUAL ? SG_MATH_EQUAL_OR_UNORDERED : SG_MATH_LESS_OR_UNORDERED;

  /* Logic nodes have no stamp of their own. */
  op->stamp = (SgGraalStamp){ .kind = SG_KIND_TRUTH, .bits = 32 };
  return TRUE;
}

/* Old releases have one class for integers and reals. */
gboolean
sg_graal_decode_three_way (SgGraalDecoder *self)
{
  guint x = g_array_index (self->operands, SgGraalOperand, 0).slot;

  if (self->program->ops[x].stamp.kind == SG_KIND_REAL)
    self->op->math = sg_graal_node_get_flag (self->node, "isUnorderedLess")
                         ? SG_MATH_COMPARE_UNORDERED_LESS
                         : SG_MATH_COMPARE_UNORDERED_GREATER;
  else if (sg_graal_node_get_flag (self->node, "unsigned"))
    self->op->math = SG_MATH_UNSIGNED_COMPARE;

  return TRUE;
}

gboolean
sg_graal_decode_width (SgGraalDecoder *self)
{
  gint64 bits = sg_graal_node_get_integer (self->node, "inputBits");

  if (bits < 1 || bits > 64)
    return reject (self, "inputBits");

  self->op->input_bits = bits;
  g_array_index (self->operands, SgGraalOperand, 0).kinds = SG_KIND_INTEGER;
  return TRUE;
}

gboolean
sg_graal_decode_amd64_conversion (SgGraalDecoder *self)
{
  if (self->op->stamp.kind == SG_KIND_INTEGER)
    self->op->math = SG_MATH_CONVERT_AMD64;

  return TRUE;
}

static gboolean
choose_operation (SgGraalDecoder *self, const char *name)
{
  static const struct
  {
    const char *name;
    SgMathOperator math;
  } operations[] = {
    { "NEAREST", SG_MATH_RINT },
    { "DOWN", SG_MATH_FLOOR },
    { "UP", SG_MATH_CEIL },
    { "TRUNCATE", SG_MATH_TRUNCATE },
    { "SIN", SG_MATH_SIN },
    { "COS", SG_MATH_COS },
    { "TAN", SG_MATH_TAN },
    { "EXP", SG_MATH_EXP },
    { "LOG", SG_MATH_LOG },
    { "LOG10", SG_MATH_LOG10 },
    { "POW", SG_MATH_POW },
    { "FREM", SG_MATH_REMAINDER },
    { "DREM", SG_MATH_REMAINDER },
    { "IS_FINITE", SG_MATH_IS_FINITE },
    { "IS_INFINITE", SG_MATH_IS_INFINITE },
  };

  /* Java's own conversions, such as D2I, and not the unsigned ones, such as D2UI. */
  if (self->op->math == SG_MATH_CONVERT && strlen (name) == 3 && name[1] == '2')
    return TRUE;

  for (guint i = 0; i < G_N_ELEMENTS (operations); i++)
    if (g_ascii_strcasecmp (operations[i].name, name) == 0)
      {
        self->op->math = operations[i].math;
        return TRUE;
      }

  return decline (self, sg_arena_strdup (self->program->arena, name));
}

gboolean
sg_graal_decode_operation (SgGraalDecoder *self)
{
  static const char *const keys[] = { "operation", "mode", "op" };

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    if (sg_graal_node_get_enum (self->node, keys[i]) != NULL)
      return choose_operation (self, sg_graal_node_get_enum (self->node, keys[i]));

  return reject (self, "op");
}

gboolean
sg_graal_decode_or (SgGraalDecoder *self)
{
  self->op->negates_x = sg_graal_node_get_flag (self->node, "xNegated");
  self->op->negates_y = sg_graal_node_get_flag (self->node, "yNegated");
  return TRUE;
}

gboolean
sg_graal_decode_guard (SgGraalDecoder *self)
{
  self->op->negates_x = sg_graal_node_get_flag (self->node, "negated");
  self->op->reason = sg_graal_node_get_enum (self->node, "reason");
  return TRUE;
}

static const SgValue *
get_array (SgGraalDecoder *self, const char *key)
{
  const SgValue *value = sg_graal_node_get_property (self->node, key);

  return value != NULL && value->kind == SG_VALUE_ARRAY ? value : NULL;
}

static gboolean
decode_key (const SgValue *value, SgJavaValue *key)
{
  const char *class_name = sg_value_peek_text (value, SG_TEXT_FULL);

  if (class_name != NULL)
    *key = (SgJavaValue){ .class_name = sg_java_intern_class (class_name), .kind = SG_KIND_CLASS };
  else if (value->kind == SG_VALUE_INTEGER)
    *key = sg_java_int ((gint32) value->integer);

  return key->kind != SG_KIND_NONE;
}

gboolean
sg_graal_decode_switch (SgGraalDecoder *self)
{
  const SgValue *keys = get_array (self, "keys");
  const SgValue *targets = get_array (self, "keySuccessors");
  SgGraalCase *cases;

  if (keys == NULL || targets == NULL || targets->n_items != keys->n_items + 1)
    return reject (self, "keys");

  cases = sg_arena_new0 (self->program->arena, SgGraalCase, targets->n_items);
  for (guint i = 0; i < targets->n_items; i++)
    {
      if (i < keys->n_items && !decode_key (&keys->items[i], &cases[i].key))
        return reject (self, "keys");
      if (targets->items[i].kind != SG_VALUE_INTEGER ||
          (guint64) targets->items[i].integer >= self->op->successors.n_items)
        return reject (self, "keySuccessors");

      cases[i].successor = targets->items[i].integer;
    }

  self->op->table.cases = cases;
  self->op->table.n_cases = keys->n_items;
  return TRUE;
}

static gboolean
takes_only_numbers (const SgJavaMethod *method)
{
  for (guint i = 0; i < method->parameters->len; i++)
    if (sg_java_type_from_name (method->parameters->pdata[i]) == SG_JAVA_OBJECT)
      return FALSE;

  return method->result_type != SG_JAVA_OBJECT && method->result_type != SG_JAVA_VOID;
}

static SgGraalCallKind
classify_call (const SgJavaMethod *method, const char *invoke_kind, SgMathOperator *math)
{
  gboolean is_constructor = !method->is_static && g_str_equal (method->name, "<init>");

  if (is_constructor && (g_str_equal (method->holder, "java.lang.Object") ||
                         g_str_equal (method->holder, "java.lang.Record")))
    return SG_CALL_NOTHING;
  if ((is_constructor || (!method->is_static && g_str_equal (method->name, "fillInStackTrace"))) &&
      sg_java_is_known_throwable (method->holder))
    return SG_CALL_THROWABLE;
  if (takes_only_numbers (method) &&
      sg_java_math_find_method (method->holder, method->name, method->parameters->len, math))
    return SG_CALL_MATH;

  return method->is_static || g_strcmp0 (invoke_kind, "Special") == 0 ? SG_CALL_DIRECT
                                                                      : SG_CALL_VIRTUAL;
}

gboolean
sg_graal_decode_call (SgGraalDecoder *self)
{
  SgGraalNode target = sg_graal_node_follow (self->node, "callTarget");
  SgGraalOp *op = self->op;
  SgJavaMethod *method;

  /* A node that the compiler put in place of a call is its own target. */
  if (target.index == SG_NONE &&
      !g_str_has_prefix (sg_node_get_simple_class (&target.graph->nodes[self->node.index]),
                         "Invoke"))
    target = self->node;
  if (target.index == SG_NONE)
    return sg_graal_op_set_fault (op, SG_FAULT_PORT, "callTarget");

  method = sg_java_method_new (sg_graal_node_get_property (target, "targetMethod"));
  if (method == NULL)
    return decline (self, target.graph->nodes[target.index].name);

  g_ptr_array_add (self->program->methods, method);
  if (!sg_graal_decoder_add_inputs (self, target, "a:arguments*"))
    return FALSE;
  if (self->operands->len != method->parameters->len)
    return sg_graal_op_set_fault (op, SG_FAULT_PORT, "arguments");

  op->call.method = method;
  op->call.kind = classify_call (method, sg_graal_node_get_enum (target, "invokeKind"), &op->math);
  for (guint i = 0; i < self->operands->len; i++)
    g_array_index (self->operands, SgGraalOperand, i).kinds =
        sg_java_type_get_default (sg_java_type_from_name (method->parameters->pdata[i])).kind;

  return TRUE;
}

/* Lowering turns a few nodes into calls to the VM, such as "arithmeticSin(double)double". */
gboolean
sg_graal_decode_foreign_call (SgGraalDecoder *self)
{
  const char *descriptor = sg_graal_node_get_text (self->node, "descriptor");
  const char *start = descriptor != NULL ? strstr (descriptor, "arithmetic") : NULL;
  g_autofree char *operation = NULL;

  if (descriptor == NULL)
    return reject (self, "descriptor");
  if (strstr (descriptor, "create") != NULL && self->op->stamp.kind == SG_KIND_REFERENCE &&
      sg_java_is_known_throwable (self->op->stamp.class_name))
    return sg_graal_decode_exception (self);
  if (start == NULL)
    return sg_graal_decode_stub (self, descriptor);

  start += strlen ("arithmetic");
  operation = g_strndup (start, strcspn (start, "("));
  return choose_operation (self, operation) &&
         sg_graal_decoder_add_inputs (self, self->node, "n:arguments*");
}

gboolean
sg_graal_decode_field (SgGraalDecoder *self)
{
  const SgValue *field = sg_graal_node_get_property (self->node, "field");

  if (!sg_java_field_init (&self->op->field, field))
    return reject (self, "field");

  return field->symbol->is_static || sg_graal_decoder_add_inputs (self, self->node, "r:object");
}

gboolean
sg_graal_decode_box (SgGraalDecoder *self)
{
  const char *name = sg_graal_node_get_enum (self->node, "boxingKind");

  self->op->boxed_type = name != NULL ? sg_java_type_from_name (name) : SG_JAVA_VOID;

  return sg_java_type_get_box (self->op->boxed_type) != NULL || reject (self, "boxingKind");
}

gboolean
sg_graal_decode_instance_of (SgGraalDecoder *self)
{
  self->op->checked = sg_graal_stamp_parse (sg_graal_node_get_text (self->node, "checkedStamp"));

  return self->op->checked.kind == SG_KIND_REFERENCE || reject (self, "checkedStamp");
}

/* An allocation's stamp is exact, and the one place where every class of node names the class. */
static gboolean
describe_allocation (SgGraalDecoder *self, gboolean is_array, SgGraalAllocation *allocation)
{
  const SgGraalStamp *stamp = &self->op->stamp;
  const char *element_class;

  if (stamp->kind != SG_KIND_REFERENCE)
    return reject (self, "stamp");

  element_class = sg_java_get_element_class (stamp->class_name);
  *allocation = (SgGraalAllocation){
    .class_name = stamp->class_name,
    .shape = is_array ? SG_OBJECT_ARRAY : SG_OBJECT_INSTANCE,
    .element_type = element_class != NULL ? sg_java_type_from_name (element_class) : SG_JAVA_VOID,
  };

  return is_array == (allocation->element_type != SG_JAVA_VOID) || reject (self, "stamp");
}

gboolean
sg_graal_decode_allocation (SgGraalDecoder *self)
{
  return describe_allocation (self, self->op->opcode == SG_OP_NEW_ARRAY, &self->op->allocation);
}

gboolean
sg_graal_decode_exception (SgGraalDecoder *self)
{
  self->op->opcode = SG_OP_NEW_OBJECT;
  if (!sg_graal_decode_allocation (self))
    return FALSE;

  self->op->allocation.shape = SG_OBJECT_PARTIAL;
  return TRUE;
}

static gboolean
decode_virtual_fields (SgGraalDecoder *self, SgGraalAllocation *allocation)
{
  const SgValue *symbols = get_array (self, "fields");
  SgJavaField *fields;

  if (symbols == NULL)
    return reject (self, "fields");

  fields = sg_arena_new0 (self->program->arena, SgJavaField, symbols->n_items);
  for (guint i = 0; i < symbols->n_items; i++)
    if (!sg_java_field_init (&fields[i], &symbols->items[i]))
      return reject (self, "fields");

  allocation->fields = fields;
  allocation->n_entries = symbols->n_items;
  return TRUE;
}

gboolean
sg_graal_decode_virtual (SgGraalDecoder *self)
{
  SgGraalAllocation *allocation = sg_arena_new0 (self->program->arena, SgGraalAllocation, 1);
  gboolean is_array = sg_graal_node_is (self->node, "VirtualArrayNode");
  gint64 length = sg_graal_node_get_integer (self->node, "length");

  if (!describe_allocation (self, is_array, allocation))
    return FALSE;
  if (is_array && (length < 0 || length > G_MAXINT32))
    return reject (self, "length");

  if (is_array)
    allocation->n_entries = length;
  else if (!decode_virtual_fields (self, allocation))
    return FALSE;

  allocation->is_value_of = sg_graal_node_is (self->node, "VirtualBoxingNode");
  self->op->preset.allocation = allocation;
  return preset (self, (SgJavaValue){ .kind = SG_KIND_VIRTUAL });
}

gboolean
sg_graal_decode_commit (SgGraalDecoder *self)
{
  self->op->n_objects = self->operands->len;

  return sg_graal_decoder_add_inputs (self, self->node, "a:values*");
}
