#include "config.h"

#include "parser/onnx/sg-onnx-document.h"

#include <glib/gi18n.h>

#include "model/sg-graph-builder.h"
#include "parser/onnx/sg-onnx-graph.h"
#include "util/sg-error.h"

#define FIRST_VERSION_WITH_OPSETS 3

/* Without their weights the graphs are small, so all are made at once and kept. */
G_DECLARE_FINAL_TYPE (SgOnnxDocument, sg_onnx_document, SG, ONNX_DOCUMENT, SgDocument)

struct _SgOnnxDocument
{
  SgDocument parent_instance;

  GPtrArray *graphs;
};

G_DEFINE_FINAL_TYPE (SgOnnxDocument, sg_onnx_document, SG_TYPE_DOCUMENT)

static SgGraph *
sg_onnx_document_load (SgDocument *document,
                       const SgEntry *entry,
                       GCancellable *cancellable,
                       GError **error)
{
  g_autoptr (SgGraphBuilder) builder = NULL;
  g_autoptr (SgArena) arena = NULL;

  if (!sg_entry_is_group (entry))
    return sg_graph_ref (SG_ONNX_DOCUMENT (document)->graphs->pdata[entry->graph_index]);

  arena = sg_arena_new ();
  builder = sg_graph_builder_new (arena);
  return sg_graph_builder_finish (builder, &sg_plain_dialect, entry->title, (SgProperties){ 0 });
}

static void
sg_onnx_document_finalize (GObject *object)
{
  g_clear_pointer (&SG_ONNX_DOCUMENT (object)->graphs, g_ptr_array_unref);

  G_OBJECT_CLASS (sg_onnx_document_parent_class)->finalize (object);
}

static void
sg_onnx_document_class_init (SgOnnxDocumentClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sg_onnx_document_finalize;
  SG_DOCUMENT_CLASS (klass)->load = sg_onnx_document_load;
}

static GPtrArray *
new_graph_list (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) sg_graph_unref);
}

static void
sg_onnx_document_init (SgOnnxDocument *self)
{
  self->graphs = new_graph_list ();
}

gboolean
sg_onnx_sniff (const guint8 *head, gsize size)
{
  return sg_onnx_file_sniff_model (head, size);
}

static void
add_graph (SgOnnxDocument *self, const SgEntry *group, SgGraph *graph)
{
  g_ptr_array_add (self->graphs, sg_graph_ref (graph));
  sg_document_add_graph (SG_DOCUMENT (self), group, graph->title, graph->n_nodes, graph->n_edges,
                         NULL, 0);
}

static void
add_group (SgOnnxDocument *self, const char *title, GPtrArray *graphs)
{
  const SgEntry *group;

  if (graphs->len == 0)
    return;

  group = sg_document_add_group (SG_DOCUMENT (self), NULL, title, NULL, 0);
  for (guint i = 0; i < graphs->len; i++)
    add_graph (self, group, graphs->pdata[i]);
}

static void
add_model (SgOnnxDocument *self, SgOnnxFile *file, const char *name)
{
  const Onnx__ModelProto *model = (const Onnx__ModelProto *) file->message;
  g_autoptr (GPtrArray) subgraphs = new_graph_list ();
  g_autoptr (GPtrArray) functions = new_graph_list ();
  GPtrArray *within_functions = new_graph_list ();
  g_autoptr (SgGraph) graph = NULL;

  for (gsize i = 0; i < model->n_functions; i++)
    g_ptr_array_add (functions,
                     sg_onnx_import_function (file, model->functions[i], within_functions));

  graph = sg_onnx_import_model (file, name, functions, subgraphs);
  g_ptr_array_extend_and_steal (subgraphs, within_functions);

  add_graph (self, NULL, graph);
  add_group (self, _ ("Subgraphs"), subgraphs);
  add_group (self, _ ("Functions"), functions);
}

/* A file that is cut between two fields is still a valid message. */
static void
check_completeness (SgOnnxFile *file)
{
  const Onnx__ModelProto *model = (const Onnx__ModelProto *) file->message;

  if (file->damage != NULL)
    return;

  if (model->graph == NULL)
    g_set_error_literal (&file->damage, SG_ERROR, SG_ERROR_TRUNCATED,
                         _ ("The model ends without a graph"));
  else if (model->n_opset_import == 0 && model->ir_version >= FIRST_VERSION_WITH_OPSETS)
    g_set_error_literal (&file->damage, SG_ERROR, SG_ERROR_TRUNCATED,
                         _ ("The model ends without naming its operator set"));
}

SgDocument *
sg_onnx_document_new (const char *name,
                      const char *path,
                      GBytes *contents,
                      GCancellable *cancellable,
                      GError **error)
{
  g_autofree char *absolute = path != NULL ? g_canonicalize_filename (path, NULL) : NULL;
  g_autofree char *folder = path != NULL ? g_path_get_dirname (absolute) : NULL;
  g_autoptr (SgOnnxFile) file = NULL;
  const Onnx__GraphProto *graph;
  SgDocument *document;

  file = sg_onnx_file_new (&onnx__model_proto__descriptor, contents, folder, cancellable, error);
  if (file == NULL)
    return NULL;

  check_completeness (file);
  graph = ((const Onnx__ModelProto *) file->message)->graph;
  if (file->damage != NULL && (graph == NULL || graph->n_node == 0))
    {
      g_propagate_error (error, g_error_copy (file->damage));
      return NULL;
    }

  document = g_object_new (sg_onnx_document_get_type (), "name", name, "path", path, NULL);
  add_model (SG_ONNX_DOCUMENT (document), file, name);
  if (file->damage != NULL)
    /* Translators: a file name, and what is wrong with it. */
    sg_document_stop (document, g_error_new (SG_ERROR, file->damage->code, _ ("“%s”: %s"), name,
                                             file->damage->message));
  else
    sg_document_set_state (document, SG_DOCUMENT_COMPLETE);
  return document;
}
