#pragma once

#include <glib.h>
#include <stdio.h>

G_BEGIN_DECLS

/* A file that is written beside its destination and takes its place only when committed, so that
 * a failure leaves the old one whole. A device, a pipe or a dangling link is written directly. One
 * of the process's inputs is refused; see sg-inputs.h. */
typedef struct _SgAtomicFile SgAtomicFile;

SgAtomicFile *sg_atomic_file_new (const char *path, GError **error);

/* Removes what was written unless it was committed. */
void sg_atomic_file_free (SgAtomicFile *self);

/* Writes need no checking: committing reports any that failed. */
FILE *sg_atomic_file_get_stream (SgAtomicFile *self);
gboolean sg_atomic_file_commit (SgAtomicFile *self, GError **error);

gboolean sg_atomic_file_save (const char *path, gconstpointer data, gsize size, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgAtomicFile, sg_atomic_file_free)

G_END_DECLS
