#pragma once

#include "executor/graal/sg-graal-stamp.h"
#include "executor/graal/sg-java-math.h"
#include "executor/graal/sg-java-method.h"
#include "model/sg-graph.h"

G_BEGIN_DECLS

/* A program is a graph made ready to run: one instruction for each node, at the same index, with
 * properties parsed and ports resolved. Making one never fails. A node that is unsupported or
 * malformed becomes a fault, which stops only a run that reaches it. */

typedef enum
{
  SG_OP_FAULT,
  SG_OP_PRESET, /* a constant, parameter or virtual object: never a step */

  SG_OP_PASS,
  SG_OP_IF,
  SG_OP_SWITCH,
  SG_OP_END,
  SG_OP_GUARD,
  SG_OP_DEOPTIMIZE,

  SG_OP_COPY,
  SG_OP_MATH,
  SG_OP_OVERFLOWS,
  SG_OP_CONDITIONAL,
  SG_OP_SHORT_CIRCUIT_OR,
  SG_OP_NOT,

  SG_OP_CALL,
  SG_OP_RETURN,
  SG_OP_UNWIND,
  SG_OP_CATCH,

  SG_OP_NEW_OBJECT,
  SG_OP_NEW_ARRAY,
  SG_OP_COMMIT,
  SG_OP_CLONE,
  SG_OP_BOX,
  SG_OP_UNBOX,
  SG_OP_LOAD_FIELD,
  SG_OP_STORE_FIELD,
  SG_OP_LOAD_ELEMENT,
  SG_OP_STORE_ELEMENT,
  SG_OP_ARRAY_LENGTH,
  SG_OP_ARRAY_COPY,
  SG_OP_NULL_CHECK,
  SG_OP_IS_NULL,
  SG_OP_IS_SAME,
  SG_OP_IS_INSTANCE,
  SG_OP_IS_ARRAY,
  SG_OP_LOAD_CLASS,
} SgGraalOpcode;

typedef enum
{
  SG_FAULT_CLASS,    /* the machine does not know the node's class */
  SG_FAULT_VARIANT,  /* or what this one asks for */
  SG_FAULT_PORT,     /* something is missing from the port named */
  SG_FAULT_PROPERTY, /* the property named is missing or makes no sense */
} SgGraalFault;

typedef struct
{
  guint slot;   /* a node, or a place where a phi's next value waits */
  guint8 kinds; /* the SgJavaKind flags that it may have */
} SgGraalOperand;

/* What to allocate. */
typedef struct
{
  const char *class_name;
  SgJavaShape shape;
  SgJavaType element_type;
  guint n_entries;           /* of a virtual object */
  const SgJavaField *fields; /* of a virtual instance */
  gboolean is_value_of;      /* of a virtual box */
  const char *content;       /* of a constant, if known: a literal, or the name of a class */
} SgGraalAllocation;

typedef struct
{
  SgJavaValue key;
  guint successor;
} SgGraalCase;

typedef enum
{
  SG_CALL_DIRECT,
  SG_CALL_VIRTUAL,
  SG_CALL_MATH,
  SG_CALL_NOTHING,
  SG_CALL_THROWABLE, /* fills in an exception's message or stack trace */
} SgGraalCallKind;

typedef struct
{
  SgGraalOpcode opcode;
  guint is_fixed : 1;    /* control passes through it */
  guint is_floating : 1; /* it runs when its value is needed */
  guint negates_x : 1;
  guint negates_y : 1;
  guint8 input_bits; /* of a conversion between integers */
  SgMathOperator math;
  guint n_operands;
  const SgGraalOperand *operands;
  SgIndexes successors;
  SgIndexes followers; /* the phis, allocated objects and floating guards that run right after it */
  SgIndexes users;     /* the floating nodes that have it as an operand */
  SgGraalStamp stamp;
  union
  {
    struct
    {
      SgGraalFault kind;
      const char *detail;
    } fault;
    struct
    {
      SgJavaValue value;
      gint64 parameter;                    /* or -1 */
      const SgGraalAllocation *allocation; /* of a virtual object */
    } preset;
    struct
    {
      const SgGraalCase *cases; /* followed by the default */
      guint n_cases;
    } table;
    struct
    {
      const SgJavaMethod *method;
      SgGraalCallKind kind;
    } call;
    const char *reason;
    SgJavaField field;
    SgJavaType boxed_type;
    SgGraalAllocation allocation;
    SgGraalStamp checked;
    guint n_objects; /* how many of a commit's operands are its virtual objects */
  };
} SgGraalOp;

typedef struct
{
  SgGraph *graph;
  SgGraalOp *ops;
  guint n_slots; /* the nodes, and after them the phis' next values */
  guint start;   /* or SG_NONE */
  SgIndexes presets;

  /*< private >*/
  SgArena *arena;
  SgJavaNames *names;
  GPtrArray *methods;
} SgGraalProgram;

SgGraalProgram *sg_graal_program_new (SgGraph *graph);
void sg_graal_program_free (SgGraalProgram *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgGraalProgram, sg_graal_program_free)

G_END_DECLS
