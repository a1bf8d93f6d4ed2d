#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The names of classes and fields, each kept once so that they compare by address. Whatever keeps
 * such a name holds a reference to the pool: signatures, programs and methods do. All that are
 * alive at one time share a pool, which goes with the last of them. */
typedef struct _SgJavaNames SgJavaNames;

SgJavaNames *sg_java_names_ref (void);
void sg_java_names_unref (SgJavaNames *self);

/* The caller, or one of its callers, holds the pool. */
const char *sg_java_intern (const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgJavaNames, sg_java_names_unref)

G_END_DECLS
