#include "config.h"

#include "parser/spirv/sg-spirv-document.h"

#include <glib/gi18n.h>

#include "codec/sg-markv.h"
#include "parser/spirv/sg-spirv-graph.h"
#include "parser/spirv/sg-spirv-names.h"
#include "util/sg-error.h"

#define MAX_MEBIBYTES 48

struct _SgSpirvDocument
{
  SgDocument parent_instance;

  GBytes *contents;
  SgSpirvIndex index;
};

G_DEFINE_FINAL_TYPE (SgSpirvDocument, sg_spirv_document, SG_TYPE_DOCUMENT)

static SgGraph *
sg_spirv_document_load (SgDocument *document,
                        const SgEntry *entry,
                        GCancellable *cancellable,
                        GError **error)
{
  return sg_spirv_build_graph (&SG_SPIRV_DOCUMENT (document)->index, entry->graph_index,
                               entry->title, cancellable, error);
}

static void
sg_spirv_document_finalize (GObject *object)
{
  SgSpirvDocument *self = SG_SPIRV_DOCUMENT (object);

  g_clear_pointer (&self->contents, g_bytes_unref);
  sg_spirv_index_clear (&self->index);

  G_OBJECT_CLASS (sg_spirv_document_parent_class)->finalize (object);
}

static void
sg_spirv_document_class_init (SgSpirvDocumentClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sg_spirv_document_finalize;
  SG_DOCUMENT_CLASS (klass)->load = sg_spirv_document_load;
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
  char *name;

  if (function == NULL)
    return g_strdup (_ ("Types, constants and globals"));

  name = sg_spirv_dup_given_name (index, function->first);
  if (name != NULL)
    return name;

  /* Translators: the title of a function without a name; %%%u is its id, as in %12. */
  return g_strdup_printf (_ ("Function %%%u"), sg_spirv_get_result (sg_spirv_module_get (
                                                   index->module, function->first)));
}

static gboolean
add_graphs (SgSpirvDocument *self, GCancellable *cancellable, GError **error)
{
  for (guint i = 0; i <= self->index.functions->len; i++)
    {
      g_autofree char *title = dup_title (&self->index, i);
      g_autoptr (SgGraph) outline =
          sg_spirv_build_graph (&self->index, i, NULL, cancellable, error);

      if (outline == NULL)
        return FALSE;

      sg_document_add_graph (SG_DOCUMENT (self), NULL, title, outline->n_nodes, outline->n_edges,
                             NULL, 0);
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
