#pragma once

#include "parser/v8/sg-v8-json.h"

G_BEGIN_DECLS

/* The identities of one graph's nodes. TurboFan keeps its ids, but most phases of Turboshaft copy
 * the graph and number it anew, and there a node hands its identity to one that was made from it.
 * It never changes. */
typedef struct _SgV8Lineage SgV8Lineage;

/* Of a graph of TurboFan. */
SgV8Lineage *sg_v8_lineage_new (const SgV8Json *phase);

/* Of a graph of Turboshaft, whose @number is its own. @previous may be NULL. */
SgV8Lineage *sg_v8_lineage_follow (const SgV8Lineage *previous,
                                   const SgV8Json *phase,
                                   guint number);

void sg_v8_lineage_free (SgV8Lineage *self);

/* With a NULL @self, that of a node of TurboFan. */
guint64 sg_v8_lineage_get_identity (const SgV8Lineage *self, int id);

G_END_DECLS
