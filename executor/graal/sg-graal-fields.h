#pragma once

#include "executor/graal/sg-graal-signature.h"

G_BEGIN_DECLS

/* A dump has no class layouts, so the fields that an argument may have are those that its graphs
 * use. Makes the signature's tables of fields and of classes. */
void sg_graal_signature_read_names (SgGraalSignature *self, const SgGraph *graph);

/* Adds the names in every phase of a compilation, since inlining brings in more, and those in the
 * methods that it calls. @library may be NULL. Blocks. */
void sg_graal_signature_add_reachable (SgGraalSignature *self,
                                       SgEntryRef source,
                                       SgLibrary *library);

G_END_DECLS
