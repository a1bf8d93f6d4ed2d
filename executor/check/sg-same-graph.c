#include "config.h"

#include "executor/check/sg-same-graph.h"

static gboolean
is_same_text (const char *a, const char *b)
{
  return a == b || g_strcmp0 (a, b) == 0;
}

static gboolean
is_same_value (const SgValue *a, const SgValue *b)
{
  if (a->kind != b->kind)
    return FALSE;

  switch (a->kind)
    {
    case SG_VALUE_NULL:
    case SG_VALUE_POSITION:
    case SG_VALUE_GRAPH:
      return TRUE;
    case SG_VALUE_BOOLEAN:
      return a->boolean == b->boolean;
    case SG_VALUE_STRING:
      return is_same_text (a->string, b->string);
    case SG_VALUE_SYMBOL:
    case SG_VALUE_NODE:
      return is_same_text (a->symbol->text[SG_TEXT_FULL], b->symbol->text[SG_TEXT_FULL]) &&
             is_same_text (a->symbol->type, b->symbol->type);
    case SG_VALUE_ARRAY:
      for (guint i = 0; i < MIN (a->n_items, b->n_items); i++)
        if (!is_same_value (&a->items[i], &b->items[i]))
          return FALSE;
      return a->n_items == b->n_items;
    default:
      return a->integer == b->integer;
    }
}

static gboolean
is_same_node (const SgNode *a, const SgNode *b)
{
  if (a->id != b->id || !is_same_text (a->class_name, b->class_name) ||
      a->properties.n_items != b->properties.n_items)
    return FALSE;

  for (guint i = 0; i < a->properties.n_items; i++)
    if (!is_same_text (a->properties.items[i].key, b->properties.items[i].key) ||
        !is_same_value (&a->properties.items[i].value, &b->properties.items[i].value))
      return FALSE;

  return TRUE;
}

static gboolean
is_same_edge (const SgEdge *a, const SgEdge *b)
{
  return a->from == b->from && a->to == b->to && a->list_index == b->list_index &&
         is_same_text (a->port, b->port);
}

gboolean
sg_is_same_graph (const SgGraph *a, const SgGraph *b)
{
  if (a->n_nodes != b->n_nodes || a->n_edges != b->n_edges)
    return FALSE;

  for (guint i = 0; i < a->n_edges; i++)
    if (!is_same_edge (&a->edges[i], &b->edges[i]))
      return FALSE;
  for (guint i = 0; i < a->n_nodes; i++)
    if (!is_same_node (&a->nodes[i], &b->nodes[i]))
      return FALSE;

  return TRUE;
}
