#include "config.h"

#include "model/sg-graph.h"

#include <string.h>

#include "model/flow/sg-flow.h"
#include "model/scope/sg-scopes.h"

G_DEFINE_BOXED_TYPE (SgGraph, sg_graph, sg_graph_ref, sg_graph_unref)

SgGraph *
sg_graph_ref (SgGraph *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
sg_graph_clear (gpointer data)
{
  SgGraph *self = data;

  g_clear_pointer (&self->scopes, sg_scope_cache_free);
  if (self->flow != NULL)
    sg_arena_unref (self->flow->arena);
  g_free ((gpointer) self->nodes);
  g_free ((gpointer) self->edges);
  g_free ((gpointer) self->blocks);
  g_hash_table_unref (self->node_by_id);
  g_clear_pointer (&self->node_by_identity, g_hash_table_unref);
  g_ptr_array_unref (self->subgraphs);
  g_ptr_array_unref (self->objects);
  sg_arena_unref (self->arena);
}

void
sg_graph_unref (SgGraph *self)
{
  g_atomic_rc_box_release_full (self, sg_graph_clear);
}

guint
sg_graph_find_node (const SgGraph *self, int id)
{
  /* Indexes are stored plus one, so that an absent id wraps round to SG_NONE. */
  return GPOINTER_TO_UINT (g_hash_table_lookup (self->node_by_id, GINT_TO_POINTER (id))) - 1;
}

static GHashTable *
index_identities (const SgGraph *self)
{
  GHashTable *table = g_hash_table_new (g_int64_hash, g_int64_equal);

  for (guint i = self->n_nodes; i-- > 0;)
    g_hash_table_insert (table, (gpointer) &self->nodes[i].identity, GUINT_TO_POINTER (i + 1));

  return table;
}

guint
sg_graph_find_same_node (const SgGraph *self, const SgNode *node)
{
  GHashTable **table = (GHashTable **) &self->node_by_identity;

  if (node->identity == 0)
    return sg_graph_find_node (self, node->id);

  if (g_once_init_enter (table))
    g_once_init_leave (table, index_identities (self));

  return GPOINTER_TO_UINT (g_hash_table_lookup (*table, &node->identity)) - 1;
}

guint
sg_graph_find_start (const SgGraph *self)
{
  for (guint i = 0; i < self->n_nodes; i++)
    if (self->nodes[i].flags & SG_NODE_IS_START)
      return i;

  return self->n_nodes > 0 ? 0 : SG_NONE;
}

const char *
sg_node_get_simple_class (const SgNode *self)
{
  const char *dot = strrchr (self->class_name, '.');

  return dot != NULL ? dot + 1 : self->class_name;
}

char *
sg_edge_dup_port_label (const SgEdge *self)
{
  if (self->flags & SG_EDGE_IS_LISTED)
    return g_strdup_printf ("%s[%u]", self->port, self->list_index);

  return g_strdup (self->port);
}

char *
sg_edge_dup_label (const SgEdge *self)
{
  g_autofree char *port =
      self->operand != NULL ? g_strdup (self->operand) : sg_edge_dup_port_label (self);

  return self->result != NULL ? g_strconcat (self->result, " → ", port, NULL)
                              : g_steal_pointer (&port);
}

const char *
sg_edge_kind_to_string (SgEdgeKind kind)
{
  static const char *const words[SG_N_EDGE_KINDS] = {
    "control", "value", "memory", "state", "other",
  };

  return words[kind];
}

gpointer
sg_graph_find_object (const SgGraph *self, GType type)
{
  for (guint i = 0; i < self->objects->len; i++)
    if (G_TYPE_CHECK_INSTANCE_TYPE (self->objects->pdata[i], type))
      return self->objects->pdata[i];

  return NULL;
}
