#pragma once

#include "executor/sg-condition.h"
#include "executor/sg-machine.h"

G_BEGIN_DECLS

/* Drives a machine, whose status, next node and values can be read at every pause. One thread at a
 * time may use a debugger; another pauses it by cancelling the GCancellable of the running call. */
typedef struct _SgDebugger SgDebugger;

/* How many of the latest steps are remembered with their times. Stepping back goes further. */
#define SG_HISTORY_LENGTH (1 << 16)

typedef enum
{
  SG_PAUSE_ARRIVED, /* as far as was asked */
  SG_PAUSE_BREAKPOINT,
  SG_PAUSE_NONFINITE,
  SG_PAUSE_CANCELLED,
  SG_PAUSE_YIELDED, /* its slice of time is used up */
  SG_PAUSE_ENDED,   /* the machine's status says how */
} SgPause;

/* A breakpoint pauses before its node runs. One with a condition needs the node's value, and so
 * pauses right after. */
typedef struct
{
  SgPlace place;
  guint64 hit_count; /* pauses from this run of the node on; 0 and 1 mean every run */
  SgCondition condition;
} SgBreakpoint;

typedef struct
{
  SgPlace place;
  guint depth;
  guint64 nanoseconds;
} SgStep;

/* Called after the node has run. It may inspect the machine but not change the debugger. */
typedef void (*SgTraceFunc) (SgMachine *machine, SgPlace place, gpointer user_data);

/* Starts @machine, whose inputs should be bound, and stands before the first node. */
SgDebugger *sg_debugger_new (SgMachine *machine);
void sg_debugger_free (SgDebugger *self);

SgMachine *sg_debugger_get_machine (SgDebugger *self);

/* Binds the inputs anew and stands before the first node. Breakpoints and tracepoints stay. */
void sg_debugger_restart (SgDebugger *self);

/* Restarts and resumes. */
SgPause sg_debugger_call (SgDebugger *self, GCancellable *cancellable);

/* Each runs at least one node, so a breakpoint on the very first pauses right after it. All pause
 * at breakpoints on their way. */
SgPause sg_debugger_resume (SgDebugger *self, GCancellable *cancellable);
SgPause sg_debugger_step_over (SgDebugger *self, GCancellable *cancellable);
SgPause sg_debugger_step_out (SgDebugger *self, GCancellable *cancellable);
SgPause sg_debugger_run_to (SgDebugger *self, SgPlace place, GCancellable *cancellable);

/* Makes those functions yield between two nodes after this long, or never for 0, so that a caller
 * can show progress. Proceeding then goes on to where the latest of them was headed. */
void sg_debugger_set_time_slice (SgDebugger *self, guint64 nanoseconds);
SgPause sg_debugger_proceed (SgDebugger *self, GCancellable *cancellable);

/* Runs one node, entering it if it is a call. Says whether there was one to run. */
gboolean sg_debugger_step (SgDebugger *self, GCancellable *cancellable);

/* Undoes one step. Says whether there was one. */
gboolean sg_debugger_step_back (SgDebugger *self);

/* Goes back to how things were after @n_steps steps. */
void sg_debugger_rewind (SgDebugger *self, guint64 n_steps);

/* Each says whether the node exists. A node has at most one of each; adding another replaces it. */
gboolean sg_debugger_add_breakpoint (SgDebugger *self, const SgBreakpoint *breakpoint);
gboolean sg_debugger_delete_breakpoint (SgDebugger *self, SgPlace place);
gboolean sg_debugger_add_tracepoint (SgDebugger *self,
                                     SgPlace place,
                                     guint every,
                                     SgTraceFunc func,
                                     gpointer user_data);
gboolean sg_debugger_delete_tracepoint (SgDebugger *self, SgPlace place);

/* Pauses right after any node that gives a NaN or an infinity. */
void sg_debugger_set_break_on_nonfinite (SgDebugger *self, gboolean enabled);

/* The same for only some @kinds, and which of them caused the latest SG_PAUSE_NONFINITE. */
void sg_debugger_set_break_on (SgDebugger *self, SgNonfinite kinds);
SgNonfinite sg_debugger_get_nonfinite (SgDebugger *self);

/* The step taken @age steps before the latest, or NULL if there was none or it is forgotten. */
const SgStep *sg_debugger_get_step (SgDebugger *self, guint age);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgDebugger, sg_debugger_free)

G_END_DECLS
