#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef gboolean (*SgSniffFunc) (const guint8 *head, gsize size);

/* Reads a file or pipe of at most @max_size bytes into memory. If @sniff rejects how it begins,
 * only that beginning is returned, so that a huge or endless wrong file costs nothing. Messages
 * name the file. */
GBytes *sg_whole_file_read (const char *path, gsize max_size, SgSniffFunc sniff, GError **error);

void sg_whole_file_set_limit_error (GError **error, const char *name, gsize max_size);

G_END_DECLS
