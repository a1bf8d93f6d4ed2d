#pragma once

#include "model/diff/sg-phases.h"

G_BEGIN_DECLS

/* A lone phase is one that only one of two compilations has. */
typedef enum
{
  SG_PARTING_NONE,
  SG_PARTING_AT_SHARED,
  SG_PARTING_AT_LONE,
  SG_PARTING_SINCE_LONE, /* at a lone phase or a later one, for both sides changed meanwhile */
  SG_PARTING_EARLIER,    /* before the first phase that both have, or in it */
} SgPartingKind;

typedef struct
{
  SgPartingKind kind;
  const SgEntry *entries[SG_N_SIDES]; /* the graphs that show it, or else the last two */
  const SgEntry *lone;                /* the first lone phase that changed its graph, or NULL */
  SgSide lone_side;
} SgParting;

typedef struct
{
  SgDocument *documents[SG_N_SIDES];
  GPtrArray *lineages[SG_N_SIDES];    /* of SgEntry; not empty */
  GPtrArray *lone_phases[SG_N_SIDES]; /* are added to these */
  const SgMatchMode *mode;            /* as for sg_phases_compare() */
  const SgDigestRules *rules;
  GCancellable *cancellable;
} SgPartingSearch;

/* Walks two lineages side by side, and compares the phases that have the same title and then the
 * last two, until a pair differs. Returns the diff of the entries in @parting. Blocks. */
SgDiff *sg_parting_find (SgParting *parting, const SgPartingSearch *search, GError **error);

G_END_DECLS
