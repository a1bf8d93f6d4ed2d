#pragma once

#include "executor/sg-run-report.h"

G_BEGIN_DECLS

/* Owns the machine and the debugger for one graph, and does jobs on them in a thread, one at a
 * time. A job brings copies of all that it needs and yields a report, so nothing is shared. */
typedef struct _SgRunWorker SgRunWorker;

typedef enum
{
  SG_RUN_COMMAND_LOOK,    /* only makes a report */
  SG_RUN_COMMAND_PROCEED, /* after a report of SG_PAUSE_YIELDED */
  SG_RUN_COMMAND_RUN,     /* resumes, or begins again if there is nothing to resume */
  SG_RUN_COMMAND_STEP,
  SG_RUN_COMMAND_STEP_OVER,
  SG_RUN_COMMAND_STEP_OUT,
  SG_RUN_COMMAND_STEP_BACK,
  SG_RUN_COMMAND_RUN_TO,
  SG_RUN_COMMAND_REWIND,
  SG_RUN_COMMAND_REPLAY, /* begins again, and takes so many steps */
  SG_RUN_COMMAND_ANSWER,
  SG_RUN_COMMAND_RESTART,
  SG_RUN_COMMAND_STOP,
} SgRunCommand;

/* A breakpoint as the user set it. It is kept by id, so that it holds in each phase. */
typedef struct
{
  SgEntryRef scope;     /* a compilation, or a graph that is in none; the document is referenced */
  const SgEntry *entry; /* the graph on which it was set */
  int id;
  guint64 hit_count;
  SgCondition condition;
  char *title;
} SgUserBreakpoint;

typedef struct
{
  SgRunCommand command;
  guint64 n_steps; /* to rewind to, or to replay */
  char *answer;

  /* The runner fills in the rest as it starts the job. */
  SgRunFocus focus;     /* its graph is referenced; also the node to run to */
  GArray *breakpoints;  /* of SgUserBreakpoint */
  SgRunRequest request; /* owns its fields; arguments that are missing are left blank */
  SgNonfinite breaks_on_nonfinite;
} SgRunJob;

void sg_run_job_free (SgRunJob *self);

/* An array that owns its breakpoints, and a way to add a copy of one. */
GArray *sg_user_breakpoints_new (void);
void sg_user_breakpoints_append (GArray *breakpoints, const SgUserBreakpoint *breakpoint);

/* What the breakpoints set on the graph of @source belong to. */
SgEntryRef sg_user_breakpoint_get_scope (SgEntryRef source, const SgGraph *graph);

SgRunWorker *sg_run_worker_new (void);
void sg_run_worker_unref (SgRunWorker *self);

/* Takes @job. Cancelling pauses the run; there is a report all the same. */
void sg_run_worker_run_async (SgRunWorker *self,
                              SgRunJob *job,
                              GCancellable *cancellable,
                              GAsyncReadyCallback callback,
                              gpointer user_data);

SgRunReport *sg_run_worker_run_finish (GAsyncResult *result);

G_END_DECLS
