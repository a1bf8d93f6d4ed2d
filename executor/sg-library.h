#pragma once

#include "model/sg-document.h"

G_BEGIN_DECLS

/* The documents in which a run looks for the graphs that it calls. It keeps each graph that it
 * gives out, so that an entry always has the same one. One thread at a time may use it. */
typedef struct _SgLibrary SgLibrary;

SgLibrary *sg_library_new (void);
SgLibrary *sg_library_ref (SgLibrary *self);
void sg_library_unref (SgLibrary *self);

/* Documents are searched in the order in which they were added. */
void sg_library_add_document (SgLibrary *self, SgDocument *document);
const GPtrArray *sg_library_get_documents (SgLibrary *self);

/* The earliest phase of @compilation, which belongs to the library, or NULL. Blocks. */
SgGraph *sg_library_load (SgLibrary *self, SgEntryRef compilation);

/* For a format whose graphs refer to each other directly, and are all in memory. */
void sg_library_load_all (SgLibrary *self, SgDocument *document);

/* The graph of @entry, if it has been loaded. */
SgGraph *sg_library_peek (SgLibrary *self, const SgEntry *entry);

/* @graph must be the library's. */
SgEntryRef sg_library_get_source (SgLibrary *self, const SgGraph *graph);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgLibrary, sg_library_unref)

G_END_DECLS
