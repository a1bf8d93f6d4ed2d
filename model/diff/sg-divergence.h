#pragma once

#include "model/diff/sg-phases.h"

G_BEGIN_DECLS

/* A lone phase is one that only one of two compilations has. */
typedef enum
{
  SG_DIVERGENCE_NONE,
  SG_DIVERGENCE_AT_SHARED,
  SG_DIVERGENCE_AT_LONE,
  SG_DIVERGENCE_SINCE_LONE, /* at a lone phase or a later one, for both sides changed meanwhile */
  SG_DIVERGENCE_EARLIER,    /* before the first phase that both have, or in it */
} SgDivergenceKind;

typedef struct
{
  SgDivergenceKind kind;
  const SgEntry *entries[SG_N_SIDES]; /* the graphs that show it, or else the last two */
  const SgEntry *lone;                /* the first lone phase that changed its graph, or NULL */
  SgSide lone_side;
} SgDivergence;

typedef struct
{
  SgDocument *documents[SG_N_SIDES];
  GPtrArray *id_spaces[SG_N_SIDES];   /* of SgEntry; not empty */
  GPtrArray *lone_phases[SG_N_SIDES]; /* are added to these */
  const SgMatchMode *mode;            /* as for sg_phases_compare() */
  const SgDigestRules *rules;
  GCancellable *cancellable;
} SgDivergenceSearch;

/* Walks two id spaces side by side, and compares the phases that have the same title and then the
 * last two, until a pair differs. Returns the diff of the entries in @divergence. Blocks. */
SgDiff *sg_divergence_find (SgDivergence *divergence,
                            const SgDivergenceSearch *search,
                            GError **error);

/* Aligns two id spaces as that walk does, and returns the place in @others of the last shared phase
 * up to @place in @own, or else of the first. SG_NONE if they share none. */
guint sg_divergence_align (GPtrArray *own, GPtrArray *others, guint place);

G_END_DECLS
