#include "config.h"

#include <glib/gi18n.h>

#include "model/listing/sg-listing-rules.h"
#include "model/tensor/sg-dataflow.h"
#include "parser/onnx/sg-onnx-document.h"

static gboolean
is_volatile_key (const char *key)
{
  /* Which outputs an operator gives does matter. */
  return sg_dataflow_is_reserved_key (key) && !g_str_equal (key, SG_DATAFLOW_OUTPUTS);
}

static const char *const graph_keys[] = {
  SG_DATAFLOW_OPSET,
  SG_DATAFLOW_DEFAULT,
  SG_DATAFLOW_QUANTIZATION,
  NULL,
};

/* The detail is an operator's type, a constant's value or shape, or an input's or output's type. */
static void
word (const SgNode *node, SgWording *wording, SgArena *arena)
{
  if (node->detail != NULL &&
      (sg_dataflow_get_role (node) == SG_ROLE_OPERATOR || node->category == SG_NODE_CONSTANT))
    *wording = (SgWording){ node->detail, NULL, node->name };
  else
    *wording = (SgWording){ node->class_name, node->detail, node->name };

  if (g_str_equal (wording->remark, node->class_name))
    wording->remark = NULL;
}

const SgDialect sg_onnx_dialect = {
  .name = "onnx",
  .listing = &(const SgListingRules){ word },
  .machine = "tensor",
  .is_dataflow = TRUE,
  .scopes = &sg_onnx_scope_rules,
  .filters = SG_FILTER_CHIPS | SG_FILTER_SIMPLIFY,
  .simplify = sg_onnx_simplify,
  .summarize = sg_onnx_summarize,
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
