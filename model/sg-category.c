#include "config.h"

#include "model/sg-category.h"

const char *
sg_category_get_word (SgGraphKind kind, SgNodeCategory category)
{
  static const char *const tensor_words[SG_N_NODE_CATEGORIES] = {
    [SG_NODE_EFFECT] = "activation",   [SG_NODE_CALL] = "product",  [SG_NODE_MEMORY] = "shape",
    [SG_NODE_GUARD] = "normalization", [SG_NODE_PHI] = "reduction",
  };

  if (kind == SG_GRAPH_TENSOR && tensor_words[category] != NULL)
    return tensor_words[category];

  return sg_node_category_to_string (category);
}
