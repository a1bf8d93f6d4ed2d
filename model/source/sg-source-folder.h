#pragma once

#include <gio/gio.h>

#include "model/sg-value.h"

G_BEGIN_DECLS

/* The source files under a folder. A dump only says which of them is meant: no path from a dump is
 * ever opened. Threads share it by reference. */
typedef struct _SgSourceFolder SgSourceFolder;

#define SG_MAX_SOURCE_FILES 1000000
#define SG_MAX_SOURCE_SIZE (16 << 20)

/* Blocks while it lists the files. Hidden folders and links to folders are passed over. */
SgSourceFolder *sg_source_folder_new (const char *path, GCancellable *cancellable, GError **error);
SgSourceFolder *sg_source_folder_ref (SgSourceFolder *self);
void sg_source_folder_unref (SgSourceFolder *self);

/* Source text that the dump itself holds comes first, so from here on @self may be NULL. */

/* Says whether there is anywhere to look for @location, which may be NULL. */
gboolean sg_source_folder_may_read (SgSourceFolder *self, const SgSourceLocation *location);

/* The frame's line without its indentation, or NULL if it is not to be found. Blocks. */
char *sg_source_folder_read_line (SgSourceFolder *self, const SgSourcePosition *frame);

/* The lines of the file that one of the frame's locations is in, or NULL. Blocks. */
GPtrArray *sg_source_folder_read_lines (SgSourceFolder *self,
                                        const SgSourcePosition *frame,
                                        const SgSourceLocation *location);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgSourceFolder, sg_source_folder_unref)

G_END_DECLS
