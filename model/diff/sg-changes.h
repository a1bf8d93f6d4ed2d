#pragma once

#include "model/diff/sg-diff.h"

G_BEGIN_DECLS

/* One way in which a node differs from its other self. */
typedef struct
{
  gboolean is_port;
  char *key;                /* of the property, or the port's label */
  char *values[SG_N_SIDES]; /* NULL on the side that has none */
} SgChange;

/* Each returns an array of SgChange, ports first. */
GArray *sg_changes_in_diff (const SgDiff *diff, guint new_node);
GArray *sg_changes_by_id (SgGraph *const graphs[SG_N_SIDES],
                          const guint nodes[SG_N_SIDES],
                          const SgDigestRules *rules);

/* How the properties of the graphs themselves differ. */
GArray *sg_changes_of_graphs (const SgDiff *diff);

/* One line, such as “stamp: i32 → i32 [0]”. Of a long value it keeps the part that differs. */
char *sg_change_to_line (const SgChange *self);

/* Both values on one line each, less a long beginning that they share. */
void sg_change_abridge (const SgChange *self, char *values[SG_N_SIDES]);

typedef struct
{
  const char *key; /* belongs to one of the graphs */
  guint n_nodes;
} SgKeyCount;

/* In how many nodes each property differs: an array of SgKeyCount, the most frequent first. */
GArray *sg_changes_count_keys (const SgDiff *diff);

G_END_DECLS
