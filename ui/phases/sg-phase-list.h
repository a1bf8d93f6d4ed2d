#pragma once

#include "ui/page/sg-tool.h"

G_BEGIN_DECLS

/* The phases of the compilation on show. It finds out in the background which changed nothing.
 *
 * Signal "changed". */
#define SG_TYPE_PHASE_LIST (sg_phase_list_get_type ())
G_DECLARE_FINAL_TYPE (SgPhaseList, sg_phase_list, SG, PHASE_LIST, SgTool)

/* Entries of the document, which is NULL while there are none. */
GPtrArray *sg_phase_list_get_entries (SgPhaseList *self);
SgDocument *sg_phase_list_get_document (SgPhaseList *self);

/* The index of the one on show. */
guint sg_phase_list_get_current (SgPhaseList *self);

/* FALSE until it is known. */
gboolean sg_phase_list_is_unchanged (SgPhaseList *self, guint index);
gboolean sg_phase_list_is_busy (SgPhaseList *self);

G_END_DECLS
