#include "config.h"

#include "parser/bgv/sg-bgv-document.h"

#include <glib/gi18n.h>

#include "parser/bgv/sg-bgv-decoder.h"
#include "parser/bgv/sg-graal-dialect.h"

#define MAX_ENTRIES 2000000
#define MAX_GROUP_DEPTH 256
#define MAX_TITLE_LENGTH 1024

/* The decoder of titles remembers the pool entries it has met, until they take this much. */
#define MAX_HEADING_MEMORY ((gsize) 4 << 20)

struct _SgBgvDocument
{
  SgStreamDocument parent_instance;

  GMutex history_lock;
  SgBgvHistory *history; /* NULL while shrunk; it cannot be replaced while there is a scanner */

  /* The indexing thread's own. */
  SgBgvScanner *scanner; /* NULL while shrunk, and after the last pass */
  const SgEntry *group;
  guint depth;
};

/* One run of the scanner over the bytes that are there. */
typedef struct
{
  SgReader *reader;
  SgBgvDecoder *decoder;
} Pass;

G_DEFINE_FINAL_TYPE (SgBgvDocument, sg_bgv_document, SG_TYPE_STREAM_DOCUMENT)

static SgGraph *
sg_bgv_document_decode (SgStreamDocument *stream, const SgEntry *entry, SgReader *reader)
{
  g_autoptr (SgBgvHistory) history = sg_bgv_document_dup_history (SG_BGV_DOCUMENT (stream), reader);
  g_autoptr (SgBgvDecoder) decoder = sg_bgv_decoder_new (reader, history);

  return sg_reader_is_ok (reader) ? sg_bgv_decoder_read (decoder, entry->locator) : NULL;
}

/* Scans a shrunk document again. Returns the scanner, which is where it was, or NULL on failure. */
static SgBgvScanner *
rescan_locked (SgBgvDocument *self, SgReader *reader)
{
  g_autoptr (SgBgvHistory) history = sg_bgv_history_new ();
  g_autoptr (SgBgvScanner) scanner =
      sg_bgv_scanner_new (sg_document_get_name (SG_DOCUMENT (self)), history);
  guint64 size = sg_stream_document_get_indexed_size (SG_STREAM_DOCUMENT (self));
  const SgBgvFinding *finding;

  for (guint64 end = 0; end < size; end = finding->record.end)
    if ((finding = sg_bgv_scanner_next (scanner, reader)) == NULL)
      return NULL;

  g_clear_pointer (&self->history, sg_bgv_history_unref);
  self->history = g_steal_pointer (&history);
  return g_steal_pointer (&scanner);
}

SgBgvHistory *
sg_bgv_document_dup_history (SgBgvDocument *self, SgReader *reader)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->history_lock);
  g_autoptr (SgBgvScanner) scanner G_GNUC_UNUSED =
      self->history == NULL ? rescan_locked (self, reader) : NULL;

  return self->history != NULL ? sg_bgv_history_ref (self->history) : NULL;
}

static gboolean
ensure_scanner (SgBgvDocument *self, SgReader *reader)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->history_lock);

  if (self->scanner == NULL)
    self->scanner = rescan_locked (self, reader);

  return self->scanner != NULL;
}

static void
sg_bgv_document_shrink (SgStreamDocument *stream)
{
  SgBgvDocument *self = SG_BGV_DOCUMENT (stream);
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->history_lock);

  g_clear_pointer (&self->scanner, sg_bgv_scanner_free);
  g_clear_pointer (&self->history, sg_bgv_history_unref);
}

static SgGraph *
read_heading (SgBgvDocument *self, Pass *pass, const SgBgvRecord *record)
{
  if (pass->decoder != NULL &&
      sg_bgv_pool_get_size (sg_bgv_decoder_get_pool (pass->decoder)) > MAX_HEADING_MEMORY)
    g_clear_pointer (&pass->decoder, sg_bgv_decoder_free);

  if (pass->decoder == NULL)
    {
      pass->decoder = sg_bgv_decoder_new (pass->reader, self->history);
      sg_bgv_decoder_get_pool (pass->decoder)->max_text_length = (gsize) 4 * MAX_TITLE_LENGTH;
    }

  return sg_bgv_decoder_read_heading (pass->decoder, record);
}

static void
add_entry (SgBgvDocument *self, SgReader *reader, const SgBgvFinding *finding, const char *heading)
{
  SgDocument *document = SG_DOCUMENT (self);
  const SgBgvRecord *record = &finding->record;
  g_autofree char *title =
      g_utf8_substring (heading, 0, MIN (g_utf8_strlen (heading, -1), MAX_TITLE_LENGTH));

  if (sg_document_get_n_entries (document) == MAX_ENTRIES)
    {
      sg_reader_fail (reader, SG_ERROR_LIMIT, record->start,
                      _ ("it holds more than %u groups and graphs"), MAX_ENTRIES);
    }
  else if (finding->tag == SG_BGV_RECORD_GRAPH)
    {
      sg_document_add_graph (document, self->group, title, finding->n_nodes, finding->n_edges,
                             record, sizeof *record);
    }
  else if (self->depth == MAX_GROUP_DEPTH)
    {
      sg_reader_fail (reader, SG_ERROR_LIMIT, record->start,
                      _ ("groups are nested more than %u deep"), MAX_GROUP_DEPTH);
    }
  else
    {
      self->group = sg_document_add_group (document, self->group, title, record, sizeof *record);
      self->depth++;
    }
}

static void
close_group (SgBgvDocument *self, SgReader *reader, const SgBgvRecord *record)
{
  if (self->group == NULL)
    {
      sg_reader_fail (reader, SG_ERROR_DAMAGED, record->start,
                      _ ("a group is closed that was never opened"));
      return;
    }

  self->group = self->group->parent;
  self->depth--;
}

static void
note_run (SgBgvDocument *self, const SgProperties *properties)
{
  const char *run = sg_value_peek_text (sg_properties_lookup (properties, "vm.uuid"), SG_TEXT_FULL);

  if (run != NULL)
    sg_document_begin_run (SG_DOCUMENT (self), run);
}

static void
take_finding (SgBgvDocument *self, Pass *pass, const SgBgvFinding *finding)
{
  g_autoptr (SgGraph) heading = NULL;

  if (finding->tag == SG_BGV_RECORD_HEADER)
    {
      self->group = NULL;
      self->depth = 0;
      sg_document_begin_run (SG_DOCUMENT (self), NULL);
    }
  else if (finding->tag == SG_BGV_RECORD_CLOSE)
    {
      close_group (self, pass->reader, &finding->record);
    }
  else if ((heading = read_heading (self, pass, &finding->record)) != NULL)
    {
      if (finding->tag == SG_BGV_RECORD_PROPERTIES)
        note_run (self, &heading->properties);
      else
        add_entry (self, pass->reader, finding, heading->title);
    }
}

static void
sg_bgv_document_scan (SgStreamDocument *stream, SgReader *reader)
{
  SgBgvDocument *self = SG_BGV_DOCUMENT (stream);
  Pass pass = { reader };
  const SgBgvFinding *finding;

  if (!ensure_scanner (self, reader))
    return;

  while ((finding = sg_bgv_scanner_next (self->scanner, reader)) != NULL)
    {
      take_finding (self, &pass, finding);
      if (!sg_reader_is_ok (reader))
        break;

      sg_stream_document_advance (stream, finding->record.end);
    }

  g_clear_pointer (&pass.decoder, sg_bgv_decoder_free);
}

static void
sg_bgv_document_end_scan (SgStreamDocument *stream)
{
  g_clear_pointer (&SG_BGV_DOCUMENT (stream)->scanner, sg_bgv_scanner_free);
}

static void
sg_bgv_document_finalize (GObject *object)
{
  sg_bgv_document_shrink (SG_STREAM_DOCUMENT (object));
  g_mutex_clear (&SG_BGV_DOCUMENT (object)->history_lock);

  G_OBJECT_CLASS (sg_bgv_document_parent_class)->finalize (object);
}

static void
sg_bgv_document_class_init (SgBgvDocumentClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sg_bgv_document_finalize;
  SG_DOCUMENT_CLASS (klass)->title_dialect = &sg_graal_dialect;
  SG_STREAM_DOCUMENT_CLASS (klass)->scan = sg_bgv_document_scan;
  SG_STREAM_DOCUMENT_CLASS (klass)->decode = sg_bgv_document_decode;
  SG_STREAM_DOCUMENT_CLASS (klass)->end_scan = sg_bgv_document_end_scan;
  SG_STREAM_DOCUMENT_CLASS (klass)->shrink = sg_bgv_document_shrink;
}

static void
sg_bgv_document_init (SgBgvDocument *self)
{
  g_mutex_init (&self->history_lock);
}
