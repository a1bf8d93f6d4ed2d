#include "config.h"

#include "parser/sg-stream-document.h"

typedef struct
{
  const SgFormat *format;
  SgPagedFile *source;
  _Atomic guint64 indexed_size;

  /* The indexing thread's own. */
  gboolean has_scanned;
  guint64 full_size; /* 0 unless this pass reports progress */
} SgStreamDocumentPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (SgStreamDocument, sg_stream_document, SG_TYPE_DOCUMENT)

static SgStreamDocumentPrivate *
get_private (gpointer self)
{
  return sg_stream_document_get_instance_private (self);
}

static void
sg_stream_document_finalize (GObject *object)
{
  sg_paged_file_unref (get_private (object)->source);

  G_OBJECT_CLASS (sg_stream_document_parent_class)->finalize (object);
}

static SgGraph *
sg_stream_document_load (SgDocument *document,
                         const SgEntry *entry,
                         GCancellable *cancellable,
                         GError **error)
{
  SgStreamDocument *self = SG_STREAM_DOCUMENT (document);
  g_autoptr (SgReader) reader = sg_reader_new (get_private (self)->source, cancellable);
  SgGraph *graph = SG_STREAM_DOCUMENT_GET_CLASS (self)->decode (self, entry, reader);

  if (graph == NULL)
    g_propagate_error (error, g_steal_pointer (&reader->error));

  return graph;
}

static void
sg_stream_document_class_init (SgStreamDocumentClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sg_stream_document_finalize;
  SG_DOCUMENT_CLASS (klass)->load = sg_stream_document_load;
}

static void
sg_stream_document_init (SgStreamDocument *self)
{
}

SgStreamDocument *
sg_stream_document_new (const SgFormat *format, SgPagedFile *source, const char *path)
{
  SgStreamDocument *self = g_object_new (format->get_stream_type (), "name",
                                         sg_paged_file_get_name (source), "path", path, NULL);

  get_private (self)->format = format;
  get_private (self)->source = sg_paged_file_ref (source);
  return self;
}

SgPagedFile *
sg_stream_document_get_source (SgStreamDocument *self)
{
  return get_private (self)->source;
}

guint64
sg_stream_document_get_indexed_size (SgStreamDocument *self)
{
  return get_private (self)->indexed_size;
}

const SgFormat *
sg_document_get_save_format (SgDocument *document)
{
  const SgFormat *format = SG_IS_STREAM_DOCUMENT (document) ? get_private (document)->format : NULL;

  return format != NULL && format->save != NULL ? format : NULL;
}

void
sg_stream_document_advance (SgStreamDocument *self, guint64 end)
{
  SgStreamDocumentPrivate *priv = get_private (self);

  priv->indexed_size = end;
  if (priv->full_size > 0)
    sg_document_set_progress (SG_DOCUMENT (self), MIN ((double) end / (double) priv->full_size, 1));
}

void
sg_stream_document_shrink (SgStreamDocument *self)
{
  if (SG_STREAM_DOCUMENT_GET_CLASS (self)->shrink != NULL)
    SG_STREAM_DOCUMENT_GET_CLASS (self)->shrink (self);
}

static void
end_scan (SgStreamDocument *self)
{
  if (SG_STREAM_DOCUMENT_GET_CLASS (self)->end_scan != NULL)
    SG_STREAM_DOCUMENT_GET_CLASS (self)->end_scan (self);
}

/* Returns what ended the pass, unless that was the end of a record. */
static GError *
run_pass (SgStreamDocument *self, gboolean reports_progress, GCancellable *cancellable)
{
  SgStreamDocumentPrivate *priv = get_private (self);
  g_autoptr (SgReader) reader = sg_reader_new (priv->source, cancellable);
  guint64 old_size = priv->indexed_size;

  priv->has_scanned = TRUE;
  priv->full_size = reports_progress ? sg_reader_query_size (reader) : 0;
  SG_STREAM_DOCUMENT_GET_CLASS (self)->scan (self, reader);
  if (priv->indexed_size != old_size)
    sg_document_touch (SG_DOCUMENT (self));

  return g_steal_pointer (&reader->error);
}

static gboolean
has_stopped (SgStreamDocument *self)
{
  return sg_document_get_state (SG_DOCUMENT (self)) == SG_DOCUMENT_STOPPED;
}

gboolean
sg_stream_document_index (SgStreamDocument *self, GCancellable *cancellable)
{
  g_autoptr (GError) error = has_stopped (self) ? NULL : run_pass (self, FALSE, cancellable);

  if (error != NULL && !g_error_matches (error, SG_ERROR, SG_ERROR_TRUNCATED))
    {
      end_scan (self);
      sg_document_stop (SG_DOCUMENT (self), g_steal_pointer (&error));
    }

  return !has_stopped (self);
}

/* Spares a shrunk document a second scan. */
static gboolean
is_all_indexed (SgStreamDocument *self)
{
  SgStreamDocumentPrivate *priv = get_private (self);
  g_autoptr (SgReader) reader = sg_reader_new (priv->source, NULL);

  return priv->indexed_size > 0 && priv->indexed_size == sg_reader_query_size (reader);
}

void
sg_stream_document_finish (SgStreamDocument *self, GError *cause, GCancellable *cancellable)
{
  SgDocument *document = SG_DOCUMENT (self);
  gboolean is_only_pass = !get_private (self)->has_scanned;
  GError *error = has_stopped (self) || is_all_indexed (self)
                      ? NULL
                      : run_pass (self, is_only_pass, cancellable);

  end_scan (self);

  /* The cause explains a stream that is cut short, but not damage before the cut. */
  if (cause != NULL && g_error_matches (error, SG_ERROR, SG_ERROR_TRUNCATED))
    g_clear_error (&error);

  if (error != NULL)
    sg_document_stop (document, error);
  if (cause != NULL)
    sg_document_stop (document, cause);

  sg_document_set_progress (document, 1);
  sg_document_set_state (document, SG_DOCUMENT_COMPLETE);
}
