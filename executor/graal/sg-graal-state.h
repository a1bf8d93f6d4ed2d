#pragma once

#include "executor/graal/sg-graal-program.h"
#include "executor/graal/sg-java-leeway.h"

G_BEGIN_DECLS

/* A program as one machine runs it. */
typedef struct
{
  SgGraalProgram *program;
  guint first_count;     /* where its nodes' run counts start */
  SgGraalLayout *layout; /* a callee's own, if it needs one */
} SgGraalRoutine;

typedef struct
{
  SgJavaValue value; /* the latest, or of no kind */
  gboolean is_fresh; /* none of its operands has changed since */
} SgGraalSlot;

/* One call. After the fixed node @passed come its followers, and then @target. */
typedef struct
{
  const SgGraalRoutine *routine;
  guint first_slot;
  guint passed; /* or SG_NONE */
  guint n_followed;
  guint target;
} SgGraalFrame;

/* The room that compiled code has last taken from its thread's buffer. It becomes an object once
 * the code has written its class and, for an array, its length. */
typedef struct
{
  gsize reference; /* that the object has, or will have */
  gint64 size;
  const char *class_name;
  gint64 length; /* or -1 */
  gboolean is_blank;
} SgGraalBlock;

/* Everything that a step can change. It holds no pointers into itself, so a copy is a snapshot. */
typedef struct
{
  guint64 n_steps;
  guint64 work;   /* steps, and a charge for those that handle much memory */
  GArray *frames; /* of SgGraalFrame, outermost first */
  GArray *slots;  /* of SgGraalSlot */
  GArray *counts; /* of guint64 */
  SgJavaHeap *heap;
  SgGraalBlock block;
  GArray *shared;      /* of references to constants, or 0; see sg-graal-statics.c */
  gsize exception;     /* on its way to a handler */
  SgJavaLeeway leeway; /* the first choice that the run depends on */
} SgGraalState;

void sg_graal_state_init (SgGraalState *self);
void sg_graal_state_clear (SgGraalState *self);

/* Snapshots, from which any earlier step is reached by running forward again. They are dense near
 * the present and sparse in the distant past, and bounded in number and size. */
typedef struct _SgGraalCheckpoints SgGraalCheckpoints;

#define SG_GRAAL_MAX_CHECKPOINTS 48
#define SG_GRAAL_MAX_CHECKPOINT_BYTES ((gsize) 128 << 20)

SgGraalCheckpoints *sg_graal_checkpoints_new (void);
void sg_graal_checkpoints_free (SgGraalCheckpoints *self);

/* Both return the amount of work at which the next snapshot is due. The first snapshot is always
 * kept. Restoring takes the latest one not after @n_steps, and forgets those after it. */
guint64 sg_graal_checkpoints_add (SgGraalCheckpoints *self, const SgGraalState *state);
guint64 sg_graal_checkpoints_restore (SgGraalCheckpoints *self,
                                      guint64 n_steps,
                                      SgGraalState *state);

gsize sg_graal_checkpoints_get_size (const SgGraalCheckpoints *self);

G_END_DECLS
