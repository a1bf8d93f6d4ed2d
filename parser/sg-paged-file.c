#include "config.h"

#include "parser/sg-paged-file.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <zlib.h>

#include "parser/sg-spool.h"
#include "util/sg-error.h"

/* A scratch file without a name cannot outlive the process, but costs a descriptor. */
#define MAX_NAMELESS 32

typedef struct
{
  guint32 length;
  guint32 checksum;
} PageSummary;

struct _SgPagedFile
{
  char *name;
  char *path;
  gboolean is_owned;
  int nameless_fd; /* or -1 */

  GMutex lock;
  GArray *summaries;
};

static int n_nameless;

SgPagedFile *
sg_paged_file_new (const char *name, const char *path)
{
  SgPagedFile *self = g_atomic_rc_box_new0 (SgPagedFile);

  self->name = g_strdup (name);
  self->path = g_strdup (path);
  self->nameless_fd = -1;
  self->summaries = g_array_new (FALSE, TRUE, sizeof (PageSummary));
  g_mutex_init (&self->lock);
  return self;
}

SgPagedFile *
sg_paged_file_new_owned (const char *name, const char *path)
{
  SgPagedFile *self = sg_paged_file_new (name, path);

  self->is_owned = TRUE;
  return self;
}

SgPagedFile *
sg_paged_file_new_scratch (const char *name, int *fd, GError **error)
{
  g_autofree char *path = NULL;
  SgPagedFile *self;

  *fd = sg_spool_create_file (SG_SPOOL_SCRATCH, &path, error);
  if (*fd < 0)
    return NULL;

  self = sg_paged_file_new_owned (name, path);
  if (g_atomic_int_get (&n_nameless) < MAX_NAMELESS)
    self->nameless_fd = fcntl (*fd, F_DUPFD_CLOEXEC, 0);

  if (self->nameless_fd >= 0)
    {
      g_atomic_int_inc (&n_nameless);
      g_unlink (path);
    }

  return self;
}

SgPagedFile *
sg_paged_file_ref (SgPagedFile *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
sg_paged_file_clear (gpointer data)
{
  SgPagedFile *self = data;

  if (self->nameless_fd >= 0)
    {
      close (self->nameless_fd);
      g_atomic_int_add (&n_nameless, -1);
    }
  else if (self->is_owned)
    {
      sg_spool_remove_file (g_steal_pointer (&self->path));
    }

  g_free (self->name);
  g_free (self->path);
  g_array_unref (self->summaries);
  g_mutex_clear (&self->lock);
}

void
sg_paged_file_unref (SgPagedFile *self)
{
  g_atomic_rc_box_release_full (self, sg_paged_file_clear);
}

const char *
sg_paged_file_get_name (SgPagedFile *self)
{
  return self->name;
}

void
sg_paged_file_set_read_error (GError **error, const char *name)
{
  int code = errno;

  /* Translators: a file name, then the system's reason. */
  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code), _ ("Cannot read “%s”: %s"), name,
               g_strerror (code));
}

int
sg_paged_file_open (SgPagedFile *self, GError **error)
{
  /* Without O_NONBLOCK, a file that was replaced by a pipe would never open. */
  int fd = self->nameless_fd >= 0 ? fcntl (self->nameless_fd, F_DUPFD_CLOEXEC, 0)
                                  : open (self->path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);

  if (fd < 0)
    sg_paged_file_set_read_error (error, self->name);

  return fd;
}

/* Returns what is known of a page, after taking in @news if that covers more of it. */
static PageSummary
update_summary (SgPagedFile *self, guint64 page, PageSummary news)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->lock);
  PageSummary *known;

  if (page >= self->summaries->len)
    {
      if (news.length == 0)
        return news;
      g_array_set_size (self->summaries, page + 1);
    }

  known = &g_array_index (self->summaries, PageSummary, page);
  if (news.length > known->length)
    *known = news;

  return *known;
}

gssize
sg_paged_file_read_page (SgPagedFile *self, int fd, guint64 page, guint8 *buffer, GError **error)
{
  PageSummary known = update_summary (self, page, (PageSummary){ 0 });
  gssize length = TEMP_FAILURE_RETRY (
      pread (fd, buffer, SG_FILE_PAGE_SIZE, (off_t) (page * SG_FILE_PAGE_SIZE)));

  if (length < 0)
    {
      sg_paged_file_set_read_error (error, self->name);
      return -1;
    }

  if (length < known.length || crc32 (0, buffer, known.length) != known.checksum)
    {
      g_set_error (error, SG_ERROR, SG_ERROR_CHANGED,
                   /* Translators: %s is a file name. */
                   _ ("“%s” has changed since it was opened. Open it again."), self->name);
      return -1;
    }

  if (length > known.length)
    {
      guint32 checksum = crc32 (known.checksum, buffer + known.length, length - known.length);

      update_summary (self, page, (PageSummary){ length, checksum });
    }

  return length;
}

gboolean
sg_paged_file_has_changed (SgPagedFile *self, guint64 n_pages)
{
  g_autofree guint8 *buffer = g_malloc (SG_FILE_PAGE_SIZE);
  g_autoptr (GError) error = NULL;
  int fd = sg_paged_file_open (self, NULL);

  if (fd < 0)
    return FALSE;

  g_mutex_lock (&self->lock);
  n_pages = MIN (n_pages, self->summaries->len);
  g_mutex_unlock (&self->lock);

  for (guint64 page = 0; page < n_pages && error == NULL; page++)
    sg_paged_file_read_page (self, fd, page, buffer, &error);

  close (fd);
  return g_error_matches (error, SG_ERROR, SG_ERROR_CHANGED);
}
