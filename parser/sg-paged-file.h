#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A file that is read again and again, page by page, and may grow meanwhile. It remembers a
 * checksum of each page, so a byte that is read twice is the same both times or else an error. It
 * is never mapped, since a mapping turns a truncated file into a signal. Threads may share it. */
typedef struct _SgPagedFile SgPagedFile;

#define SG_FILE_PAGE_SIZE ((gsize) 32768)

/* @name is what messages call it. */
SgPagedFile *sg_paged_file_new (const char *name, const char *path);

/* The same, for a file in the spool, which is removed with the source. */
SgPagedFile *sg_paged_file_new_owned (const char *name, const char *path);

/* An empty file in the spool, to be filled through @fd, which the caller closes. */
SgPagedFile *sg_paged_file_new_scratch (const char *name, int *fd, GError **error);

SgPagedFile *sg_paged_file_ref (SgPagedFile *self);
void sg_paged_file_unref (SgPagedFile *self);

const char *sg_paged_file_get_name (SgPagedFile *self);

/* Returns a descriptor for the caller to close, or -1. */
int sg_paged_file_open (SgPagedFile *self, GError **error);

/* Returns the page's length, which is short at the end of the file, or -1. */
gssize sg_paged_file_read_page (SgPagedFile *self,
                                int fd,
                                guint64 page,
                                guint8 *buffer,
                                GError **error);

/* Says whether any of the first @n_pages differs from when it was read before. */
gboolean sg_paged_file_has_changed (SgPagedFile *self, guint64 n_pages);

/* Reports that the file called @name cannot be read, for the reason in errno. */
void sg_paged_file_set_read_error (GError **error, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgPagedFile, sg_paged_file_unref)

G_END_DECLS
