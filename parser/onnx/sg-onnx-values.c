#include "config.h"

#include "parser/onnx/sg-onnx-values.h"

#include "model/tensor/sg-element.h"

static const char *
name_element_type (gint64 code)
{
  return sg_element_type_get_name (sg_element_type_from_code (code));
}

char *
sg_onnx_name_type (const Onnx__TypeProto *type)
{
  g_autofree char *inner = NULL;

  switch (type != NULL ? type->value_case : ONNX__TYPE_PROTO__VALUE__NOT_SET)
    {
    case ONNX__TYPE_PROTO__VALUE_TENSOR_TYPE:
      return g_strdup (name_element_type (type->tensor_type->elem_type));
    case ONNX__TYPE_PROTO__VALUE_SPARSE_TENSOR_TYPE:
      return g_strdup_printf ("sparse<%s>",
                              name_element_type (type->sparse_tensor_type->elem_type));
    case ONNX__TYPE_PROTO__VALUE_SEQUENCE_TYPE:
      inner = sg_onnx_name_type (type->sequence_type->elem_type);
      return g_strdup_printf ("sequence<%s>", inner);
    case ONNX__TYPE_PROTO__VALUE_OPTIONAL_TYPE:
      inner = sg_onnx_name_type (type->optional_type->elem_type);
      return g_strdup_printf ("optional<%s>", inner);
    case ONNX__TYPE_PROTO__VALUE_MAP_TYPE:
      inner = sg_onnx_name_type (type->map_type->value_type);
      return g_strdup_printf ("map<%s, %s>", name_element_type (type->map_type->key_type), inner);
    default:
      return g_strdup (sg_element_type_get_name (SG_ELEMENT_UNKNOWN));
    }
}

static SgOnnxValue *
ensure (GHashTable *values, const char *name, SgArena *arena)
{
  SgOnnxValue *value = name != NULL ? g_hash_table_lookup (values, name) : NULL;

  if (value == NULL)
    value = sg_arena_new0 (arena, SgOnnxValue, 1);
  if (name != NULL && name[0] != '\0')
    g_hash_table_insert (values, (gpointer) name, value);
  return value;
}

static void
append_dim (GString *dims, const Onnx__TensorShapeProto__Dimension *dim)
{
  g_string_append (dims, dims->len > 0 ? "×" : "");
  if (dim->value_case == ONNX__TENSOR_SHAPE_PROTO__DIMENSION__VALUE_DIM_VALUE &&
      dim->dim_value >= 0)
    g_string_append_printf (dims, "%" G_GINT64_FORMAT, dim->dim_value);
  else if (dim->value_case == ONNX__TENSOR_SHAPE_PROTO__DIMENSION__VALUE_DIM_PARAM &&
           dim->dim_param[0] != '\0')
    g_string_append (dims, dim->dim_param);
  else
    g_string_append_c (dims, '?');
}

static void
declare (SgOnnxValue *value, const Onnx__TypeProto *type, SgArena *arena)
{
  const Onnx__TensorShapeProto *shape =
      type->value_case == ONNX__TYPE_PROTO__VALUE_TENSOR_TYPE ? type->tensor_type->shape : NULL;
  g_autofree char *name = sg_onnx_name_type (type);
  g_autoptr (GString) dims = g_string_new (NULL);

  for (gsize i = 0; shape != NULL && i < shape->n_dim; i++)
    append_dim (dims, shape->dim[i]);

  if (dims->len > 0)
    {
      value->label = sg_arena_add_text (arena, dims->str, dims->len);
      value->type = sg_arena_printf (arena, "%s[%s]", name, value->label);
    }
  else if (value->type == NULL && type->value_case != ONNX__TYPE_PROTO__VALUE__NOT_SET)
    {
      value->type = sg_arena_strdup (arena, name);
    }
}

static void
declare_all (GHashTable *values, Onnx__ValueInfoProto *const *infos, gsize n_infos, SgArena *arena)
{
  for (gsize i = 0; i < n_infos; i++)
    {
      SgOnnxValue *value = ensure (values, infos[i]->name, arena);

      if (infos[i]->type != NULL)
        declare (value, infos[i]->type, arena);
    }
}

GHashTable *
sg_onnx_list_values (const Onnx__GraphProto *graph, SgArena *arena)
{
  GHashTable *values = g_hash_table_new (g_str_hash, g_str_equal);

  declare_all (values, graph->value_info, graph->n_value_info, arena);
  declare_all (values, graph->output, graph->n_output, arena);
  declare_all (values, graph->input, graph->n_input, arena);

  for (gsize i = 0; i < graph->n_initializer; i++)
    ensure (values, graph->initializer[i]->name, arena)->tensor = graph->initializer[i];

  for (gsize i = 0; i < graph->n_sparse_initializer; i++)
    {
      const Onnx__SparseTensorProto *sparse = graph->sparse_initializer[i];

      if (sparse->values != NULL)
        ensure (values, sparse->values->name, arena)->sparse = sparse;
    }

  for (gsize i = 0; i < graph->n_node; i++)
    {
      const Onnx__NodeProto *node = graph->node[i];

      if (g_strcmp0 (node->op_type, "Constant") == 0 && node->n_output == 1 &&
          node->n_attribute == 1)
        ensure (values, node->output[0], arena)->tensor = node->attribute[0]->t;
    }

  return values;
}
