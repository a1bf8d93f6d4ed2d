#pragma once

#include "executor/sg-debugger.h"
#include "executor/sg-machine-kind.h"
#include "model/sg-overlay.h"

G_BEGIN_DECLS

/* How many of the latest steps, and of the innermost calls, are listed. */
#define SG_REPORT_MAX_ROWS 5000

/* What the user is looking at. */
typedef struct
{
  guint depth;   /* of the chosen call, or SG_NONE for the innermost */
  SgPlace place; /* the selected node, or SG_NONE */
} SgRunFocus;

/* All that the window shows of a run, gathered on the worker thread so that the main thread never
 * touches a machine. It does not change. */
typedef struct
{
  SgGraph *graph;
  const SgMachineKind *kind;
  SgSignature *signature; /* NULL unless the machine takes typed arguments */
  char *forecast;         /* what will not run, or NULL */

  /* The rest is empty until a run has started, except for the first overlay. */
  gboolean has_started;
  SgRunStatus status;
  SgPause pause;
  SgNonfinite nonfinite; /* with SG_PAUSE_NONFINITE */
  char *result;
  char *effects;
  char *statics;
  GPtrArray *frame_states; /* see sg_machine_list_frame_states() */
  SgPrompt *question;      /* what the run waits for, or NULL */
  guint64 n_steps;
  guint depth;
  SgPlace next;
  SgPlace latest; /* the node that ran last, or SG_NONE */

  guint shown_depth;
  SgPlace shown;          /* where the chosen call is */
  SgEntryRef source;      /* of the graph of @shown, if that is another; borrowed */
  SgOverlay *overlays[2]; /* for @graph, and for that of @shown if it is another */

  GArray *steps;         /* of SgStep, the latest first */
  GArray *frames;        /* of SgPlace, the innermost first */
  GPtrArray *violations; /* of sentences */

  SgPlace inspected; /* the selected node, or else the one that ran last */
  guint64 n_inspected_runs;
  GPtrArray *outputs; /* of SgOutput */

  /*< private >*/
  GHashTable *graphs;
} SgRunReport;

/* @debugger may be NULL. @breakpoints holds SgBreakpoint. */
SgRunReport *sg_run_report_new (SgGraph *graph,
                                SgDebugger *debugger,
                                SgPause pause,
                                const GArray *breakpoints,
                                SgRunFocus focus);
void sg_run_report_free (SgRunReport *self);

/* A few words on how the run stands. Why it is stuck is in its result. */
char *sg_run_report_describe (const SgRunReport *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgRunReport, sg_run_report_free)

G_END_DECLS
