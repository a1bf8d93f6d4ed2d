#include "config.h"

#include "parser/v8/sg-v8-save.h"

#include "parser/v8/sg-v8-document.h"

static void
copy_range (SgReader *reader, SgV8Range range, SgSaveFile *file)
{
  sg_save_copy_bytes (reader, range.start, range.end, file->stream);
}

static void
end_compilation (SgReader *reader, SgV8Range tail, SgSaveFile *file)
{
  gzputs (file->stream, tail.end > tail.start ? "\n" : "\n]}\n");
  copy_range (reader, tail, file);
}

void
sg_v8_save (SgDocument *document, SgSaveSet *set, SgReader *reader, SgSaveFile *file)
{
  guint n_entries = sg_document_get_n_entries (document);
  const SgEntry *open_group = NULL;
  const char *separator = "";
  SgV8Range tail = { 0 };

  for (guint i = 0; i < n_entries && sg_reader_is_ok (reader); i++)
    {
      const SgEntry *entry = sg_document_get_entry (document, i);
      g_auto (SgV8Parts) parts = { 0 };

      /* A group that is chosen brings all of its phases. */
      if (!sg_save_set_contains (set, document, entry) ||
          (entry->parent != NULL && sg_save_set_contains (set, document, entry->parent)))
        continue;

      parts = sg_v8_document_dup_parts (SG_V8_DOCUMENT (document), entry);
      if (sg_entry_get_compilation (entry) != open_group)
        {
          if (open_group != NULL)
            end_compilation (reader, tail, file);
          copy_range (reader, parts.head, file);
          open_group = sg_entry_get_compilation (entry);
          separator = "";
        }

      tail = parts.tail;
      for (guint k = 0; k < parts.phases->len; k++, separator = ",\n")
        {
          gzputs (file->stream, separator);
          copy_range (reader, g_array_index (parts.phases, SgV8Phase, k).range, file);
        }
    }

  if (open_group != NULL)
    end_compilation (reader, tail, file);
}

void
sg_v8_end_save (SgSaveFile *file)
{
  if (gztell (file->stream) == 0)
    gzputs (file->stream, "{\"function\":\"\", \"source\":\"\",\n\"phases\":[]}\n");
}
