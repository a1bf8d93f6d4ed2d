#include "config.h"

#include "parser/onnx/sg-onnx-properties.h"

#include <string.h>

#include "model/diff/sg-digest.h"
#include "model/tensor/sg-dataflow.h"
#include "parser/onnx/sg-onnx-identity.h"
#include "parser/onnx/sg-onnx-tensor.h"

#define ATTRIBUTE(type) ONNX__ATTRIBUTE_PROTO__ATTRIBUTE_TYPE__##type

struct _SgOnnxProperties
{
  SgOnnxFile *file;
  SgArena *arena;
  SgGraphBuilder *builder;
  GArray *items;
  GHashTable *keys;
};

SgOnnxProperties *
sg_onnx_properties_new (SgOnnxFile *file, SgArena *arena, SgGraphBuilder *builder)
{
  SgOnnxProperties self = { file, arena, builder, g_array_new (FALSE, FALSE, sizeof (SgProperty)),
                            g_hash_table_new (g_str_hash, g_str_equal) };

  return g_memdup2 (&self, sizeof self);
}

void
sg_onnx_properties_free (SgOnnxProperties *self)
{
  g_array_unref (self->items);
  g_hash_table_unref (self->keys);
  g_free (self);
}

static SgValue
make_bytes (SgOnnxProperties *self, gconstpointer tainted, gsize length)
{
  return (SgValue){ SG_VALUE_STRING, .string = sg_arena_add_text (self->arena, tainted, length) };
}

static SgValue
make_text (SgOnnxProperties *self, const char *tainted)
{
  return make_bytes (self, tainted, strlen (tainted));
}

/* Repairing may make different bytes read the same. */
static SgValue
make_exact_bytes (SgOnnxProperties *self, ProtobufCBinaryData tainted)
{
  SgValue value = make_bytes (self, tainted.data, tainted.len);

  if (tainted.len == 0 || g_utf8_validate_len ((const char *) tainted.data, tainted.len, NULL))
    return value;
  return sg_value_new_summary (self->arena, value.string,
                               sg_hash_bytes (tainted.data, tainted.len));
}

static SgValue
make_integer (gint64 number)
{
  return (SgValue){ SG_VALUE_INTEGER, .integer = number };
}

static SgValue
make_array (const SgValue *items, gsize n_items)
{
  return (SgValue){ SG_VALUE_ARRAY, .n_items = n_items, .items = items };
}

static SgValue
make_stored (SgOnnxProperties *self, SgStoredTensor *stored, const char *text)
{
  SgPayload payload = { G_OBJECT (stored), sg_arena_strdup (self->arena, text) };

  sg_graph_builder_keep_object (self->builder, stored);
  return (SgValue){ SG_VALUE_PAYLOAD,
                    .payload = sg_arena_memdup (self->arena, &payload, sizeof payload) };
}

static SgValue
make_tensor (SgOnnxProperties *self, const Onnx__TensorProto *proto)
{
  g_autoptr (SgStoredTensor) stored = sg_onnx_tensor_store (self->file, proto);
  g_autofree char *text = sg_onnx_tensor_describe (self->file, proto, FALSE);

  return make_stored (self, stored, text);
}

static SgValue
make_sparse (SgOnnxProperties *self, const Onnx__SparseTensorProto *proto)
{
  g_autoptr (SgStoredTensor) stored = sg_onnx_tensor_store_sparse (self->file, proto);
  g_autofree char *text = sg_onnx_tensor_describe_sparse (self->file, proto, FALSE);

  return make_stored (self, stored, text);
}

void
sg_onnx_properties_add (SgOnnxProperties *self, const char *key, SgValue value)
{
  SgProperty property = { make_text (self, key).string, value };

  if (g_hash_table_add (self->keys, (gpointer) property.key))
    g_array_append_val (self->items, property);
}

void
sg_onnx_properties_add_integer (SgOnnxProperties *self, const char *key, gint64 number)
{
  sg_onnx_properties_add (self, key, make_integer (number));
}

void
sg_onnx_properties_add_text (SgOnnxProperties *self, const char *key, const char *text)
{
  if (text != NULL && text[0] != '\0')
    sg_onnx_properties_add (self, key, make_text (self, text));
}

void
sg_onnx_properties_add_names (SgOnnxProperties *self, const char *key, char **names, gsize n_names)
{
  SgValue *items = sg_arena_new0 (self->arena, SgValue, n_names);

  for (gsize i = 0; i < n_names; i++)
    items[i] = make_text (self, names[i]);
  sg_onnx_properties_add (self, key, make_array (items, n_names));
}

static SgValue
make_type (SgOnnxProperties *self, const Onnx__TypeProto *type, gboolean with_outer_shape)
{
  g_autofree char *name = sg_onnx_name_type (type);

  return sg_value_new_summary (self->arena, make_text (self, name).string,
                               sg_onnx_identify_type (type, with_outer_shape));
}

static SgValue
make_shape (SgOnnxProperties *self, const Onnx__TensorShapeProto *shape)
{
  SgValue *items = sg_arena_new0 (self->arena, SgValue, shape->n_dim);

  for (gsize i = 0; i < shape->n_dim; i++)
    {
      const Onnx__TensorShapeProto__Dimension *dim = shape->dim[i];

      if (dim->value_case == ONNX__TENSOR_SHAPE_PROTO__DIMENSION__VALUE_DIM_VALUE)
        items[i] = make_integer (dim->dim_value);
      else if (dim->value_case == ONNX__TENSOR_SHAPE_PROTO__DIMENSION__VALUE_DIM_PARAM &&
               dim->dim_param[0] != '\0')
        items[i] = make_text (self, dim->dim_param);
    }

  return make_array (items, shape->n_dim);
}

void
sg_onnx_properties_add_declaration (SgOnnxProperties *self, const Onnx__ValueInfoProto *info)
{
  const Onnx__TypeProto *type = info->type;

  sg_onnx_properties_add (self, SG_DATAFLOW_TYPE, make_type (self, type, FALSE));
  if (type != NULL && type->value_case == ONNX__TYPE_PROTO__VALUE_TENSOR_TYPE &&
      type->tensor_type->shape != NULL)
    sg_onnx_properties_add (self, SG_DATAFLOW_SHAPE, make_shape (self, type->tensor_type->shape));
  sg_onnx_properties_add_text (self, SG_DATAFLOW_DOC, info->doc_string);
}

void
sg_onnx_properties_add_initializer (SgOnnxProperties *self, const Onnx__TensorProto *tensor)
{
  sg_onnx_properties_add (self, SG_DATAFLOW_VALUE, make_tensor (self, tensor));
  sg_onnx_properties_add_text (self, SG_DATAFLOW_LOCATION, sg_onnx_tensor_get_location (tensor));
  sg_onnx_properties_add_text (self, SG_DATAFLOW_DOC, tensor->doc_string);
}

void
sg_onnx_properties_add_sparse (SgOnnxProperties *self, const Onnx__SparseTensorProto *sparse)
{
  sg_onnx_properties_add (self, SG_DATAFLOW_VALUE, make_sparse (self, sparse));
}

void
sg_onnx_properties_add_outer (SgOnnxProperties *self, const SgOnnxValue *value)
{
  if (value->tensor != NULL)
    sg_onnx_properties_add (self, SG_DATAFLOW_OUTER_VALUE, make_tensor (self, value->tensor));
  else if (value->sparse != NULL)
    sg_onnx_properties_add (self, SG_DATAFLOW_OUTER_VALUE, make_sparse (self, value->sparse));
  else if (value->type != NULL)
    sg_onnx_properties_add (self, SG_DATAFLOW_OUTER_VALUE,
                            (SgValue){ SG_VALUE_STRING, .string = value->type });
}

void
sg_onnx_properties_add_output_types (SgOnnxProperties *self,
                                     const Onnx__NodeProto *node,
                                     GHashTable *values)
{
  SgValue *items = sg_arena_new0 (self->arena, SgValue, node->n_output);
  gboolean has_any = FALSE;

  for (gsize i = 0; i < node->n_output; i++)
    {
      const SgOnnxValue *value = g_hash_table_lookup (values, node->output[i]);
      gboolean is_typed = value != NULL && value->type != NULL;

      items[i] = (SgValue){ SG_VALUE_STRING, .string = is_typed ? value->type : "?" };
      has_any |= is_typed;
    }

  if (has_any)
    sg_onnx_properties_add (self, SG_DATAFLOW_OUTPUT_TYPES, make_array (items, node->n_output));
}

void
sg_onnx_properties_add_metadata (SgOnnxProperties *self, const Onnx__NodeProto *node)
{
  const char *name, *text;

  for (guint i = 0; sg_onnx_file_next_metadata (node, &i, &name, &text);)
    {
      g_autofree char *key = g_strconcat (SG_DATAFLOW_METADATA, name, NULL);

      sg_onnx_properties_add_text (self, key, text);
    }
}

void
sg_onnx_properties_add_quantization (SgOnnxProperties *self, const Onnx__GraphProto *graph)
{
  for (gsize i = 0; i < graph->n_quantization_annotation; i++)
    {
      const Onnx__TensorAnnotation *note = graph->quantization_annotation[i];

      for (gsize k = 0; k < note->n_quant_parameter_tensor_names; k++)
        {
          const Onnx__StringStringEntryProto *entry = note->quant_parameter_tensor_names[k];
          g_autofree char *key =
              g_strjoin (".", SG_DATAFLOW_QUANTIZATION, note->tensor_name, entry->key, NULL);

          sg_onnx_properties_add_text (self, key, entry->value);
        }
    }
}

void
sg_onnx_properties_add_model (SgOnnxProperties *self, const Onnx__ModelProto *model)
{
  sg_onnx_properties_add (self, "ir_version", make_integer (model->ir_version));
  sg_onnx_properties_add_text (self, "producer_name", model->producer_name);
  sg_onnx_properties_add_text (self, "producer_version", model->producer_version);
  sg_onnx_properties_add_text (self, "domain", model->domain);
  sg_onnx_properties_add_text (self, "model_doc_string", model->doc_string);
  if (model->model_version != 0)
    sg_onnx_properties_add (self, "model_version", make_integer (model->model_version));

  for (gsize i = 0; i < model->n_metadata_props; i++)
    {
      g_autofree char *key =
          g_strconcat (SG_DATAFLOW_METADATA, model->metadata_props[i]->key, NULL);

      sg_onnx_properties_add_text (self, key, model->metadata_props[i]->value);
    }
}

/* The earliest files do not state an attribute's type, and some writers leave out a zero. */
static SgValue
make_single (SgOnnxProperties *self, const Onnx__AttributeProto *attribute, SgGraph *const *graphs)
{
  if (attribute->g != NULL)
    return (SgValue){ SG_VALUE_GRAPH, .graph = graphs[0] };
  if (attribute->t != NULL)
    return make_tensor (self, attribute->t);
  if (attribute->sparse_tensor != NULL)
    return make_sparse (self, attribute->sparse_tensor);
  if (attribute->tp != NULL)
    return make_type (self, attribute->tp, TRUE);
  if (attribute->type == ATTRIBUTE (FLOAT) || (!attribute->has_type && attribute->has_f))
    return (SgValue){ SG_VALUE_FLOAT, .real = attribute->f };
  if (attribute->type == ATTRIBUTE (INT) || (!attribute->has_type && attribute->has_i))
    return make_integer (attribute->i);
  if (attribute->type == ATTRIBUTE (STRING) || (!attribute->has_type && attribute->has_s))
    return make_exact_bytes (self, attribute->s);
  return (SgValue){ SG_VALUE_NULL };
}

static SgValue
make_list (SgOnnxProperties *self, const Onnx__AttributeProto *attribute, SgGraph *const *graphs)
{
  gsize n_items = attribute->n_floats + attribute->n_ints + attribute->n_strings +
                  attribute->n_tensors + attribute->n_graphs + attribute->n_type_protos +
                  attribute->n_sparse_tensors;
  SgValue *items = sg_arena_new0 (self->arena, SgValue, n_items);
  SgValue *next = items;

  for (gsize i = 0; i < attribute->n_floats; i++)
    *next++ = (SgValue){ SG_VALUE_FLOAT, .real = attribute->floats[i] };
  for (gsize i = 0; i < attribute->n_ints; i++)
    *next++ = make_integer (attribute->ints[i]);
  for (gsize i = 0; i < attribute->n_strings; i++)
    *next++ = make_exact_bytes (self, attribute->strings[i]);
  for (gsize i = 0; i < attribute->n_tensors; i++)
    *next++ = make_tensor (self, attribute->tensors[i]);
  for (gsize i = 0; i < attribute->n_graphs; i++)
    *next++ = (SgValue){ SG_VALUE_GRAPH, .graph = graphs[i] };
  for (gsize i = 0; i < attribute->n_type_protos; i++)
    *next++ = make_type (self, attribute->type_protos[i], TRUE);
  for (gsize i = 0; i < attribute->n_sparse_tensors; i++)
    *next++ = make_sparse (self, attribute->sparse_tensors[i]);

  return make_array (items, n_items);
}

void
sg_onnx_properties_add_attribute (SgOnnxProperties *self,
                                  const char *prefix,
                                  const Onnx__AttributeProto *attribute,
                                  SgGraph *const *graphs)
{
  gboolean is_reserved = attribute->name == NULL || sg_dataflow_is_reserved_key (attribute->name);
  g_autofree char *key =
      g_strconcat (prefix, is_reserved ? SG_DATAFLOW_ESCAPE : "", attribute->name, NULL);
  SgValue value = make_single (self, attribute, graphs);

  if (attribute->ref_attr_name != NULL && attribute->ref_attr_name[0] != '\0')
    {
      g_autofree char *reference =
          g_strconcat (SG_DATAFLOW_REFERENCE, attribute->ref_attr_name, NULL);

      value = sg_value_new_summary (self->arena, make_text (self, reference).string,
                                    ~sg_hash_bytes (reference, strlen (reference)));
    }
  else if (value.kind == SG_VALUE_NULL)
    value = make_list (self, attribute, graphs);

  sg_onnx_properties_add (self, key, value);
}

SgProperties
sg_onnx_properties_take (SgOnnxProperties *self)
{
  SgProperties properties = {
    sg_arena_memdup (self->arena, self->items->data, self->items->len * sizeof (SgProperty)),
    self->items->len,
  };

  g_array_set_size (self->items, 0);
  g_hash_table_remove_all (self->keys);
  return properties;
}
