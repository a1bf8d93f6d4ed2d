#include "config.h"

#include "parser/spirv/sg-spirv-document.h"

/* A graph has the last four itself when their target is missing. */
static const char *const graph_keys[] = {
  "version",       "OpCapability",     "OpExtension",
  "OpMemoryModel", "OpEntryPoint",     "OpExecutionMode",
  "OpDecorate",    "OpMemberDecorate", NULL,
};

const SgDialect sg_spirv_dialect = {
  .name = "spirv",
  .filters = SG_FILTER_CHIPS | SG_FILTER_HIDE_FLOATING | SG_FILTER_SKIP_TRIVIAL,
  .graph_keys = graph_keys,
  .ignores_list_order = TRUE, /* of capabilities and decorations */
};
