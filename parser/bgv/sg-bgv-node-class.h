#pragma once

#include "model/sg-graph.h"

G_BEGIN_DECLS

/* What Graal's node classes and ports mean. */

typedef enum
{
  SG_BGV_PORT_PLAIN,
  SG_BGV_PORT_LOOP_END,  /* names the loop header to which control returns */
  SG_BGV_PORT_PHI_MERGE, /* names the merge at which a phi chooses */
  SG_BGV_PORT_PHI_VALUES,
  SG_BGV_PORT_SWITCH, /* lists a switch's successors */
} SgBgvPortRole;

typedef struct
{
  const char *name;
  const char *type; /* or NULL */
  const char *caption;
  SgEdgeKind kind;
  SgEdgeFlags flags;
  SgBgvPortRole role;
} SgBgvPort;

typedef struct
{
  const char *name;
  const char *pattern; /* the name template */
  const char *fallback;
  SgBgvPort *ports; /* inputs, then successors */
  guint n_inputs;
  guint n_successors;

  gboolean is_known; /* by name; if not, each node says what it is */
  SgNodeCategory category;
  SgNodeFlags flags;
} SgBgvNodeClass;

/* Given the names, types and flags that the file gives, fills in the rest. */
void sg_bgv_node_class_interpret (SgBgvNodeClass *self, SgArena *arena);

/* Each sets a node's category, flags and detail from its class and properties. */
void sg_bgv_node_class_describe (const SgBgvNodeClass *self, SgNode *node, SgArena *arena);
void sg_bgv_describe_tree_node (SgNode *node, SgArena *arena);

/* How many ways control enters a node, by its properties; -1 if they do not say. They may give a
 * count, or only yes or no. */
int sg_bgv_count_predecessors (const SgProperties *properties, gboolean *is_count);

/* The keys that lead a switch to one of its successors, or NULL. */
const char *sg_bgv_caption_switch (const SgNode *node, guint successor, SgArena *arena);

G_END_DECLS
