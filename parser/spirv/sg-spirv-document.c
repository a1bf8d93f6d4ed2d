#include "config.h"

#include "parser/spirv/sg-spirv-document.h"

#include <glib/gi18n.h>

#include "codec/sg-markv.h"
#include "parser/spirv/sg-spirv-graph.h"
#include "util/sg-error.h"

#define MAX_MEBIBYTES 48

/* Only a module of instructions that have no operands gets that far within its size. */
#define MAX_FUNCTIONS 1000000
#define MAX_NODES 4000000

struct _SgSpirvDocument
{
  SgDocument parent_instance;

  GBytes *contents;
  SgSpirvIndex index;
  GArray *bits; /* by instruction; made on first use, and empty if the module cannot be traced */
};

G_DEFINE_FINAL_TYPE (SgSpirvDocument, sg_spirv_document, SG_TYPE_DOCUMENT)

static SgGraph *
sg_spirv_document_load (SgDocument *document,
                        const SgEntry *entry,
                        GCancellable *cancellable,
                        GError **error)
{
  if (entry->n_nodes > MAX_NODES)
    {
      g_set_error (error, SG_ERROR, SG_ERROR_LIMIT,
                   _ ("The graph has more nodes than the limit of %u"), MAX_NODES);
      return NULL;
    }

  sg_spirv_index_complete (&SG_SPIRV_DOCUMENT (document)->index);
  return sg_spirv_build_graph (SG_SPIRV_DOCUMENT (document), entry->graph_index, entry->title,
                               cancellable, error);
}

static void
sg_spirv_document_finalize (GObject *object)
{
  SgSpirvDocument *self = SG_SPIRV_DOCUMENT (object);

  g_clear_pointer (&self->contents, g_bytes_unref);
  g_clear_pointer (&self->bits, g_array_unref);
  sg_spirv_index_clear (&self->index);

  G_OBJECT_CLASS (sg_spirv_document_parent_class)->finalize (object);
}

static void
sg_spirv_document_class_init (SgSpirvDocumentClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sg_spirv_document_finalize;
  SG_DOCUMENT_CLASS (klass)->load = sg_spirv_document_load;
  SG_DOCUMENT_CLASS (klass)->title_dialect = &sg_spirv_dialect;
}

static void
sg_spirv_document_init (SgSpirvDocument *self)
{
}

gboolean
sg_spirv_sniff (const guint8 *head, gsize size)
{
  return sg_spirv_has_magic (head, size) || sg_markv_has_magic (head, size);
}

static SgError
convert_error (const GError *error)
{
  switch (error->code)
    {
    case SG_CODEC_ERROR_FORMAT:
      return SG_ERROR_FORMAT;
    case SG_CODEC_ERROR_TRUNCATED:
      return SG_ERROR_TRUNCATED;
    case SG_CODEC_ERROR_LIMIT:
      return SG_ERROR_LIMIT;
    case SG_CODEC_ERROR_MODEL:
      return SG_ERROR_UNSUPPORTED;
    default:
      return SG_ERROR_DAMAGED;
    }
}

/* Loads what is readable, which may be nothing. */
static void
load_binary (SgSpirvBinary *binary, GBytes *contents, GError **damage)
{
  g_autoptr (GBytes) spirv = NULL;

  if (!sg_markv_has_magic (g_bytes_get_data (contents, NULL), g_bytes_get_size (contents)))
    {
      sg_spirv_binary_load (binary, contents, damage);
      return;
    }

  spirv = sg_markv_salvage (contents, sg_markv_model_get_builtin (), damage);
  if (spirv != NULL)
    sg_spirv_binary_load (binary, spirv, NULL);
}

static char *
dup_title (const SgSpirvIndex *index, guint graph_index)
{
  const SgSpirvFunction *function = sg_spirv_index_get_function (index, graph_index);
  const char *name;
  guint32 id;

  if (function == NULL)
    return g_strdup (_ ("Types, constants and globals"));

  id = sg_spirv_get_result (sg_spirv_module_get (index->module, function->first));
  name = sg_spirv_module_get_name (index->module, id);
  if (name != NULL)
    return g_strdup (name);

  /* Translators: the title of a function without a name; %%%u is its id, as in %12. */
  return g_strdup_printf (_ ("Function %%%u"), id);
}

static gboolean
add_graphs (SgSpirvDocument *self, GCancellable *cancellable, GError **error)
{
  for (guint i = 0; i <= self->index.functions->len; i++)
    {
      g_autofree char *title = dup_title (&self->index, i);
      guint n_nodes, n_edges;

      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;

      sg_spirv_measure_graph (&self->index, i, &n_nodes, &n_edges);
      sg_document_add_graph (SG_DOCUMENT (self), NULL, title, n_nodes, n_edges, NULL, 0);
    }

  return TRUE;
}

SgDocument *
sg_spirv_document_new (const char *name,
                       const char *path,
                       GBytes *contents,
                       GCancellable *cancellable,
                       GError **error)
{
  g_autoptr (SgSpirvDocument) self = NULL;
  g_auto (SgSpirvBinary) binary = { 0 };
  g_autoptr (GError) damage = NULL;

  load_binary (&binary, contents, &damage);
  if (binary.words == NULL)
    {
      g_set_error_literal (error, SG_ERROR, convert_error (damage), damage->message);
      return NULL;
    }

  if (binary.n_words * sizeof (guint32) > MAX_MEBIBYTES << 20)
    {
      g_set_error (error, SG_ERROR, SG_ERROR_LIMIT,
                   _ ("The module is larger than the limit of %u MiB for graphs"), MAX_MEBIBYTES);
      return NULL;
    }

  self = g_object_new (SG_TYPE_SPIRV_DOCUMENT, "name", name, "path", path, NULL);
  self->contents = g_bytes_ref (contents);
  sg_spirv_index_init (&self->index, &binary);
  if (self->index.functions->len > MAX_FUNCTIONS)
    {
      g_set_error (error, SG_ERROR, SG_ERROR_LIMIT,
                   _ ("The module has more functions than the limit of %u"), MAX_FUNCTIONS);
      return NULL;
    }

  if (!add_graphs (self, cancellable, error))
    return NULL;

  if (damage != NULL)
    /* Translators: a file name, and what is wrong with it. */
    sg_document_stop (SG_DOCUMENT (self), g_error_new (SG_ERROR, convert_error (damage),
                                                       _ ("“%s”: %s"), name, damage->message));
  else
    sg_document_set_state (SG_DOCUMENT (self), SG_DOCUMENT_COMPLETE);

  return SG_DOCUMENT (g_steal_pointer (&self));
}

GBytes *
sg_spirv_document_get_contents (SgSpirvDocument *self)
{
  return self->contents;
}

const SgSpirvIndex *
sg_spirv_document_get_index (SgSpirvDocument *self)
{
  return &self->index;
}

static GArray *
trace_bits (SgSpirvDocument *self)
{
  g_autoptr (SgMarkvTrace) trace =
      sg_markv_trace_new (self->contents, NULL, sg_markv_model_get_builtin (), NULL, NULL, NULL);
  GArray *bits = g_array_new (FALSE, TRUE, sizeof (guint));

  if (trace != NULL)
    g_array_set_size (bits, sg_spirv_module_get_length (self->index.module));

  for (guint i = 0; i < bits->len; i++)
    if (sg_spirv_index_get_subject (&self->index, i) == i)
      g_array_index (bits, guint, i) = sg_spirv_index_count_bits (&self->index, trace, i);

  return bits;
}

/* What a function takes from outside counts where it is defined. */
gboolean
sg_spirv_count_bits (const SgGraph *graph, guint *bits)
{
  SgSpirvDocument *self = sg_graph_find_object (graph, SG_TYPE_SPIRV_DOCUMENT);
  guint own = SG_NONE;

  if (self == NULL)
    return FALSE;

  if (g_once_init_enter (&self->bits))
    g_once_init_leave (&self->bits, trace_bits (self));

  for (guint node = 0; node < graph->n_nodes && self->bits->len > 0; node++)
    {
      guint instruction = sg_spirv_index_find_instruction (&self->index, graph->nodes[node].id);

      if (node == 0)
        own = sg_spirv_index_get_graph (&self->index, instruction);
      bits[node] = sg_spirv_index_get_graph (&self->index, instruction) == own
                       ? g_array_index (self->bits, guint, instruction)
                       : 0;
    }

  return self->bits->len > 0;
}
