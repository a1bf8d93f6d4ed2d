#pragma once

#include "tests/support/sg-planted-fault.h"

G_BEGIN_DECLS

/* Measures how many planted faults the check finds.
 *
 * Whether a fault can change a result is decided without the check: the one phase runs with and
 * without it on blind calls, which know nothing of the graph, and the fault counts if any of them
 * returns, throws or leaves its arguments otherwise. */

typedef struct
{
  guint n_planted;
  guint n_harmful; /* those that can change a result */
  guint n_found;   /* of those, at their own phase */
} SgFaultCount;

typedef struct
{
  SgFaultCount all;
  SgFaultCount by_plant[SG_N_PLANTS];
  SgFaultCount by_tier[3];
  guint n_others_found; /* at their own phase, though no blind call showed them */
  guint n_misplaced;    /* another phase was accused */
} SgFaultTally;

/* Plants faults in the methods of @documents that take only numbers and arrays, the kinds in turn,
 * until @n_harmful can change a result, and checks each with @n_calls. Prints a comment line for
 * each that it gets wrong. */
SgFaultTally sg_fault_trial_run (const GPtrArray *documents,
                                 guint n_harmful,
                                 guint n_blind_calls,
                                 guint n_calls,
                                 guint32 seed);

G_END_DECLS
