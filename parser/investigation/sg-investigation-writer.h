#pragma once

#include "parser/investigation/sg-investigation.h"

G_BEGIN_DECLS

/* Gathers what is to be in an investigation. One thread at a time may use it. */
typedef struct _SgInvestigationWriter SgInvestigationWriter;

SgInvestigationWriter *sg_investigation_writer_new (void);
void sg_investigation_writer_free (SgInvestigationWriter *self);

/* The least around @ref that can be saved by itself: its compilation, or else all of its file. */
SgEntryRef sg_investigation_get_part (SgEntryRef ref);

/* Adds that part, with the graphs that it has by now. */
void sg_investigation_writer_add (SgInvestigationWriter *self, SgEntryRef ref);

/* Of SgEntryRef: the graphs that were added, in the order of their numbers in the investigation. */
GArray *sg_investigation_writer_list_graphs (SgInvestigationWriter *self);

/* After the last part. Addresses of graphs that were left out lead nowhere, and paths are dropped.
 */
void sg_investigation_writer_set_state (SgInvestigationWriter *self, GVariant *state);

/* Blocks. */
gboolean sg_investigation_writer_save (SgInvestigationWriter *self,
                                       const char *path,
                                       GCancellable *cancellable,
                                       GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgInvestigationWriter, sg_investigation_writer_free)

G_END_DECLS
