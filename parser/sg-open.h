#pragma once

#include "model/sg-document.h"

G_BEGIN_DECLS

/* Opens a file of any format, known by its content, and indexes all of it. A file that is damaged
 * part of the way gives a stopped document, not an error. Messages name the file. */
SgDocument *sg_open_file (const char *path, GCancellable *cancellable, GError **error);

/* The same for a file in the spool, which it takes over. The document has @name and no path. */
SgDocument *sg_open_member (const char *name,
                            const char *path,
                            GCancellable *cancellable,
                            GError **error);

/* The bytes of a file that was read whole, or NULL for a stream. */
GBytes *sg_open_get_contents (SgDocument *document);

/* Says whether reading @path may wait for another program, as with a pipe or a terminal. */
gboolean sg_open_is_pipe (const char *path);

/* Finishes as soon as the format is known. Indexing goes on in the background until it is done or
 * @cancellable is cancelled, which stops the document with G_IO_ERROR_CANCELLED. Files take
 * turns on a few threads, and a pipe has its own. */
void sg_open_file_async (const char *path,
                         GCancellable *cancellable,
                         GAsyncReadyCallback callback,
                         gpointer user_data);
SgDocument *sg_open_file_finish (GAsyncResult *result, GError **error);

/* The paths of the files in a folder and its subfolders that look openable, in natural order.
 * Blocks. */
GPtrArray *sg_open_list_folder (const char *path, GCancellable *cancellable, GError **error);

G_END_DECLS
