#include "config.h"

#include "parser/sg-save.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>

#include "util/sg-atomic-file.h"

struct _SgSaveSet
{
  const SgFormat *format;
  GPtrArray *documents;
  GHashTable *chosen;   /* entries, and documents that are chosen whole */
  GHashTable *known;    /* the documents again, for finding */
  GHashTable *failures; /* a GError for each document that was left out */
};

SgSaveSet *
sg_save_set_new (void)
{
  SgSaveSet *self = g_new0 (SgSaveSet, 1);

  self->documents = g_ptr_array_new_with_free_func (g_object_unref);
  self->chosen = g_hash_table_new (NULL, NULL);
  self->known = g_hash_table_new (NULL, NULL);
  self->failures = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_error_free);
  return self;
}

void
sg_save_set_free (SgSaveSet *self)
{
  g_ptr_array_unref (self->documents);
  g_hash_table_unref (self->chosen);
  g_hash_table_unref (self->known);
  g_hash_table_unref (self->failures);
  g_free (self);
}

gboolean
sg_save_set_add (SgSaveSet *self, SgDocument *document, const SgEntry *entry)
{
  if (sg_document_get_save_format (document) == NULL)
    return FALSE;

  if (self->format == NULL)
    self->format = sg_document_get_save_format (document);
  if (g_hash_table_add (self->known, document))
    g_ptr_array_add (self->documents, g_object_ref (document));

  g_hash_table_add (self->chosen, entry != NULL ? (gpointer) entry : document);
  return TRUE;
}

gboolean
sg_save_set_contains (SgSaveSet *self, SgDocument *document, const SgEntry *entry)
{
  for (; entry != NULL; entry = entry->parent)
    if (g_hash_table_contains (self->chosen, entry))
      return TRUE;

  return g_hash_table_contains (self->chosen, document);
}

void
sg_save_copy_bytes (SgReader *reader, guint64 start, guint64 end, gzFile stream)
{
  guint8 buffer[16384];

  sg_reader_seek (reader, start);
  while (start < end && sg_reader_is_ok (reader))
    {
      gsize size = MIN (end - start, sizeof buffer);

      sg_reader_read (reader, buffer, size);
      gzwrite (stream, buffer, size);
      start += size;
    }
}

static gboolean
copy_document (SgSaveSet *self,
               SgDocument *document,
               SgSaveFile *output,
               GCancellable *cancellable,
               GError **error)
{
  g_autoptr (SgReader) reader =
      sg_reader_new (sg_stream_document_get_source (SG_STREAM_DOCUMENT (document)), cancellable);

  if (sg_document_get_n_entries (document) == 0)
    return TRUE;

  if (sg_document_get_save_format (document) == self->format)
    self->format->save (document, self, reader, output);
  else
    sg_reader_fail (reader, SG_ERROR_UNSUPPORTED, 0,
                    _ ("it is in another format; save it by itself"));

  if (sg_reader_is_ok (reader))
    return TRUE;

  g_propagate_error (error, g_steal_pointer (&reader->error));
  return FALSE;
}

/* What is in a compressed stream cannot be taken back, so each dump is first copied to nowhere.
 * Fails if that leaves none. */
static gboolean
leave_out_unreadable (SgSaveSet *self, GCancellable *cancellable, GError **error)
{
  const GError *first = NULL;
  SgSaveFile nowhere = { NULL };

  g_hash_table_remove_all (self->failures);
  for (guint i = 0; self->documents->len > 1 && i < self->documents->len; i++)
    {
      gboolean had_header = nowhere.has_header;
      GError *failure = NULL;

      if (copy_document (self, self->documents->pdata[i], &nowhere, cancellable, &failure))
        continue;

      g_hash_table_insert (self->failures, self->documents->pdata[i], failure);
      nowhere = (SgSaveFile){ NULL, had_header };
      first = first != NULL ? first : failure;
    }

  if (first == NULL || g_hash_table_size (self->failures) < self->documents->len)
    return !g_cancellable_set_error_if_cancelled (cancellable, error);

  g_propagate_error (error, g_error_copy (first));
  return FALSE;
}

const GError *
sg_save_set_get_failure (SgSaveSet *self, SgDocument *document)
{
  return g_hash_table_lookup (self->failures, document);
}

static gboolean
copy_all (SgSaveSet *self, gzFile stream, GCancellable *cancellable, GError **error)
{
  SgSaveFile output = { stream };

  for (guint i = 0; i < self->documents->len; i++)
    if (!g_hash_table_contains (self->failures, self->documents->pdata[i]) &&
        !copy_document (self, self->documents->pdata[i], &output, cancellable, error))
      return FALSE;

  if (self->format != NULL)
    self->format->end_save (&output);

  return TRUE;
}

static gboolean
fail_to_write (const char *path, GError **error)
{
  int code = errno != 0 ? errno : EIO;
  g_autofree char *name = g_filename_display_name (path);

  /* Translators: a file name, then the system's reason. */
  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code), _ ("Cannot write “%s”: %s"), name,
               g_strerror (code));
  return FALSE;
}

gboolean
sg_save_set_save (SgSaveSet *self, const char *path, GCancellable *cancellable, GError **error)
{
  g_autoptr (SgAtomicFile) file = sg_atomic_file_new (path, error);
  gboolean is_copied;
  gzFile stream;
  int status;

  if (file == NULL || !leave_out_unreadable (self, cancellable, error))
    return FALSE;

  /* "T" has zlib write plain bytes. */
  stream = gzdopen (fcntl (fileno (sg_atomic_file_get_stream (file)), F_DUPFD_CLOEXEC, 0),
                    g_str_has_suffix (path, ".gz") ? "w" : "wT");
  if (stream == NULL)
    return fail_to_write (path, error);

  is_copied = copy_all (self, stream, cancellable, error);
  gzerror (stream, &status);
  if ((gzclose (stream) != Z_OK || status != Z_OK) && is_copied)
    return fail_to_write (path, error);

  return is_copied && sg_atomic_file_commit (file, error);
}
