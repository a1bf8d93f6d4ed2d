#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The source files that a module embeds, with each line where the compiler counted it: a text's
 * #line directives may send its lines to other numbers and other files. */
typedef struct _SgSpirvSources SgSpirvSources;

SgSpirvSources *sg_spirv_sources_new (void);

/* Both are valid UTF-8. */
void sg_spirv_sources_add (SgSpirvSources *self, const char *file, const char *text);

/* Frees @self, and returns the texts by their file's name. A line that is not known for certain is
 * empty. */
GHashTable *sg_spirv_sources_finish (SgSpirvSources *self);

G_END_DECLS
