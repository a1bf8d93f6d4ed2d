#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The error for a file or connection that begins with these bytes and is in no format that can be
 * read. It says what the bytes are if that is plain to see. */
GError *sg_foreign_explain (const char *name, const guint8 *head, gsize size);

gboolean sg_foreign_is_spirv_assembly (const char *name, const guint8 *head, gsize size);
gboolean sg_foreign_is_lfs_pointer (const guint8 *head, gsize size);

G_END_DECLS
