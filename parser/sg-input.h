#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* The bytes of a file or pipe, read once from start to end, and unpacked if they are gzipped.
 * Unlike with gzread(), waiting for a pipe's writer can be cancelled. */
typedef struct _SgInput SgInput;

/* Never waits. @name is what messages call it; it and @cancellable must outlive the input. */
SgInput *sg_input_open (const char *name,
                        const char *path,
                        GCancellable *cancellable,
                        GError **error);
void sg_input_free (SgInput *self);

/* Returns less than @size only before the end or a failure. The next call then returns 0, and sets
 * @error if it was a failure. */
gsize sg_input_read (SgInput *self, guint8 *buffer, gsize size, GError **error);

/* Known after the first read. */
gboolean sg_input_is_packed (SgInput *self);

/* How many of the file's own bytes have been used. */
guint64 sg_input_get_offset (SgInput *self);

G_END_DECLS
