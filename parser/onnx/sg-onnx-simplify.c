/* Leaves a network's layers, and folds what exporters and quantizers put between them. */

#include "config.h"

#include <glib/gi18n.h>

#include "model/pass/sg-simplify.h"
#include "model/tensor/sg-dataflow.h"
#include "parser/onnx/sg-onnx-document.h"
#include "parser/onnx/sg-onnx-operator.h"

/* What a node's value is made from. The greater wins. */
typedef enum
{
  FROM_NUMBERS, /* a few constant ones */
  FROM_SHAPES,
  FROM_DATA,
} Origin;

static gboolean
is (const SgNode *node, const char *type)
{
  return g_str_equal (node->class_name, type);
}

/* The node that gives an operand, or NULL. */
static const SgNode *
find_operand (const SgGraph *graph, guint node, guint position)
{
  SgIndexes operands = sg_graph_get_incoming (graph, node);

  for (guint i = 0; i < MIN (operands.n_items, position + 1); i++)
    if (graph->edges[operands.items[i]].list_index == position)
      return &graph->nodes[graph->edges[operands.items[i]].from];

  return NULL;
}

static gboolean
is_constant (const SgNode *node)
{
  return node != NULL && node->category == SG_NODE_CONSTANT;
}

/* Hides the constants that only folded nodes used. */
static void
drop_constants (SgReduction *reduction, const guint8 *is_folded)
{
  const SgGraph *graph = reduction->graph;

  for (guint node = 0; node < graph->n_nodes; node++)
    {
      SgIndexes uses = sg_graph_get_outgoing (graph, node);
      gboolean is_needed = !is_constant (&graph->nodes[node]) || uses.n_items == 0;

      for (guint i = 0; i < uses.n_items && !is_needed; i++)
        is_needed = !is_folded[graph->edges[uses.items[i]].to] ||
                    graph->edges[uses.items[i]].list_index == 0;

      if (is_needed)
        continue;

      sg_reduction_hide (reduction, node);
      sg_reduction_add_member (reduction, node, graph->edges[uses.items[0]].to);
    }
}

static void
fold_identities (SgReduction *reduction)
{
  const SgGraph *graph = reduction->graph;

  for (guint node = 0; node < graph->n_nodes; node++)
    if (is (&graph->nodes[node], "Identity") && sg_graph_get_incoming (graph, node).n_items == 1)
      sg_simplify_give_way (reduction, node, sg_simplify_find_first_value (graph, node));
}

static gboolean
is_short_list (const SgNode *constant)
{
  SgStoredTensor *stored = sg_dataflow_find_weights (constant);
  const SgShape *shape = stored != NULL ? sg_stored_tensor_get_shape (stored) : NULL;

  return shape == NULL || shape->rank == 0 || (shape->rank == 1 && shape->dims[0] <= SG_MAX_RANK);
}

/* Says whether both are left out, or are the same constant or short ones with the same elements. */
static gboolean
are_same_constant (const SgNode *a, const SgNode *b)
{
  SgStoredTensor *stored[2];
  guint64 hashes[2];

  if (a == b)
    return a == NULL || is_constant (a);
  if (!is_constant (a) || !is_constant (b) || !is_short_list (a))
    return FALSE;

  stored[0] = sg_dataflow_find_weights (a);
  stored[1] = sg_dataflow_find_weights (b);
  return stored[0] != NULL && stored[1] != NULL &&
         sg_stored_tensor_get_form (stored[0]) == sg_stored_tensor_get_form (stored[1]) &&
         sg_stored_tensor_hash_elements (stored[0], &hashes[0], NULL) &&
         sg_stored_tensor_hash_elements (stored[1], &hashes[1], NULL) && hashes[0] == hashes[1];
}

/* Says whether all that uses a QuantizeLinear undoes it, with the same scale and zero point. */
static gboolean
is_undone (const SgReduction *reduction, guint node)
{
  const SgGraph *graph = reduction->graph;
  SgIndexes uses = sg_graph_get_outgoing (graph, node);

  for (guint i = 0; i < uses.n_items; i++)
    {
      const SgEdge *use = &graph->edges[uses.items[i]];

      if (!is (&graph->nodes[use->to], "DequantizeLinear") || use->list_index != 0 ||
          reduction->node_origins[use->to].is_pinned ||
          !are_same_constant (find_operand (graph, node, 1), find_operand (graph, use->to, 1)) ||
          !are_same_constant (find_operand (graph, node, 2), find_operand (graph, use->to, 2)))
        return FALSE;
    }

  return uses.n_items > 0;
}

static gboolean
dequantizes_weights (const SgGraph *graph, guint node)
{
  SgIndexes operands = sg_graph_get_incoming (graph, node);

  for (guint i = 0; i < operands.n_items; i++)
    if (!is_constant (&graph->nodes[graph->edges[operands.items[i]].from]))
      return FALSE;

  return TRUE;
}

static void
fold_into_operand (SgReduction *reduction, guint node, guint8 *is_folded)
{
  sg_simplify_give_way (reduction, node, sg_simplify_find_first_value (reduction->graph, node));
  is_folded[node] = TRUE;
}

/* A chip is cut short at its end, so there the mark comes first. */
static void
mark (SgReduction *reduction, const SgNode *node, const char *word)
{
  const char *detail = node->detail != NULL ? node->detail : node->class_name;

  sg_reduction_edit_node (reduction, node - reduction->graph->nodes)->detail =
      is_constant (node) ? sg_arena_printf (reduction->arena, "%s %s", word, detail)
                         : sg_arena_printf (reduction->arena, "%s · %s", detail, word);
}

static void
fold_quantization (SgReduction *reduction)
{
  const SgGraph *graph = reduction->graph;
  g_autofree guint8 *is_folded = g_new0 (guint8, graph->n_nodes);
  g_autofree guint8 *is_marked = g_new0 (guint8, graph->n_nodes);

  for (guint node = 0; node < graph->n_nodes; node++)
    {
      const SgNode *source = find_operand (graph, node, 0);
      SgIndexes uses = sg_graph_get_outgoing (graph, node);
      gboolean is_pair;

      if (source == NULL || reduction->node_origins[node].is_pinned)
        continue;

      is_pair = is (&graph->nodes[node], "QuantizeLinear") && is_undone (reduction, node);
      if (!is_pair &&
          !(is (&graph->nodes[node], "DequantizeLinear") && dequantizes_weights (graph, node)))
        continue;

      fold_into_operand (reduction, node, is_folded);
      for (guint i = 0; is_pair && i < uses.n_items; i++)
        fold_into_operand (reduction, graph->edges[uses.items[i]].to, is_folded);

      if (!is_marked[source - graph->nodes])
        mark (reduction, source, is_pair ? "QDQ" : "DQ");
      is_marked[source - graph->nodes] = TRUE;
    }

  drop_constants (reduction, is_folded);
}

/* @origins has those of the operators before @index: in a valid model, all its operands. */
static Origin
find_origin (const SgGraph *graph, guint index, const guint8 *origins)
{
  static const char *const arithmetic[] = {
    "Abs",    "Add",     "Cast", "Ceil",      "Concat", "Div", "Equal",      "Floor",
    "Gather", "Max",     "Min",  "Mod",       "Mul",    "Neg", "ReduceProd", "Reshape",
    "Slice",  "Squeeze", "Sub",  "Unsqueeze", "Where",  NULL,
  };
  const SgNode *node = &graph->nodes[index];
  SgIndexes operands = sg_graph_get_incoming (graph, index);
  Origin origin = FROM_NUMBERS;

  if (is (node, "Shape") || is (node, "Size"))
    return FROM_SHAPES;
  if (!g_strv_contains (arithmetic, node->class_name))
    return FROM_DATA;

  for (guint i = 0; i < operands.n_items; i++)
    origin = MAX (origin, origins[graph->edges[operands.items[i]].from]);
  return origin;
}

static guint8 *
find_origins (const SgReduction *reduction)
{
  const SgGraph *graph = reduction->graph;
  guint8 *origins = g_new0 (guint8, graph->n_nodes);

  for (guint i = 0; i < graph->n_nodes; i++)
    origins[i] = is_constant (&graph->nodes[i]) && is_short_list (&graph->nodes[i]) ? FROM_NUMBERS
                                                                                    : FROM_DATA;

  for (guint i = 0; i < graph->n_nodes; i++)
    if (!is_constant (&graph->nodes[i]) && !reduction->node_origins[i].is_pinned)
      origins[i] = find_origin (graph, i, origins);

  return origins;
}

/* Says whether it joined its users, which all compute shapes. */
static gboolean
join_users (SgReduction *reduction, guint node, const guint8 *is_folded)
{
  const SgGraph *graph = reduction->graph;
  SgIndexes uses = sg_graph_get_outgoing (graph, node);

  for (guint i = 0; i < uses.n_items; i++)
    if (!is_folded[graph->edges[uses.items[i]].to])
      return FALSE;

  if (uses.n_items == 0)
    return FALSE;

  sg_reduction_hide (reduction, node);
  sg_reduction_add_member (reduction, node, graph->edges[uses.items[0]].to);
  return TRUE;
}

/* A shape that leads to a result of the model is worth its boxes. */
static gboolean
only_serves_layers (const SgGraph *graph,
                    guint node,
                    const guint8 *origins,
                    const guint8 *is_folded)
{
  SgIndexes uses = sg_graph_get_outgoing (graph, node);

  for (guint i = 0; i < uses.n_items; i++)
    {
      guint user = graph->edges[uses.items[i]].to;

      if (sg_dataflow_get_role (&graph->nodes[user]) == SG_ROLE_OUTPUT ||
          (origins[user] == FROM_SHAPES && !is_folded[user]))
        return FALSE;
    }

  return uses.n_items > 0;
}

static void
make_constant (SgReduction *reduction, guint index, const char *label)
{
  SgIndexes operands = sg_graph_get_incoming (reduction->graph, index);
  SgNode *node = sg_reduction_edit_node (reduction, index);

  node->category = SG_NODE_CONSTANT;
  node->detail = label;
  for (guint i = 0; i < operands.n_items; i++)
    sg_reduction_edit_edge (reduction, operands.items[i])->to = SG_NONE;
}

/* “fill [64×3]” for a ConstantOfShape whose shape is constant; otherwise NULL. */
static const char *
label_filling (SgReduction *reduction, guint node)
{
  g_autofree char *text = NULL;
  SgShape shape;

  if (!sg_onnx_operator_get_filling (reduction->graph, node, &shape))
    return NULL;

  text = sg_shape_to_text (&shape);
  return sg_arena_printf (reduction->arena, "fill %s", text);
}

/* The last step of such a computation becomes a constant, and holds those before it. */
static void
fold_shapes (SgReduction *reduction)
{
  const SgGraph *graph = reduction->graph;
  g_autofree guint8 *origins = find_origins (reduction);
  g_autofree guint8 *is_folded = g_new0 (guint8, graph->n_nodes);

  for (guint node = graph->n_nodes; node-- > 0;)
    {
      const char *label = label_filling (reduction, node);

      if (reduction->node_origins[node].is_pinned || is_constant (&graph->nodes[node]))
        continue;

      is_folded[node] = origins[node] != FROM_DATA && join_users (reduction, node, is_folded);
      if (origins[node] == FROM_SHAPES)
        /* Translators: a value that is computed from the shapes of tensors. */
        label = _ ("from shapes");

      if (!is_folded[node] && label != NULL && only_serves_layers (graph, node, origins, is_folded))
        {
          make_constant (reduction, node, label);
          is_folded[node] = TRUE;
        }
    }

  for (guint node = 0; node < graph->n_nodes; node++)
    if (is_constant (&graph->nodes[node]))
      join_users (reduction, node, is_folded);
}

void
sg_onnx_simplify (SgReduction *reduction)
{
  fold_identities (reduction);
  sg_reduction_commit (reduction);

  fold_quantization (reduction);
  sg_reduction_commit (reduction);

  fold_shapes (reduction);
}
