#pragma once

#include "ui/executor/sg-runner.h"

G_BEGIN_DECLS

/* Runs the runner's arguments on every phase of the compilation in a thread, and marks the results
 * on the phase strip. Signal "changed": so has one of the fields, which others only read. */
#define SG_TYPE_PHASE_RUN (sg_phase_run_get_type ())
G_DECLARE_FINAL_TYPE (SgPhaseRun, sg_phase_run, SG, PHASE_RUN, SgTool)

struct _SgPhaseRun
{
  SgTool parent_instance;

  SgEntryRef source; /* of the results; the document is referenced */
  GPtrArray *results;
  guint culprit;
  char *verdict;             /* or NULL */
  GCancellable *cancellable; /* while the phases run */
  gboolean is_put_off;       /* until the page wakes */
};

void sg_phase_run_start (SgPhaseRun *self);
void sg_phase_run_cancel (SgPhaseRun *self);

SgPhaseMarkKind sg_phase_run_judge (const SgRunResult *result);
char *sg_phase_run_describe (const SgRunResult *result);

G_END_DECLS
