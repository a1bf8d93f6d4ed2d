#pragma once

#include "model/sg-document.h"
#include "parser/bgv/sg-bgv-scanner.h"

G_BEGIN_DECLS

/* The index of a Graal dump, whose source may still be growing. Each entry's locator is an
 * SgBgvRecord. One thread at a time may index it. */

#define SG_TYPE_BGV_DOCUMENT (sg_bgv_document_get_type ())
G_DECLARE_FINAL_TYPE (SgBgvDocument, sg_bgv_document, SG, BGV_DOCUMENT, SgDocument)

/* @path is that of the file as the user knows it, or NULL. */
SgBgvDocument *sg_bgv_document_new (SgPagedFile *source, const char *path);

/* Indexes the records that are whole by now. Returns FALSE if the document has stopped. */
gboolean sg_bgv_document_index (SgBgvDocument *self, GCancellable *cancellable);

/* Indexes the rest, after which the document is complete or stopped. It takes @cause, the reason
 * why the bytes end early, which may be NULL. */
void sg_bgv_document_finish (SgBgvDocument *self, GError *cause, GCancellable *cancellable);

/* Frees all that can be worked out again, for a document that may never grow or be looked at.
 * It counts as indexing. */
void sg_bgv_document_shrink (SgBgvDocument *self);

SgPagedFile *sg_bgv_document_get_source (SgBgvDocument *self);

/* The end of the last whole record. */
guint64 sg_bgv_document_get_indexed_size (SgBgvDocument *self);

/* Returns a reference, or NULL if @reader fails. */
SgBgvHistory *sg_bgv_document_dup_history (SgBgvDocument *self, SgReader *reader);

G_END_DECLS
