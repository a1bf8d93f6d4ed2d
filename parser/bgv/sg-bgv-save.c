#include "config.h"

#include "parser/bgv/sg-bgv-save.h"

#include <glib/gi18n.h>

#include "parser/bgv/sg-bgv-copier.h"
#include "parser/bgv/sg-bgv-document.h"

typedef struct
{
  SgSaveFile *file;
  SgReader *reader;
  SgBgvCopier *copier;
  const SgBgvRecord *previous; /* the last record written, or NULL */
  const SgEntry *open_group;
} Output;

/* Closes the open groups that @entry, which may be NULL, is not in. */
static void
close_groups (Output *output, const SgEntry *entry)
{
  for (; !sg_entry_is_within (entry, output->open_group);
       output->open_group = output->open_group->parent)
    gzputc (output->file->stream, SG_BGV_RECORD_CLOSE);
}

static void
begin_stream (Output *output, const SgBgvRecord *record)
{
  if (record->layout == SG_BGV_HEADERLESS && output->file->has_header)
    sg_reader_fail (output->reader, SG_ERROR_UNSUPPORTED, record->start,
                    _ ("a dump without a header cannot be saved after others; save it by itself"));

  output->file->has_header = record->layout != SG_BGV_HEADERLESS;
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
copy_chosen (SgSaveSet *set, SgDocument *document, Output *output)
{
  guint n_entries = sg_document_get_n_entries (document);
  g_autoptr (SgBgvHistory) history =
      sg_bgv_document_dup_history (SG_BGV_DOCUMENT (document), output->reader);
  g_autoptr (SgBgvCopier) copier =
      sg_bgv_copier_new (output->reader, history, output->file->stream);

  output->copier = copier;
  for (guint i = 0; i < n_entries && sg_reader_is_ok (output->reader); i++)
    {
      const SgEntry *entry = sg_document_get_entry (document, i);

      close_groups (output, entry);
      if (sg_save_set_contains (set, document, entry))
        copy_entry (output, entry);
    }

  close_groups (output, NULL);
}

void
sg_bgv_save (SgDocument *document, SgSaveSet *set, SgReader *reader, SgSaveFile *file)
{
  const SgBgvRecord *first = sg_document_get_entry (document, 0)->locator;

  if (sg_save_set_contains (set, document, NULL) && first->layout != SG_BGV_HEADERLESS)
    {
      /* Groups may be left open, since the next header closes them. */
      sg_save_copy_bytes (reader, 0,
                          sg_stream_document_get_indexed_size (SG_STREAM_DOCUMENT (document)),
                          file->stream);
      file->has_header = TRUE;
    }
  else
    {
      copy_chosen (set, document, &(Output){ file, reader });
    }
}

void
sg_bgv_end_save (SgSaveFile *file)
{
  if (gztell (file->stream) == 0)
    gzwrite (file->stream, SG_BGV_MAGIC "\7\0", SG_BGV_HEADER_SIZE);
}
