#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* The paths of the regular files in a folder and its subfolders, in natural order. Hidden names and
 * links to folders are passed over. Blocks. */
GPtrArray *sg_folder_list (const char *path, GCancellable *cancellable, GError **error);

G_END_DECLS
