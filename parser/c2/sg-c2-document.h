#pragma once

#include "parser/sg-stream-document.h"

G_BEGIN_DECLS

/* Ideal Graph XML, as HotSpot's C2 writes it and Ideal Graph Visualizer saves it. */

#define SG_TYPE_C2_DOCUMENT (sg_c2_document_get_type ())
G_DECLARE_FINAL_TYPE (SgC2Document, sg_c2_document, SG, C2_DOCUMENT, SgStreamDocument)

/* For the table of formats. */
gboolean sg_c2_sniff (const guint8 *head, gsize size);
gboolean sg_c2_may_await_greeting (const char *tail);
void sg_c2_save (SgDocument *document, SgSaveSet *set, SgReader *reader, SgSaveFile *file);
void sg_c2_end_save (SgSaveFile *file);

G_END_DECLS
