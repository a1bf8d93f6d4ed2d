#pragma once

#include "executor/graal/sg-java-method.h"
#include "model/sg-document.h"

G_BEGIN_DECLS

/* The dumps in which a run looks for the methods that it calls. It keeps each graph that it gives
 * out, so that an entry always has the same one. One thread at a time may use it. */
typedef struct _SgGraalLibrary SgGraalLibrary;

SgGraalLibrary *sg_graal_library_new (void);
SgGraalLibrary *sg_graal_library_ref (SgGraalLibrary *self);
void sg_graal_library_unref (SgGraalLibrary *self);

/* Documents are searched in the order in which they were added. */
void sg_graal_library_add_document (SgGraalLibrary *self, SgDocument *document);

/* These two block, and return a graph that belongs to the library, or NULL: the earliest phase of
 * the compilation, or of @method as the class @holder declares it. */
SgGraph *sg_graal_library_load (SgGraalLibrary *self, SgEntryRef compilation);
SgGraph *sg_graal_library_find_method (SgGraalLibrary *self,
                                       const char *holder,
                                       const SgJavaMethod *method);

/* @graph must be the library's. */
SgEntryRef sg_graal_library_get_source (SgGraalLibrary *self, const SgGraph *graph);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgGraalLibrary, sg_graal_library_unref)

G_END_DECLS
