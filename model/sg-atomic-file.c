#include "config.h"

#include "model/sg-atomic-file.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdlib.h>

struct _SgAtomicFile
{
  char *display_name;
  char *destination;
  char *temporary; /* NULL when writing directly, and once renamed */
  FILE *stream;
};

static gboolean
fail_with_errno (SgAtomicFile *self, GError **error)
{
  int code = errno != 0 ? errno : EIO;

  /* Translators: a file name, then the system's reason. */
  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code), _ ("Cannot write “%s”: %s"),
               self->display_name, g_strerror (code));
  return FALSE;
}

static FILE *
open_temporary (SgAtomicFile *self, int mode)
{
  g_autofree char *folder = g_path_get_dirname (self->destination);
  g_autofree char *temporary = g_build_filename (folder, ".seaglass-XXXXXX", NULL);
  int fd = g_mkstemp_full (temporary, O_WRONLY | O_CLOEXEC, mode);

  if (fd < 0)
    return NULL;

  self->temporary = g_steal_pointer (&temporary);
  return fdopen (fd, "wb");
}

SgAtomicFile *
sg_atomic_file_new (const char *path, GError **error)
{
  g_autoptr (SgAtomicFile) self = g_new0 (SgAtomicFile, 1);
  g_autofree char *resolved = realpath (path, NULL);
  GStatBuf old;
  gboolean exists = g_stat (path, &old) == 0;

  self->display_name = g_filename_display_name (path);
  self->destination = g_strdup (resolved != NULL ? resolved : path);

  if (exists && !S_ISREG (old.st_mode))
    self->stream = fopen (path, "wbe");
  else
    self->stream = open_temporary (self, exists ? (int) (old.st_mode & 0777) : 0666);

  if (self->stream == NULL)
    {
      fail_with_errno (self, error);
      return NULL;
    }

  return g_steal_pointer (&self);
}

void
sg_atomic_file_free (SgAtomicFile *self)
{
  if (self->stream != NULL)
    fclose (self->stream);
  if (self->temporary != NULL)
    g_unlink (self->temporary);

  g_free (self->display_name);
  g_free (self->destination);
  g_free (self->temporary);
  g_free (self);
}

FILE *
sg_atomic_file_get_stream (SgAtomicFile *self)
{
  return self->stream;
}

gboolean
sg_atomic_file_commit (SgAtomicFile *self, GError **error)
{
  if (fflush (self->stream) != 0 || ferror (self->stream))
    return fail_with_errno (self, error);

  if (self->temporary != NULL && g_fsync (fileno (self->stream)) != 0)
    return fail_with_errno (self, error);

  if (fclose (g_steal_pointer (&self->stream)) != 0)
    return fail_with_errno (self, error);

  if (self->temporary != NULL && g_rename (self->temporary, self->destination) != 0)
    return fail_with_errno (self, error);

  g_clear_pointer (&self->temporary, g_free);
  return TRUE;
}

gboolean
sg_atomic_file_save (const char *path, gconstpointer data, gsize size, GError **error)
{
  g_autoptr (SgAtomicFile) file = sg_atomic_file_new (path, error);

  if (file == NULL)
    return FALSE;

  if (size > 0)
    fwrite (data, 1, size, file->stream);
  return sg_atomic_file_commit (file, error);
}
