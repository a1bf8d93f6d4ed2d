#include "config.h"

#include "parser/onnx/sg-onnx-ports.h"

#include <string.h>

#include "model/tensor/sg-dataflow.h"

#define MAX_OPERANDS 9
#define MAX_RESULTS 4
#define MAX_SHAPE_LENGTH 200

/* The names of the latest opset. A list of any length has none. */
typedef struct
{
  const char *types; /* separated by spaces */
  const char *operands[MAX_OPERANDS];
  const char *results[MAX_RESULTS];
} Signature;

/* The first is not drawn, since the order says as much. */
static const Signature signatures[] = {
  { "Add And BitwiseAnd BitwiseOr BitwiseXor Div Equal Greater GreaterOrEqual Less LessOrEqual "
    "MatMul Mod Mul Or Sub Xor com.microsoft.FusedMatMul",
    { "A", "B" } },
  { "AffineGrid", { "theta", "size" } },
  { "Attention",
    { "Q", "K", "V", "attn_mask", "past_key", "past_value", "nonpad_kv_seqlen" },
    { "Y", "present_key", "present_value", "qk_matmul_output" } },
  { "BatchNormalization", { "X", "scale", "B", "input_mean", "input_var" } },
  { "BitShift Pow StringConcat", { "X", "Y" } },
  { "CastLike", { "input", "target_type" } },
  { "CenterCropPad", { "input_data", "shape" } },
  { "Clip", { "input", "min", "max" } },
  { "Col2Im", { "input", "image_shape", "block_shape" } },
  { "Compress", { "input", "condition" } },
  { "Conv ConvTranspose", { "X", "W", "B" } },
  { "ConvInteger", { "x", "w", "x_zero_point", "w_zero_point" } },
  { "CumProd CumSum", { "x", "axis" } },
  { "DFT", { "input", "dft_length", "axis" } },
  { "DeformConv", { "X", "W", "offset", "B", "mask" } },
  { "DequantizeLinear", { "x", "x_scale", "x_zero_point" } },
  { "Dropout", { "data", "ratio", "training_mode" }, { "output", "mask" } },
  { "DynamicQuantizeLinear", { "x" }, { "y", "y_scale", "y_zero_point" } },
  { "Expand", { "input", "shape" } },
  { "GRU RNN", { "X", "W", "R", "B", "sequence_lens", "initial_h" }, { "Y", "Y_h" } },
  { "Gather GatherElements GatherND", { "data", "indices" } },
  { "Gemm", { "A", "B", "C" } },
  { "GridSample", { "X", "grid" } },
  { "GroupNormalization", { "X", "scale", "bias" } },
  { "If", { "cond" } },
  { "InstanceNormalization", { "input", "scale", "B" } },
  { "LSTM",
    { "X", "W", "R", "B", "sequence_lens", "initial_h", "initial_c", "P" },
    { "Y", "Y_h", "Y_c" } },
  { "LayerNormalization", { "X", "Scale", "B" }, { "Y", "Mean", "InvStdDev" } },
  { "Loop", { "M", "cond" } },
  { "MatMulInteger", { "A", "B", "a_zero_point", "b_zero_point" } },
  { "MaxPool", { "X" }, { "Y", "Indices" } },
  { "MaxRoiPool", { "X", "rois" } },
  { "MaxUnpool", { "X", "I", "output_shape" } },
  { "NonMaxSuppression",
    { "boxes", "scores", "max_output_boxes_per_class", "iou_threshold", "score_threshold" } },
  { "OneHot", { "indices", "depth", "values" } },
  { "PRelu", { "X", "slope" } },
  { "Pad", { "data", "pads", "constant_value", "axes" } },
  { "QLinearConv",
    { "x", "x_scale", "x_zero_point", "w", "w_scale", "w_zero_point", "y_scale", "y_zero_point",
      "B" } },
  { "QLinearMatMul",
    { "a", "a_scale", "a_zero_point", "b", "b_scale", "b_zero_point", "y_scale", "y_zero_point" } },
  { "QuantizeLinear", { "x", "y_scale", "y_zero_point" } },
  { "RMSNormalization", { "X", "scale" } },
  { "Range", { "start", "limit", "delta" } },
  { "ReduceL1 ReduceL2 ReduceLogSum ReduceLogSumExp ReduceMax ReduceMean ReduceMin ReduceProd "
    "ReduceSum ReduceSumSquare Squeeze Unsqueeze",
    { "data", "axes" } },
  { "Reshape", { "data", "shape" } },
  { "Resize", { "X", "roi", "scales", "sizes" } },
  { "ReverseSequence", { "input", "sequence_lens" } },
  { "RoiAlign", { "X", "rois", "batch_indices" } },
  { "RotaryEmbedding", { "X", "cos_cache", "sin_cache", "position_ids" } },
  { "STFT", { "signal", "frame_step", "window", "frame_length" } },
  { "Scatter ScatterElements ScatterND", { "data", "indices", "updates" } },
  { "SequenceAt SequenceErase", { "input_sequence", "position" } },
  { "SequenceInsert", { "input_sequence", "tensor", "position" } },
  { "Slice", { "data", "starts", "ends", "axes", "steps" } },
  { "Split SplitToSequence", { "input", "split" } },
  { "TensorScatter", { "past_cache", "update", "write_indices" } },
  { "Tile", { "input", "repeats" } },
  { "TopK", { "X", "K" }, { "Values", "Indices" } },
  { "Trilu", { "input", "k" } },
  { "Unique", { "X" }, { "Y", "indices", "inverse_indices", "counts" } },
  { "Upsample", { "X", "scales" } },
  { "Where", { "condition", "X", "Y" } },
  { "com.microsoft.FusedConv", { "X", "W", "B", "Z" } },
  { "com.microsoft.SkipLayerNormalization", { "input", "skip", "gamma", "beta", "bias" } },
};

static const Signature *
find_signature (const SgNode *node)
{
  static GHashTable *by_type;

  if (g_once_init_enter (&by_type))
    {
      GHashTable *table = g_hash_table_new (g_str_hash, g_str_equal);

      for (guint i = 0; i < G_N_ELEMENTS (signatures); i++)
        {
          g_auto (GStrv) types = g_strsplit (signatures[i].types, " ", -1);

          for (char **type = types; *type != NULL; type++)
            g_hash_table_insert (table, (gpointer) g_intern_string (*type),
                                 (gpointer) &signatures[i]);
        }

      g_once_init_leave (&by_type, table);
    }

  return g_hash_table_lookup (by_type, node->class_name);
}

static void
name_operand (SgEdge *edge, const SgNode *to)
{
  const Signature *signature = find_signature (to);
  const SgValue *names = sg_properties_lookup (&to->properties, SG_DATAFLOW_INPUTS);

  if (signature == NULL || edge->list_index >= MAX_OPERANDS)
    return;

  edge->operand = signature->operands[edge->list_index];

  /* Opset 10 had no region of interest. */
  if (g_strcmp0 (edge->operand, "roi") == 0 && names->n_items == 2)
    edge->operand = "scales";

  if (edge->operand != NULL && edge->list_index > 0 && signature != signatures)
    edge->flags |= SG_EDGE_SHOWS_PORT;
}

static const char *
name_result (const SgNode *from, guint output, SgArena *arena)
{
  const Signature *signature = find_signature (from);

  if (signature != NULL && output < MAX_RESULTS && signature->results[output] != NULL)
    return signature->results[output];

  return sg_arena_printf (arena, "#%u", output);
}

void
sg_onnx_ports_describe (SgEdge *edge,
                        const SgNode *from,
                        const SgNode *to,
                        const char *shape,
                        SgArena *arena)
{
  const SgValue *results = sg_properties_lookup (&from->properties, SG_DATAFLOW_OUTPUTS);

  if (edge->flags & SG_EDGE_IS_LISTED)
    name_operand (edge, to);

  /* The box of an input or a constant has its shape already. */
  if (results == NULL || from->category == SG_NODE_CONSTANT)
    return;

  edge->result = results->n_items > 1 ? name_result (from, edge->output, arena) : NULL;
  if (edge->result != NULL && shape != NULL && strnlen (shape, MAX_SHAPE_LENGTH) < MAX_SHAPE_LENGTH)
    edge->caption = sg_arena_printf (arena, "%s: %s", edge->result, shape);
  else
    edge->caption = edge->result != NULL ? edge->result : shape;
}
