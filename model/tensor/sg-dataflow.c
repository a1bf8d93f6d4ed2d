#include "config.h"

#include "model/tensor/sg-dataflow.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/tensor/sg-tensor-text.h"
#include "util/sg-error.h"

static SgValue
get_array (const SgProperties *properties, const char *key)
{
  const SgValue *value = sg_properties_lookup (properties, key);

  return value != NULL && value->kind == SG_VALUE_ARRAY ? *value : (SgValue){ SG_VALUE_NULL };
}

static const char *
get_text (const SgProperties *properties, const char *key)
{
  return sg_value_peek_text (sg_properties_lookup (properties, key), SG_TEXT_FULL);
}

SgDataflowRole
sg_dataflow_get_role (const SgNode *node)
{
  /* A file may call an operator anything, but only operators list their outputs. */
  if (sg_properties_lookup (&node->properties, SG_DATAFLOW_OUTPUTS) != NULL)
    return SG_ROLE_OPERATOR;
  if (g_str_equal (node->class_name, SG_DATAFLOW_INPUT_CLASS))
    return SG_ROLE_INPUT;
  if (g_str_equal (node->class_name, SG_DATAFLOW_INITIALIZER_CLASS))
    return SG_ROLE_INITIALIZER;
  return g_str_equal (node->class_name, SG_DATAFLOW_OUTPUT_CLASS) ? SG_ROLE_OUTPUT : SG_ROLE_OUTER;
}

gboolean
sg_dataflow_is_reserved_key (const char *key)
{
  static const char *const keys[] = {
    SG_DATAFLOW_NAME,        SG_DATAFLOW_DOC,      SG_DATAFLOW_INPUTS,
    SG_DATAFLOW_OUTPUTS,     SG_DATAFLOW_LOCATION, SG_DATAFLOW_OUTPUT_TYPES,
    SG_DATAFLOW_OUTER_VALUE, SG_DATAFLOW_POSITION, NULL
  };

  return g_strv_contains (keys, key) || g_str_has_prefix (key, SG_DATAFLOW_METADATA);
}

const char *
sg_dataflow_get_output_name (const SgNode *node, guint output)
{
  SgValue names = get_array (&node->properties, SG_DATAFLOW_OUTPUTS);

  return output < names.n_items ? sg_value_peek_text (&names.items[output], SG_TEXT_FULL) : NULL;
}

static const SgValue *
resolve (const SgValue *value, const GArray *attributes)
{
  const char *name = sg_value_peek_text (value, SG_TEXT_FULL);
  g_autofree char *key = NULL;

  if (attributes == NULL || value->kind != SG_VALUE_SYMBOL ||
      !g_str_has_prefix (name, SG_DATAFLOW_REFERENCE))
    return value;

  name += strlen (SG_DATAFLOW_REFERENCE);
  key = g_strconcat (sg_dataflow_is_reserved_key (name) ? SG_DATAFLOW_ESCAPE : "", name, NULL);
  return sg_properties_lookup (&(SgProperties){ (SgProperty *) attributes->data, attributes->len },
                               key);
}

GArray *
sg_dataflow_resolve_attributes (const SgNode *node, const GArray *attributes)
{
  GArray *resolved = g_array_new (FALSE, FALSE, sizeof (SgProperty));

  for (guint i = 0; i < node->properties.n_items; i++)
    {
      const SgValue *value = resolve (&node->properties.items[i].value, attributes);

      if (value != NULL)
        g_array_append_vals (resolved, &(SgProperty){ node->properties.items[i].key, *value }, 1);
    }

  return resolved;
}

SgStoredTensor *
sg_dataflow_get_stored (const SgValue *value)
{
  if (value == NULL || value->kind != SG_VALUE_PAYLOAD ||
      !SG_IS_STORED_TENSOR (value->payload->object))
    return NULL;

  return SG_STORED_TENSOR (value->payload->object);
}

SgStoredTensor *
sg_dataflow_find_weights (const SgNode *node)
{
  static const char *const keys[] = { SG_DATAFLOW_VALUE, SG_DATAFLOW_OUTER_VALUE, "sparse_value" };
  SgStoredTensor *stored = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (keys) && stored == NULL; i++)
    stored = sg_dataflow_get_stored (sg_properties_lookup (&node->properties, keys[i]));

  return stored;
}

GArray *
sg_dataflow_list_inputs (const SgGraph *graph)
{
  GArray *specs = g_array_new (FALSE, FALSE, sizeof (SgTensorSpec));

  for (guint node = 0; node < graph->n_nodes; node++)
    if (sg_dataflow_get_role (&graph->nodes[node]) == SG_ROLE_INPUT)
      {
        SgTensorSpec spec;

        sg_tensor_spec_init (&spec, graph, node);
        g_array_append_val (specs, spec);
      }

  return specs;
}

gboolean
sg_dataflow_find_input (const SgGraph *graph, const char *name, SgTensorSpec *spec)
{
  for (guint i = 0; i < graph->n_nodes; i++)
    {
      const SgNode *node = &graph->nodes[i];
      SgDataflowRole role = sg_dataflow_get_role (node);
      gboolean is_declared = get_text (&node->properties, SG_DATAFLOW_TYPE) != NULL;

      if ((role == SG_ROLE_INPUT || (role == SG_ROLE_INITIALIZER && is_declared)) &&
          g_str_equal (node->name, name))
        {
          sg_tensor_spec_init (spec, graph, i);
          return TRUE;
        }
    }

  return FALSE;
}

guint
sg_dataflow_find_value (const SgGraph *graph, const char *name, guint *output)
{
  if (output != NULL)
    *output = 0;

  for (guint i = 0; i < graph->n_nodes; i++)
    if (g_str_equal (graph->nodes[i].name, name) &&
        sg_dataflow_get_role (&graph->nodes[i]) != SG_ROLE_OUTPUT)
      return i;

  for (guint i = 0; i < graph->n_nodes; i++)
    {
      SgValue names = get_array (&graph->nodes[i].properties, SG_DATAFLOW_OUTPUTS);

      for (guint k = 0; k < names.n_items; k++)
        if (g_strcmp0 (sg_value_peek_text (&names.items[k], SG_TEXT_FULL), name) == 0)
          {
            if (output != NULL)
              *output = k;
            return i;
          }
    }

  return SG_NONE;
}

static void
read_declaration (SgTensorSpec *self, const SgProperties *properties)
{
  SgValue dims = get_array (properties, SG_DATAFLOW_SHAPE);

  self->type_name = get_text (properties, SG_DATAFLOW_TYPE);
  self->type = sg_element_type_from_name (self->type_name);
  self->has_too_many_axes = dims.kind == SG_VALUE_ARRAY && dims.n_items > SG_MAX_RANK;
  self->has_shape = dims.kind == SG_VALUE_ARRAY && !self->has_too_many_axes;
  self->shape.rank = self->has_shape ? dims.n_items : 0;
  if (self->type_name == NULL)
    self->type_name = sg_element_type_get_name (self->type);

  for (guint axis = 0; axis < self->shape.rank; axis++)
    {
      const SgValue *dim = &dims.items[axis];

      self->shape.dims[axis] = dim->kind == SG_VALUE_INTEGER ? MAX (dim->integer, -1) : -1;
      self->symbols[axis] = sg_value_peek_text (dim, SG_TEXT_FULL);
    }
}

void
sg_tensor_spec_init (SgTensorSpec *self, const SgGraph *graph, guint node)
{
  *self = (SgTensorSpec){ .node = node, .name = graph->nodes[node].name };
  read_declaration (self, &graph->nodes[node].properties);
}

char *
sg_tensor_spec_to_text (const SgTensorSpec *self)
{
  GString *text = g_string_new (self->type_name);

  for (guint axis = 0; axis < self->shape.rank; axis++)
    {
      g_string_append (text, axis == 0 ? "[" : "×");
      if (self->shape.dims[axis] >= 0)
        g_string_append_printf (text, "%" G_GINT64_FORMAT, self->shape.dims[axis]);
      else
        g_string_append (text, self->symbols[axis] != NULL ? self->symbols[axis] : "?");
    }

  if (self->shape.rank > 0)
    g_string_append_c (text, ']');
  return g_string_free (text, FALSE);
}

char *
sg_dataflow_describe_type (const SgProperties *properties)
{
  SgTensorSpec spec = { 0 };

  read_declaration (&spec, properties);
  return sg_tensor_spec_to_text (&spec);
}

static gboolean
accepts_shape (const SgTensorSpec *self, const SgShape *shape)
{
  if (self->has_shape && shape->rank != self->shape.rank)
    return FALSE;

  for (guint axis = 0; axis < self->shape.rank; axis++)
    if (self->shape.dims[axis] >= 0 && self->shape.dims[axis] != shape->dims[axis])
      return FALSE;
  return TRUE;
}

gboolean
sg_tensor_spec_is_supported (const SgTensorSpec *self)
{
  return sg_element_type_get_kind (self->type) != SG_KIND_UNSUPPORTED ||
         g_str_equal (self->type_name, sg_element_type_get_name (SG_ELEMENT_UNKNOWN));
}

static gboolean
check_type (const SgTensorSpec *self, GError **error)
{
  if (self->has_too_many_axes)
    {
      g_set_error (error, SG_ERROR, SG_ERROR_LIMIT,
                   /* Translators: the placeholders are an input's name and a number of axes. */
                   _ ("Input “%s” has a rank beyond the limit of %u"), self->name, SG_MAX_RANK);
      return FALSE;
    }

  if (sg_tensor_spec_is_supported (self))
    return TRUE;

  g_set_error (
      error, SG_ERROR, SG_ERROR_UNSUPPORTED,
      /* Translators: the placeholders are an input's name and a type such as “bfloat16”. */
      _ ("Input “%s” has the type %s, which is not supported"), self->name, self->type_name);
  return FALSE;
}

gboolean
sg_tensor_spec_check (const SgTensorSpec *self, const SgTensor *tensor, GError **error)
{
  g_autofree char *wanted = sg_tensor_spec_to_text (self);
  g_autofree char *given = NULL;

  if (!check_type (self, error))
    return FALSE;

  if (tensor == NULL)
    {
      /* Translators: the placeholders are an input's name and a type such as “float32[2×3]”. */
      g_set_error (error, SG_ERROR, SG_ERROR_INVALID, _ ("Input “%s” needs a value of type %s"),
                   self->name, wanted);
      return FALSE;
    }

  if ((self->type == SG_ELEMENT_UNKNOWN || tensor->type == self->type) &&
      accepts_shape (self, &tensor->shape))
    return TRUE;

  given = sg_tensor_type_to_text (tensor->type, &tensor->shape);
  /* Translators: the placeholders are an input's name and two types such as “float32[2×3]”. */
  g_set_error (error, SG_ERROR, SG_ERROR_INVALID, _ ("Input “%s” must be %s, not %s"), self->name,
               wanted, given);
  return FALSE;
}

/* The first free dimension takes up what the fixed ones leave. */
static gboolean
fit_shape (const SgTensorSpec *self, gint64 n_elements, SgShape *shape)
{
  gint64 *free_dim = NULL;
  gint64 n_fixed;

  *shape = self->shape;
  for (guint axis = shape->rank; axis-- > 0;)
    if (shape->dims[axis] < 0)
      {
        free_dim = &shape->dims[axis];
        *free_dim = 1;
      }

  if (!self->has_shape || !sg_shape_check (shape, 1, SG_MAX_TENSOR_SIZE, NULL))
    return FALSE;

  n_fixed = sg_shape_count (shape, 0, shape->rank);
  if (free_dim != NULL && n_fixed > 0)
    *free_dim = n_elements / n_fixed;
  return sg_shape_count (shape, 0, shape->rank) == n_elements;
}

SgTensor *
sg_tensor_spec_parse (const SgTensorSpec *self, const char *typed, GError **error)
{
  g_autoptr (SgTensor) tensor = NULL;
  SgShape shape;

  if (!check_type (self, error))
    return NULL;

  tensor = sg_tensor_parse (typed, sg_tensor_spec_choose_type (self), error);
  if (tensor == NULL)
    {
      /* Translators: %s is an input's name, and what is wrong with it follows. */
      g_prefix_error (error, _ ("Input “%s”: "), self->name);
      return NULL;
    }

  if (tensor->shape.rank <= 1 && fit_shape (self, tensor->n_elements, &shape))
    return sg_tensor_reshape (tensor, &shape);
  return sg_tensor_spec_check (self, tensor, error) ? g_steal_pointer (&tensor) : NULL;
}
