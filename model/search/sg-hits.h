#pragma once

#include "model/sg-graph.h"

G_BEGIN_DECLS

/* How the hits of a query are listed. */

typedef enum
{
  SG_GROUP_NONE,
  SG_GROUP_BY_CLASS,
  SG_GROUP_BY_METHOD,
  SG_GROUP_BY_LINE,
  SG_GROUP_BY_LOOP,
} SgGrouping;

/* Its nicks are "none", "class", "method", "line" and "loop". */
#define SG_TYPE_GROUPING (sg_grouping_get_type ())
GType sg_grouping_get_type (void);

typedef struct
{
  char *title; /* NULL if they are not grouped */
  GArray *nodes;
} SgHitSet;

/* Sorts the indexes in @nodes into an array of SgHitSet, the largest first. */
GPtrArray *sg_hits_group (const SgGraph *graph, const GArray *nodes, SgGrouping grouping);

/* “Map.java:41”, or the guest's line where an interpreter was compiled. NULL if none is known. */
char *sg_hit_dup_line (const SgNode *node);

/* Its line and frequency, as far as the graph has them: “Map.java:41 · ×250”. */
char *sg_hit_describe (const SgGraph *graph, guint node);

G_END_DECLS
