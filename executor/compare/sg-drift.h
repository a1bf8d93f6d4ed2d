#pragma once

#include "executor/compare/sg-saved-tensors.h"
#include "executor/compare/sg-tensor-pair.h"

G_BEGIN_DECLS

/* Where the tensors of a run part from those of a twin on the same inputs, or from saved ones. Once
 * found it does not change. */

typedef enum
{
  SG_DRIFT_AGREES, /* every output, and every tensor that has a partner */
  SG_DRIFT_DIFFERS,
  SG_DRIFT_INCONCLUSIVE,
} SgDriftVerdict;

typedef struct
{
  SgDriftVerdict verdict;
  SgTolerance tolerance;
  GArray *pairs;             /* of SgTensorPair, in the reference's order; then the other's own */
  const SgTensorPair *first; /* that differs, or NULL */
  guint n_compared;
  char *stops[SG_N_SIDES]; /* why a run did not reach its end, or NULL */
} SgDrift;

/* Both run @reference from its start, and block. They fail if cancelled, and if the inputs do not
 * fit. */

/* @twin is a dataflow graph too. */
SgDrift *sg_drift_find (SgTensorMachine *reference,
                        SgGraph *twin,
                        SgTolerance tolerance,
                        GCancellable *cancellable,
                        GError **error);

/* The inputs that the folder holds go to those that have no value, or if it @overrides, to all. */
SgDrift *sg_drift_find_in_folder (SgTensorMachine *reference,
                                  const SgTensorFolder *folder,
                                  gboolean overrides,
                                  SgTolerance tolerance,
                                  GCancellable *cancellable,
                                  GError **error);
void sg_drift_free (SgDrift *self);

static inline const SgTensorPair *
sg_drift_get_pair (const SgDrift *self, guint index)
{
  return &g_array_index (self->pairs, SgTensorPair, index);
}

/* The verdict, and how much it leaves out, in a sentence or two. */
char *sg_drift_describe (const SgDrift *self);

/* A line for each run that stopped. */
GStrv sg_drift_list_stops (const SgDrift *self);

/* A line for each tensor that was not compared, the weightiest first. */
GStrv sg_drift_list_gaps (const SgDrift *self);

/* "max error 0.0012, cosine 0.999998", or why there is none. */
char *sg_tensor_pair_describe (const SgTensorPair *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgDrift, sg_drift_free)

G_END_DECLS
