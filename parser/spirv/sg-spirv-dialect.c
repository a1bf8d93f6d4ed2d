#include "config.h"

#include "parser/spirv/sg-spirv-document.h"

#include <glib/gi18n.h>

#include "model/listing/sg-listing-rules.h"
#include "parser/spirv/sg-spirv-properties.h"

/* A graph has the last four itself when their target is missing. */
static const char *const graph_keys[] = {
  "version",       "OpCapability",     "OpExtension",
  "OpMemoryModel", "OpEntryPoint",     "OpExecutionMode",
  "OpDecorate",    "OpMemberDecorate", NULL,
};

static const char *
get_text (const SgNode *node, const char *key)
{
  return sg_value_peek_text (sg_properties_lookup (&node->properties, key), SG_TEXT_FULL);
}

static gboolean
is_chain (const SgNode *node)
{
  return g_str_has_suffix (node->name, "AccessChain") &&
         get_text (node, SG_SPIRV_REFERENCE) != NULL;
}

static void
label (SgNode *node, SgArena *arena)
{
  if (is_chain (node))
    node->name = get_text (node, SG_SPIRV_REFERENCE);
}

/* A number has a “#”, lest it be taken for an id. */
static const char *
name_operand (const SgNode *node, SgArena *arena)
{
  const char *reference = get_text (node, SG_SPIRV_REFERENCE);

  if (reference != NULL)
    return reference;
  if (g_strcmp0 (get_text (node, "name"), node->name) == 0 ||
      g_str_equal (node->class_name, "OpConstantTrue") ||
      g_str_equal (node->class_name, "OpConstantFalse") || *node->name == '(')
    return node->name;

  return g_str_equal (node->class_name, "OpConstant") ? sg_arena_printf (arena, "#%s", node->name)
                                                      : NULL;
}

/* Both repeat what other properties say, with ids and file names. */
static gboolean
is_volatile_key (const char *key)
{
  return g_str_equal (key, SG_SPIRV_REFERENCE) || g_str_equal (key, "position");
}

/* An instruction that has been given a name has its operation as its detail. */
static void
word (const SgNode *node, SgWording *wording, SgArena *arena)
{
  const char *type = get_text (node, "type");

  if (node->category == SG_NODE_PARAMETER && g_str_has_prefix (node->class_name, "Op") &&
      !g_str_has_prefix (node->name, node->class_name + 2))
    *wording = (SgWording){ node->class_name + 2, type, node->name };
  else if (node->detail == NULL || node->detail == type)
    *wording = (SgWording){ node->name, type,
                            is_chain (node) ? get_text (node, SG_SPIRV_REFERENCE) : NULL };
  else
    *wording = (SgWording){ node->detail, type, node->name };
}

const SgDialect sg_spirv_dialect = {
  .name = "spirv",
  .source_hint =
      N_ ("This graph has no source positions. glslangValidator records them with -g or -gVS."),
  .label = label,
  .listing = &(const SgListingRules){ word, .name_operand = name_operand },
  .summarize = sg_spirv_summarize,
  .count_bits = sg_spirv_count_bits,
  .is_volatile_key = is_volatile_key,
  .filters = SG_FILTER_SIMPLIFY | SG_FILTER_HIDE_DEBUG | SG_FILTER_CHIPS | SG_FILTER_HIDE_FLOATING |
             SG_FILTER_SKIP_TRIVIAL,
  .graph_keys = graph_keys,
  .ignores_list_order = TRUE, /* of capabilities and decorations */
};
