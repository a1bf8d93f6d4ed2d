#pragma once

#include "executor/graal/lowered/sg-graal-layout.h"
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

  /* Intrinsics. From the fourth on, they need a layout. */
  SG_OP_GET_MIRROR,
  SG_OP_GET_HUB,
  SG_OP_HASH_IDENTITY,
  SG_OP_ARRAYS_EQUAL,
  SG_OP_MISMATCH,
  SG_OP_COMPARE_STRINGS,
  SG_OP_INDEX_OF,
  SG_OP_INFLATE,
  SG_OP_COMPRESS,

  /* What lowering leaves, all after the first. */
  SG_OP_ADDRESS,
  SG_OP_CAST,
  SG_OP_REGISTER,
  SG_OP_STACK,
  SG_OP_READ,
  SG_OP_WRITE,
  SG_OP_SWAP,
  SG_OP_ZERO,
  SG_OP_COPY_BYTES,
  SG_OP_COPY_ELEMENTS,
  SG_OP_COPY_ANY,
  SG_OP_ALLOCATE,
  SG_OP_LOCK,
  SG_OP_IS_INSTANCE_OF_HUB,
} SgGraalOpcode;

/* What has addresses besides objects. Each stands where an object's reference would. */
typedef enum
{
  SG_REGION_NULL,
  SG_REGION_VM,
  SG_REGION_STACK,
} SgGraalRegion;

G_STATIC_ASSERT (SG_REGION_STACK < SG_JAVA_STATICS);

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
  guint is_memory_state : 1; /* a floating read names it, and so it has a @moment_slot */
  guint watches_heap : 1;    /* a floating read may have to look back past what it writes */
  guint initializes : 1;     /* except that all of that is the first content of new objects */
  guint moment_slot;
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
    struct
    {
      gint64 displacement;
      gint64 stride; /* of the last operand */
      gboolean zero_extends;
    } address;
    struct
    {
      guint8 strides[2];
      guint8 has_reals;
      guint8 finds_pair;
    } scan;
    SgGraalAccess access;
    SgGraalRegion region;
    SgJavaType copied_type;
    gint64 lock_depth; /* or -1 for the lengths of a new array */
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
  const SgGraalLayout *layout; /* or NULL, and then no address is followed */
  gboolean expects_wide_strings;

  /* After the nodes' own slots come their moments, the stack, and the phis' next values. */
  guint n_slots;
  guint first_stack_slot;
  guint first_aside;
  guint n_dimensions; /* the stack has these, and then the locks */
  guint n_locks;

  guint start; /* or SG_NONE */
  SgIndexes presets;

  /*< private >*/
  SgArena *arena;
  SgJavaNames *names;
  GPtrArray *methods;
} SgGraalProgram;

SgGraalProgram *sg_graal_program_new (SgGraph *graph, const SgGraalLayout *layout);
void sg_graal_program_free (SgGraalProgram *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgGraalProgram, sg_graal_program_free)

G_END_DECLS
