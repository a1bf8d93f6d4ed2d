#include "config.h"

#include "parser/spirv/sg-spirv-document.h"

#include "model/listing/sg-listing-rules.h"

/* A graph has the last four itself when their target is missing. */
static const char *const graph_keys[] = {
  "version",       "OpCapability",     "OpExtension",
  "OpMemoryModel", "OpEntryPoint",     "OpExecutionMode",
  "OpDecorate",    "OpMemberDecorate", NULL,
};

/* An instruction that has been given a name has its operation as its detail. */
static void
word (const SgNode *node, SgWording *wording, SgArena *arena)
{
  const char *type =
      sg_value_peek_text (sg_properties_lookup (&node->properties, "type"), SG_TEXT_FULL);

  if (node->category == SG_NODE_PARAMETER && g_str_has_prefix (node->class_name, "Op") &&
      !g_str_has_prefix (node->name, node->class_name + 2))
    *wording = (SgWording){ node->class_name + 2, type, node->name };
  else if (node->detail == NULL || node->detail == type)
    *wording = (SgWording){ node->name, type };
  else
    *wording = (SgWording){ node->detail, type, node->name };
}

const SgDialect sg_spirv_dialect = {
  .name = "spirv",
  .listing = &(const SgListingRules){ word },
  .filters = SG_FILTER_CHIPS | SG_FILTER_HIDE_FLOATING | SG_FILTER_SKIP_TRIVIAL,
  .graph_keys = graph_keys,
  .ignores_list_order = TRUE, /* of capabilities and decorations */
};
