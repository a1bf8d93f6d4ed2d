#include "config.h"

#include "model/sg-dialect.h"

#include <glib/gi18n.h>

const SgDialect sg_plain_dialect = {
  .name = "plain",
  .has_phases = TRUE,
  .filters = SG_PLAIN_FILTERS,
  .categories = {
    [SG_NODE_OTHER] = { "other", NC_ ("kind of node", "Other") },
    [SG_NODE_CONTROL] = { "control", NC_ ("kind of node", "Control") },
    [SG_NODE_MARKER] = { "marker", NC_ ("kind of node", "Begin or end") },
    [SG_NODE_EFFECT] = { "effect", NC_ ("kind of node", "Effect") },
    [SG_NODE_CALL] = { "call", NC_ ("kind of node", "Call") },
    [SG_NODE_MEMORY] = { "memory", NC_ ("kind of node", "Memory") },
    [SG_NODE_GUARD] = { "guard", NC_ ("kind of node", "Guard") },
    [SG_NODE_VALUE] = { "value", NC_ ("kind of node", "Value") },
    [SG_NODE_PHI] = { "phi", NC_ ("kind of node", "Phi") },
    [SG_NODE_CONSTANT] = { "constant", NC_ ("kind of node", "Constant") },
    [SG_NODE_PARAMETER] = { "parameter", NC_ ("kind of node", "Parameter") },
    [SG_NODE_STATE] = { "state", NC_ ("kind of node", "State") },
    [SG_NODE_TYPE] = { "type", NC_ ("kind of node", "Type") },
  },
};

static const SgCategoryName *
get_category (const SgDialect *self, SgNodeCategory category)
{
  return &(self->categories[category].word != NULL ? self : &sg_plain_dialect)
              ->categories[category];
}

const char *
sg_dialect_get_category_word (const SgDialect *self, SgNodeCategory category)
{
  return get_category (self, category)->word;
}

const char *
sg_dialect_get_category_title (const SgDialect *self, SgNodeCategory category)
{
  return g_dpgettext2 (NULL, "kind of node", get_category (self, category)->title);
}

SgValue
sg_dialect_get_lines (const SgDialect *self, const SgNode *node)
{
  const SgValue *lines =
      self->lines_key != NULL ? sg_properties_lookup (&node->properties, self->lines_key) : NULL;

  return lines != NULL && lines->kind == SG_VALUE_ARRAY ? *lines : (SgValue){ SG_VALUE_ARRAY };
}

SgNode
sg_dialect_label_node (const SgDialect *self, const SgNode *node, SgArena *arena)
{
  SgNode copy = *node;

  if (self->label != NULL)
    self->label (&copy, arena);

  return copy;
}
