#pragma once

#include "model/sg-document.h"

G_BEGIN_DECLS

extern const SgDialect sg_onnx_dialect;
extern const SgScopeRules sg_onnx_scope_rules;

/* For the dialect. */
void sg_onnx_simplify (SgReduction *reduction);
void sg_onnx_summarize (SgSummary *summary);

/* For its SgFormat. */
gboolean sg_onnx_sniff (const guint8 *head, gsize size);
SgDocument *sg_onnx_document_new (const char *name,
                                  const char *path,
                                  GBytes *contents,
                                  GCancellable *cancellable,
                                  GError **error);

G_END_DECLS
