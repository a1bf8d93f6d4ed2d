/* Reads the nodes that lowering leaves, and connects floating reads with their memory states. */

#include "config.h"

#include "executor/graal/sg-graal-program-private.h"

gboolean
sg_graal_decode_address (SgGraalDecoder *self)
{
  const SgValue *displacement = sg_graal_node_get_property (self->node, "displacement");
  SgGraalOp *op = self->op;

  op->address.stride = 1;
  op->address.zero_extends = TRUE;
  if (displacement == NULL || displacement->kind != SG_VALUE_INTEGER)
    return sg_graal_op_set_fault (op, SG_FAULT_PROPERTY, "displacement");

  op->address.displacement = displacement->integer;
  if (sg_graal_node_get_input (self->node, "index") != SG_NONE)
    op->address.stride = sg_graal_address_get_stride (self->node);

  return op->address.stride > 0 || sg_graal_op_set_fault (op, SG_FAULT_PROPERTY, "stride");
}

gboolean
sg_graal_decode_offset_address (SgGraalDecoder *self)
{
  self->op->address.stride = 1;
  return TRUE;
}

gboolean
sg_graal_decode_access (SgGraalDecoder *self)
{
  SgGraalAccess *access = &self->op->access;

  if (!sg_graal_access_init (access, self->node))
    return sg_graal_op_set_fault (self->op, SG_FAULT_PROPERTY, "location");
  if (self->program->layout == NULL)
    return sg_graal_op_set_fault (self->op, SG_FAULT_VARIANT, access->name);

  if (access->location == SG_LOCATION_FIELD)
    access->field = sg_graal_layout_find_field (self->program->layout, access->name);
  if (access->location == SG_LOCATION_FIELD && access->field == NULL)
    access->location = SG_LOCATION_UNKNOWN;
  if (self->op->opcode == SG_OP_SWAP && sg_graal_node_is (self->node, "LogicCompareAndSwapNode"))
    self->op->negates_x = TRUE;

  return TRUE;
}

/* In old releases a barrier may stand for the null check of its write. */
gboolean
sg_graal_decode_barrier (SgGraalDecoder *self)
{
  if (!sg_graal_node_get_flag (self->node, "nullCheck"))
    return TRUE;

  self->op->opcode = SG_OP_NULL_CHECK;
  return sg_graal_decoder_add_inputs (self, self->node, "w:address");
}

gboolean
sg_graal_decode_register (SgGraalDecoder *self)
{
  const char *name = sg_graal_node_get_text (self->node, "register");

  if (name == NULL)
    return sg_graal_op_set_fault (self->op, SG_FAULT_PROPERTY, "register");

  if (g_str_equal (name, "rsp") || g_str_equal (name, "sp"))
    self->op->region = SG_REGION_STACK;
  else if (g_str_equal (name, "r15") || g_str_equal (name, "r28"))
    self->op->region = SG_REGION_VM;
  else if (!g_str_equal (name, "r12"))
    return sg_graal_op_set_fault (self->op, SG_FAULT_VARIANT, name);

  return TRUE;
}

/* A frame's stack has the lengths of a new array, and then the locks. */
gboolean
sg_graal_decode_stack (SgGraalDecoder *self)
{
  gboolean is_lock = !sg_graal_node_is (self->node, "DimensionsNode");
  const char *key = is_lock ? "lockDepth" : "rank";
  gint64 number = sg_graal_node_get_integer (self->node, key);

  if (number < 0 || number > G_MAXUINT8)
    return sg_graal_op_set_fault (self->op, SG_FAULT_PROPERTY, key);

  self->op->lock_depth = is_lock ? number : -1;
  if (is_lock)
    self->program->n_locks = MAX (self->program->n_locks, number + 1);
  else
    self->program->n_dimensions = MAX (self->program->n_dimensions, number);

  return TRUE;
}

gboolean
sg_graal_decode_dynamic_test (SgGraalDecoder *self)
{
  self->op->checked = (SgGraalStamp){
    .excludes_zero = !sg_graal_node_get_flag (self->node, "allowNull"),
    .is_exact = sg_graal_node_get_flag (self->node, "exact"),
  };
  return TRUE;
}

gboolean
sg_graal_decode_element_copy (SgGraalDecoder *self)
{
  self->op->copied_type =
      sg_java_type_from_name (sg_graal_node_get_enum (self->node, "elementKind") ?: "void");

  return self->op->copied_type != SG_JAVA_VOID ||
         sg_graal_op_set_fault (self->op, SG_FAULT_PROPERTY, "elementKind");
}

/* A stub that copies is named like "intDisjointArraycopy". */
static SgJavaType
get_copied_type (const char *name)
{
  g_autofree char *type = g_strndup (name, 1 + strcspn (name + 1, "ACD"));

  return sg_java_type_from_name (type) != SG_JAVA_OBJECT || g_str_equal (type, "Object")
             ? sg_java_type_from_name (type)
             : SG_JAVA_VOID;
}

gboolean
sg_graal_decode_stub (SgGraalDecoder *self, const char *descriptor)
{
  static const struct
  {
    const char *pattern;
    SgGraalOpcode opcode;
    const char *kinds; /* of the arguments, as for a class of node */
  } stubs[] = {
    { "new_instance*", SG_OP_ALLOCATE, "c" },
    { "new_array*", SG_OP_ALLOCATE, "ci" },
    { "new_multi_array*", SG_OP_ALLOCATE, "cii" },
    { "identity_hashcode", SG_OP_HASH_IDENTITY, "r" },
    { "monitorenter", SG_OP_LOCK, "ri" },
    { "monitorexit", SG_OP_PASS, "ri" },
    { "write_barrier_p*", SG_OP_PASS, "a" },
    { "ObjectCheckcastArraycopy*", SG_OP_COPY_BYTES, "wwiaa" },
    { "?*Arraycopy*", SG_OP_COPY_BYTES, "wwi" },
    { "generic_arraycopy", SG_OP_COPY_ANY, "wiwii" },
  };
  const char *brace = strchr (descriptor, '{');
  const char *start = brace != NULL ? brace + 1 : descriptor;
  g_autofree char *name = g_strndup (start, strcspn (start, "("));
  guint i = 0;

  while (i < G_N_ELEMENTS (stubs) && !g_pattern_match_simple (stubs[i].pattern, name))
    i++;
  if (i == G_N_ELEMENTS (stubs) || self->program->layout == NULL)
    return sg_graal_op_set_fault (self->op, SG_FAULT_VARIANT, descriptor);

  self->op->opcode = stubs[i].opcode;
  if (stubs[i].opcode == SG_OP_COPY_BYTES)
    self->op->copied_type = get_copied_type (name);
  if (!sg_graal_decoder_add_inputs (self, self->node, "a:arguments*"))
    return FALSE;
  if (self->operands->len != strlen (stubs[i].kinds) ||
      (stubs[i].opcode == SG_OP_COPY_BYTES && self->op->copied_type == SG_JAVA_VOID))
    return sg_graal_op_set_fault (self->op, SG_FAULT_VARIANT, descriptor);

  for (guint j = 0; j < self->operands->len; j++)
    g_array_index (self->operands, SgGraalOperand, j).kinds =
        sg_graal_get_accepted_kinds (stubs[i].kinds[j]);

  return TRUE;
}

/* Gives @node a slot for the moment that it stands for, and adds those that it passes on to @due.
 */
static void
add_memory_state (SgGraalProgram *self, guint node, GArray *due)
{
  SgGraalNode state = { self->graph, node };
  SgGraalOp *op = &self->ops[node];

  if (op->is_memory_state)
    return;

  op->is_memory_state = TRUE;
  op->moment_slot = op->is_fixed ? self->n_slots++ : node;
  if (sg_graal_node_is (state, "MemoryPhiNode"))
    sg_graal_node_list_inputs (state, "values", due);
  else if (sg_graal_node_is (state, "MemoryProxyNode"))
    sg_graal_node_list_inputs (state, "value", due);
}

void
sg_graal_program_find_memory_states (SgGraalProgram *self)
{
  g_autoptr (GArray) due = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < self->graph->n_nodes; i++)
    if (self->ops[i].opcode == SG_OP_READ && self->ops[i].n_operands > 1)
      g_array_append_vals (due, &self->ops[i].operands[1].slot, 1);

  for (guint i = 0; i < due->len; i++)
    add_memory_state (self, g_array_index (due, guint, i), due);

  for (guint i = 0; due->len > 0 && i < self->graph->n_nodes; i++)
    if (self->ops[i].is_fixed)
      {
        self->ops[i].watches_heap = TRUE;
        self->ops[i].initializes = sg_graal_node_initializes ((SgGraalNode){ self->graph, i });
      }
}

void
sg_graal_program_link_moments (SgGraalProgram *self)
{
  for (guint i = 0; i < self->graph->n_nodes; i++)
    for (guint j = 0; j < self->ops[i].n_operands; j++)
      {
        SgGraalOperand *operand = (SgGraalOperand *) &self->ops[i].operands[j];

        if (operand->kinds == SG_KIND_MOMENT && self->ops[operand->slot].is_memory_state)
          operand->slot = self->ops[operand->slot].moment_slot;
      }
}
