#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The spool is a private folder in the user's cache for bytes that cannot be read twice where they
 * come from. A process locks its own and removes it on exit, so one without a lock was left by a
 * crash. Any thread may call any function. */

typedef enum
{
  SG_SPOOL_SCRATCH,  /* a copy of something that exists elsewhere */
  SG_SPOOL_RECEIVED, /* the only copy, worth recovering */
} SgSpoolKind;

/* Returns the descriptor of a new file, or -1. */
int sg_spool_create_file (SgSpoolKind kind, char **path, GError **error);

/* The paths of the received files that crashed processes left behind, oldest first. */
GPtrArray *sg_spool_list_abandoned (void);

/* Moves such a file into this process's spool, and returns its new path. */
char *sg_spool_adopt (const char *abandoned, GError **error);

/* Takes @path, and removes the file in the background: thousands at once would take seconds. */
void sg_spool_remove_file (char *path);

/* Writes all of @data, or returns FALSE with errno set. */
gboolean sg_spool_write (int fd, const guint8 *data, gsize size);

G_END_DECLS
