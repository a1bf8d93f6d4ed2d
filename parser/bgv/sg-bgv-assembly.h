#pragma once

#include "model/sg-graph-builder.h"
#include "parser/bgv/sg-bgv-node-class.h"

G_BEGIN_DECLS

/* Makes a graph of nodes as a dump states them: it names them, and once all are known, gives each
 * edge its direction and kind. */
typedef struct _SgBgvAssembly SgBgvAssembly;

/* @states_predecessors is FALSE for a stream that has only properties to tell them by. */
SgBgvAssembly *sg_bgv_assembly_new (SgArena *arena, gboolean states_predecessors);
void sg_bgv_assembly_free (SgBgvAssembly *self);

/* For blocks and subgraphs. */
SgGraphBuilder *sg_bgv_assembly_get_builder (SgBgvAssembly *self);

/* Adds an edge on a port of the node that is added next. */
void sg_bgv_assembly_add_link (SgBgvAssembly *self,
                               const SgBgvPort *port,
                               guint list_index,
                               int other_id);

/* Returns FALSE if the id is taken. */
gboolean sg_bgv_assembly_add_node (SgBgvAssembly *self,
                                   int id,
                                   const SgBgvNodeClass *node_class,
                                   gboolean has_predecessor,
                                   SgProperties properties);

SgGraph *sg_bgv_assembly_finish (SgBgvAssembly *self, const char *title, SgProperties properties);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgBgvAssembly, sg_bgv_assembly_free)

G_END_DECLS
