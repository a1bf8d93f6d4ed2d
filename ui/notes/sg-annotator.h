#pragma once

#include "ui/page/sg-tool.h"

G_BEGIN_DECLS

/* Draws the notes of the page's graph. */
#define SG_TYPE_ANNOTATOR (sg_annotator_get_type ())
G_DECLARE_FINAL_TYPE (SgAnnotator, sg_annotator, SG, ANNOTATOR, SgTool)

/* What a note or link made now is about: the selected node, or else SG_WHOLE_GRAPH, and the phase
 * that it is in. The page must have an entry. */
int sg_page_get_subject (SgPage *page, SgEntryRef *graph);

G_END_DECLS
