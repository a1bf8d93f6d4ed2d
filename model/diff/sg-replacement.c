#include "config.h"

#include "model/diff/sg-replacement.h"

#include <glib/gi18n.h>

#include "model/diff/sg-diff.h"

/* These bound the work for each node. What lies beyond them is no evidence. */
#define MAX_FRAMES 1024
#define MAX_INPUTS 1024

static gboolean
is_input (const SgEdge *edge)
{
  return edge->kind != SG_EDGE_CONTROL && !(edge->flags & SG_EDGE_IS_SUCCESSOR);
}

/* What a user has in the place of @use after the phase, or SG_NONE if that says nothing. */
static guint
ask_user (const SgGraph *old, const SgEdge *use, const SgGraph *new)
{
  guint user = sg_diff_find_namesake (new, &old->nodes[use->to]);
  SgIndexes before = sg_graph_get_incoming (old, use->to), after;
  guint found = SG_NONE, n_in_port = 0;

  if (user == SG_NONE)
    return SG_NONE;

  after = sg_graph_get_incoming (new, user);
  if (MAX (before.n_items, after.n_items) > MAX_INPUTS)
    return SG_NONE;

  for (guint i = 0; i < after.n_items; i++)
    {
      const SgEdge *edge = &new->edges[after.items[i]];

      if (!is_input (edge) || !g_str_equal (edge->port, use->port))
        continue;

      n_in_port++;
      if (edge->list_index == use->list_index)
        found = edge->from;
    }

  /* Operands may have been swapped, and a list that grew or shrank may have shifted. */
  for (guint i = 0; i < before.n_items && found != SG_NONE; i++)
    {
      const SgEdge *edge = &old->edges[before.items[i]];

      if (is_input (edge) && sg_graph_find_same_node (new, &old->nodes[edge->from]) == found)
        return SG_NONE;
      n_in_port -= is_input (edge) && g_str_equal (edge->port, use->port);
    }

  return n_in_port == 0 ? found : SG_NONE;
}

static guint
find_by_edges (const SgGraph *old, guint node, const SgGraph *new)
{
  SgIndexes uses = sg_graph_get_outgoing (old, node);
  guint agreed = SG_NONE;

  for (guint i = 0; i < uses.n_items; i++)
    {
      const SgEdge *use = &old->edges[uses.items[i]];
      guint found = is_input (use) ? ask_user (old, use, new) : SG_NONE;

      if (found != SG_NONE && agreed != SG_NONE && found != agreed)
        return SG_NONE;
      if (found != SG_NONE)
        agreed = found;
    }

  return agreed;
}

static gboolean
positions_equal (const SgSourcePosition *a, const SgSourcePosition *b)
{
  for (guint i = 0; a != NULL && b != NULL && i < MAX_FRAMES; a = a->caller, b = b->caller, i++)
    if (a->bci != b->bci ||
        !g_str_equal (a->method->text[SG_TEXT_FULL], b->method->text[SG_TEXT_FULL]))
      return FALSE;

  return a == b;
}

/* Constants, states and markers have the position of whatever first needed them. */
static gboolean
owns_position (const SgNode *node)
{
  return node->position != NULL && node->position->bci >= 0 && node->category != SG_NODE_CONSTANT &&
         node->category != SG_NODE_STATE && node->category != SG_NODE_MARKER;
}

static gboolean
is_missing_from (const SgGraph *graph, const SgNode *node, const SgSourcePosition *position)
{
  return owns_position (node) && sg_diff_find_namesake (graph, node) == SG_NONE &&
         positions_equal (node->position, position);
}

static void
add_node (SgReplacement *self, const SgNode *node)
{
  g_array_append_val (self->ids, node->id);
  g_ptr_array_add (self->labels, g_strdup_printf ("%d %s", node->id, node->name));
}

static void
add_by_position (SgReplacement *self, const SgGraph *old, const SgNode *node, const SgGraph *new)
{
  if (!owns_position (node))
    return;

  /* A fixed node has no rival in the floating ones that served it. */
  for (const SgNode *rival = old->nodes; rival < old->nodes + old->n_nodes; rival++)
    if (rival != node && !(rival->flags & ~node->flags & SG_NODE_IS_FLOATING) &&
        is_missing_from (new, rival, node->position))
      return;

  for (guint i = 0; i < new->n_nodes; i++)
    if (is_missing_from (old, &new->nodes[i], node->position))
      add_node (self, &new->nodes[i]);
}

SgReplacement *
sg_replacement_find (const SgGraph *old, guint node, const SgGraph *new)
{
  g_autoptr (SgReplacement) self = g_new0 (SgReplacement, 1);
  guint heir = find_by_edges (old, node, new);

  *self = (SgReplacement){ SG_EVIDENCE_POSITION, g_array_new (FALSE, FALSE, sizeof (int)),
                           g_ptr_array_new_with_free_func (g_free) };

  /* The users of a guard pass to the marker after its branch, but the branch says more. */
  if (heir == SG_NONE || new->nodes[heir].category == SG_NODE_MARKER)
    add_by_position (self, old, &old->nodes[node], new);

  if (self->ids->len == 0 && heir != SG_NONE)
    {
      self->evidence = SG_EVIDENCE_EDGES;
      add_node (self, &new->nodes[heir]);
    }

  return self->ids->len > 0 ? g_steal_pointer (&self) : NULL;
}

void
sg_replacement_free (SgReplacement *self)
{
  g_array_unref (self->ids);
  g_ptr_array_unref (self->labels);
  g_free (self);
}

const char *
sg_replacement_get_heading (const SgReplacement *self)
{
  /* Translators: said of a node that vanished; other nodes follow. */
  return self->evidence == SG_EVIDENCE_EDGES ? _ ("Its uses went to")
                                             /* Translators: a list of nodes follows. */
                                             : _ ("New at its source position");
}
