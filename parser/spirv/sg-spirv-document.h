#pragma once

#include "model/sg-document.h"
#include "parser/spirv/sg-spirv-index.h"

G_BEGIN_DECLS

/* A SPIR-V module, or a MARK-V file made with the built-in model. */
#define SG_TYPE_SPIRV_DOCUMENT (sg_spirv_document_get_type ())
G_DECLARE_FINAL_TYPE (SgSpirvDocument, sg_spirv_document, SG, SPIRV_DOCUMENT, SgDocument)

extern const SgDialect sg_spirv_dialect;

/* For its SgFormat. */
gboolean sg_spirv_sniff (const guint8 *head, gsize size);
SgDocument *sg_spirv_document_new (const char *name,
                                   const char *path,
                                   GBytes *contents,
                                   GCancellable *cancellable,
                                   GError **error);

/* The file as it was read, in either form. */
GBytes *sg_spirv_document_get_contents (SgSpirvDocument *self);
const SgSpirvIndex *sg_spirv_document_get_index (SgSpirvDocument *self);

/* For the dialect. */
gboolean sg_spirv_count_bits (const SgGraph *graph, guint *bits);
void sg_spirv_summarize (SgSummary *summary);

G_END_DECLS
