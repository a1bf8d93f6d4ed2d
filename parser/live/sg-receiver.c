#include "config.h"

#include "parser/live/sg-receiver.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <unistd.h>

#include "parser/sg-spool.h"

/* A file in a folder is indexed only to warn of damage, which is not worth much memory. */
#define MAX_SIZE_TO_CHECK ((guint64) 64 << 20)

struct _SgReceiver
{
  const SgFormat *format;
  SgFeed *feed;
  int fd;
  guint64 size;
  guint64 max_size;
  guint64 *share; /* of the spool, which the document gives back; NULL outside the spool */
};

static _Atomic guint64 spooled_size;
static _Atomic guint n_receivers;

static void
return_share_cb (gpointer data)
{
  g_autofree guint64 *share = data;

  spooled_size -= *share;
}

guint64
sg_receiver_get_spooled_size (void)
{
  return spooled_size;
}

static gboolean
fail_to_store (GError **error)
{
  int code = errno;

  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code),
               /* Translators: %s is the system's reason, such as a full disk. */
               _ ("Cannot store what is received: %s"), g_strerror (code));
  return FALSE;
}

/* The name owes nothing to the sender, and no file that exists is opened. */
static int
create_lasting_file (const char *folder, const char *suffix, char **path)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *time = g_date_time_format (now, "%Y%m%d-%H%M%S");
  int fd;

  do
    {
      g_free (*path);
      *path = g_strdup_printf ("%s/%s-%06u.%s", folder, time, ++n_receivers, suffix);
      fd = open (*path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    }
  while (fd < 0 && errno == EEXIST);

  return fd;
}

static gboolean
begin_in_folder (SgReceiver *self, SgInbox *inbox, const char *folder, GError **error)
{
  g_autoptr (SgPagedFile) source = NULL;
  g_autofree char *path = NULL;
  g_autofree char *name = NULL;

  self->fd = create_lasting_file (folder, self->format->suffix, &path);
  if (self->fd < 0)
    return fail_to_store (error);

  name = g_filename_display_basename (path);
  source = sg_paged_file_new (name, path);
  self->feed = sg_inbox_open_feed (inbox, self->format, source, path);
  return TRUE;
}

/* Without a @format, the file tells. */
static SgFeed *
feed_from_spool (SgInbox *inbox, const SgFormat *format, const char *path)
{
  /* Translators: the name of what a JVM sent over its Nth connection. */
  g_autofree char *name = g_strdup_printf (_ ("Connection %u"), ++n_receivers);
  g_autoptr (SgPagedFile) source = sg_paged_file_new_owned (name, path);

  if (format == NULL)
    format = sg_format_sniff_stream (source);

  return sg_inbox_open_feed (inbox, format != NULL ? format : sg_format_for_connection (NULL, 0),
                             source, NULL);
}

static gboolean
begin_in_spool (SgReceiver *self, SgInbox *inbox, GError **error)
{
  g_autofree char *path = NULL;

  self->fd = sg_spool_create_file (SG_SPOOL_RECEIVED, &path, error);
  if (self->fd < 0)
    return FALSE;

  self->feed = feed_from_spool (inbox, self->format, path);
  self->share = g_new0 (guint64, 1);
  g_object_set_data_full (G_OBJECT (sg_feed_get_document (self->feed)), "sg-spool-share",
                          self->share, return_share_cb);
  return TRUE;
}

SgReceiver *
sg_receiver_new (SgInbox *inbox, const SgFormat *format, const SgStorage *storage, GError **error)
{
  g_autofree SgReceiver *self = g_new0 (SgReceiver, 1);
  gboolean has_begun;

  self->format = format;
  has_begun = storage->folder != NULL ? begin_in_folder (self, inbox, storage->folder, error)
                                      : begin_in_spool (self, inbox, error);

  self->max_size = storage->max_size;
  return has_begun ? g_steal_pointer (&self) : NULL;
}

static gboolean
fail_at_limit (SgReceiver *self, GError **error)
{
  g_autofree char *limit = g_format_size_full (self->max_size, G_FORMAT_SIZE_IEC_UNITS);

  g_set_error (error, SG_ERROR, SG_ERROR_LIMIT,
               /* Translators: %s is a size, such as “16 GiB”. */
               _ ("The limit of %s for received data is reached. Save and clear what is there."),
               limit);
  return FALSE;
}

gboolean
sg_receiver_write (SgReceiver *self, const guint8 *data, gsize size, GError **error)
{
  /* What has left the socket is stored even so, which passes the limit by less than one read. */
  if (!sg_spool_write (self->fd, data, size))
    return fail_to_store (error);

  self->size += size;
  if (self->share == NULL && self->size > MAX_SIZE_TO_CHECK)
    sg_document_stop (
        sg_feed_get_document (self->feed),
        g_error_new_literal (G_IO_ERROR, G_IO_ERROR_CANCELLED, _ ("Too large to check")));

  sg_feed_grow (self->feed);
  if (self->share == NULL)
    return TRUE;

  *self->share = self->size;
  spooled_size += size;
  return self->max_size == 0 || spooled_size < self->max_size || fail_at_limit (self, error);
}

gboolean
sg_receiver_is_refused (SgReceiver *self)
{
  return self->share != NULL &&
         sg_document_get_state (sg_feed_get_document (self->feed)) == SG_DOCUMENT_STOPPED;
}

void
sg_receiver_end (SgReceiver *self, const GError *cause)
{
  const char *name = sg_document_get_name (sg_feed_get_document (self->feed));
  GError *error = NULL;

  if (cause != NULL)
    error =
        /* Translators: the name of a connection, then the reason. */
        g_error_new (cause->domain, cause->code, _ ("“%s” ended early: %s"), name, cause->message);

  close (self->fd);
  sg_feed_end (self->feed, error);
  g_free (self);
}

void
sg_receiver_recover (SgInbox *inbox, const char *abandoned)
{
  GError *error = NULL;
  g_autofree char *path = sg_spool_adopt (abandoned, &error);

  if (path != NULL)
    sg_feed_end (feed_from_spool (inbox, NULL, path), NULL);
  else
    sg_inbox_fail (inbox, error);
}
