#pragma once

#include "parser/bgv/sg-bgv-scanner.h"
#include "parser/sg-stream-document.h"

G_BEGIN_DECLS

/* The index of a Graal dump. Each entry's locator is an SgBgvRecord. */

G_DECLARE_FINAL_TYPE (SgBgvDocument, sg_bgv_document, SG, BGV_DOCUMENT, SgStreamDocument)

/* Returns a reference, or NULL if @reader fails. */
SgBgvHistory *sg_bgv_document_dup_history (SgBgvDocument *self, SgReader *reader);

G_END_DECLS
