#pragma once

#include "model/diff/sg-phases.h"

G_BEGIN_DECLS

/* What is compared as a whole: a compilation, or one function of a file that has no phases. */
typedef struct _SgUnit SgUnit;

struct _SgUnit
{
  const SgEntry *head; /* the group or graph that gives it its title */
  GPtrArray *graphs;   /* of SgEntry, at least one */
  char *name;          /* without what differs from run to run */
  char *contents;      /* of a subgraph: its role and its fingerprint; otherwise NULL */
  SgUnit *twin;
};

/* The units within @scope, whose entry is a group, or a graph that stands for its unit, or NULL
 * for the whole document. Blocks. */
GPtrArray *sg_units_list (const SgEntryRef *scope, gboolean has_phases);

/* Makes twins of units that have the same contents or else the same name, and of namesakes in turn.
 * Says whether any do. */
gboolean sg_units_pair (GPtrArray *old, GPtrArray *new);

/* Pairs the remaining subgraphs, titled “owner · role”, by role: their owners' names do not count.
 */
void sg_units_pair_subgraphs (GPtrArray *old, GPtrArray *new);

G_END_DECLS
