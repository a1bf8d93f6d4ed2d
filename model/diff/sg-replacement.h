#pragma once

#include "model/sg-graph.h"

G_BEGIN_DECLS

typedef enum
{
  SG_EVIDENCE_EDGES,    /* all of its users that remain now use this one node in its place */
  SG_EVIDENCE_POSITION, /* these are new, and have a source position that no other node lost */
} SgEvidence;

/* What took the place of a node that a phase removed. */
typedef struct
{
  SgEvidence evidence;
  GArray *ids;       /* of int, in the new graph; never empty */
  GPtrArray *labels; /* such as “12 Read”, one for each id */
} SgReplacement;

/* @node is in @old and not in @new, the next phase. NULL unless the two graphs tell. */
SgReplacement *sg_replacement_find (const SgGraph *old, guint node, const SgGraph *new);
void sg_replacement_free (SgReplacement *self);

/* Introduces the nodes, and claims no more than the evidence shows. */
const char *sg_replacement_get_heading (const SgReplacement *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgReplacement, sg_replacement_free)

G_END_DECLS
