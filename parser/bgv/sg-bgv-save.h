#pragma once

#include "model/sg-document.h"

G_BEGIN_DECLS

/* A choice of whole dumps, groups and graphs, to be written as one dump. */
typedef struct _SgBgvSelection SgBgvSelection;

SgBgvSelection *sg_bgv_selection_new (void);
void sg_bgv_selection_free (SgBgvSelection *self);

/* Adds a graph, a group with all in it, or with a NULL @entry all that is whole when it is saved.
 * Returns FALSE, and adds nothing, if @document is not a Graal dump. */
gboolean sg_bgv_selection_add (SgBgvSelection *self, SgDocument *document, const SgEntry *entry);

/* Compresses if @path ends in ".gz". Graphs keep the groups around them. A dump that cannot be
 * copied is left out, unless that leaves none. Blocks. */
gboolean sg_bgv_selection_save (SgBgvSelection *self,
                                const char *path,
                                GCancellable *cancellable,
                                GError **error);

/* Why the last save left @document out, or NULL. */
const GError *sg_bgv_selection_get_failure (SgBgvSelection *self, SgDocument *document);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgBgvSelection, sg_bgv_selection_free)

G_END_DECLS
