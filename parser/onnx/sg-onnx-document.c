#include "config.h"

#include "parser/onnx/sg-onnx-document.h"

#include <glib/gi18n.h>

#include "model/sg-graph-builder.h"
#include "parser/onnx/sg-onnx-graph.h"
#include "util/sg-error.h"

#define FIRST_VERSION_WITH_OPSETS 3

/* The main graph, or a function. A graph's properties hold the graphs nested in it, and the main
 * graph's hold the functions, so these are built together when one is first asked for, and kept. */
typedef struct
{
  SgOnnxOutline *outline;
  GPtrArray *graphs; /* or NULL */
} Part;

typedef struct
{
  guint part;
  guint heading;
} Locator;

G_DECLARE_FINAL_TYPE (SgOnnxDocument, sg_onnx_document, SG, ONNX_DOCUMENT, SgDocument)

struct _SgOnnxDocument
{
  SgDocument parent_instance;

  SgOnnxFile *file;
  Part *parts; /* the main graph, and then the functions */
  guint n_parts;
  GMutex lock; /* for their graphs */
};

G_DEFINE_FINAL_TYPE (SgOnnxDocument, sg_onnx_document, SG_TYPE_DOCUMENT)

static SgGraph *
ensure_graph (SgOnnxDocument *self, Locator locator)
{
  Part *part = &self->parts[locator.part];

  if (part->graphs == NULL)
    {
      g_autoptr (GPtrArray) functions = g_ptr_array_new ();

      for (guint i = 1; part->outline->function == NULL && i < self->n_parts; i++)
        g_ptr_array_add (functions, ensure_graph (self, (Locator){ i, 0 }));
      part->graphs = sg_onnx_import (self->file, part->outline, functions);
    }

  return part->graphs->pdata[locator.heading];
}

static SgGraph *
sg_onnx_document_load (SgDocument *document,
                       const SgEntry *entry,
                       GCancellable *cancellable,
                       GError **error)
{
  SgOnnxDocument *self = SG_ONNX_DOCUMENT (document);
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->lock);
  g_autoptr (SgGraphBuilder) builder = NULL;
  g_autoptr (SgArena) arena = NULL;

  if (!sg_entry_is_group (entry))
    return sg_graph_ref (ensure_graph (self, *(const Locator *) entry->locator));

  arena = sg_arena_new ();
  builder = sg_graph_builder_new (arena);
  return sg_graph_builder_finish (builder, &sg_plain_dialect, entry->title, (SgProperties){ 0 });
}

static void
sg_onnx_document_finalize (GObject *object)
{
  SgOnnxDocument *self = SG_ONNX_DOCUMENT (object);

  for (guint i = 0; i < self->n_parts; i++)
    {
      g_clear_pointer (&self->parts[i].graphs, g_ptr_array_unref);
      sg_onnx_outline_free (self->parts[i].outline);
    }

  g_free (self->parts);
  g_clear_pointer (&self->file, sg_onnx_file_unref);
  g_mutex_clear (&self->lock);

  G_OBJECT_CLASS (sg_onnx_document_parent_class)->finalize (object);
}

static void
sg_onnx_document_class_init (SgOnnxDocumentClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sg_onnx_document_finalize;
  SG_DOCUMENT_CLASS (klass)->load = sg_onnx_document_load;
}

static void
sg_onnx_document_init (SgOnnxDocument *self)
{
  g_mutex_init (&self->lock);
}

gboolean
sg_onnx_sniff (const guint8 *head, gsize size)
{
  return sg_onnx_file_sniff_model (head, size);
}

static void
add_graph (SgOnnxDocument *self, const SgEntry *group, Locator locator)
{
  const SgOnnxHeading *heading =
      &g_array_index (self->parts[locator.part].outline->headings, SgOnnxHeading, locator.heading);

  sg_document_add_graph (SG_DOCUMENT (self), group, heading->title, heading->n_nodes,
                         heading->n_edges, &locator, sizeof locator);
}

static void
add_subgraphs (SgOnnxDocument *self)
{
  const SgEntry *group = NULL;

  for (guint part = 0; part < self->n_parts; part++)
    for (guint i = 1; i < self->parts[part].outline->headings->len; i++)
      {
        if (group == NULL)
          group = sg_document_add_group (SG_DOCUMENT (self), NULL, _ ("Subgraphs"), NULL, 0);
        add_graph (self, group, (Locator){ part, i });
      }
}

static void
add_functions (SgOnnxDocument *self)
{
  const SgEntry *group = sg_document_add_group (SG_DOCUMENT (self), NULL, _ ("Functions"), NULL, 0);

  for (guint part = 1; part < self->n_parts; part++)
    add_graph (self, group, (Locator){ part, 0 });
}

static void
add_model (SgOnnxDocument *self, SgOnnxFile *file, const char *name)
{
  const Onnx__ModelProto *model = (const Onnx__ModelProto *) file->message;

  self->file = sg_onnx_file_ref (file);
  self->n_parts = 1 + model->n_functions;
  self->parts = g_new0 (Part, self->n_parts);
  self->parts[0].outline = sg_onnx_outline_model (file, name);
  for (gsize i = 0; i < model->n_functions; i++)
    self->parts[1 + i].outline = sg_onnx_outline_function (file, model->functions[i]);

  add_graph (self, NULL, (Locator){ 0, 0 });
  add_subgraphs (self);
  if (model->n_functions > 0)
    add_functions (self);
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
  g_autoptr (SgOnnxFile) file = NULL;
  const Onnx__GraphProto *graph;
  SgDocument *document;

  file = sg_onnx_file_new (&onnx__model_proto__descriptor, contents, path, cancellable, error);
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
