#pragma once

#include "parser/sg-stream-document.h"

G_BEGIN_DECLS

/* A choice of whole dumps, groups and graphs, to be written as one file in the first's format. */
SgSaveSet *sg_save_set_new (void);
void sg_save_set_free (SgSaveSet *self);

/* Adds a graph, a group with all in it, or with a NULL @entry all that is whole when it is saved.
 * Returns FALSE, and adds nothing, if @document cannot be saved. */
gboolean sg_save_set_add (SgSaveSet *self, SgDocument *document, const SgEntry *entry);

/* Says whether @entry, or with NULL all of @document, is to be saved. */
gboolean sg_save_set_contains (SgSaveSet *self, SgDocument *document, const SgEntry *entry);

/* Compresses if @path ends in ".gz". Graphs keep the groups around them. A dump that cannot be
 * copied is left out, unless that leaves none. Blocks. */
gboolean sg_save_set_save (SgSaveSet *self,
                           const char *path,
                           GCancellable *cancellable,
                           GError **error);

/* Why the last save left @document out, or NULL. */
const GError *sg_save_set_get_failure (SgSaveSet *self, SgDocument *document);

/* For formats. */
void sg_save_copy_bytes (SgReader *reader, guint64 start, guint64 end, gzFile stream);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgSaveSet, sg_save_set_free)

G_END_DECLS
