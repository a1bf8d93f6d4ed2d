/* The modules of a network, for model/scope/. */

#include "config.h"

#include <string.h>

#include "model/scope/sg-scope-rules.h"
#include "model/tensor/sg-dataflow.h"
#include "parser/onnx/sg-onnx-document.h"

#define MAX_PATH_LENGTH 4096
#define MAX_PATH_STEPS 64
#define MAX_WEIGHT_STEPS 3
#define MAX_WEIGHT_OPERANDS 4

static const char *
peek_path (const SgNode *node, const char *key)
{
  const SgValue *value = sg_properties_lookup (&node->properties, key);
  const char *text;

  if (value != NULL && value->kind == SG_VALUE_ARRAY)
    value = value->n_items > 0 ? value->items : NULL;

  text = sg_value_peek_text (value, SG_TEXT_FULL);
  if (text == NULL || strnlen (text, MAX_PATH_LENGTH) == MAX_PATH_LENGTH)
    return NULL;

  return strchr (text, '/') != NULL ? text : NULL;
}

/* PyTorch's “: m.Llama/layers.0: m.Block/layers.0.norm: torch.nn.RMSNorm/mul: aten.mul”, whose
 * first step is the model and whose last is the operator. */
static guint
add_namespace (SgScopeBuilder *builder, const char *path)
{
  g_auto (GStrv) steps = g_strsplit (path, "/", MAX_PATH_STEPS);
  guint scope = SG_ROOT_SCOPE;

  for (char **step = steps; step[1] != NULL; step++)
    {
      char *type = strstr (*step, ": ");
      const char *dot = type != NULL ? strrchr (type, '.') : NULL;

      if (type != NULL)
        {
          *type = '\0';
          type += strlen (": ");
        }

      if (**step != '\0')
        scope = sg_scope_builder_add_module (builder, scope, *step, *step, dot ? dot + 1 : type);
    }

  return scope;
}

/* “/layers.0/norm/Mul”, as older PyTorch and TensorFlow name their operators. */
static guint
add_path (SgScopeBuilder *builder, const char *path)
{
  g_auto (GStrv) steps = g_strsplit (path, "/", MAX_PATH_STEPS);
  g_autoptr (GString) full_name = g_string_new (NULL);
  guint scope = SG_ROOT_SCOPE;

  for (char **step = steps; step[1] != NULL; step++)
    if (**step != '\0')
      {
        g_string_append_printf (full_name, "%s%s", full_name->len > 0 ? "/" : "", *step);
        scope = sg_scope_builder_add_module (builder, scope, *step, full_name->str, NULL);
      }

  return scope;
}

/* A constant, or what a few steps such as ConstantOfShape or DequantizeLinear make of constants. */
static gboolean
is_weight (const SgGraph *graph, guint node, guint n_steps)
{
  SgIndexes operands = sg_graph_get_incoming (graph, node);

  if (operands.n_items == 0)
    return graph->nodes[node].category == SG_NODE_CONSTANT;
  if (n_steps == 0 || operands.n_items > MAX_WEIGHT_OPERANDS ||
      sg_graph_get_outgoing (graph, node).n_items == 0)
    return FALSE;

  for (guint i = 0; i < operands.n_items; i++)
    if (!is_weight (graph, graph->edges[operands.items[i]].from, n_steps - 1))
      return FALSE;

  return TRUE;
}

static guint
find_module (const SgGraph *graph, guint index, SgScopeBuilder *builder)
{
  const SgNode *node = &graph->nodes[index];
  SgDataflowRole role = sg_dataflow_get_role (node);
  const char *path;

  /* A weight or a constant belongs with its user, whatever it is called. */
  if (is_weight (graph, index, MAX_WEIGHT_STEPS))
    return SG_NONE;
  if (role != SG_ROLE_OPERATOR)
    return SG_ROOT_SCOPE;

  if ((path = peek_path (node, SG_DATAFLOW_NAMESPACE)) != NULL)
    return add_namespace (builder, path);
  if ((path = peek_path (node, SG_DATAFLOW_NAME)) != NULL ||
      (path = peek_path (node, SG_DATAFLOW_OUTPUTS)) != NULL)
    return add_path (builder, path);

  return SG_NONE;
}

const SgScopeRules sg_onnx_scope_rules = { .find_module = find_module };
