#pragma once

#include "executor/graal/sg-graal-library.h"
#include "executor/graal/sg-graal-signature.h"
#include "executor/graal/sg-java-leeway.h"
#include "executor/sg-machine.h"

G_BEGIN_DECLS

/* Runs a graph of Graal's IR with Java's semantics. Each fixed node that control passes is a step,
 * and so is each phi and each floating node at the moment that its value is needed. Constants and
 * parameters are not. A node keeps its latest value until its call returns. */

#define SG_TYPE_GRAAL_MACHINE (sg_graal_machine_get_type ())
G_DECLARE_FINAL_TYPE (SgGraalMachine, sg_graal_machine, SG, GRAAL_MACHINE, SgMachine)

typedef struct
{
  guint64 steps; /* one that copies much memory counts as several */
  guint depth;
} SgGraalLimits;

#define SG_GRAAL_DEFAULT_MAX_STEPS 100000000
#define SG_GRAAL_DEFAULT_MAX_DEPTH 100000
#define SG_GRAAL_LIMITS_DEFAULT                                                                    \
  ((SgGraalLimits){ SG_GRAAL_DEFAULT_MAX_STEPS, SG_GRAAL_DEFAULT_MAX_DEPTH })

#define SG_GRAAL_MAX_STACK_SIZE ((gsize) 256 << 20)
#define SG_GRAAL_MAX_VIOLATIONS 100

/* The first value of a node that its stamp rules out. */
typedef struct
{
  SgPlace place;
  guint64 n_steps; /* taken before it */
  char *value;
  const char *stamp;
} SgStampViolation;

/* @library, which may be NULL, has the other methods that the graph may call. */
SgGraalMachine *sg_graal_machine_new (SgGraph *graph,
                                      SgGraalSignature *signature,
                                      SgGraalLibrary *library);

/* Takes one literal for each parameter, from the next start on; a receiver's may be left out.
 * Starting fails if they do not fit. */
void sg_graal_machine_set_arguments (SgGraalMachine *self, const char *const *arguments);

/* A run that has stopped at a limit goes on once it is rewound to its current step. */
void sg_graal_machine_set_limits (SgGraalMachine *self, SgGraalLimits limits);

/* Whether a call to an unknown method makes the run wait, and not end as unsupported. */
void sg_graal_machine_set_asks (SgGraalMachine *self, gboolean asks);

/* The method whose result the run is waiting for, or NULL. */
const SgJavaMethod *sg_graal_machine_get_question (SgGraalMachine *self);

/* Gives that result, which is ignored for a void method, and makes the run ready. */
gboolean sg_graal_machine_answer (SgGraalMachine *self, const char *typed, GError **error);

/* The node that the call at @depth is at; 0 is the outermost. */
SgPlace sg_graal_machine_get_frame (SgGraalMachine *self, guint depth);

/* Makes values be read from no deeper than this call. SG_NONE, the default, is the innermost. */
void sg_graal_machine_select_frame (SgGraalMachine *self, guint depth);

/* The first choice, of those that Java leaves open, on which the course of the run depends. */
SgJavaLeeway sg_graal_machine_get_leeway (SgGraalMachine *self);

/* What a run that has ended returned or threw. */
SgJavaValue sg_graal_machine_get_result (SgGraalMachine *self);

/* The arguments as they are now, if the run has changed any; otherwise NULL. */
char *sg_graal_machine_describe_effects (SgGraalMachine *self);

/* A sentence about them. */
char *sg_graal_effects_describe (const char *effects);

/* An array of SgStampViolation that belongs to the machine. */
const GArray *sg_graal_machine_get_violations (SgGraalMachine *self);

/* A sentence about one of them. */
char *sg_stamp_violation_describe (const SgStampViolation *self);

/* The bytes kept for stepping back. */
gsize sg_graal_machine_get_history_size (SgGraalMachine *self);

G_END_DECLS
