#pragma once

#include "executor/graal/sg-graal-node.h"
#include "executor/graal/sg-graal-program.h"

G_BEGIN_DECLS

/* The node that is being turned into an instruction. */
typedef struct
{
  SgGraalProgram *program;
  SgGraalNode node;
  SgGraalOp *op;
  GArray *operands; /* of SgGraalOperand */
} SgGraalDecoder;

/* Returns FALSE after making the instruction a fault. */
typedef gboolean (*SgGraalDecodeFunc) (SgGraalDecoder *self);

/* How to run a class of node.
 *
 * @inputs names the ports of the operands, separated by spaces. Each starts with a letter for what
 * it accepts and a colon: i for integers, n for numbers, r for references, t for
 * truths, c for classes, p for those and references, w for addresses, m for memory states, a for
 * anything. A final ? marks one that may be empty, and
 * a final * a list.
 *
 * @successors names the successor ports likewise, and is NULL unless the node is fixed. */
typedef struct
{
  const char *name; /* without its package and the final “Node” */
  SgGraalOpcode opcode;
  const char *inputs;
  const char *successors;
  SgMathOperator math;
  SgGraalDecodeFunc decode;
} SgGraalClass;

/* NULL for a class that does not run. */
const SgGraalClass *sg_graal_class_find (const char *simple_class);

guint8 sg_graal_get_accepted_kinds (char letter);
gboolean sg_graal_op_set_fault (SgGraalOp *op, SgGraalFault kind, const char *detail);
gboolean sg_graal_decoder_add_inputs (SgGraalDecoder *self, SgGraalNode node, const char *inputs);
SgIndexes sg_graal_program_keep_indexes (SgGraalProgram *self, const GArray *indexes);

/* Connects ends with phis, and gives the nodes that must run at a certain point their place. */
void sg_graal_program_schedule (SgGraalProgram *self);

/* Adds to a constant object's allocation what @value, its property, says of its content. */
void sg_graal_decode_content (SgGraalDecoder *self, const char *value);

/* The first gives memory states their slots, and comes before the schedule. The second makes the
 * operands that name them refer to those slots, and comes last. */
void sg_graal_program_find_memory_states (SgGraalProgram *self);
void sg_graal_program_link_moments (SgGraalProgram *self);

/* For a call to one of the VM's routines that handle memory. */
gboolean sg_graal_decode_stub (SgGraalDecoder *self, const char *descriptor);

/* For the table of classes. */
gboolean sg_graal_decode_strides (SgGraalDecoder *self);
gboolean sg_graal_decode_array_equals (SgGraalDecoder *self);
gboolean sg_graal_decode_index_of (SgGraalDecoder *self);
gboolean sg_graal_decode_index_address (SgGraalDecoder *self);
gboolean sg_graal_decode_typed_access (SgGraalDecoder *self);
gboolean sg_graal_decode_address (SgGraalDecoder *self);
gboolean sg_graal_decode_offset_address (SgGraalDecoder *self);
gboolean sg_graal_decode_access (SgGraalDecoder *self);
gboolean sg_graal_decode_barrier (SgGraalDecoder *self);
gboolean sg_graal_decode_register (SgGraalDecoder *self);
gboolean sg_graal_decode_stack (SgGraalDecoder *self);
gboolean sg_graal_decode_dynamic_test (SgGraalDecoder *self);
gboolean sg_graal_decode_element_copy (SgGraalDecoder *self);
gboolean sg_graal_decode_constant (SgGraalDecoder *self);
gboolean sg_graal_decode_logic_constant (SgGraalDecoder *self);
gboolean sg_graal_decode_parameter (SgGraalDecoder *self);
gboolean sg_graal_decode_comparison (SgGraalDecoder *self);
gboolean sg_graal_decode_three_way (SgGraalDecoder *self);
gboolean sg_graal_decode_width (SgGraalDecoder *self);
gboolean sg_graal_decode_amd64_conversion (SgGraalDecoder *self);
gboolean sg_graal_decode_operation (SgGraalDecoder *self);
gboolean sg_graal_decode_or (SgGraalDecoder *self);
gboolean sg_graal_decode_guard (SgGraalDecoder *self);
gboolean sg_graal_decode_switch (SgGraalDecoder *self);
gboolean sg_graal_decode_call (SgGraalDecoder *self);
gboolean sg_graal_decode_foreign_call (SgGraalDecoder *self);
gboolean sg_graal_decode_field (SgGraalDecoder *self);
gboolean sg_graal_decode_box (SgGraalDecoder *self);
gboolean sg_graal_decode_instance_of (SgGraalDecoder *self);
gboolean sg_graal_decode_allocation (SgGraalDecoder *self);
gboolean sg_graal_decode_exception (SgGraalDecoder *self);
gboolean sg_graal_decode_virtual (SgGraalDecoder *self);
gboolean sg_graal_decode_commit (SgGraalDecoder *self);

G_END_DECLS
