#pragma once

#include "ui/executor/sg-runner.h"

G_BEGIN_DECLS

/* Runs the runner's arguments on every phase of the compilation in a thread, or checks it with
 * made-up ones, and marks the results on the phase strip. Signal "changed": so has one of the
 * fields, which others only read. */
#define SG_TYPE_PHASE_RUN (sg_phase_run_get_type ())
G_DECLARE_FINAL_TYPE (SgPhaseRun, sg_phase_run, SG, PHASE_RUN, SgTool)

struct _SgPhaseRun
{
  SgTool parent_instance;

  SgEntryRef source; /* of the results; the document is referenced */
  GPtrArray *results;
  SgCheckReport *check; /* or NULL; if a phase differs, @results are those of its smallest call */
  guint culprit;
  char *verdict;             /* or NULL */
  GCancellable *cancellable; /* while the phases run */
  gboolean is_check;
  gboolean is_put_off;        /* until the page wakes */
  const SgCheckSpot *awaited; /* where to stand once its graph has loaded */
};

void sg_phase_run_start (SgPhaseRun *self);
void sg_phase_run_check (SgPhaseRun *self);
void sg_phase_run_cancel (SgPhaseRun *self);

/* What there is to say of one phase. The caller frees @text. */
typedef struct
{
  const SgEntry *entry;
  SgPhaseMarkKind mark;
  char *text;
} SgPhaseOutcome;

guint sg_phase_run_count_outcomes (SgPhaseRun *self);
SgPhaseOutcome sg_phase_run_get_outcome (SgPhaseRun *self, guint position);

/* Shows a phase at the node that matters. In the two that a check found to part, a run then stands
 * before that node. */
void sg_phase_run_show (SgPhaseRun *self, guint position);

G_END_DECLS
