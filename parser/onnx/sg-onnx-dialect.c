#include "config.h"

#include <glib/gi18n.h>

#include "model/tensor/sg-dataflow.h"
#include "parser/onnx/sg-onnx-document.h"

static gboolean
is_volatile_key (const char *key)
{
  static const char *const keys[] = {
    SG_DATAFLOW_NAME,     SG_DATAFLOW_DOC,       SG_DATAFLOW_INPUTS,
    SG_DATAFLOW_LOCATION, SG_DATAFLOW_NAMESPACE, NULL,
  };

  return g_strv_contains (keys, key);
}

static const char *const graph_keys[] = {
  SG_DATAFLOW_OPSET,
  SG_DATAFLOW_DEFAULT,
  SG_DATAFLOW_QUANTIZATION,
  NULL,
};

const SgDialect sg_onnx_dialect = {
  .name = "onnx",
  .machine = "tensor",
  .is_dataflow = TRUE,
  .scopes = &sg_onnx_scope_rules,
  .filters = SG_FILTER_CHIPS,
  .categories = {
    [SG_NODE_CONTROL] = { "control", NC_ ("kind of node", "Output or control flow") },
    [SG_NODE_EFFECT] = { "activation", NC_ ("kind of node", "Activation") },
    [SG_NODE_CALL] = { "product", NC_ ("kind of node", "Product or convolution") },
    [SG_NODE_MEMORY] = { "shape", NC_ ("kind of node", "Shape or indexing") },
    [SG_NODE_GUARD] = { "normalization", NC_ ("kind of node", "Normalization") },
    [SG_NODE_VALUE] = { "value", NC_ ("kind of node", "Arithmetic") },
    [SG_NODE_PHI] = { "reduction", NC_ ("kind of node", "Pooling or reduction") },
    [SG_NODE_PARAMETER] = { "parameter", NC_ ("kind of node", "Input") },
  },
  .chips_show_detail = TRUE, /* the name of a weight is a long path, and its detail the shape */
  .is_volatile_key = is_volatile_key,
  .graph_keys = graph_keys,
};
