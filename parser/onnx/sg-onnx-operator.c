#include "config.h"

#include "parser/onnx/sg-onnx-operator.h"

#include <string.h>

#include "model/tensor/sg-dataflow.h"

#define MAX_KERNEL_RANK 3

/* Each family gets a colour of its own. Whatever is not listed is plain arithmetic. */
static const struct
{
  SgNodeCategory category;
  const char *types; /* each between spaces */
} families[] = {
  { SG_NODE_CALL,
    " Attention Conv ConvInteger ConvTranspose DeformConv Einsum GRU Gemm LSTM MatMul "
    "MatMulInteger QLinearConv QLinearMatMul RNN " },
  { SG_NODE_EFFECT,
    " Celu Clip Elu Erf Gelu HardSigmoid HardSwish Hardmax LeakyRelu LogSoftmax Mish "
    "PRelu Relu Selu Sigmoid Softmax Softplus Softsign Tanh ThresholdedRelu " },
  { SG_NODE_GUARD,
    " BatchNormalization Dropout GroupNormalization InstanceNormalization LRN "
    "LayerNormalization LpNormalization MeanVarianceNormalization RMSNormalization " },
  { SG_NODE_PHI,
    " ArgMax ArgMin AveragePool CumSum GlobalAveragePool GlobalLpPool GlobalMaxPool "
    "LpPool MaxPool ReduceL1 ReduceL2 ReduceLogSum ReduceLogSumExp ReduceMax ReduceMean "
    "ReduceMin ReduceProd ReduceSum ReduceSumSquare TopK " },
  { SG_NODE_MEMORY,
    " Compress Concat DepthToSpace Expand Flatten Gather GatherElements GatherND Pad "
    "Reshape Resize Scatter ScatterElements ScatterND Slice SpaceToDepth Split "
    "Squeeze Tile Transpose Trilu Unsqueeze Upsample " },
  { SG_NODE_OTHER, " Cast CastLike ConstantOfShape DequantizeLinear Identity QuantizeLinear Range "
                   "Shape Size " },
  { SG_NODE_CONTROL, " If Loop Scan SequenceMap " },
  { SG_NODE_CONSTANT, " Constant " },
};

static SgNodeCategory
categorize (const char *type)
{
  g_autofree char *word = g_strconcat (" ", type, " ", NULL);

  for (guint i = 0; i < G_N_ELEMENTS (families); i++)
    if (strstr (families[i].types, word) != NULL)
      return families[i].category;

  return SG_NODE_VALUE;
}

void
sg_onnx_operator_decorate (SgNode *node, SgArena *arena)
{
  const SgValue *kernel = sg_properties_lookup (&node->properties, "kernel_shape");
  const SgValue *to = sg_properties_lookup (&node->properties, "to");
  g_autoptr (GString) detail = g_string_new (sg_node_get_simple_class (node));

  node->category = categorize (detail->str);

  if (kernel != NULL && kernel->kind == SG_VALUE_ARRAY && kernel->n_items <= MAX_KERNEL_RANK)
    for (guint i = 0; i < kernel->n_items; i++)
      {
        g_string_append (detail, i == 0 ? " " : "×");
        sg_value_append_text (&kernel->items[i], SG_TEXT_SHORT, detail);
      }

  if (to != NULL && to->kind == SG_VALUE_INTEGER)
    g_string_append_printf (detail, " %s",
                            sg_element_type_get_name (sg_element_type_from_code (to->integer)));

  node->detail = sg_arena_strdup (arena, detail->str);
}

gboolean
sg_onnx_operator_get_filling (const SgGraph *graph, guint node, SgShape *shape)
{
  SgIndexes operands = sg_graph_get_incoming (graph, node);
  g_autoptr (SgTensor) dims = NULL;
  SgStoredTensor *stored;
  const SgNode *operand;

  if (!g_str_equal (graph->nodes[node].class_name, "ConstantOfShape") || operands.n_items != 1)
    return FALSE;

  operand = &graph->nodes[graph->edges[operands.items[0]].from];
  stored = operand->category == SG_NODE_CONSTANT ? sg_dataflow_find_weights (operand) : NULL;
  if (stored != NULL && sg_shape_check (sg_stored_tensor_get_shape (stored), 1, SG_MAX_RANK, NULL))
    dims = sg_stored_tensor_load (stored, NULL);

  return dims != NULL && dims->type == SG_ELEMENT_INT64 &&
         sg_shape_init (shape, dims->data, dims->n_elements, NULL);
}
