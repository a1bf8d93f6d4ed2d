#pragma once

#include "executor/sg-library.h"

G_BEGIN_DECLS

/* A dump has no class layouts, so the fields that an argument may have are those that its graphs
 * use. The table is as sg_java_parse_literal() takes it. */
GHashTable *sg_graal_fields_new (const SgGraph *graph);

/* Adds the fields of every phase of a compilation, since inlining brings in more, and those of the
 * methods that it calls. @library may be NULL. Blocks. */
void sg_graal_fields_add_reachable (GHashTable *fields, SgEntryRef source, SgLibrary *library);

G_END_DECLS
