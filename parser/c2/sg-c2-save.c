/* Copies elements as they are, but writes every graph whole, so that any may be left out. */

#include "config.h"

#include "parser/c2/sg-c2-document.h"
#include "parser/c2/sg-c2-record.h"
#include "parser/sg-save.h"

typedef struct
{
  SgSaveFile *file;
  SgReader *reader;
  const SgEntry *open_group;
} Output;

static void
put (Output *output, const char *text)
{
  gzputs (output->file->stream, text);
}

static void
copy (Output *output, SgC2Span span)
{
  if (span.start == span.end)
    return;

  sg_save_copy_bytes (output->reader, span.start, span.end, output->file->stream);
  put (output, "\n");
}

static void
copy_parts (Output *output, const char *start_tag, const GArray *parts, const char *end_tag)
{
  put (output, start_tag);
  for (guint i = 0; i < parts->len; i++)
    copy (output, g_array_index (parts, SgC2Part, i).span);
  put (output, end_tag);
}

static void
copy_difference (Output *output, const SgEntry *entry)
{
  const SgC2Record *record = entry->locator;
  g_autoptr (SgC2Draft) draft = sg_c2_record_begin_draft (record, output->reader);
  g_autofree char *tag = g_markup_printf_escaped ("<graph name='%s'>\n", entry->title);
  g_autoptr (SgC2Snapshot) graph = NULL;

  sg_c2_draft_replay (draft, output->reader, record->whole);
  graph = sg_c2_snapshot_new (draft);

  put (output, tag);
  copy (output, record->properties);
  copy_parts (output, "<nodes>\n", graph->parts[SG_C2_NODE_PARTS], "</nodes>\n");
  copy_parts (output, "<edges>\n", graph->parts[SG_C2_EDGE_PARTS], "</edges>\n");
  copy (output, record->flow);
  put (output, "</graph>\n");
}

static void
open_group (Output *output, const SgEntry *entry)
{
  const SgC2Record *record = entry->locator;
  g_autofree char *heading = g_markup_printf_escaped (
      "<properties>\n<p name='name'>\n%s</p>\n</properties>\n", entry->title);

  put (output, "<group>\n");
  if (record->properties.end == 0)
    put (output, heading);
  copy (output, record->properties);
  copy (output, sg_c2_record_get_method (record));
  output->open_group = entry;
}

/* Opens the groups around it first, as far as they are not open. */
static void
copy_entry (Output *output, const SgEntry *entry)
{
  const SgC2Record *record = entry->locator;

  if (entry->parent != output->open_group)
    copy_entry (output, entry->parent);

  if (sg_entry_is_group (entry))
    open_group (output, entry);
  else if (record->previous != NULL || record->snapshot != NULL)
    copy_difference (output, entry);
  else
    copy (output, record->whole);
}

/* Closes the open groups that @entry, which may be NULL, is not in. */
static void
close_groups (Output *output, const SgEntry *entry)
{
  for (; !sg_entry_is_within (entry, output->open_group);
       output->open_group = output->open_group->parent)
    put (output, "</group>\n");
}

static void
begin_file (SgSaveFile *file)
{
  if (!file->has_header)
    gzputs (file->stream, "<graphDocument>\n");
  file->has_header = TRUE;
}

void
sg_c2_save (SgDocument *document, SgSaveSet *set, SgReader *reader, SgSaveFile *file)
{
  guint n_entries = sg_document_get_n_entries (document);
  Output output = { file, reader };

  begin_file (file);
  for (guint i = 0; i < n_entries && sg_reader_is_ok (reader); i++)
    {
      const SgEntry *entry = sg_document_get_entry (document, i);

      close_groups (&output, entry);
      if (sg_save_set_contains (set, document, entry))
        copy_entry (&output, entry);
    }

  close_groups (&output, NULL);
}

void
sg_c2_end_save (SgSaveFile *file)
{
  begin_file (file);
  gzputs (file->stream, "</graphDocument>\n");
}
