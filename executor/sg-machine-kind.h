#pragma once

#include "executor/check/sg-check-report.h"
#include "executor/sg-library.h"
#include "executor/sg-run-result.h"

G_BEGIN_DECLS

/* See tensor/sg-input-choices.h. */
typedef struct _SgInputChoices SgInputChoices;

/* All that a run starts from. A machine reads the inputs that it takes, and any may be NULL. */
typedef struct
{
  SgEntryRef source;
  SgLibrary *library;
  GStrv arguments;
  SgRunLimits limits;
  SgGraph *graph;         /* that of @source */
  SgSignature *signature; /* found when the machine is made, if it is not known yet */
  SgInputChoices *choices;
  GStrv statics; /* each like "CLASS.FIELD=V" */
} SgRunRequest;

typedef enum
{
  SG_MACHINE_CALLS = 1 << 0,   /* it has frames, a limit on their depth, and uses the library */
  SG_MACHINE_LOOPS = 1 << 1,   /* a node may run many times, up to the limit on steps */
  SG_MACHINE_TENSORS = 1 << 2, /* inputs and outputs are those of sg-dataflow.h */
  SG_MACHINE_CONSTANT_STEPS = 1 << 3, /* a constant may be a step, and so take a breakpoint */
} SgMachineFeatures;

/* Takes @result. Called on the thread that runs the phases. */
typedef void (*SgRunResultFunc) (SgRunResult *result, gpointer user_data);

/* What can be known of a machine without having one. Each function but the first may be NULL. */
typedef struct _SgMachineKind SgMachineKind;

struct _SgMachineKind
{
  const char *name; /* as a dialect gives it */
  SgMachineFeatures features;

  SgMachine *(*create) (const SgRunRequest *request);

  /* For a machine that takes typed arguments. Blocks. */
  SgSignature *(*find_signature) (const SgRunRequest *request);

  /* Runs the same arguments on each phase of the source's compilation, and reports them in order.
   * Blocks. Fails if cancelled, or if the arguments do not fit. */
  gboolean (*run_phases) (const SgRunRequest *request,
                          SgRunResultFunc func,
                          gpointer user_data,
                          GCancellable *cancellable,
                          GError **error);

  /* Makes up calls, and looks for one on which those phases disagree. The request's arguments and
   * limits do not count. Blocks. Fails only if cancelled. */
  SgCheckReport *(*check) (const SgRunRequest *request,
                           const SgCheckOptions *options,
                           GCancellable *cancellable,
                           GError **error);

  /* What a frame in @graph is called, or NULL. Needed with SG_MACHINE_CALLS. */
  char *(*name_graph) (const SgGraph *graph);

  /* What the graph claims about a node's value, or NULL. */
  const char *(*get_stamp) (SgPlace place);

  /* A sentence on the nodes that will not run, whatever the inputs; NULL if there are none. */
  char *(*foresee) (SgGraph *graph);

  /* The kind for @graph, if the features depend on it. */
  const SgMachineKind *(*refine) (const SgGraph *graph);
};

/* NULL if nothing runs @graph. */
const SgMachineKind *sg_machine_kind_find (const SgGraph *graph);

/* The same, except that a compilation's trees stand for its phases. */
const SgMachineKind *sg_machine_kind_find_for_phases (const SgGraph *graph);

/* The machine for the request's graph, with its inputs bound; if there is none, one whose start
 * says so. Blocks. */
SgMachine *sg_machine_new (SgRunRequest *request);

/* Fills in the signature, unless it is known or the machine has none. Blocks. */
void sg_run_request_find_signature (SgRunRequest *self);

/* For a request that owns its fields. */
void sg_run_request_clear (SgRunRequest *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SgRunRequest, sg_run_request_clear)

G_END_DECLS
