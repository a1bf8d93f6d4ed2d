#pragma once

#include "model/sg-dialect.h"

G_BEGIN_DECLS

/* Collects the parts of a graph. It copies structs but not what they point to, which must be
 * static, in the arena, or kept by one of the keep functions. */
typedef struct _SgGraphBuilder SgGraphBuilder;

/* A graph and its subgraphs may share one arena. */
SgGraphBuilder *sg_graph_builder_new (SgArena *arena);
void sg_graph_builder_free (SgGraphBuilder *self);

/* Returns the new node's index, or SG_NONE if its id is taken. Its block is ignored. */
guint sg_graph_builder_add_node (SgGraphBuilder *self, const SgNode *node);
guint sg_graph_builder_find_node (const SgGraphBuilder *self, int id);
guint sg_graph_builder_get_n_nodes (const SgGraphBuilder *self);

/* For amending a node. The pointer holds until the next node is added. */
SgNode *sg_graph_builder_get_node (SgGraphBuilder *self, guint index);

/* Add each node's edges in port order. Both ends must exist by the time the graph is finished. */
void sg_graph_builder_add_edge (SgGraphBuilder *self, const SgEdge *edge);

/* Takes ids, and passes over absent nodes and blocks. A node stays in the first block to list it.
 */
void sg_graph_builder_add_block (SgGraphBuilder *self,
                                 int id,
                                 const int *node_ids,
                                 guint n_nodes,
                                 const int *successor_ids,
                                 guint n_successors);

/* Each takes a reference for the life of the graph. */
void sg_graph_builder_keep_graph (SgGraphBuilder *self, SgGraph *graph);
void sg_graph_builder_keep_object (SgGraphBuilder *self, gpointer object);

/* Afterwards the builder can only be freed. The title is copied. */
SgGraph *sg_graph_builder_finish (SgGraphBuilder *self,
                                  const SgDialect *dialect,
                                  const char *title,
                                  SgProperties properties);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgGraphBuilder, sg_graph_builder_free)

G_END_DECLS
