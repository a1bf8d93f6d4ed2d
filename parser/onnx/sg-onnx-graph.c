#include "config.h"

#include "parser/onnx/sg-onnx-graph.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/tensor/sg-dataflow.h"
#include "parser/onnx/sg-onnx-document.h"
#include "parser/onnx/sg-onnx-operator.h"
#include "parser/onnx/sg-onnx-ports.h"
#include "parser/onnx/sg-onnx-properties.h"
#include "parser/onnx/sg-onnx-tensor.h"
#include "parser/onnx/sg-onnx-trace.h"

/* Before it, every initializer had to be listed as an input, and none could be overridden. */
#define FIRST_VERSION_WITH_OVERRIDES 4

/* A value that crosses a graph's border is known by its place, and to a model's users by name. */
#define INDEX_KEY "index"
#define PUBLIC_NAME_KEY "public name"

/* What a graph has in common with those nested in it. */
typedef struct
{
  SgOnnxFile *file;
  SgArena *arena;
  const SgOnnxOutline *outline;
  GPtrArray *graphs; /* in the order of its headings; NULL while one is being made */
  gint64 opset;
} Context;

typedef struct
{
  guint node;
  guint output;
} Definition;

/* A value that one of an operator's subgraphs takes from outside. */
typedef struct
{
  guint node;
  const char *name;
  const char *attribute; /* that holds the subgraph */
  guint index;           /* among the values that the operator captures */
} Capture;

typedef struct _Importer Importer;

struct _Importer
{
  const Context *context;
  const Onnx__GraphProto *proto;
  SgGraphBuilder *builder;
  SgOnnxProperties *properties;
  GHashTable *definitions; /* by the value's name, which is not repaired */
  GArray *captures;
  GPtrArray *outer_names;
  const char *redefined;
  guint slot;            /* among the graphs of the context */
  const Importer *outer; /* of the graph around it, or NULL */
  GHashTable *values;    /* of SgOnnxValue */
  GHashTable *frames;    /* of stack traces */
};

static SgGraph *import_subgraph (const Importer *outer,
                                 const Onnx__GraphProto *proto,
                                 GPtrArray *outer_names);

static const char *
repair (const Context *context, const char *tainted)
{
  return sg_arena_add_text (context->arena, tainted, strlen (sg_onnx_or_empty (tainted)));
}

static void
importer_init (Importer *self, const Context *context, const Onnx__GraphProto *proto)
{
  *self = (Importer){ context, proto, sg_graph_builder_new (context->arena) };
  self->properties = sg_onnx_properties_new (context->file, context->arena, self->builder);
  self->definitions = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  self->captures = g_array_new (FALSE, FALSE, sizeof (Capture));
  self->outer_names = g_ptr_array_new ();
  self->values = sg_onnx_list_values (proto, context->arena);
  self->frames = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->slot = context->graphs->len;
  g_ptr_array_add (context->graphs, NULL);
}

static void
importer_clear (Importer *self)
{
  sg_onnx_properties_free (self->properties);
  sg_graph_builder_free (self->builder);
  g_hash_table_unref (self->definitions);
  g_array_unref (self->captures);
  g_ptr_array_unref (self->outer_names);
  g_hash_table_unref (self->values);
  g_hash_table_unref (self->frames);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Importer, importer_clear)

/* Gives the node the properties collected so far. */
static SgNode *
add_node (Importer *self, SgNodeCategory category, const char *class_name, const char *name)
{
  SgNode node = {
    .id = (int) sg_graph_builder_get_n_nodes (self->builder),
    .category = category,
    .class_name = class_name,
    .name = repair (self->context, name),
    .properties = sg_onnx_properties_take (self->properties),
  };

  return sg_graph_builder_get_node (self->builder,
                                    sg_graph_builder_add_node (self->builder, &node));
}

static void
define (Importer *self, const char *name, guint node, guint output)
{
  Definition definition = { node, output };

  if (!sg_onnx_is_blank (name) && !g_hash_table_insert (self->definitions, (gpointer) name,
                                                        g_memdup2 (&definition, sizeof definition)))
    self->redefined = name;
}

static const char *
label_tensor (Importer *self, const Onnx__TensorProto *proto)
{
  g_autofree char *label = sg_onnx_tensor_describe (self->context->file, proto, TRUE);

  return sg_arena_strdup (self->context->arena, label);
}

static void
add_attribute (Importer *self, const char *prefix, const Onnx__AttributeProto *attribute)
{
  g_autoptr (GPtrArray) graphs = g_ptr_array_new ();
  g_autoptr (GPtrArray) outer_names = g_ptr_array_new ();
  gsize n_graphs;
  Onnx__GraphProto *const *protos = sg_onnx_get_subgraphs (attribute, &n_graphs);

  for (gsize i = 0; i < n_graphs; i++)
    {
      g_ptr_array_add (graphs, import_subgraph (self, protos[i], outer_names));
      sg_graph_builder_keep_graph (self->builder, graphs->pdata[i]);
    }

  for (guint i = 0; i < outer_names->len; i++)
    {
      Capture capture = { sg_graph_builder_get_n_nodes (self->builder), outer_names->pdata[i],
                          sg_onnx_or_empty (attribute->name) };

      g_array_append_val (self->captures, capture);
    }

  sg_onnx_properties_add_attribute (self->properties, prefix, attribute,
                                    (SgGraph **) graphs->pdata);
}

static int
compare_captures (gconstpointer a, gconstpointer b, gpointer user_data)
{
  return strcmp (((const Capture *) a)->attribute, ((const Capture *) b)->attribute);
}

/* Says which captured value each Outer node of an operator's subgraphs stands for. */
static void
number_captures (Importer *self, guint first)
{
  guint n_captures = self->captures->len - first;
  Capture *captures = &g_array_index (self->captures, Capture, first);
  SgValue *items = sg_arena_new0 (self->context->arena, SgValue, n_captures);
  g_autoptr (GHashTable) indexes = g_hash_table_new (g_str_hash, g_str_equal);

  g_qsort_with_data (captures, (int) n_captures, sizeof (Capture), compare_captures, NULL);
  for (guint i = 0; i < n_captures; i++)
    {
      if (!g_hash_table_contains (indexes, captures[i].name))
        g_hash_table_insert (indexes, (gpointer) captures[i].name,
                             GUINT_TO_POINTER (g_hash_table_size (indexes)));

      captures[i].index = GPOINTER_TO_UINT (g_hash_table_lookup (indexes, captures[i].name));
      items[i] = (SgValue){ SG_VALUE_INTEGER, .integer = captures[i].index };
    }

  sg_onnx_properties_add (self->properties, "outer values",
                          (SgValue){ SG_VALUE_ARRAY, .n_items = n_captures, .items = items });
}

static void
add_operator (Importer *self, const Onnx__NodeProto *proto)
{
  guint first_capture = self->captures->len;
  SgNode *node;

  sg_onnx_properties_add_text (self->properties, SG_DATAFLOW_NAME, proto->name);
  for (gsize i = 0; i < proto->n_attribute; i++)
    add_attribute (self, "", proto->attribute[i]);
  if (self->captures->len > first_capture)
    number_captures (self, first_capture);
  sg_onnx_properties_add_text (self->properties, SG_DATAFLOW_OVERLOAD,
                               sg_onnx_file_get_overload (&proto->base));
  sg_onnx_properties_add_names (self->properties, SG_DATAFLOW_INPUTS, proto->input, proto->n_input);
  sg_onnx_properties_add_names (self->properties, SG_DATAFLOW_OUTPUTS, proto->output,
                                proto->n_output);
  sg_onnx_properties_add_output_types (self->properties, proto, self->values);
  sg_onnx_properties_add_text (self->properties, SG_DATAFLOW_DOC, proto->doc_string);
  sg_onnx_properties_add_metadata (self->properties, proto);

  node = add_node (self, SG_NODE_VALUE,
                   sg_onnx_name_class (proto->domain, proto->op_type, self->context->arena),
                   sg_onnx_name_operator (proto));
  sg_onnx_operator_decorate (node, self->context->arena);
  node->position = sg_onnx_trace_read (&node->properties, self->frames, self->context->arena);
  if (node->category == SG_NODE_CONSTANT && proto->n_attribute == 1 &&
      proto->attribute[0]->t != NULL)
    node->detail = label_tensor (self, proto->attribute[0]->t);

  for (gsize i = 0; i < proto->n_output; i++)
    define (self, proto->output[i], node->id, i);
}

static const Onnx__ModelProto *
get_model (const Importer *self)
{
  return (const Onnx__ModelProto *) self->context->file->message;
}

static void
add_public_name (Importer *self, const char *name)
{
  if (self->proto == get_model (self)->graph)
    sg_onnx_properties_add_text (self->properties, PUBLIC_NAME_KEY, name);
}

static SgNode *
add_declared (Importer *self,
              SgNodeCategory category,
              const char *class_name,
              const Onnx__ValueInfoProto *info,
              gsize index)
{
  g_autofree char *type = NULL;
  SgNode *node;

  sg_onnx_properties_add_declaration (self->properties, info);
  sg_onnx_properties_add_integer (self->properties, INDEX_KEY, (gint64) index);
  add_public_name (self, info->name);
  node = add_node (self, category, class_name, info->name);
  if (info->type != NULL)
    type = sg_dataflow_describe_type (&node->properties);
  node->detail = sg_arena_strdup (self->context->arena, type);
  return node;
}

static void
add_initializer (Importer *self, const Onnx__TensorProto *tensor, GHashTable *inputs)
{
  const Onnx__ValueInfoProto *info = g_hash_table_lookup (inputs, sg_onnx_or_empty (tensor->name));
  SgNode *node;

  sg_onnx_properties_add_initializer (self->properties, tensor);
  if (info != NULL)
    sg_onnx_properties_add_declaration (self->properties, info);
  if (info != NULL && get_model (self)->ir_version >= FIRST_VERSION_WITH_OVERRIDES)
    add_public_name (self, info->name);

  node = add_node (self, SG_NODE_CONSTANT, SG_DATAFLOW_INITIALIZER_CLASS, tensor->name);
  node->detail = label_tensor (self, tensor);
  define (self, tensor->name, node->id, 0);
  g_hash_table_remove (inputs, sg_onnx_or_empty (tensor->name));
}

static void
add_sparse_initializer (Importer *self, const Onnx__SparseTensorProto *sparse)
{
  const char *name = sparse->values != NULL ? sparse->values->name : NULL;
  g_autofree char *label = sg_onnx_tensor_describe_sparse (self->context->file, sparse, TRUE);
  SgNode *node;

  sg_onnx_properties_add_sparse (self->properties, sparse);
  node = add_node (self, SG_NODE_CONSTANT, SG_DATAFLOW_INITIALIZER_CLASS, name);
  node->detail = sg_arena_strdup (self->context->arena, label);
  define (self, name, node->id, 0);
}

/* An input that has an initializer is that initializer. */
static void
add_sources (Importer *self)
{
  g_autoptr (GHashTable) inputs = g_hash_table_new (g_str_hash, g_str_equal);
  const Onnx__GraphProto *proto = self->proto;
  int first_input;

  for (gsize i = 0; i < proto->n_input; i++)
    g_hash_table_insert (inputs, (gpointer) sg_onnx_or_empty (proto->input[i]->name),
                         proto->input[i]);
  for (gsize i = 0; i < proto->n_initializer; i++)
    add_initializer (self, proto->initializer[i], inputs);
  for (gsize i = 0; i < proto->n_sparse_initializer; i++)
    add_sparse_initializer (self, proto->sparse_initializer[i]);

  first_input = sg_graph_builder_get_n_nodes (self->builder);
  for (gsize i = 0, index = 0; i < proto->n_input; i++)
    if (g_hash_table_remove (inputs, sg_onnx_or_empty (proto->input[i]->name)))
      {
        SgNode *node = add_declared (self, SG_NODE_PARAMETER, SG_DATAFLOW_INPUT_CLASS,
                                     proto->input[i], index++);

        node->flags = node->id == first_input ? SG_NODE_IS_START : 0;
        define (self, proto->input[i]->name, node->id, 0);
      }
}

/* What the graph and those around it say of a value. */
static SgOnnxValue
find_value (const Importer *self, const char *name)
{
  for (; self != NULL; self = self->outer)
    {
      const SgOnnxValue *value = g_hash_table_lookup (self->values, name);

      if (value != NULL)
        return *value;
    }

  return (SgOnnxValue){ NULL };
}

static void
add_outer (Importer *self, const char *name)
{
  SgOnnxValue value = find_value (self->outer, name);
  SgNode *node;

  sg_onnx_properties_add_integer (self->properties, INDEX_KEY, self->outer_names->len);
  sg_onnx_properties_add_outer (self->properties, &value);
  add_public_name (self, name);
  node = add_node (self, SG_NODE_PARAMETER, SG_DATAFLOW_OUTER_CLASS, name);
  node->detail = value.tensor != NULL ? label_tensor (self, value.tensor) : value.type;
  define (self, name, node->id, 0);
  g_ptr_array_add (self->outer_names, (gpointer) name);
}

static void
add_edge (Importer *self, const char *name, SgEdge edge)
{
  SgOnnxValue value = find_value (self, name);
  const Definition *definition;

  if (!g_hash_table_contains (self->definitions, name))
    add_outer (self, name);

  definition = g_hash_table_lookup (self->definitions, name);
  edge.from = definition->node;
  edge.output = definition->output;
  edge.type = value.type;
  sg_onnx_ports_describe (&edge, sg_graph_builder_get_node (self->builder, edge.from),
                          sg_graph_builder_get_node (self->builder, edge.to), value.label,
                          self->context->arena);
  sg_graph_builder_add_edge (self->builder, &edge);
}

static void
add_operand (Importer *self, guint node, guint position, const char *name)
{
  if (!sg_onnx_is_blank (name))
    add_edge (self, name,
              (SgEdge){ .to = node,
                        .list_index = position,
                        .kind = SG_EDGE_VALUE,
                        .flags = SG_EDGE_IS_LISTED,
                        .port = SG_DATAFLOW_INPUTS });
}

static void
add_captures (Importer *self)
{
  g_autoptr (GHashTable) last_user = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < self->captures->len; i++)
    {
      const Capture *capture = &g_array_index (self->captures, Capture, i);
      gpointer user = GUINT_TO_POINTER (capture->node + 1);

      if (g_hash_table_lookup (last_user, capture->name) != user)
        add_edge (self, capture->name,
                  (SgEdge){ .to = capture->node,
                            .list_index = capture->index,
                            .kind = SG_EDGE_VALUE,
                            .port = "captured" });
      g_hash_table_insert (last_user, (gpointer) capture->name, user);
    }
}

static void
add_nodes (Importer *self)
{
  const Onnx__GraphProto *proto = self->proto;

  for (gsize i = 0; i < proto->n_node; i++)
    add_operator (self, proto->node[i]);
  add_sources (self);

  for (gsize i = 0; i < proto->n_node; i++)
    for (gsize k = 0; k < proto->node[i]->n_input; k++)
      add_operand (self, i, k, proto->node[i]->input[k]);
  add_captures (self);

  for (gsize i = 0; i < proto->n_output; i++)
    add_operand (
        self,
        add_declared (self, SG_NODE_CONTROL, SG_DATAFLOW_OUTPUT_CLASS, proto->output[i], i)->id, 0,
        proto->output[i]->name);
}

/* Old files have no list, and stand for the first version. */
static gint64
find_opset (Onnx__OperatorSetIdProto *const *opsets, gsize n_opsets)
{
  for (gsize i = 0; i < n_opsets; i++)
    if (sg_onnx_is_standard_domain (opsets[i]->domain))
      return opsets[i]->version;

  return 1;
}

static void
add_graph_properties (Importer *self)
{
  const GError *damage = self->context->file->damage;
  g_autofree char *complaint = NULL;

  if (self->redefined != NULL)
    /* Translators: %s is the name of a value in a graph. */
    complaint = g_strdup_printf (_ ("The value “%s” is defined twice"),
                                 repair (self->context, self->redefined));

  sg_onnx_properties_add_text (self->properties, SG_DATAFLOW_NAME, self->proto->name);
  sg_onnx_properties_add_text (self->properties, SG_DATAFLOW_DOC, self->proto->doc_string);
  sg_onnx_properties_add_text (self->properties, SG_DATAFLOW_DAMAGE,
                               damage != NULL ? damage->message : complaint);
  sg_onnx_properties_add_integer (self->properties, SG_DATAFLOW_OPSET, self->context->opset);
  sg_onnx_properties_add_quantization (self->properties, self->proto);
}

static void
add_other_opsets (Importer *self, Onnx__OperatorSetIdProto *const *opsets, gsize n_opsets)
{
  for (gsize i = 0; i < n_opsets; i++)
    if (!sg_onnx_is_standard_domain (opsets[i]->domain))
      {
        g_autofree char *key = g_strconcat (SG_DATAFLOW_OPSET ".", opsets[i]->domain, NULL);

        sg_onnx_properties_add_integer (self->properties, key, opsets[i]->version);
      }
}

/* The graph belongs to the context. */
static SgGraph *
finish (Importer *self)
{
  const Context *context = self->context;
  const char *title = g_array_index (context->outline->headings, SgOnnxHeading, self->slot).title;

  context->graphs->pdata[self->slot] =
      sg_graph_builder_finish (self->builder, &sg_onnx_dialect, repair (context, title),
                               sg_onnx_properties_take (self->properties));
  return context->graphs->pdata[self->slot];
}

/* The nesting is as deep as sg-onnx-file.c allows. */
static SgGraph *
import_subgraph (const Importer *outer, const Onnx__GraphProto *proto, GPtrArray *outer_names)
{
  g_auto (Importer) importer;

  importer_init (&importer, outer->context, proto);
  importer.outer = outer;
  add_nodes (&importer);
  add_graph_properties (&importer);
  g_ptr_array_extend (outer_names, importer.outer_names, NULL, NULL);
  return finish (&importer);
}

static void
add_functions (Importer *self, const GPtrArray *functions)
{
  SgValue *items = sg_arena_new0 (self->context->arena, SgValue, functions->len);

  for (guint i = 0; i < functions->len; i++)
    {
      items[i] = (SgValue){ SG_VALUE_GRAPH, .graph = functions->pdata[i] };
      sg_graph_builder_keep_graph (self->builder, functions->pdata[i]);
    }

  if (functions->len > 0)
    sg_onnx_properties_add (self->properties, SG_DATAFLOW_FUNCTIONS,
                            (SgValue){ SG_VALUE_ARRAY, .n_items = functions->len, .items = items });
}

static void
add_model_properties (Importer *self, const GPtrArray *functions)
{
  const Onnx__ModelProto *model = get_model (self);

  add_other_opsets (self, model->opset_import, model->n_opset_import);
  sg_onnx_properties_add_text (self->properties, SG_DATAFLOW_UNREAD,
                               model->n_training_info > 0 ? _ ("The training information")
                                                          : self->context->file->unread);
  add_functions (self, functions);
  sg_onnx_properties_add_model (self->properties, model);
}

static void
add_function_properties (Importer *self, const SgOnnxOutline *outline)
{
  add_other_opsets (self, outline->function->opset_import, outline->function->n_opset_import);
  for (guint i = 0; i < outline->defaults->len; i++)
    add_attribute (self, SG_DATAFLOW_DEFAULT, outline->defaults->pdata[i]);
}

GPtrArray *
sg_onnx_import (SgOnnxFile *file, const SgOnnxOutline *outline, const GPtrArray *functions)
{
  const Onnx__ModelProto *model = (const Onnx__ModelProto *) file->message;
  const Onnx__FunctionProto *function = outline->function;
  g_autoptr (SgArena) arena = sg_arena_new ();
  Context context = {
    file,
    arena,
    outline,
    g_ptr_array_new_with_free_func ((GDestroyNotify) sg_graph_unref),
    function != NULL ? find_opset (function->opset_import, function->n_opset_import)
                     : find_opset (model->opset_import, model->n_opset_import),
  };
  g_auto (Importer) importer;

  importer_init (&importer, &context, outline->body);
  add_nodes (&importer);
  add_graph_properties (&importer);
  if (function != NULL)
    add_function_properties (&importer, outline);
  else
    add_model_properties (&importer, functions);

  finish (&importer);
  return context.graphs;
}
