#pragma once

#include "executor/graal/sg-graal-machine.h"

G_BEGIN_DECLS

/* Runs the same arguments on the phases of a compilation, to find one that changes the answer. */

typedef struct
{
  int node_id;
  char *value;
  char *stamp;
  char *sentence;
} SgPhaseViolation;

/* How the run on one graph ended. It keeps no graph alive. */
typedef struct
{
  const SgEntry *entry;
  SgRunStatus status;
  char *result;
  char *effects;       /* the arguments that are objects, if the run changed any; or NULL */
  int node_id;         /* where the run stopped short, or -1 */
  gboolean differs;    /* from the latest phase before it that returned or threw */
  SgJavaLeeway excuse; /* if it gave another answer that may be right too, and so does not differ */
  GArray *violations;  /* of SgPhaseViolation */

  /*< private >*/
  SgJavaValue value;
  SgJavaLeeway leeway;
} SgPhaseResult;

/* Sums up a machine of either kind that has nothing more to run. */
SgPhaseResult *sg_phase_result_new (const SgEntry *entry, SgMachine *machine);
void sg_phase_result_free (SgPhaseResult *self);

/* A sentence about its excuse, or NULL if it has none. */
char *sg_phase_result_describe_excuse (const SgPhaseResult *self);

/* A sentence about the results of all phases. @culprit, which may be NULL, is set to the position
 * of the first that differs, or else of the first that violates a stamp, or else to SG_NONE. */
char *sg_phase_results_sum_up (const GPtrArray *results, guint *culprit);

typedef struct
{
  SgEntryRef source; /* any graph of the compilation */
  SgGraalLibrary *library;
  const char *const *arguments;
  SgGraalLimits limits;
} SgPhaseRequest;

/* Takes @result. Called on the thread that runs the phases. */
typedef void (*SgPhaseFunc) (SgPhaseResult *result, gpointer user_data);

/* Reports each phase in order. Blocks. Fails if cancelled, or if the arguments do not fit. */
gboolean sg_graal_run_phases (const SgPhaseRequest *request,
                              SgPhaseFunc func,
                              gpointer user_data,
                              GCancellable *cancellable,
                              GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgPhaseResult, sg_phase_result_free)

G_END_DECLS
