#pragma once

#include "executor/sg-machine.h"
#include "model/sg-document.h"

G_BEGIN_DECLS

/* How the run on one graph ended. It keeps no graph alive. */
typedef struct
{
  const SgEntry *entry;
  SgRunStatus status;
  char *result;
  char *effects;            /* the arguments that are objects, if the run changed any; or NULL */
  char *statics;            /* the static fields that it changed, or NULL */
  int node_id;              /* where the run stopped short, or -1 */
  gboolean differs;         /* from the latest phase before it that returned or threw */
  const char *inconclusive; /* why another answer may be right too, and so does not differ */
  GArray *violations;       /* of SgStampViolation, without places */
  GPtrArray *frame_states;  /* see sg_machine_list_frame_states() */
} SgRunResult;

/* The first takes @text. The second sums up a machine that has nothing more to run. */
SgRunResult *sg_run_result_new (const SgEntry *entry, SgRunStatus status, char *text);
SgRunResult *sg_run_result_new_for_machine (const SgEntry *entry, SgMachine *machine);
void sg_run_result_free (SgRunResult *self);

/* All that there is to say about it. */
char *sg_run_result_describe (const SgRunResult *self);

/* A sentence about the first phase that differs or has a violation. */
char *sg_run_result_accuse (const SgRunResult *result);

/* A sentence about the results of all phases. @culprit, which may be NULL, is set to the position
 * of the first that differs, or else of the first that has a violation, or else to SG_NONE. */
char *sg_run_results_sum_up (const GPtrArray *results, guint *culprit);

static inline gboolean
sg_run_result_has_answer (const SgRunResult *self)
{
  return self->status == SG_RUN_RETURNED || self->status == SG_RUN_THREW;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgRunResult, sg_run_result_free)

G_END_DECLS
