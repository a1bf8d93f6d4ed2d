#include "config.h"

#include "parser/live/sg-follower.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "parser/sg-folder.h"
#include "parser/sg-open.h"
#include "util/sg-paths.h"

#define MIN_PAUSE (100 * G_TIME_SPAN_MILLISECOND)
#define MAX_PAUSE (3 * G_TIME_SPAN_SECOND)

/* Pausing this many times as long as a look took keeps a huge folder cheap. */
#define PAUSE_FACTOR 20

/* A dump that has not grown for this long is probably finished. */
#define REST_AFTER (5 * G_USEC_PER_SEC)

/* Enough to tell a dump, with or without a header, from anything else. */
#define MIN_SIZE 7

typedef struct
{
  GStatBuf info;
  SgFeed *feed;   /* of a plain dump; anything else is opened whole */
  GWeakRef whole; /* weak, since the user may close a model to be rid of it */
  gboolean is_settled;
  guint last_look;
} File;

struct _SgFollower
{
  SgInbox *inbox;
  char *path;
  GCancellable *stop;
  GThread *thread;

  /* The thread's own. */
  GHashTable *files; /* by path */
  guint n_looks;
};

static void
file_free (gpointer data)
{
  File *file = data;

  if (file->feed != NULL)
    sg_feed_end (file->feed, NULL);
  g_weak_ref_clear (&file->whole);
  g_free (file);
}

static void
withdraw (SgFollower *self, File *file)
{
  g_autoptr (SgDocument) whole = g_weak_ref_get (&file->whole);

  if (whole != NULL)
    sg_inbox_withdraw (self->inbox, whole);

  g_weak_ref_set (&file->whole, NULL);
  g_clear_pointer (&file->feed, sg_feed_withdraw);
}

static SgFeed *
open_if_dump (SgFollower *self, const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autoptr (SgPagedFile) source = sg_paged_file_new (name, path);
  const SgFormat *format = sg_format_sniff_stream (source);

  return format != NULL ? sg_inbox_open_feed (self->inbox, format, source, path) : NULL;
}

/* Gzip and the other formats cannot be read as they grow. One that is cut short is waited for, and
 * one that is not for Seaglass is no news unless its name says that it should be. */
static void
open_whole (SgFollower *self, File *file, const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (SgDocument) document = sg_open_file (path, self->stop, &error);
  const GError *problem = document != NULL ? sg_document_get_error (document) : error;

  if (g_cancellable_is_cancelled (self->stop))
    return;

  withdraw (self, file);
  if (g_error_matches (problem, SG_ERROR, SG_ERROR_TRUNCATED))
    return;

  g_weak_ref_set (&file->whole, document);
  if (document != NULL)
    sg_inbox_add (self->inbox, document);
  else if (sg_format_is_stream_name (path))
    sg_inbox_fail (self->inbox, g_steal_pointer (&error));
}

static gboolean
has_changed (const GStatBuf *old, const GStatBuf *info)
{
  return old->st_size != info->st_size || old->st_ino != info->st_ino ||
         old->st_mtim.tv_sec != info->st_mtim.tv_sec ||
         old->st_mtim.tv_nsec != info->st_mtim.tv_nsec;
}

static void
note_change (SgFollower *self, File *file, const char *path)
{
  SgFeed *feed = file->feed == NULL ? open_if_dump (self, path) : NULL;

  if (feed != NULL)
    {
      withdraw (self, file);
      file->feed = feed;
    }

  file->is_settled = FALSE;
  if (file->feed != NULL)
    sg_feed_grow (file->feed);
}

static void
note_quiet (SgFollower *self, File *file, const char *path)
{
  if (file->feed == NULL)
    {
      file->is_settled = TRUE;
      open_whole (self, file, path);
    }
  else if (ABS (g_get_real_time () - file->info.st_mtime * G_USEC_PER_SEC) > REST_AFTER)
    {
      file->is_settled = TRUE;
      sg_feed_rest (file->feed);
    }
}

/* Checksums of what was read before tell. Of a dump that seems only to have grown, the first page
 * is checked here and the last by the indexer. */
static gboolean
was_rewritten (File *file, const GStatBuf *info)
{
  SgDocument *document = sg_feed_get_document (file->feed);
  const GError *error = sg_document_get_error (document);
  gboolean has_grown =
      error == NULL && info->st_ino == file->info.st_ino && info->st_size > file->info.st_size;

  return g_error_matches (error, SG_ERROR, SG_ERROR_CHANGED) ||
         (has_changed (&file->info, info) &&
          sg_paged_file_has_changed (sg_stream_document_get_source (SG_STREAM_DOCUMENT (document)),
                                     has_grown ? 1 : G_MAXUINT64));
}

static void
look_at_file (SgFollower *self, const char *path)
{
  File *file = g_hash_table_lookup (self->files, path);
  GStatBuf info;
  GStatBuf old;

  if (g_str_has_suffix (path, ".cfg") || g_stat (path, &info) != 0 || info.st_size < MIN_SIZE)
    return;

  if (file != NULL && file->feed != NULL && was_rewritten (file, &info))
    {
      withdraw (self, file);
      file = NULL;
    }

  if (file == NULL)
    {
      file = g_new0 (File, 1);
      g_hash_table_insert (self->files, g_strdup (path), file);
    }

  old = file->info;
  file->info = info;
  file->last_look = self->n_looks;

  if (has_changed (&old, &info))
    note_change (self, file, path);
  else if (!file->is_settled)
    note_quiet (self, file, path);
}

static gboolean
drop_if_gone_cb (gpointer path, gpointer data, gpointer user_data)
{
  SgFollower *self = user_data;
  File *file = data;

  if (file->last_look == self->n_looks || g_cancellable_is_cancelled (self->stop))
    return FALSE;

  withdraw (self, file);
  return TRUE;
}

static void
look (SgFollower *self)
{
  g_autoptr (GPtrArray) paths = sg_folder_list (self->path, self->stop, NULL);

  self->n_looks++;
  for (guint i = 0; paths != NULL && i < paths->len && !g_cancellable_is_cancelled (self->stop);
       i++)
    look_at_file (self, paths->pdata[i]);

  g_hash_table_foreach_remove (self->files, drop_if_gone_cb, self);
}

static gpointer
follow_worker (gpointer data)
{
  SgFollower *self = data;
  GPollFD stop = { g_cancellable_get_fd (self->stop), G_IO_IN };

  while (!g_cancellable_is_cancelled (self->stop))
    {
      gint64 start = g_get_monotonic_time ();
      gint64 pause;

      look (self);
      pause = (g_get_monotonic_time () - start) * PAUSE_FACTOR;
      g_poll (&stop, 1, (int) (CLAMP (pause, MIN_PAUSE, MAX_PAUSE) / G_TIME_SPAN_MILLISECOND));
    }

  g_cancellable_release_fd (self->stop);
  return NULL;
}

SgFollower *
sg_follower_new (SgInbox *inbox, const char *path, GError **error)
{
  SgFollower *self;

  if (g_file_test (path, G_FILE_TEST_EXISTS) && !g_file_test (path, G_FILE_TEST_IS_DIR))
    {
      g_autofree char *name = g_filename_display_name (path);

      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_DIRECTORY,
                   /* Translators: %s is a file name. */
                   _ ("Cannot follow “%s”: it is not a folder"), name);
      return NULL;
    }

  self = g_new0 (SgFollower, 1);
  self->inbox = g_object_ref (inbox);
  self->path = sg_paths_make_absolute (path, NULL);
  self->stop = g_cancellable_new ();
  self->files = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, file_free);
  self->thread = g_thread_new ("follower", follow_worker, self);
  return self;
}

void
sg_follower_free (SgFollower *self)
{
  g_cancellable_cancel (self->stop);
  g_thread_join (self->thread);

  g_hash_table_unref (self->files);
  g_object_unref (self->stop);
  g_object_unref (self->inbox);
  g_free (self->path);
  g_free (self);
}

const char *
sg_follower_get_path (SgFollower *self)
{
  return self->path;
}
