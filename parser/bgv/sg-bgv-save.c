#include "config.h"

#include "parser/bgv/sg-bgv-save.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>

#include "parser/bgv/sg-bgv-copier.h"
#include "parser/bgv/sg-bgv-document.h"
#include "util/sg-atomic-file.h"

struct _SgBgvSelection
{
  GPtrArray *documents;
  GHashTable *chosen;   /* entries, and documents that are chosen whole */
  GHashTable *known;    /* the documents again, for finding */
  GHashTable *failures; /* a GError for each document that was left out */
};

typedef struct
{
  gzFile stream; /* zlib ignores writes to NULL */
  gboolean has_header;

  /* Of the document being copied. */
  SgReader *reader;
  SgBgvCopier *copier;
  const SgBgvRecord *previous; /* the last record written, or NULL */
  const SgEntry *open_group;
} Output;

SgBgvSelection *
sg_bgv_selection_new (void)
{
  SgBgvSelection *self = g_new0 (SgBgvSelection, 1);

  self->documents = g_ptr_array_new_with_free_func (g_object_unref);
  self->chosen = g_hash_table_new (NULL, NULL);
  self->known = g_hash_table_new (NULL, NULL);
  self->failures = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_error_free);
  return self;
}

void
sg_bgv_selection_free (SgBgvSelection *self)
{
  g_ptr_array_unref (self->documents);
  g_hash_table_unref (self->chosen);
  g_hash_table_unref (self->known);
  g_hash_table_unref (self->failures);
  g_free (self);
}

gboolean
sg_bgv_selection_add (SgBgvSelection *self, SgDocument *document, const SgEntry *entry)
{
  if (!SG_IS_BGV_DOCUMENT (document))
    return FALSE;

  if (g_hash_table_add (self->known, document))
    g_ptr_array_add (self->documents, g_object_ref (document));

  g_hash_table_add (self->chosen, entry != NULL ? (gpointer) entry : document);
  return TRUE;
}

static gboolean
is_chosen (SgBgvSelection *self, SgDocument *document, const SgEntry *entry)
{
  for (; entry != NULL; entry = entry->parent)
    if (g_hash_table_contains (self->chosen, entry))
      return TRUE;

  return g_hash_table_contains (self->chosen, document);
}

/* Closes the open groups that @entry, which may be NULL, is not in. */
static void
close_groups (Output *output, const SgEntry *entry)
{
  for (; !sg_entry_is_within (entry, output->open_group);
       output->open_group = output->open_group->parent)
    gzputc (output->stream, SG_BGV_RECORD_CLOSE);
}

static void
begin_stream (Output *output, const SgBgvRecord *record)
{
  if (record->layout == SG_BGV_HEADERLESS && output->has_header)
    sg_reader_fail (output->reader, SG_ERROR_UNSUPPORTED, record->start,
                    _ ("a dump without a header cannot be saved after others; save it by itself"));

  output->has_header = record->layout != SG_BGV_HEADERLESS;
  sg_bgv_copier_begin_stream (output->copier, record);

  if (record->properties_end != 0)
    {
      SgBgvRecord properties = *record;

      properties.start = record->properties_start;
      properties.end = record->properties_end;
      sg_bgv_copier_copy_record (output->copier, &properties);
    }
}

/* Opens the groups around it first, as far as they are not open. */
static void
copy_entry (Output *output, const SgEntry *entry)
{
  const SgBgvRecord *record = entry->locator;

  if (entry->parent != output->open_group)
    copy_entry (output, entry->parent);
  if (output->previous == NULL || output->previous->stream != record->stream)
    begin_stream (output, record);

  sg_bgv_copier_copy_record (output->copier, record);
  output->previous = record;
  if (sg_entry_is_group (entry))
    output->open_group = entry;
}

static void
copy_chosen (SgBgvSelection *self, SgDocument *document, Output *output)
{
  guint n_entries = sg_document_get_n_entries (document);
  g_autoptr (SgBgvHistory) history =
      sg_bgv_document_dup_history (SG_BGV_DOCUMENT (document), output->reader);
  g_autoptr (SgBgvCopier) copier = sg_bgv_copier_new (output->reader, history, output->stream);

  output->copier = copier;
  output->previous = NULL;
  for (guint i = 0; i < n_entries && sg_reader_is_ok (output->reader); i++)
    {
      const SgEntry *entry = sg_document_get_entry (document, i);

      close_groups (output, entry);
      if (is_chosen (self, document, entry))
        copy_entry (output, entry);
    }

  close_groups (output, NULL);
}

static gboolean
copy_document (SgBgvSelection *self,
               SgDocument *document,
               Output *output,
               GCancellable *cancellable,
               GError **error)
{
  SgBgvDocument *dump = SG_BGV_DOCUMENT (document);
  g_autoptr (SgReader) reader = sg_reader_new (sg_bgv_document_get_source (dump), cancellable);
  const SgEntry *first = sg_document_get_entry (document, 0);

  if (first == NULL)
    return TRUE;

  output->reader = reader;
  if (g_hash_table_contains (self->chosen, document) &&
      ((const SgBgvRecord *) first->locator)->layout != SG_BGV_HEADERLESS)
    {
      /* Groups may be left open, since the next header closes them. */
      sg_bgv_copy_bytes (reader, 0, sg_bgv_document_get_indexed_size (dump), output->stream);
      output->has_header = TRUE;
    }
  else
    {
      copy_chosen (self, document, output);
    }

  if (sg_reader_is_ok (reader))
    return TRUE;

  g_propagate_error (error, g_steal_pointer (&reader->error));
  return FALSE;
}

/* What is in a compressed stream cannot be taken back, so each dump is first copied to nowhere.
 * Fails if that leaves none. */
static gboolean
leave_out_unreadable (SgBgvSelection *self, GCancellable *cancellable, GError **error)
{
  const GError *first = NULL;
  Output nowhere = { NULL };

  g_hash_table_remove_all (self->failures);
  for (guint i = 0; self->documents->len > 1 && i < self->documents->len; i++)
    {
      gboolean had_header = nowhere.has_header;
      GError *failure = NULL;

      if (copy_document (self, self->documents->pdata[i], &nowhere, cancellable, &failure))
        continue;

      g_hash_table_insert (self->failures, self->documents->pdata[i], failure);
      nowhere = (Output){ NULL, had_header };
      first = first != NULL ? first : failure;
    }

  if (first == NULL || g_hash_table_size (self->failures) < self->documents->len)
    return !g_cancellable_set_error_if_cancelled (cancellable, error);

  g_propagate_error (error, g_error_copy (first));
  return FALSE;
}

const GError *
sg_bgv_selection_get_failure (SgBgvSelection *self, SgDocument *document)
{
  return g_hash_table_lookup (self->failures, document);
}

static gboolean
copy_all (SgBgvSelection *self, gzFile stream, GCancellable *cancellable, GError **error)
{
  static const char empty_dump[] = SG_BGV_MAGIC "\7\0";
  Output output = { stream };

  for (guint i = 0; i < self->documents->len; i++)
    if (!g_hash_table_contains (self->failures, self->documents->pdata[i]) &&
        !copy_document (self, self->documents->pdata[i], &output, cancellable, error))
      return FALSE;

  if (gztell (stream) == 0)
    gzwrite (stream, empty_dump, SG_BGV_HEADER_SIZE);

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
sg_bgv_selection_save (SgBgvSelection *self,
                       const char *path,
                       GCancellable *cancellable,
                       GError **error)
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
