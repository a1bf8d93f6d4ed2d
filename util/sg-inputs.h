#pragma once

#include <glib-object.h>

G_BEGIN_DECLS

/* The files that the process works from, which SgAtomicFile refuses to replace. Any thread may
 * call these. */

/* @path is an input until @owner is finalized or given another; with no owner, for good. */
void sg_inputs_add (const char *path, gpointer owner);

/* Sees through links and other spellings. Blocks. */
gboolean sg_inputs_contain (const char *path);

G_END_DECLS
