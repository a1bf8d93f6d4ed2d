#pragma once

#include "model/sg-document.h"

G_BEGIN_DECLS

extern const SgDialect sg_onnx_dialect;

/* Says whether a file that begins with these bytes, at most 4,096 of them, is in this format. */
gboolean sg_onnx_sniff (const guint8 *head, gsize size);

/* Returns a complete or stopped document. Its own error names the file; @error need not. */
SgDocument *sg_onnx_document_new (const char *name,
                                  const char *path,
                                  GBytes *contents,
                                  GCancellable *cancellable,
                                  GError **error);

G_END_DECLS
