#pragma once

#include <gio/gio.h>

#include "executor/sg-frame-state.h"
#include "executor/sg-signature.h"
#include "model/sg-graph.h"

G_BEGIN_DECLS

/* A machine runs a graph one node at a time, and the same way every time. sg-machine-kind.h makes
 * the right one for a graph, and a debugger (sg-debugger.h) drives them all. One thread at a time
 * may use a machine. */

typedef enum
{
  SG_RUN_READY,   /* there is a node to run */
  SG_RUN_WAITING, /* for the result of a call or the value of a static field, which the user must
                     give */
  SG_RUN_RETURNED,
  SG_RUN_THREW,
  SG_RUN_DEOPTIMIZED,
  SG_RUN_UNSUPPORTED,
  SG_RUN_LIMIT,
  SG_RUN_ERROR, /* the graph or an input is wrong */
} SgRunStatus;

typedef enum
{
  SG_NONFINITE_NAN = 1 << 0,
  SG_NONFINITE_INFINITY = 1 << 1,
} SgNonfinite;

/* A node, by index, of the machine's graph or of one that it calls. */
typedef struct
{
  SgGraph *graph;
  guint node;
} SgPlace;

/* One output of a node. */
typedef struct
{
  char *text;      /* a scalar's is its plain number */
  GObject *object; /* the value itself, such as a tensor, or NULL */
} SgOutput;

typedef struct
{
  guint64 steps; /* one that copies much memory counts as several */
  guint depth;
} SgRunLimits;

#define SG_RUN_DEFAULT_MAX_STEPS 100000000
#define SG_RUN_DEFAULT_MAX_DEPTH 100000
#define SG_RUN_LIMITS_DEFAULT ((SgRunLimits){ SG_RUN_DEFAULT_MAX_STEPS, SG_RUN_DEFAULT_MAX_DEPTH })

/* The first value of a node that its stamp, which is what the compiler claims, rules out. */
typedef struct
{
  SgPlace place;
  guint64 n_steps; /* taken before it */
  int node_id;
  char *value;
  char *stamp;
  char *sentence;
  gboolean is_access; /* then @value is an address, and @stamp the location that it should be in */
} SgStampViolation;

#define SG_TYPE_MACHINE (sg_machine_get_type ())
#define SG_MACHINE(object) (G_TYPE_CHECK_INSTANCE_CAST ((object), SG_TYPE_MACHINE, SgMachine))
#define SG_MACHINE_CLASS(klass) (G_TYPE_CHECK_CLASS_CAST ((klass), SG_TYPE_MACHINE, SgMachineClass))
#define SG_MACHINE_GET_CLASS(object)                                                               \
  (G_TYPE_INSTANCE_GET_CLASS ((object), SG_TYPE_MACHINE, SgMachineClass))

/* The fields are open because they are read at every step. Only machines write them. */
typedef struct
{
  GObject parent_instance;

  SgGraph *graph; /* the construct-only property "graph" */
  SgRunStatus status;
  GError *error;   /* why a run cannot go on, unless it returned, threw or deoptimized */
  guint64 n_steps; /* kept by this class */

  /* Kept by the subclass. Once the run has stopped, @next is the node at fault, or SG_NONE. */
  SgPlace next;
  guint depth;         /* how many calls are under way */
  SgPlace returned_to; /* after a step that lowers @depth: the call that got its value */
  GArray *violations;  /* of SgStampViolation, in order */

  /* Set by the functions below, for the subclass to read. */
  SgRunLimits limits;
  gboolean asks;
  guint selected_frame;
} SgMachine;

typedef struct
{
  GObjectClass parent_class;

  /* Forgets the last run, binds the inputs and sets @next; or ends the run at once. */
  void (*start) (SgMachine *self);

  /* Runs @next and moves it on, or ends the run. Returns whether the node ran: it did not if it
   * failed, or if it was given up, with nothing changed, because of @cancellable. */
  gboolean (*step) (SgMachine *self, GCancellable *cancellable);

  /* Goes back to how things were after @n_steps steps, which is at most the current number. The
   * status is ready again by the time of the call. */
  void (*rewind) (SgMachine *self, guint64 n_steps);

  /* How often a node has run. Inputs and constants need not count as having run. */
  guint64 (*count_runs) (SgMachine *self, SgPlace place);

  /* Fills in @output, which is zeroed, recomputing it if need be. FALSE if there is no value. */
  gboolean (*inspect) (SgMachine *self, SgPlace place, guint index, SgOutput *output);

  /* A few characters to draw beside a node, such as a number or a shape; NULL if it has no value.
   * Quick: nothing is recomputed. */
  char *(*summarize) (SgMachine *self, SgPlace place);

  /* These two are asked only about a node that has just got its value. The first gives its first
   * output as an SG_VALUE_INTEGER (0 or 1 for a truth), _FLOAT or _DOUBLE, or FALSE if it is not a
   * single number. The second says what its outputs hold; a machine of tensors answers it for any
   * node, and quickly. */
  gboolean (*get_number) (SgMachine *self, SgPlace place, SgValue *number);
  SgNonfinite (*find_nonfinite) (SgMachine *self, SgPlace place);

  /* What a run that returned, threw or deoptimized came to, as one line. */
  char *(*describe_result) (SgMachine *self);

  /* The rest may be NULL in a machine that makes no calls, changes no input and never waits. */
  SgPlace (*get_caller) (SgMachine *self, guint depth);
  char *(*describe_effects) (SgMachine *self);
  char *(*describe_statics) (SgMachine *self);
  SgPrompt *(*dup_question) (SgMachine *self);
  gboolean (*answer) (SgMachine *self, const char *typed, GError **error);
  GPtrArray *(*list_frame_states) (SgMachine *self);

  /* For a node that is no step itself: appends to an array of guint the nodes whose steps do its
   * work. May be NULL. */
  void (*list_hosts) (SgMachine *self, SgPlace place, GArray *hosts);
} SgMachineClass;

GType sg_machine_get_type (void);

void sg_machine_start (SgMachine *self);

/* Says whether a node ran. */
gboolean sg_machine_step (SgMachine *self, GCancellable *cancellable);

/* A plain run, from the beginning until there is nothing to run or it is cancelled. */
SgRunStatus sg_machine_run (SgMachine *self, GCancellable *cancellable);

void sg_machine_rewind (SgMachine *self, guint64 n_steps);
guint64 sg_machine_count_runs (SgMachine *self, SgPlace place);

/* Each returns NULL if the node has no value. */
SgOutput *sg_machine_inspect (SgMachine *self, SgPlace place, guint index);
char *sg_machine_summarize (SgMachine *self, SgPlace place);

/* The result, or why there is none. NULL while the status is ready. */
char *sg_machine_describe_result (SgMachine *self);

/* The arguments as they are now, if the run has changed any; otherwise NULL. */
char *sg_machine_describe_effects (SgMachine *self);

/* The static fields that the run has changed, with their values; or NULL. */
char *sg_machine_describe_statics (SgMachine *self);

/* An array of SgFrameState, the innermost first, if the run has deoptimized and its graph says
 * where the interpreter goes on; otherwise NULL. */
GPtrArray *sg_machine_list_frame_states (SgMachine *self);

/* A run that has stopped at a limit goes on once it is rewound to its current step. */
void sg_machine_set_limits (SgMachine *self, SgRunLimits limits);

/* The node that the call at @depth is at; 0 is the outermost. */
SgPlace sg_machine_get_frame (SgMachine *self, guint depth);

/* Makes values be read from no deeper than this call. SG_NONE, the default, is the innermost. */
void sg_machine_select_frame (SgMachine *self, guint depth);

/* Whether a value that the machine cannot know makes the run wait, and not end as unsupported. */
void sg_machine_set_asks (SgMachine *self, gboolean asks);

/* What the run is waiting for, or NULL. An answer that fits makes it ready. */
SgPrompt *sg_machine_dup_question (SgMachine *self);
gboolean sg_machine_answer (SgMachine *self, const char *typed, GError **error);

/* For subclasses: ends the run with a result, and sets @next to no node. */
void sg_machine_finish (SgMachine *self, SgRunStatus status);

/* For subclasses: stops the run at @next, and takes @error, whose message should name the node.
 * SG_ERROR_UNSUPPORTED and SG_ERROR_LIMIT give their own status, anything else SG_RUN_ERROR. */
void sg_machine_fail (SgMachine *self, GError *error);

void sg_output_free (SgOutput *self);

/* An array that owns the texts of its SgStampViolation. */
GArray *sg_stamp_violations_new (void);

/* Untranslated words, for scripts. */
const char *sg_run_status_to_string (SgRunStatus status);

/* A sentence for people about a run that has ended with @result. */
char *sg_run_status_describe (SgRunStatus status, const char *result);

/* A line about what sg_machine_describe_effects() and sg_machine_describe_statics() gave, or NULL
 * if both gave that. */
char *sg_run_effects_describe (const char *effects, const char *statics);

/* "12 Add". */
char *sg_place_describe (SgPlace place);

static inline gboolean
sg_place_equal (SgPlace a, SgPlace b)
{
  return a.graph == b.graph && a.node == b.node;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgMachine, g_object_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgOutput, sg_output_free)

G_END_DECLS
