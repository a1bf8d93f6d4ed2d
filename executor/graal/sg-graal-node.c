#include "config.h"

#include "executor/graal/sg-graal-node.h"

gboolean
sg_graal_node_is (SgGraalNode self, const char *simple_class)
{
  return g_str_equal (sg_node_get_simple_class (&self.graph->nodes[self.index]), simple_class);
}

const SgValue *
sg_graal_node_get_property (SgGraalNode self, const char *key)
{
  return sg_properties_lookup (&self.graph->nodes[self.index].properties, key);
}

const char *
sg_graal_node_get_text (SgGraalNode self, const char *key)
{
  return sg_value_peek_text (sg_graal_node_get_property (self, key), SG_TEXT_FULL);
}

const char *
sg_graal_node_get_enum (SgGraalNode self, const char *key)
{
  return sg_value_peek_text (sg_graal_node_get_property (self, key), SG_TEXT_SHORT);
}

gint64
sg_graal_node_get_integer (SgGraalNode self, const char *key)
{
  const SgValue *value = sg_graal_node_get_property (self, key);

  return value != NULL && value->kind == SG_VALUE_INTEGER ? value->integer : -1;
}

gboolean
sg_graal_node_get_flag (SgGraalNode self, const char *key)
{
  const SgValue *value = sg_graal_node_get_property (self, key);

  return value != NULL && value->kind == SG_VALUE_BOOLEAN && value->boolean;
}

/* The node at the far end of one of @self's edges, if that edge is on @port. */
static guint
follow (SgGraalNode self, guint edge_index, const char *port, SgEdgeFlags owner)
{
  const SgEdge *edge = &self.graph->edges[edge_index];

  if ((edge->flags & SG_EDGE_IS_SUCCESSOR) != owner || !g_str_equal (edge->port, port))
    return SG_NONE;

  return edge->from == self.index ? edge->to : edge->from;
}

static gboolean
list (SgGraalNode self, SgIndexes edges, const char *port, SgEdgeFlags owner, GArray *nodes)
{
  guint first = nodes->len;
  gboolean is_whole = TRUE;

  for (guint i = 0; i < edges.n_items; i++)
    {
      guint other = follow (self, edges.items[i], port, owner);

      if (other == SG_NONE)
        continue;

      is_whole &= self.graph->edges[edges.items[i]].list_index == nodes->len - first;
      g_array_append_val (nodes, other);
    }

  return is_whole;
}

guint
sg_graal_node_get_input (SgGraalNode self, const char *port)
{
  SgIndexes edges = sg_graph_get_incoming (self.graph, self.index);
  guint input = SG_NONE;

  for (guint i = 0; i < edges.n_items && input == SG_NONE; i++)
    input = follow (self, edges.items[i], port, 0);

  return input;
}

gboolean
sg_graal_node_list_inputs (SgGraalNode self, const char *port, GArray *nodes)
{
  return list (self, sg_graph_get_incoming (self.graph, self.index), port, 0, nodes);
}

gboolean
sg_graal_node_list_successors (SgGraalNode self, const char *port, GArray *nodes)
{
  return list (self, sg_graph_get_outgoing (self.graph, self.index), port, SG_EDGE_IS_SUCCESSOR,
               nodes);
}

void
sg_graal_node_list_users (SgGraalNode self, const char *port, GArray *nodes)
{
  list (self, sg_graph_get_outgoing (self.graph, self.index), port, 0, nodes);
}
