#pragma once

#include "model/diff/sg-diff.h"
#include "model/tensor/sg-tensor.h"

G_BEGIN_DECLS

/* An element b agrees with a while |a − b| ≤ absolute + relative × |a|. Integers have only the
 * absolute part. */
typedef struct
{
  double absolute;
  double relative;
} SgTolerance;

#define SG_TOLERANCE_DEFAULT ((SgTolerance){ 1e-4, 1e-3 })

/* All but the first two say why there is no answer. */
typedef enum
{
  SG_PAIR_AGREES,
  SG_PAIR_DIFFERS,
  SG_PAIR_OTHER_SHAPE,
  SG_PAIR_OTHER_TYPE,
  SG_PAIR_NAN, /* in the same places, and the rest agrees */
  SG_PAIR_NO_VALUE,
  SG_PAIR_UNPAIRED,
} SgPairStatus;

/* A tensor of the reference, which is SG_OLD, and that of the other side. Either may be missing. */
typedef struct
{
  char *names[SG_N_SIDES]; /* or NULL */
  guint nodes[SG_N_SIDES]; /* or SG_NONE */
  gboolean is_output;
  SgPairStatus status;
  char *remark; /* a few words for people; never NULL unless it was compared */

  double max_error; /* infinite where only one side is finite, or only one is NaN */
  double cosine;    /* of the elements that are finite on both sides */
} SgTensorPair;

/* Reads one part of a tolerance as a user typed it. */
gboolean sg_tolerance_parse (const char *typed, double *part, GError **error);

/* Sets the status, the remark and the figures. */
void sg_tensor_pair_measure (SgTensorPair *self,
                             const SgTensor *reference,
                             const SgTensor *other,
                             SgTolerance tolerance);
void sg_tensor_pair_clear (SgTensorPair *self);

static inline gboolean
sg_tensor_pair_is_compared (const SgTensorPair *self)
{
  return self->status == SG_PAIR_AGREES || self->status == SG_PAIR_DIFFERS;
}

/* Says whether it stands in the way of agreement without having been compared. An optimiser does
 * away with inner tensors, so those alone may lack a partner. */
static inline gboolean
sg_tensor_pair_is_gap (const SgTensorPair *self)
{
  return !sg_tensor_pair_is_compared (self) &&
         (self->is_output || self->status != SG_PAIR_UNPAIRED);
}

static inline const char *
sg_tensor_pair_get_name (const SgTensorPair *self)
{
  return self->names[SG_OLD] != NULL ? self->names[SG_OLD] : self->names[SG_NEW];
}

/* Untranslated words, for scripts. */
const char *sg_pair_status_to_string (SgPairStatus status);

G_END_DECLS
