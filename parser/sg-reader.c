#include "config.h"

#include "parser/sg-reader.h"

#include <glib/gi18n.h>
#include <sys/stat.h>
#include <unistd.h>

static void
leave_page (SgReader *self, guint64 offset)
{
  static const guint8 nowhere;

  self->next = self->end = &nowhere;
  self->end_offset = offset;
}

SgReader *
sg_reader_new (SgPagedFile *source, GCancellable *cancellable)
{
  SgReader *self = g_new0 (SgReader, 1);

  self->source = sg_paged_file_ref (source);
  self->cancellable = cancellable != NULL ? g_object_ref (cancellable) : NULL;
  self->fd = sg_paged_file_open (source, &self->error);
  leave_page (self, 0);
  return self;
}

void
sg_reader_free (SgReader *self)
{
  for (guint i = 0; i < SG_READER_N_PAGES; i++)
    g_free (self->pages[i].bytes);
  if (self->fd >= 0)
    close (self->fd);

  g_clear_error (&self->error);
  g_clear_object (&self->cancellable);
  sg_paged_file_unref (self->source);
  g_free (self);
}

guint64
sg_reader_query_size (SgReader *self)
{
  struct stat info;

  return fstat (self->fd, &info) == 0 ? info.st_size : 0;
}

void
sg_reader_take_error (SgReader *self, GError *error)
{
  if (self->error == NULL)
    self->error = error;
  else
    g_error_free (error);

  leave_page (self, sg_reader_tell (self));
}

void
sg_reader_fail (SgReader *self, SgError code, guint64 offset, const char *format, ...)
{
  g_autofree char *cause = NULL;
  va_list args;

  if (!sg_reader_is_ok (self))
    return;

  va_start (args, format);
  cause = g_strdup_vprintf (format, args);
  va_end (args);

  /* Translators: a file name, a position in the file, and what is wrong there. */
  sg_reader_take_error (self, g_error_new (SG_ERROR, code, _ ("Cannot read “%s” at byte %llu: %s"),
                                           sg_paged_file_get_name (self->source),
                                           (unsigned long long) offset, cause));
}

/* Returns FALSE if there is no byte at @offset. */
static gboolean
enter_page (SgReader *self, guint64 offset)
{
  guint64 number = offset / SG_FILE_PAGE_SIZE;
  gsize within = offset % SG_FILE_PAGE_SIZE;
  SgReaderPage *page = &self->pages[number % SG_READER_N_PAGES];

  leave_page (self, offset);
  if (!sg_reader_is_ok (self))
    return FALSE;

  if (page->number != number || within >= page->length)
    {
      gssize length = -1;

      if (page->bytes == NULL)
        page->bytes = g_malloc (SG_FILE_PAGE_SIZE);
      if (!g_cancellable_set_error_if_cancelled (self->cancellable, &self->error))
        length =
            sg_paged_file_read_page (self->source, self->fd, number, page->bytes, &self->error);

      page->number = number;
      page->length = MAX (length, 0);
      if (within >= page->length)
        return FALSE;
    }

  self->next = page->bytes + within;
  self->end = page->bytes + page->length;
  self->end_offset = offset - within + page->length;
  return TRUE;
}

void
sg_reader_seek (SgReader *self, guint64 offset)
{
  enter_page (self, offset);
}

static void
fail_at_end (SgReader *self)
{
  sg_reader_fail (self, SG_ERROR_TRUNCATED, sg_reader_tell (self), _ ("it is cut short"));
}

/* A NULL @buffer drops the bytes. They are still read, so that the source knows every page. */
static guint64
advance (SgReader *self, guint8 *buffer, guint64 size)
{
  guint64 done = 0;

  while (done < size && (self->next < self->end || enter_page (self, self->end_offset)))
    {
      gsize step = MIN (size - done, (guint64) (self->end - self->next));

      if (buffer != NULL)
        memcpy (buffer + done, self->next, step);
      self->next += step;
      done += step;
    }

  return done;
}

gsize
sg_reader_read_some (SgReader *self, gpointer buffer, gsize size)
{
  return advance (self, buffer, size);
}

void
sg_reader_read (SgReader *self, gpointer buffer, gsize size)
{
  if (advance (self, buffer, size) < size)
    {
      memset (buffer, 0, size);
      fail_at_end (self);
    }
}

void
sg_reader_skip_far (SgReader *self, guint64 size)
{
  if (advance (self, NULL, size) < size)
    fail_at_end (self);
}

guint64
sg_reader_read_split_number (SgReader *self, gsize size)
{
  guint64 number = 0;

  sg_reader_read (self, &number, size);
  return GUINT64_FROM_BE (number) >> (64 - 8 * size);
}
