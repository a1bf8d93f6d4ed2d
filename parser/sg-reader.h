#pragma once

#include <gio/gio.h>
#include <string.h>

#include "parser/sg-paged-file.h"
#include "util/sg-error.h"

G_BEGIN_DECLS

/* One thread's cursor over a source, for big-endian fields. Failure is sticky: after it, every read
 * gives zero, so callers need only check in loops and at the end. */

#define SG_READER_N_PAGES 64

typedef struct
{
  guint8 *bytes;
  guint64 number;
  gsize length;
} SgReaderPage;

typedef struct
{
  GError *error; /* SG_ERROR_TRUNCATED if the bytes ran out */

  /*< private >*/
  const guint8 *next;
  const guint8 *end;
  guint64 end_offset;
  SgPagedFile *source;
  GCancellable *cancellable;
  int fd;
  SgReaderPage pages[SG_READER_N_PAGES];
} SgReader;

/* A source that does not open gives a reader that has failed. */
SgReader *sg_reader_new (SgPagedFile *source, GCancellable *cancellable);
void sg_reader_free (SgReader *self);

/* The size of the file at this moment. */
guint64 sg_reader_query_size (SgReader *self);

void sg_reader_seek (SgReader *self, guint64 offset);
void sg_reader_read (SgReader *self, gpointer buffer, gsize size);

/* Reads as much as there is, and says how much. Running out is no failure. */
gsize sg_reader_read_some (SgReader *self, gpointer buffer, gsize size);

/* Fails with a message that names the file and the byte; @format gives the cause. */
void sg_reader_fail (SgReader *self, SgError code, guint64 offset, const char *format, ...)
    G_GNUC_PRINTF (4, 5);

/* Fails with @error, which it takes. The first failure stands. */
void sg_reader_take_error (SgReader *self, GError *error);

void sg_reader_skip_far (SgReader *self, guint64 size);
guint64 sg_reader_read_split_number (SgReader *self, gsize size);

static inline gboolean
sg_reader_is_ok (const SgReader *self)
{
  return G_LIKELY (self->error == NULL);
}

static inline guint64
sg_reader_tell (const SgReader *self)
{
  return self->end_offset - (self->end - self->next);
}

static inline void
sg_reader_skip (SgReader *self, guint64 size)
{
  if (G_LIKELY (size <= (guint64) (self->end - self->next)))
    self->next += size;
  else
    sg_reader_skip_far (self, size);
}

/* Skips bytes that are known to be there, without reading them. */
static inline void
sg_reader_seek_ahead (SgReader *self, guint64 size)
{
  if (size > 0)
    sg_reader_seek (self, sg_reader_tell (self) + size);
}

/* @size is a constant from 1 to 8. */
G_ALWAYS_INLINE static inline guint64
sg_reader_read_number (SgReader *self, gsize size)
{
  guint64 number;

  if (G_UNLIKELY (self->end - self->next < (gssize) sizeof number))
    return sg_reader_read_split_number (self, size);

  memcpy (&number, self->next, sizeof number);
  self->next += size;
  return GUINT64_FROM_BE (number) >> (64 - 8 * size);
}

#define sg_reader_read_u8(self) ((guint) sg_reader_read_number ((self), 1))
#define sg_reader_read_u16(self) ((guint) sg_reader_read_number ((self), 2))
#define sg_reader_read_i32(self) ((gint32) sg_reader_read_number ((self), 4))

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgReader, sg_reader_free)

G_END_DECLS
