#pragma once

#include "model/sg-graph.h"

G_BEGIN_DECLS

/* Reads a node's properties and ports by the names that Graal gives them. */
typedef struct
{
  const SgGraph *graph;
  guint index;
} SgGraalNode;

gboolean sg_graal_node_is (SgGraalNode self, const char *simple_class);

/* For a property that is absent or of another type, these give NULL, -1 or FALSE. */
const SgValue *sg_graal_node_get_property (SgGraalNode self, const char *key);
const char *sg_graal_node_get_text (SgGraalNode self, const char *key);
const char *sg_graal_node_get_enum (SgGraalNode self, const char *key);
gint64 sg_graal_node_get_integer (SgGraalNode self, const char *key);
gboolean sg_graal_node_get_flag (SgGraalNode self, const char *key);

/* The node on a port, or SG_NONE. */
guint sg_graal_node_get_input (SgGraalNode self, const char *port);

/* Appends the nodes on a list port to an array of guint. Returns FALSE if the list has a gap. */
gboolean sg_graal_node_list_inputs (SgGraalNode self, const char *port, GArray *nodes);

/* The same for successors, whether the port holds one or a list. */
gboolean sg_graal_node_list_successors (SgGraalNode self, const char *port, GArray *nodes);

/* Appends the nodes that have this one on their input @port. */
void sg_graal_node_list_users (SgGraalNode self, const char *port, GArray *nodes);

/* The input at @port, whose index is SG_NONE if there is none. */
static inline SgGraalNode
sg_graal_node_follow (SgGraalNode self, const char *port)
{
  return (SgGraalNode){ self.graph, sg_graal_node_get_input (self, port) };
}

G_END_DECLS
