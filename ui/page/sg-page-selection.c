#include "config.h"

#include "ui/page/sg-page-private.h"

#include "ui/page/sg-node-keys.h"

static void
mark_selection (SgPage *self, SgGraph *graph)
{
  g_autoptr (SgOverlay) overlay = NULL;

  if (self->selected_nodes->len > 0 || self->selected_edge != SG_NONE)
    overlay = sg_overlay_new (graph);

  for (guint i = 0; i < self->selected_nodes->len; i++)
    sg_overlay_mark_node (overlay, g_array_index (self->selected_nodes, guint, i),
                          SG_MARK_SELECTED);
  if (self->selected_edge != SG_NONE)
    sg_overlay_mark_edge (overlay, self->selected_edge, SG_MARK_SELECTED);

  sg_page_set_overlay (self, SG_LAYER_SELECTION, overlay);
}

void
sg_page_resolve_selection (SgPage *self)
{
  SgGraph *graph = sg_page_get_graph (self);
  g_autoptr (GArray) ids = sg_node_keys_resolve (self->selected_keys, graph);

  g_array_set_size (self->selected_nodes, 0);
  for (guint i = 0; graph != NULL && i < ids->len; i++)
    {
      guint node = sg_graph_find_node (graph, g_array_index (ids, int, i));

      if (node != SG_NONE)
        g_array_append_val (self->selected_nodes, node);
    }

  mark_selection (self, graph);
}

static void
replace_selection (SgPage *self, const guint *nodes, guint n_nodes, guint edge)
{
  const SgGraph *graph = sg_page_get_graph (self);
  g_autofree int *ids = g_new (int, n_nodes);

  g_return_if_fail (edge == SG_NONE || (graph != NULL && edge < graph->n_edges));
  for (guint i = 0; i < n_nodes; i++)
    g_return_if_fail (graph != NULL && nodes[i] < graph->n_nodes);

  for (guint i = 0; i < n_nodes; i++)
    ids[i] = graph->nodes[nodes[i]].id;

  g_array_unref (self->selected_keys);
  self->selected_keys = sg_node_keys_new (ids, n_nodes);
  self->selected_edge = edge;
  sg_page_resolve_selection (self);
  sg_page_emit (self, SG_PAGE_SELECTION_CHANGED);
}

SgIndexes
sg_page_get_selection (SgPage *self)
{
  g_return_val_if_fail (SG_IS_PAGE (self), (SgIndexes){ 0 });

  return (SgIndexes){ (const guint *) self->selected_nodes->data, self->selected_nodes->len };
}

guint
sg_page_get_selected_node (SgPage *self)
{
  SgIndexes selection = sg_page_get_selection (self);

  return selection.n_items > 0 ? selection.items[selection.n_items - 1] : SG_NONE;
}

guint
sg_page_get_selected_edge (SgPage *self)
{
  g_return_val_if_fail (SG_IS_PAGE (self), SG_NONE);

  return self->selected_edge;
}

void
sg_page_select_node (SgPage *self, guint node)
{
  g_return_if_fail (SG_IS_PAGE (self));

  if (self->selected_keys->len != 1 || node == SG_NONE || node != sg_page_get_selected_node (self))
    replace_selection (self, &node, node != SG_NONE, SG_NONE);
}

void
sg_page_select_nodes (SgPage *self, const guint *nodes, guint n_nodes)
{
  replace_selection (self, nodes, n_nodes, SG_NONE);
}

void
sg_page_toggle_node (SgPage *self, guint node)
{
  SgIndexes selection = sg_page_get_selection (self);
  g_autofree guint *nodes = g_new (guint, selection.n_items + 1);
  guint n_nodes = 0;

  for (guint i = 0; i < selection.n_items; i++)
    if (selection.items[i] != node)
      nodes[n_nodes++] = selection.items[i];
  if (n_nodes == selection.n_items)
    nodes[n_nodes++] = node;

  replace_selection (self, nodes, n_nodes, SG_NONE);
}

void
sg_page_select_edge (SgPage *self, guint edge)
{
  replace_selection (self, NULL, 0, edge);
}

void
sg_page_go_to (SgPage *self, guint node)
{
  sg_page_select_node (self, node);
  sg_page_reveal (self, node);
}
