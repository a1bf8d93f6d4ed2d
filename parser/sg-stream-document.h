#pragma once

#include "parser/sg-format.h"

G_BEGIN_DECLS

/* The index of a source that may still be growing. One thread at a time may index it. */

#define SG_TYPE_STREAM_DOCUMENT (sg_stream_document_get_type ())
G_DECLARE_DERIVABLE_TYPE (SgStreamDocument, sg_stream_document, SG, STREAM_DOCUMENT, SgDocument)

struct _SgStreamDocumentClass
{
  SgDocumentClass parent_class;

  /* Goes on from where it was, adding entries and calling sg_stream_document_advance(), until the
   * bytes end or @reader fails. After SG_ERROR_TRUNCATED it may be called again. */
  void (*scan) (SgStreamDocument *self, SgReader *reader);

  /* Loads an entry, on any thread. Returns NULL only if @reader has failed. */
  SgGraph *(*decode) (SgStreamDocument *self, const SgEntry *entry, SgReader *reader);

  /* Optional. The first frees what only scanning needs, the second all that can be worked out. */
  void (*end_scan) (SgStreamDocument *self);
  void (*shrink) (SgStreamDocument *self);
};

/* @path is that of the file as the user knows it, or NULL. */
SgStreamDocument *sg_stream_document_new (const SgFormat *format,
                                          SgPagedFile *source,
                                          const char *path);

/* Indexes the records that are whole by now. Returns FALSE if the document has stopped. */
gboolean sg_stream_document_index (SgStreamDocument *self, GCancellable *cancellable);

/* Indexes the rest, after which the document is complete or stopped. It takes @cause, the reason
 * why the bytes end early, which may be NULL. */
void sg_stream_document_finish (SgStreamDocument *self, GError *cause, GCancellable *cancellable);

/* Frees all that can be worked out again, for a document that may never grow or be looked at.
 * It counts as indexing. */
void sg_stream_document_shrink (SgStreamDocument *self);

SgPagedFile *sg_stream_document_get_source (SgStreamDocument *self);

/* The end of the last whole record. */
guint64 sg_stream_document_get_indexed_size (SgStreamDocument *self);

/* For formats: a whole record ends at @end. */
void sg_stream_document_advance (SgStreamDocument *self, guint64 end);

/* The format of any document that can be saved, or else NULL. */
const SgFormat *sg_document_get_save_format (SgDocument *document);

G_END_DECLS
