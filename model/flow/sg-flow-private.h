#pragma once

#include "model/flow/sg-flow.h"

G_BEGIN_DECLS

/* A flow in the making. Until it is scheduled, its blocks hold only the nodes with a fixed place,
 * and the others are in block SG_NONE. */
typedef struct
{
  const SgGraph *graph;
  SgFlow *flow;
  SgFlowBlock *blocks;
  SgLoop *loops;
  guint *block_of_node;
  guint entry;
} SgFlowDraft;

/* The steps, in their order. */
void sg_flow_find_structure (SgFlowDraft *draft);
void sg_flow_find_frequencies (SgFlowDraft *draft);
void sg_flow_schedule (SgFlowDraft *draft);

G_END_DECLS
