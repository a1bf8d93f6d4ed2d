#pragma once

#include "model/diff/sg-divergence.h"

G_BEGIN_DECLS

typedef enum
{
  SG_GAP_UNPAIRED, /* compilations or functions that the other side lacks */
  SG_GAP_PHASE,    /* phases that it lacks, each title once */
  SG_GAP_ASIDE,    /* groups beside the code, such as call trees, each title once */
  SG_N_GAPS,
} SgGap;

/* How two files, or two parts of files, compare as wholes, and what was left uncompared. */
typedef struct
{
  SgEntryRef scopes[SG_N_SIDES];
  gboolean has_phases;
  gboolean is_read[SG_N_SIDES]; /* to its end */
  gboolean is_forced;           /* no name is shared, so the first of each side were paired */
  guint n_pairs;
  GArray *divergences;                    /* of SgDivergence, for each pair that differs */
  GPtrArray *gaps[SG_N_GAPS][SG_N_SIDES]; /* of SgEntry */
  GPtrArray *unread;                      /* those of all the diffs, each once */

  SgEntryRef phases[SG_N_SIDES]; /* those of the first divergence, or else two that agree */
  SgDiff *diff;                  /* of these */
} SgVerdict;

/* The entry of a scope is NULL for its whole document, a group, or a graph that stands for its
 * compilation. @mode is as for sg_phases_compare(). Blocks. */
SgVerdict *sg_verdict_new (const SgEntryRef scopes[SG_N_SIDES],
                           const SgMatchMode *mode,
                           const SgDigestRules *rules,
                           GCancellable *cancellable,
                           GError **error);
void sg_verdict_free (SgVerdict *self);

/* A function that only one side has is a difference. A compilation is not, since chance decides
 * what a run compiles. */
gboolean sg_verdict_differs (const SgVerdict *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgVerdict, sg_verdict_free)

G_END_DECLS
