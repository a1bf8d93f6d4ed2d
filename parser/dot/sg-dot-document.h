#pragma once

#include "parser/dot/sg-dot-split.h"
#include "parser/sg-stream-document.h"

G_BEGIN_DECLS

#define SG_TYPE_DOT_DOCUMENT (sg_dot_document_get_type ())
G_DECLARE_FINAL_TYPE (SgDotDocument, sg_dot_document, SG, DOT_DOCUMENT, SgStreamDocument)

void sg_dot_save (SgDocument *document, SgSaveSet *set, SgReader *reader, SgSaveFile *file);
void sg_dot_end_save (SgSaveFile *file);

G_END_DECLS
