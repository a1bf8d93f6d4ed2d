/* Counts the nodes and edges that sg-onnx-graph.c will make, from the names of the values alone. */

#include "config.h"

#include "parser/onnx/sg-onnx-outline.h"

#include <string.h>

#include "util/sg-text.h"

#define MAX_TITLE_PART_LENGTH 200

static void add_graph (SgOnnxOutline *self,
                       const Onnx__GraphProto *graph,
                       const char *title,
                       GHashTable *outer_names);

const char *
sg_onnx_name_operator (const Onnx__NodeProto *proto)
{
  if (!sg_onnx_is_blank (proto->name))
    return proto->name;
  if (proto->n_output > 0 && !sg_onnx_is_blank (proto->output[0]))
    return proto->output[0];

  return sg_onnx_or_empty (proto->op_type);
}

const char *
sg_onnx_name_class (const char *domain, const char *type, SgArena *arena)
{
  g_autofree char *name = sg_onnx_is_standard_domain (domain)
                              ? g_strdup (sg_onnx_or_empty (type))
                              : g_strconcat (domain, ".", type, NULL);

  return sg_arena_add_text (arena, name, strlen (name));
}

Onnx__GraphProto *const *
sg_onnx_get_subgraphs (const Onnx__AttributeProto *attribute, gsize *n_graphs)
{
  *n_graphs = attribute->g != NULL ? 1 : attribute->n_graphs;
  return attribute->g != NULL ? &attribute->g : attribute->graphs;
}

static GHashTable *
new_name_set (void)
{
  return g_hash_table_new (g_str_hash, g_str_equal);
}

static gboolean
add_name (GHashTable *names, const char *name)
{
  return g_hash_table_add (names, (gpointer) sg_onnx_or_empty (name));
}

static void
add_subgraphs (SgOnnxOutline *self,
               const Onnx__AttributeProto *attribute,
               const char *owner,
               GHashTable *outer_names)
{
  gsize n_graphs;
  Onnx__GraphProto *const *graphs = sg_onnx_get_subgraphs (attribute, &n_graphs);

  for (gsize i = 0; i < n_graphs; i++)
    {
      g_autofree char *who = sg_text_to_line (owner, MAX_TITLE_PART_LENGTH);
      g_autofree char *what =
          sg_text_to_line (sg_onnx_or_empty (attribute->name), MAX_TITLE_PART_LENGTH);
      g_autofree char *title = g_strconcat (who, " · ", what, NULL);

      add_graph (self, graphs[i], title, outer_names);
    }
}

/* Returns the number of nodes that define them. */
static guint
list_definitions (const Onnx__GraphProto *graph, GHashTable *names)
{
  guint n_nodes = graph->n_node + graph->n_initializer + graph->n_sparse_initializer;

  for (gsize i = 0; i < graph->n_initializer; i++)
    add_name (names, graph->initializer[i]->name);
  for (gsize i = 0; i < graph->n_input; i++)
    n_nodes += add_name (names, graph->input[i]->name);

  for (gsize i = 0; i < graph->n_sparse_initializer; i++)
    if (graph->sparse_initializer[i]->values != NULL)
      add_name (names, graph->sparse_initializer[i]->values->name);

  for (gsize i = 0; i < graph->n_node; i++)
    for (gsize k = 0; k < graph->node[i]->n_output; k++)
      add_name (names, graph->node[i]->output[k]);

  return n_nodes;
}

static void
count_use (SgOnnxHeading *heading, const char *name, GHashTable *known, GHashTable *outer_names)
{
  if (sg_onnx_is_blank (name))
    return;

  heading->n_edges++;
  if (add_name (known, name))
    {
      heading->n_nodes++;
      add_name (outer_names, name);
    }
}

/* The nesting is as deep as sg-onnx-file.c allows. */
static void
add_graph (SgOnnxOutline *self,
           const Onnx__GraphProto *graph,
           const char *title,
           GHashTable *outer_names)
{
  g_autoptr (GHashTable) known = new_name_set ();
  g_autoptr (GHashTable) captured = new_name_set ();
  SgOnnxHeading heading = { sg_arena_add_text (self->arena, title, strlen (title)),
                            list_definitions (graph, known) + graph->n_output };
  guint slot = self->headings->len;

  g_array_set_size (self->headings, slot + 1);
  for (gsize i = 0; i < graph->n_node; i++)
    {
      const Onnx__NodeProto *node = graph->node[i];
      GHashTableIter iter;
      gpointer name;

      for (gsize k = 0; k < node->n_input; k++)
        count_use (&heading, node->input[k], known, outer_names);
      for (gsize k = 0; k < node->n_attribute; k++)
        add_subgraphs (self, node->attribute[k], sg_onnx_name_operator (node), captured);

      g_hash_table_iter_init (&iter, captured);
      while (g_hash_table_iter_next (&iter, &name, NULL))
        count_use (&heading, name, known, outer_names);
      g_hash_table_remove_all (captured);
    }

  for (gsize i = 0; i < graph->n_output; i++)
    count_use (&heading, graph->output[i]->name, known, outer_names);

  g_array_index (self->headings, SgOnnxHeading, slot) = heading;
}

static SgOnnxOutline *
outline_new (void)
{
  SgOnnxOutline *self = g_new0 (SgOnnxOutline, 1);

  self->headings = g_array_new (FALSE, FALSE, sizeof (SgOnnxHeading));
  self->arena = sg_arena_new ();
  return self;
}

SgOnnxOutline *
sg_onnx_outline_model (SgOnnxFile *file, const char *fallback_title)
{
  g_autoptr (GHashTable) undefined = new_name_set ();
  SgOnnxOutline *self = outline_new ();

  self->body = ((const Onnx__ModelProto *) file->message)->graph;
  add_graph (self, self->body,
             sg_onnx_is_blank (self->body->name) ? fallback_title : self->body->name, undefined);
  return self;
}

static Onnx__ValueInfoProto **
declare_untyped (SgArena *arena, char **names, gsize n_names)
{
  Onnx__ValueInfoProto **infos = sg_arena_new0 (arena, Onnx__ValueInfoProto *, n_names);

  for (gsize i = 0; i < n_names; i++)
    {
      infos[i] = sg_arena_new0 (arena, Onnx__ValueInfoProto, 1);
      infos[i]->name = names[i];
    }

  return infos;
}

static const Onnx__GraphProto *
make_body (SgOnnxFile *file, const Onnx__FunctionProto *function, SgArena *arena)
{
  g_autoptr (GPtrArray) value_info = sg_onnx_file_list_value_info (file, function);
  Onnx__GraphProto *body = sg_arena_new0 (arena, Onnx__GraphProto, 1);

  *body = (Onnx__GraphProto){
    .name = function->name,
    .doc_string = function->doc_string,
    .node = function->node,
    .n_node = function->n_node,
    .input = declare_untyped (arena, function->input, function->n_input),
    .n_input = function->n_input,
    .output = declare_untyped (arena, function->output, function->n_output),
    .n_output = function->n_output,
    .value_info = sg_arena_new0 (arena, Onnx__ValueInfoProto *, value_info->len),
    .n_value_info = value_info->len,
  };
  for (guint i = 0; i < value_info->len; i++)
    body->value_info[i] = value_info->pdata[i];

  return body;
}

SgOnnxOutline *
sg_onnx_outline_function (SgOnnxFile *file, const Onnx__FunctionProto *function)
{
  g_autoptr (GHashTable) undefined = new_name_set ();
  SgOnnxOutline *self = outline_new ();
  const char *overload = sg_onnx_file_get_overload (&function->base);
  g_autofree char *title =
      g_strjoin (":", sg_onnx_name_class (function->domain, function->name, self->arena),
                 sg_onnx_is_blank (overload) ? NULL : overload, NULL);

  self->function = function;
  self->body = make_body (file, function, self->arena);
  self->defaults = sg_onnx_file_list_defaults (file, function);

  add_graph (self, self->body, title, undefined);
  for (guint i = 0; i < self->defaults->len; i++)
    add_subgraphs (self, self->defaults->pdata[i], title, undefined);
  return self;
}

void
sg_onnx_outline_free (SgOnnxOutline *self)
{
  g_clear_pointer (&self->defaults, g_ptr_array_unref);
  g_array_unref (self->headings);
  sg_arena_unref (self->arena);
  g_free (self);
}
