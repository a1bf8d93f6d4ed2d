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
 * truths, p for references and classes, a for anything. A final ? marks one that may be empty, and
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

gboolean sg_graal_op_set_fault (SgGraalOp *op, SgGraalFault kind, const char *detail);
gboolean sg_graal_decoder_add_inputs (SgGraalDecoder *self, SgGraalNode node, const char *inputs);
SgIndexes sg_graal_program_keep_indexes (SgGraalProgram *self, const GArray *indexes);

/* Connects ends with phis, and gives the nodes that must run at a certain point their place. */
void sg_graal_program_schedule (SgGraalProgram *self);

/* Adds to a constant object's allocation what @value, its property, says of its content. */
void sg_graal_decode_content (SgGraalDecoder *self, const char *value);

/* For the table of classes. */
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
