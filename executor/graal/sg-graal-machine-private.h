#pragma once

#include "executor/graal/sg-graal-machine.h"
#include "executor/graal/sg-graal-state.h"
#include "util/sg-error.h"

G_BEGIN_DECLS

/* See sg-graal-builtins.h. */
typedef struct _SgBuiltin SgBuiltin;

/* The JVM's own limit. */
#define SG_GRAAL_MAX_DIMENSIONS 255

/* A node that is waiting for its operands, of which @n_ready are known to be there. */
typedef struct
{
  guint node;
  guint n_ready;
} SgGraalDemand;

/* The result that the user gave for the call at a step. */
typedef struct
{
  guint64 n_steps;
  char *typed;
} SgGraalAnswer;

struct _SgGraalMachine
{
  SgMachine parent_instance;

  SgGraalSignature *signature;
  SgLibrary *library;
  GStrv arguments;
  GPtrArray *statics;         /* of texts like "Map.size=3" */
  GHashTable *static_classes; /* the name of a static field that a run touched → its class */
  GHashTable *shared_indexes; /* a constant's content → its place in the state */

  GPtrArray *routines; /* the first is that of the machine's own graph */
  GHashTable *callees; /* holder → selector → what runs the method */
  guint n_counts;

  SgGraalState state;
  SgGraalCheckpoints *checkpoints;
  guint64 checkpoint_due;
  gboolean is_replaying;
  GArray *inputs;            /* of SgJavaValue: the arguments */
  SgJavaHeap *input_heap;    /* as it was at the start */
  gsize end_of_inputs;       /* their objects lie before this reference */
  SgJavaField wanted_static; /* what a run waits for, unless it is at a call */
  GArray *answers;           /* of SgGraalAnswer, in order */
  char *result;
  gboolean has_hidden_effects; /* those described so far hold a constant of unknown content */

  /* All that follows can be worked out from the state. */
  SgGraalFrame *frame; /* the innermost, with its instructions and slots */
  const SgGraalOp *ops;
  SgGraalSlot *slots;
  SgGraalDemand *demands; /* the last is the next node */
  guint n_demands;
  guint *stale; /* scratch space, as long as @demands: one more than the largest graph */
  guint scratch_length;

  SgPlace latest_place;
  SgJavaValue latest_value;
};

/* What running a node came to. */
typedef struct
{
  SgJavaValue value; /* of no kind if it has none */
  guint successor;
} SgGraalOutcome;

typedef enum
{
  SG_GRAAL_DONE,    /* go on as the outcome says */
  SG_GRAAL_MOVED,   /* the node ran, and has itself changed the frames or ended the run */
  SG_GRAAL_STOPPED, /* the node did not run, and the status says why */
} SgGraalProgress;

/* sg-graal-machine.c */
const SgGraalRoutine *sg_graal_get_main_routine (SgGraalMachine *self);

/* sg-graal-step.c */
gboolean sg_graal_step (SgGraalMachine *self);
void sg_graal_find_next (SgGraalMachine *self);
void sg_graal_focus (SgGraalMachine *self);
void sg_graal_complete (SgGraalMachine *self, guint node, const SgGraalOutcome *outcome);
void sg_graal_check_stamp (SgGraalMachine *self, guint node, SgJavaValue value);
void sg_graal_add_violation (SgGraalMachine *self,
                             SgPlace place,
                             const char *value,
                             const char *claim,
                             gboolean is_access,
                             const char *sentence);
gboolean sg_graal_can_compute (SgGraalMachine *self, const SgGraalOp *op);
gboolean sg_graal_compute (SgGraalMachine *self, const SgGraalOp *op, SgJavaValue *result);

/* The value of a node once the run has deoptimized, computed if it floats; of no kind if it has
 * none. */
SgJavaValue sg_graal_evaluate (SgGraalMachine *self, guint node);

/* sg-graal-frame-states.c */
GPtrArray *sg_graal_list_frame_states (SgGraalMachine *self);

/* sg-graal-calls.c */
const SgGraalRoutine *sg_graal_add_routine (SgGraalMachine *self, SgGraph *graph);
void sg_graal_push_frame (SgGraalMachine *self,
                          const SgGraalRoutine *routine,
                          const SgJavaValue *arguments,
                          guint n_arguments);
SgGraalProgress sg_graal_run_call (SgGraalMachine *self,
                                   const SgGraalOp *op,
                                   SgGraalOutcome *outcome);
SgGraalProgress sg_graal_run_exit (SgGraalMachine *self, const SgGraalOp *op);

/* sg-graal-objects.c */
SgGraalProgress sg_graal_run_object (SgGraalMachine *self,
                                     const SgGraalOp *op,
                                     SgGraalOutcome *outcome);

SgGraalProgress sg_graal_new_arrays (SgGraalMachine *self,
                                     const char *class_name,
                                     const SgJavaValue *lengths,
                                     guint rank,
                                     SgJavaValue *result);
SgGraalProgress sg_graal_load_field (SgGraalMachine *self,
                                     gsize object,
                                     const SgJavaField *field,
                                     guint64 moment,
                                     SgJavaValue *result);
SgGraalProgress sg_graal_store_field (SgGraalMachine *self,
                                      gsize object,
                                      const SgJavaField *field,
                                      SgJavaValue value);
SgGraalProgress sg_graal_check_coder (SgGraalMachine *self, gsize string);
SgGraalProgress sg_graal_check_cloneable (SgGraalMachine *self, gsize reference);
SgGraalProgress sg_graal_copy_array (SgGraalMachine *self, const SgJavaValue in[5]);

/* sg-graal-intrinsics.c */
SgGraalProgress sg_graal_run_intrinsic (SgGraalMachine *self,
                                        const SgGraalOp *op,
                                        SgJavaValue *result);
SgGraalProgress sg_graal_find_hub (SgGraalMachine *self, gsize mirror, SgJavaValue *result);

/* lowered/ */
SgGraalProgress sg_graal_run_lowered (SgGraalMachine *self,
                                      const SgGraalOp *op,
                                      SgGraalOutcome *outcome);
SgGraalProgress sg_graal_compare_classes (SgGraalMachine *self,
                                          SgJavaValue x,
                                          SgJavaValue y,
                                          SgJavaValue *result);
void sg_graal_take_moment (SgGraalMachine *self, guint slot);
char *sg_graal_describe_address (SgGraalMachine *self, SgJavaValue address);

/* sg-graal-statics.c: the last two return 0 if the heap is full. */
SgGraalProgress sg_graal_load_static (SgGraalMachine *self,
                                      const SgJavaField *field,
                                      SgJavaValue *result);
char *sg_graal_describe_statics (SgGraalMachine *self);
SgGraalProgress sg_graal_hash_identity (SgGraalMachine *self, gsize reference, SgJavaValue *result);
gsize sg_graal_get_constant (SgGraalMachine *self, const SgGraalAllocation *constant);
gsize sg_graal_get_mirror (SgGraalMachine *self, const char *class_name);

/* sg-graal-stops.c: each ends the run at the next node. Messages are prefixed with its name. */
SgGraalProgress sg_graal_stop (SgGraalMachine *self, SgError code, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
SgGraalProgress sg_graal_stop_at_fault (SgGraalMachine *self, const SgGraalOp *op);
SgGraalProgress sg_graal_stop_at_wrong_type (SgGraalMachine *self);
SgGraalProgress sg_graal_stop_at_constant (SgGraalMachine *self);
SgGraalProgress sg_graal_stop_at_unknown_subclass (SgGraalMachine *self,
                                                   const char *class_name,
                                                   const char *ancestor);
SgGraalProgress sg_graal_stop_at_vm_data (SgGraalMachine *self);
SgGraalProgress sg_graal_stop_at_full_heap (SgGraalMachine *self);
SgGraalProgress sg_graal_deoptimize (SgGraalMachine *self, const char *reason);

/* Turns a stop for want of a value into a question, if there is someone to ask. */
SgGraalProgress sg_graal_wait (SgGraalMachine *self);

static inline SgJavaValue
sg_graal_get_operand (const SgGraalMachine *self, const SgGraalOp *op, guint index)
{
  return self->slots[op->operands[index].slot].value;
}

static inline SgAnswer
sg_graal_is_subclass (const SgGraalMachine *self, const char *class_name, const char *ancestor)
{
  return sg_graal_hierarchy_ask (self->signature->hierarchy, class_name, ancestor);
}

static inline void
sg_graal_depend_on (SgGraalMachine *self, SgJavaLeeway leeway)
{
  if (self->state.leeway == SG_LEEWAY_NONE)
    self->state.leeway = leeway;
}

/* Counts the handling of @size bytes against the limit on steps. */
static inline void
sg_graal_charge (SgGraalMachine *self, gsize size)
{
  self->state.work += size / 256;
}

G_END_DECLS
