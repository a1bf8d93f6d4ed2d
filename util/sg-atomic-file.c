#include "config.h"

#include "util/sg-atomic-file.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "util/sg-inputs.h"

struct _SgAtomicFile
{
  char *display_name;
  char *destination;
  char *temporary; /* its name until it is renamed, if it has one */
  gboolean is_direct;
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

static char *
make_temporary_name (SgAtomicFile *self)
{
  g_autofree char *folder = g_path_get_dirname (self->destination);

  return g_strdup_printf ("%s/seaglass-%08x%08x.part", folder, g_random_int (), g_random_int ());
}

/* A file without a name vanishes with the process, however that ends. NFS and FAT have no such
 * files, so there it gets a name that is plain to see. */
static FILE *
open_temporary (SgAtomicFile *self, int mode)
{
  g_autofree char *folder = g_path_get_dirname (self->destination);
  int fd = open (folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);

  if (fd < 0 && errno == EOPNOTSUPP)
    {
      self->temporary = make_temporary_name (self);
      fd = open (self->temporary, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode);
    }

  return fd >= 0 ? fdopen (fd, "wb") : NULL;
}

/* A link cannot replace a file, so one that is in the way is left for the rename. */
static gboolean
give_name (SgAtomicFile *self)
{
  g_autofree char *nameless = g_strdup_printf ("/proc/self/fd/%d", fileno (self->stream));

  if (linkat (AT_FDCWD, nameless, AT_FDCWD, self->destination, AT_SYMLINK_FOLLOW) == 0)
    return TRUE;
  if (errno != EEXIST)
    return FALSE;

  self->temporary = make_temporary_name (self);
  return linkat (AT_FDCWD, nameless, AT_FDCWD, self->temporary, AT_SYMLINK_FOLLOW) == 0;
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

  /* A link must not be replaced, even if what it leads to has no name, as /dev/stdout may not. */
  self->is_direct = (exists && !S_ISREG (old.st_mode)) ||
                    (resolved == NULL && g_file_test (path, G_FILE_TEST_IS_SYMLINK));

  if (!self->is_direct && sg_inputs_contain (path))
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_BUSY,
                   /* Translators: %s is a file name. */
                   _ ("Cannot write “%s”: it is in use as an input. Choose another name."),
                   self->display_name);
      return NULL;
    }

  if (self->is_direct)
    self->stream = fopen (path, "wbe");
  else
    self->stream = open_temporary (self, exists ? (int) (old.st_mode & 0777) : 0666);

  if (self->stream == NULL)
    {
      fail_with_errno (self, error);
      return NULL;
    }

  /* The umask is for new files: one that a group shares must stay so. */
  if (exists && !self->is_direct)
    fchmod (fileno (self->stream), old.st_mode & 0777);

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

  if (!self->is_direct && g_fsync (fileno (self->stream)) != 0)
    return fail_with_errno (self, error);

  if (!self->is_direct && self->temporary == NULL && !give_name (self))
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
