#include "config.h"

#include "parser/bgv/sg-bgv-assembly.h"

#include <string.h>

#include "model/sg-name-template.h"
#include "parser/bgv/sg-graal-dialect.h"

/* An edge as the file gives it: on a port of its owner. */
typedef struct
{
  const SgBgvPort *port;
  guint owner;
  guint other; /* an id at first; then an index, or SG_NONE */
  guint list_index;
} Link;

typedef struct
{
  guint n_entering;       /* successor edges */
  guint n_control_inputs; /* that its count of predecessors leaves to be claimed */
  gboolean is_loop_phi;
  gboolean needs_guess; /* nothing says whether it has a predecessor */
} Traits;

struct _SgBgvAssembly
{
  SgArena *arena;
  SgGraphBuilder *builder;
  gboolean states_predecessors;
  GArray *traits;
  GArray *links;
  guint first_new_link;
  GString *name;
  gboolean has_inputs;
  gboolean has_start;
};

SgBgvAssembly *
sg_bgv_assembly_new (SgArena *arena, gboolean states_predecessors)
{
  SgBgvAssembly *self = g_new0 (SgBgvAssembly, 1);

  self->arena = arena;
  self->builder = sg_graph_builder_new (arena);
  self->states_predecessors = states_predecessors;
  self->traits = g_array_new (FALSE, FALSE, sizeof (Traits));
  self->links = g_array_new (FALSE, FALSE, sizeof (Link));
  self->name = g_string_new (NULL);
  return self;
}

void
sg_bgv_assembly_free (SgBgvAssembly *self)
{
  sg_graph_builder_free (self->builder);
  g_array_unref (self->traits);
  g_array_unref (self->links);
  g_string_free (self->name, TRUE);
  g_free (self);
}

SgGraphBuilder *
sg_bgv_assembly_get_builder (SgBgvAssembly *self)
{
  return self->builder;
}

void
sg_bgv_assembly_add_link (SgBgvAssembly *self,
                          const SgBgvPort *port,
                          guint list_index,
                          int other_id)
{
  Link link = { port, sg_graph_builder_get_n_nodes (self->builder), other_id, list_index };

  g_array_append_val (self->links, link);
}

static void
append_port_cb (const char *port, GString *out, gpointer user_data)
{
  SgBgvAssembly *self = user_data;
  const char *separator = "";

  for (guint i = self->first_new_link; i < self->links->len; i++)
    {
      const Link *link = &g_array_index (self->links, Link, i);

      if (!(link->port->flags & SG_EDGE_IS_SUCCESSOR) && g_str_equal (link->port->name, port))
        {
          g_string_append_printf (out, "%s%u", separator, link->other);
          separator = ", ";
        }
    }
}

static const char *
make_name (SgBgvAssembly *self, const SgBgvNodeClass *node_class, const SgNode *node)
{
  if (node_class->pattern[0] == '\0')
    return node_class->fallback;

  g_string_truncate (self->name, 0);
  sg_name_template_expand (node_class->pattern, node->id, &node->properties, append_port_cb, self,
                           self->name);
  return sg_arena_memdup (self->arena, self->name->str, self->name->len + 1);
}

gboolean
sg_bgv_assembly_add_node (SgBgvAssembly *self,
                          int id,
                          const SgBgvNodeClass *node_class,
                          gboolean has_predecessor,
                          SgProperties properties)
{
  const SgValue *position = sg_properties_lookup (&properties, "nodeSourcePosition");
  SgNode node = { .id = id, .class_name = node_class->name, .properties = properties };
  gboolean is_count;
  int n_predecessors = sg_bgv_count_predecessors (&properties, &is_count);
  Traits traits = {
    .n_control_inputs = is_count ? n_predecessors : 0,
    .needs_guess = n_predecessors < 0 && !self->states_predecessors,
  };

  g_array_append_val (self->traits, traits);
  if (has_predecessor || n_predecessors > 0)
    node.flags = SG_NODE_HAS_PREDECESSOR;
  if (position != NULL && position->kind == SG_VALUE_POSITION)
    node.position = position->position;

  node.name = make_name (self, node_class, &node);
  sg_bgv_node_class_describe (node_class, &node, self->arena);

  self->has_inputs |= node_class->n_inputs > 0;
  self->has_start |= (node.flags & SG_NODE_IS_START) != 0;
  self->first_new_link = self->links->len;
  return sg_graph_builder_add_node (self->builder, &node) != SG_NONE;
}

static void
resolve_link (SgBgvAssembly *self, Link *link, Traits *traits)
{
  SgNode *other;

  link->other = sg_graph_builder_find_node (self->builder, (int) link->other);
  if (link->other == SG_NONE)
    return;

  if (link->port->flags & SG_EDGE_IS_SUCCESSOR)
    {
      other = sg_graph_builder_get_node (self->builder, link->other);
      traits[link->other].n_entering++;
      if (traits[link->other].needs_guess)
        other->flags |= SG_NODE_HAS_PREDECESSOR;
    }
  else if (link->port->role == SG_BGV_PORT_PHI_MERGE)
    {
      other = sg_graph_builder_get_node (self->builder, link->other);
      traits[link->owner].is_loop_phi = (other->flags & SG_NODE_IS_LOOP_HEADER) != 0;
    }
}

static void
complete_successor (SgBgvAssembly *self, const Link *link, SgEdge *edge)
{
  edge->from = link->owner;
  edge->to = link->other;

  if (!(sg_graph_builder_get_node (self->builder, edge->to)->flags & SG_NODE_HAS_PREDECESSOR))
    edge->kind = SG_EDGE_VALUE;
  if (link->port->role == SG_BGV_PORT_SWITCH)
    edge->caption = sg_bgv_caption_switch (sg_graph_builder_get_node (self->builder, edge->from),
                                           link->list_index, self->arena);
}

static void
add_edge (SgBgvAssembly *self, const Link *link, Traits *owner)
{
  const SgBgvPort *port = link->port;
  SgEdge edge = {
    .from = link->other,
    .to = link->owner,
    .list_index = link->list_index,
    .kind = port->kind,
    .flags = port->flags,
    .port = port->name,
    .type = port->type,
    .caption = port->caption,
  };

  if (port->flags & SG_EDGE_IS_SUCCESSOR)
    {
      complete_successor (self, link, &edge);
    }
  else if (port->role == SG_BGV_PORT_LOOP_END)
    {
      edge.from = link->owner;
      edge.to = link->other;
      edge.kind = SG_EDGE_CONTROL;
      edge.flags |= SG_EDGE_IS_SUCCESSOR | SG_EDGE_IS_BACK;
    }
  else if (port->role == SG_BGV_PORT_PHI_VALUES && owner->is_loop_phi && link->list_index > 0)
    {
      edge.flags |= SG_EDGE_IS_BACK;
    }
  else if (port->type == NULL && port->kind == SG_EDGE_VALUE && owner->n_entering == 0 &&
           owner->n_control_inputs > 0)
    {
      /* With neither types nor successors to go by, the first inputs are the predecessors. */
      owner->n_control_inputs--;
      edge.kind = SG_EDGE_CONTROL;
    }

  sg_graph_builder_add_edge (self->builder, &edge);
}

static const SgDialect *
find_dialect (SgBgvAssembly *self, const Traits *traits)
{
  guint n_nodes = sg_graph_builder_get_n_nodes (self->builder);

  if (self->has_start)
    return &sg_graal_dialect;
  if (self->has_inputs || n_nodes == 0)
    return &sg_bgv_dialect;

  for (guint i = 0; i < n_nodes; i++)
    if (traits[i].n_entering > 1)
      return &sg_bgv_dialect;

  return &sg_tree_dialect;
}

static void
describe_tree (SgBgvAssembly *self, const Traits *traits)
{
  gboolean has_root = FALSE;

  for (guint i = 0; i < sg_graph_builder_get_n_nodes (self->builder); i++)
    {
      SgNode *node = sg_graph_builder_get_node (self->builder, i);

      sg_bgv_describe_tree_node (node, self->arena);
      if (!has_root && traits[i].n_entering == 0)
        {
          node->flags |= SG_NODE_IS_START;
          has_root = TRUE;
        }
    }
}

SgGraph *
sg_bgv_assembly_finish (SgBgvAssembly *self, const char *title, SgProperties properties)
{
  Traits *traits = (Traits *) self->traits->data;
  Link *links = (Link *) self->links->data;
  const SgDialect *dialect;

  for (guint i = 0; i < self->first_new_link; i++)
    resolve_link (self, &links[i], traits);

  for (guint i = 0; i < self->first_new_link; i++)
    if (links[i].other != SG_NONE)
      add_edge (self, &links[i], &traits[links[i].owner]);

  dialect = find_dialect (self, traits);
  if (dialect->is_tree)
    describe_tree (self, traits);

  return sg_graph_builder_finish (self->builder, dialect, title, properties);
}
