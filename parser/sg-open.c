#include "config.h"

#include "parser/sg-open.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "parser/investigation/sg-investigation.h"
#include "parser/sg-folder.h"
#include "parser/sg-foreign.h"
#include "parser/sg-input.h"
#include "parser/sg-spool.h"
#include "parser/sg-stream-document.h"
#include "parser/sg-whole-file.h"
#include "util/sg-error.h"
#include "util/sg-parallel.h"
#include "util/sg-paths.h"

#define CHUNK_SIZE ((gsize) 256 * 1024)
#define MIN_SIZE_FOR_THREADS (4 * CHUNK_SIZE)
#define MAX_UNPACKED_SIZE ((guint64) 64 << 30)

/* A file on its way to becoming a document. */
typedef struct
{
  char *name;
  char *path;
  gboolean is_member; /* of an investigation; the path is then in the spool, and is kept secret */
  GCancellable *cancellable;
  SgInput *input;
  GStatBuf info;
  guint8 chunk[CHUNK_SIZE];
  gsize chunk_length;
  int spool_fd; /* where a dump is unpacked to, or -1 */
} Opening;

static Opening *
opening_new (const char *path, GCancellable *cancellable)
{
  Opening *self = g_new0 (Opening, 1);

  self->name = g_filename_display_basename (path);
  self->path = sg_paths_make_absolute (path, NULL);
  self->cancellable = cancellable != NULL ? g_object_ref (cancellable) : NULL;
  self->spool_fd = -1;
  return self;
}

static void
opening_free (Opening *self)
{
  if (self->spool_fd >= 0)
    close (self->spool_fd);

  g_clear_pointer (&self->input, sg_input_free);
  g_clear_object (&self->cancellable);
  g_free (self->name);
  g_free (self->path);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Opening, opening_free)

/* Returns FALSE at the end, which is an error only if it sets one. */
static gboolean
read_chunk (Opening *self, gsize size, GError **error)
{
  self->chunk_length = g_cancellable_set_error_if_cancelled (self->cancellable, error)
                           ? 0
                           : sg_input_read (self->input, self->chunk, size, error);
  return self->chunk_length > 0;
}

static gboolean
read_head (Opening *self, GError **error)
{
  GError *failure = NULL;

  if (g_stat (self->path, &self->info) == 0 && S_ISDIR (self->info.st_mode))
    {
      /* Translators: %s is the folder's name. */
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_IS_DIRECTORY, _ ("“%s” is a folder, not a file"),
                   self->name);
      return FALSE;
    }

  self->input = sg_input_open (self->name, self->path, self->cancellable, error);
  if (self->input == NULL)
    return FALSE;

  if (read_chunk (self, SG_FORMAT_HEAD_SIZE, &failure) || failure == NULL)
    return TRUE;

  g_propagate_error (error, failure);
  return FALSE;
}

static GBytes *
read_rest (Opening *self, gsize max_size, GError **error)
{
  g_autoptr (GByteArray) contents = g_byte_array_new ();
  GError *failure = NULL;

  do
    {
      if (MAX ((guint64) self->info.st_size, contents->len + self->chunk_length) > max_size)
        {
          sg_whole_file_set_limit_error (error, self->name, max_size);
          return NULL;
        }

      g_byte_array_append (contents, self->chunk, self->chunk_length);
    }
  while (read_chunk (self, CHUNK_SIZE, &failure));

  if (failure == NULL)
    return g_byte_array_free_to_bytes (g_steal_pointer (&contents));

  g_propagate_error (error, failure);
  return NULL;
}

static SgDocument *
open_whole (Opening *self, const SgFormat *format, GError **error)
{
  g_autoptr (GBytes) contents = read_rest (self, format->max_whole_size, error);
  g_autoptr (GError) failure = NULL;
  SgDocument *document;

  if (contents == NULL)
    return NULL;

  document = format->read_whole (self->name, self->is_member ? NULL : self->path, contents,
                                 self->cancellable, &failure);
  if (document == NULL)
    /* Translators: a file name, then the reason. */
    g_set_error (error, failure->domain, failure->code, _ ("Cannot read “%s”: %s"), self->name,
                 failure->message);
  else
    g_object_set_data_full (G_OBJECT (document), "sg-contents", g_steal_pointer (&contents),
                            (GDestroyNotify) g_bytes_unref);

  return document;
}

static SgDocument *
open_dump (Opening *self, const SgFormat *format, GError **error)
{
  g_autoptr (SgPagedFile) source = NULL;

  if (self->is_member)
    {
      source = sg_paged_file_new_owned (self->name, self->path);
      return SG_DOCUMENT (sg_stream_document_new (format, source, NULL));
    }

  if (S_ISREG (self->info.st_mode) && !sg_input_is_packed (self->input))
    source = sg_paged_file_new (self->name, self->path);
  else
    source = sg_paged_file_new_scratch (self->name, &self->spool_fd, error);

  return source != NULL ? SG_DOCUMENT (sg_stream_document_new (format, source, self->path)) : NULL;
}

/* A dump is left to be indexed; the other formats are read at once. */
static SgDocument *
begin_document (Opening *self, GError **error)
{
  const SgFormat *format;

  if (!read_head (self, error))
    return NULL;

  /* Either would get round the limit on its size. */
  if (self->is_member && (sg_input_is_packed (self->input) ||
                          sg_investigation_sniff (self->chunk, self->chunk_length)))
    {
      /* Translators: %s is a file name. */
      g_set_error (error, SG_ERROR, SG_ERROR_DAMAGED, _ ("“%s” is an archive within the archive"),
                   self->name);
      return NULL;
    }

  format = sg_format_sniff (self->chunk, self->chunk_length);
  if (format != NULL)
    return format->read_whole != NULL ? open_whole (self, format, error)
                                      : open_dump (self, format, error);

  g_propagate_error (error, sg_foreign_explain (self->name, self->chunk, self->chunk_length));
  return NULL;
}

static gboolean
spool_chunk (Opening *self, guint64 n_spooled, GError **error)
{
  if (n_spooled > MAX_UNPACKED_SIZE)
    {
      g_set_error (error, SG_ERROR, SG_ERROR_LIMIT,
                   /* Translators: %s is a file name. */
                   _ ("“%s” unpacks to more than the limit of %u GiB. Open it as a plain file."),
                   self->name, (guint) (MAX_UNPACKED_SIZE >> 30));
      return FALSE;
    }

  if (sg_spool_write (self->spool_fd, self->chunk, self->chunk_length))
    return TRUE;

  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (errno),
               /* Translators: a file name, then the system's reason. */
               _ ("Cannot unpack “%s” into the cache folder: %s"), self->name, g_strerror (errno));
  return FALSE;
}

typedef struct
{
  Opening *opening;
  SgStreamDocument *dump;
  guint64 n_spooled;
  _Atomic gboolean is_over;
  GError *error;
} Unpacking;

/* Growing steps keep the work linear when a pass must start a huge node over. */
static void
unpack_step (Unpacking *self)
{
  Opening *opening = self->opening;
  guint64 end = self->n_spooled + self->n_spooled / 4;

  while (!self->is_over && self->n_spooled <= end)
    {
      if ((self->n_spooled == 0 || read_chunk (opening, CHUNK_SIZE, &self->error)) &&
          spool_chunk (opening, self->n_spooled, &self->error))
        self->n_spooled += opening->chunk_length;
      else
        self->is_over = TRUE;

      if (opening->info.st_size > 0)
        sg_document_set_progress (SG_DOCUMENT (self->dump),
                                  (double) sg_input_get_offset (opening->input) /
                                      (double) opening->info.st_size);
    }
}

static void
index_or_unpack (guint task, gpointer data)
{
  Unpacking *self = data;

  if (task == 1)
    unpack_step (self);
  else if (!sg_stream_document_index (self->dump, self->opening->cancellable))
    self->is_over = TRUE;
}

/* Indexes while it unpacks, so that the first graphs are usable early and damage ends the work. */
static GError *
unpack_dump (Opening *self, SgStreamDocument *dump)
{
  Unpacking unpacking = { self, dump };

  while (!unpacking.is_over && unpacking.n_spooled < MIN_SIZE_FOR_THREADS)
    {
      index_or_unpack (1, &unpacking);
      if (!unpacking.is_over)
        index_or_unpack (0, &unpacking);
    }

  while (!unpacking.is_over)
    sg_parallel_run (2, index_or_unpack, &unpacking);

  return unpacking.error;
}

static void
finish_document (Opening *self, SgDocument *document)
{
  SgStreamDocument *dump;

  if (!SG_IS_STREAM_DOCUMENT (document))
    return;

  dump = SG_STREAM_DOCUMENT (document);
  sg_stream_document_finish (dump, self->spool_fd >= 0 ? unpack_dump (self, dump) : NULL,
                             self->cancellable);
}

SgDocument *
sg_open_file (const char *path, GCancellable *cancellable, GError **error)
{
  g_autoptr (Opening) opening = opening_new (path, cancellable);
  SgDocument *document = begin_document (opening, error);

  if (document != NULL)
    finish_document (opening, document);

  return document;
}

SgDocument *
sg_open_member (const char *name, const char *path, GCancellable *cancellable, GError **error)
{
  g_autoptr (Opening) opening = opening_new (path, cancellable);
  SgDocument *document;

  g_free (opening->name);
  opening->name = g_strdup (name);
  opening->is_member = TRUE;
  document = begin_document (opening, error);
  if (SG_IS_STREAM_DOCUMENT (document))
    finish_document (opening, document);
  else
    g_unlink (path);

  return document;
}

GBytes *
sg_open_get_contents (SgDocument *document)
{
  return g_object_get_data (G_OBJECT (document), "sg-contents");
}

static void
open_worker (gpointer data, gpointer user_data)
{
  g_autoptr (GTask) task = data;
  g_autoptr (Opening) opening =
      opening_new (g_task_get_task_data (task), g_task_get_cancellable (task));
  GError *error = NULL;
  g_autoptr (SgDocument) document = begin_document (opening, &error);

  if (document == NULL)
    {
      g_task_return_error (task, error);
      return;
    }

  g_task_return_pointer (task, g_object_ref (document), g_object_unref);
  finish_document (opening, document);
}

/* GTask's own threads would not do: they report a result only once their work has ended, and a
 * folder of files would fill them all while the window waits for a graph. */
static gpointer
create_file_threads (gpointer data)
{
  return g_thread_pool_new (open_worker, NULL, (int) CLAMP (g_get_num_processors (), 2, 8), FALSE,
                            NULL);
}

static gpointer
create_pipe_threads (gpointer data)
{
  return g_thread_pool_new (open_worker, NULL, -1, FALSE, NULL);
}

gboolean
sg_open_is_pipe (const char *path)
{
  GStatBuf info;

  return g_stat (path, &info) == 0 && !S_ISREG (info.st_mode) && !S_ISDIR (info.st_mode);
}

void
sg_open_file_async (const char *path,
                    GCancellable *cancellable,
                    GAsyncReadyCallback callback,
                    gpointer user_data)
{
  static GOnce file_threads = G_ONCE_INIT;
  static GOnce pipe_threads = G_ONCE_INIT;
  GThreadPool *threads = sg_open_is_pipe (path) ? g_once (&pipe_threads, create_pipe_threads, NULL)
                                                : g_once (&file_threads, create_file_threads, NULL);
  GTask *task = g_task_new (NULL, cancellable, callback, user_data);

  g_task_set_source_tag (task, sg_open_file_async);
  g_task_set_task_data (task, g_strdup (path), g_free);
  g_thread_pool_push (threads, task, NULL);
}

SgDocument *
sg_open_file_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

static gboolean
looks_openable (const char *path)
{
  g_autoptr (Opening) opening = opening_new (path, NULL);

  return read_head (opening, NULL) &&
         sg_format_sniff (opening->chunk, opening->chunk_length) != NULL;
}

GPtrArray *
sg_open_list_folder (const char *path, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) files = sg_folder_list (path, cancellable, error);
  g_autoptr (GPtrArray) openable = g_ptr_array_new_with_free_func (g_free);

  if (files == NULL)
    return NULL;

  for (guint i = 0; i < files->len; i++)
    {
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return NULL;
      if (looks_openable (files->pdata[i]))
        g_ptr_array_add (openable, g_strdup (files->pdata[i]));
    }

  return g_steal_pointer (&openable);
}
