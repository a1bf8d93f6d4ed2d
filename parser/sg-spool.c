#include "config.h"

#include "parser/sg-spool.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <sys/file.h>

#define RECEIVED_SUFFIX ".bgv"

static GMutex lock; /* guards the three that follow */
static char *own_folder;
static int own_folder_fd = -1;
static guint n_files;

static char *
build_cache_root (void)
{
  return g_build_filename (g_get_user_cache_dir (), "seaglass", "spool", NULL);
}

/* Removes a folder with its files. Given @received, it lists those worth keeping there instead. */
static void
empty_folder (const char *folder, GPtrArray *received)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      GStatBuf info;

      if (received != NULL && g_str_has_suffix (name, RECEIVED_SUFFIX) &&
          g_stat (path, &info) == 0 && info.st_size > 0)
        g_ptr_array_add (received, g_steal_pointer (&path));
      else
        g_unlink (path);
    }

  g_rmdir (folder);
}

static int
compare_paths (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

GPtrArray *
sg_spool_list_abandoned (void)
{
  g_autofree char *root = build_cache_root ();
  g_autoptr (GDir) dir = g_dir_open (root, 0, NULL);
  GPtrArray *received = g_ptr_array_new_with_free_func (g_free);
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *folder = g_build_filename (root, name, NULL);
      int fd = open (folder, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);

      if (fd < 0)
        continue;
      if (flock (fd, LOCK_EX | LOCK_NB) == 0)
        empty_folder (folder, received);
      close (fd);
    }

  g_ptr_array_sort (received, compare_paths);
  return received;
}

static void
remove_own_folder (void)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&lock);

  if (own_folder != NULL)
    empty_folder (own_folder, NULL);
}

static gboolean
make_own_folder_in (const char *root)
{
  g_autofree char *folder = g_strdup_printf ("%s/seaglass-%" G_GINT64_FORMAT "-XXXXXX", root,
                                             g_get_real_time () / G_USEC_PER_SEC);

  if (g_mkdir_with_parents (root, 0700) != 0 || g_mkdtemp (folder) == NULL)
    return FALSE;

  if (own_folder == NULL)
    atexit (remove_own_folder);
  if (own_folder_fd >= 0)
    close (own_folder_fd);

  g_free (own_folder);
  own_folder = g_steal_pointer (&folder);
  own_folder_fd = open (own_folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

  /* Where locks do not work, nobody else gets one either. */
  flock (own_folder_fd, LOCK_EX);
  return TRUE;
}

/* The folder can vanish: users clear their cache, and another process may take it for abandoned in
 * the moment before it is locked. */
static gboolean
ensure_own_folder (void)
{
  while (own_folder == NULL || (g_access (own_folder, F_OK) != 0 && errno == ENOENT))
    {
      g_autofree char *root = build_cache_root ();

      /* Listing them also sweeps their scratch files away. */
      g_ptr_array_unref (sg_spool_list_abandoned ());
      if (!make_own_folder_in (root) && !make_own_folder_in (g_get_tmp_dir ()))
        return FALSE;
    }

  return TRUE;
}

static char *
reserve_path (SgSpoolKind kind)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&lock);

  if (!ensure_own_folder ())
    return NULL;

  return g_strdup_printf ("%s/%08u%s", own_folder, ++n_files,
                          kind == SG_SPOOL_RECEIVED ? RECEIVED_SUFFIX : ".tmp");
}

static void
fail_with_errno (GError **error)
{
  int code = errno;

  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code),
               /* Translators: %s is the system's reason. */
               _ ("Cannot make a file in the cache folder: %s"), g_strerror (code));
}

int
sg_spool_create_file (SgSpoolKind kind, char **path, GError **error)
{
  g_autofree char *reserved = reserve_path (kind);
  int fd = reserved != NULL ? open (reserved, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600) : -1;

  if (fd < 0)
    fail_with_errno (error);
  else
    *path = g_steal_pointer (&reserved);

  return fd;
}

char *
sg_spool_adopt (const char *abandoned, GError **error)
{
  g_autofree char *path = reserve_path (SG_SPOOL_RECEIVED);

  if (path != NULL && g_rename (abandoned, path) == 0)
    return g_steal_pointer (&path);

  fail_with_errno (error);
  return NULL;
}

static void
remove_worker (gpointer path, gpointer user_data)
{
  g_unlink (path);
  g_free (path);
}

static gpointer
create_remover (gpointer data)
{
  return g_thread_pool_new (remove_worker, NULL, 1, FALSE, NULL);
}

void
sg_spool_remove_file (char *path)
{
  static GOnce remover = G_ONCE_INIT;

  g_thread_pool_push (g_once (&remover, create_remover, NULL), path, NULL);
}

gboolean
sg_spool_write (int fd, const guint8 *data, gsize size)
{
  while (size > 0)
    {
      gssize n_written = TEMP_FAILURE_RETRY (write (fd, data, size));

      if (n_written < 0)
        return FALSE;

      data += n_written;
      size -= n_written;
    }

  return TRUE;
}
