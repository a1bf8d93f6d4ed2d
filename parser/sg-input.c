#include "config.h"

#include "parser/sg-input.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <isa-l/igzip_lib.h>

#include "parser/sg-paged-file.h"
#include "util/sg-error.h"

#define BUFFER_SIZE 65536
#define GZIP_MAGIC "\x1f\x8b"
#define GZIP_MAGIC_SIZE 2

typedef enum
{
  AT_START,
  IN_PLAIN,
  IN_HEADER,
  IN_MEMBER,
  AFTER_MEMBER,
  AT_END,
} Place;

struct _SgInput
{
  const char *name;
  GCancellable *cancellable;
  int fd;
  guint64 n_read;
  Place place;
  gboolean is_packed;
  GError *error;
  struct isal_gzip_header header;
  struct inflate_state stream; /* its input and output serve plain files too */
  guint8 buffer[BUFFER_SIZE];
};

SgInput *
sg_input_open (const char *name, const char *path, GCancellable *cancellable, GError **error)
{
  int fd = open (path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  SgInput *self;

  if (fd < 0)
    {
      sg_paged_file_set_read_error (error, name);
      return NULL;
    }

  self = g_new0 (SgInput, 1);
  self->name = name;
  self->cancellable = cancellable;
  self->fd = fd;
  isal_inflate_init (&self->stream);
  self->stream.next_in = self->buffer;
  return self;
}

void
sg_input_free (SgInput *self)
{
  close (self->fd);
  g_clear_error (&self->error);
  g_free (self);
}

static void
wait_for_bytes (SgInput *self)
{
  GPollFD fds[2] = { { self->fd, G_IO_IN } };
  gboolean can_cancel = g_cancellable_make_pollfd (self->cancellable, &fds[1]);

  TEMP_FAILURE_RETRY (g_poll (fds, 1 + can_cancel, -1));
  if (can_cancel)
    g_cancellable_release_fd (self->cancellable);
}

/* Adds to the bytes that are still unused. Returns FALSE at the end, and on failure. */
static gboolean
refill (SgInput *self)
{
  struct inflate_state *stream = &self->stream;

  /* A pipe whose writer has yet to come reads as if it had ended. */
  gboolean doubts_end = self->n_read == 0;

  stream->next_in = memmove (self->buffer, stream->next_in, stream->avail_in);

  while (!g_cancellable_set_error_if_cancelled (self->cancellable, &self->error))
    {
      gssize length = TEMP_FAILURE_RETRY (
          read (self->fd, self->buffer + stream->avail_in, BUFFER_SIZE - stream->avail_in));

      if (length > 0 || (length == 0 && !doubts_end))
        {
          stream->avail_in += length;
          self->n_read += length;
          return length > 0;
        }

      if (length < 0 && errno != EAGAIN)
        {
          sg_paged_file_set_read_error (&self->error, self->name);
          break;
        }

      wait_for_bytes (self);
      doubts_end = FALSE;
    }

  return FALSE;
}

/* Gzip files may be joined. As for gzip itself, anything else after the last one is ignored. */
static Place
look_for_member (SgInput *self)
{
  while (self->stream.avail_in < GZIP_MAGIC_SIZE && refill (self))
    ;

  if (self->stream.avail_in < GZIP_MAGIC_SIZE ||
      memcmp (self->stream.next_in, GZIP_MAGIC, GZIP_MAGIC_SIZE) != 0)
    return self->is_packed || self->stream.avail_in == 0 ? AT_END : IN_PLAIN;

  /* Left to read the header itself, isal_inflate() forgets what it had when the bytes run out. */
  isal_inflate_reset (&self->stream);
  self->stream.crc_flag = ISAL_GZIP_NO_HDR_VER;
  self->header = (struct isal_gzip_header){ 0 };
  self->is_packed = TRUE;
  return IN_HEADER;
}

static Place
copy (SgInput *self)
{
  struct inflate_state *stream = &self->stream;
  guint length;

  if (stream->avail_in == 0 && !refill (self))
    return AT_END;

  length = MIN (stream->avail_in, stream->avail_out);
  stream->next_out = mempcpy (stream->next_out, stream->next_in, length);
  stream->avail_out -= length;
  stream->next_in += length;
  stream->avail_in -= length;
  return IN_PLAIN;
}

static Place
fail (SgInput *self, gboolean needs_bytes)
{
  if (self->error == NULL)
    g_set_error (&self->error, SG_ERROR, needs_bytes ? SG_ERROR_TRUNCATED : SG_ERROR_DAMAGED,
                 /* Translators: a file name and a position in the file. */
                 needs_bytes ? _ ("The gzip data of “%s” is cut short at byte %lld")
                             /* Translators: a file name and a position in the file. */
                             : _ ("The gzip data of “%s” is damaged before byte %lld"),
                 self->name, (long long) sg_input_get_offset (self));

  return AT_END;
}

static Place
skip_header (SgInput *self)
{
  int status = isal_read_gzip_header (&self->stream, &self->header);

  if (status == ISAL_DECOMP_OK)
    return IN_MEMBER;

  return status == ISAL_END_INPUT && refill (self) ? IN_HEADER
                                                   : fail (self, status == ISAL_END_INPUT);
}

static Place
unpack (SgInput *self)
{
  if (isal_inflate (&self->stream) != ISAL_DECOMP_OK)
    return fail (self, FALSE);
  if (self->stream.block_state == ISAL_BLOCK_FINISH)
    return AFTER_MEMBER;

  if (self->stream.avail_out > 0 && self->stream.avail_in == 0 && !refill (self))
    return fail (self, TRUE);

  return IN_MEMBER;
}

gsize
sg_input_read (SgInput *self, guint8 *buffer, gsize size, GError **error)
{
  self->stream.next_out = buffer;
  self->stream.avail_out = size;

  while (self->stream.avail_out > 0 && self->place != AT_END && self->error == NULL)
    self->place = self->place == IN_PLAIN    ? copy (self)
                  : self->place == IN_HEADER ? skip_header (self)
                  : self->place == IN_MEMBER ? unpack (self)
                                             : look_for_member (self);

  if (self->stream.avail_out == size && self->error != NULL)
    g_propagate_error (error, g_error_copy (self->error));

  return size - self->stream.avail_out;
}

gboolean
sg_input_is_packed (SgInput *self)
{
  return self->is_packed;
}

guint64
sg_input_get_offset (SgInput *self)
{
  return self->n_read - self->stream.avail_in;
}
