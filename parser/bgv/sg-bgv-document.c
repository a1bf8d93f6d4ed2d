#include "config.h"

#include "parser/bgv/sg-bgv-document.h"

#include <glib/gi18n.h>

#include "parser/bgv/sg-bgv-decoder.h"

#define MAX_ENTRIES 2000000
#define MAX_GROUP_DEPTH 256
#define MAX_TITLE_LENGTH 1024

/* The decoder of titles remembers the pool entries it has met, until they take this much. */
#define MAX_HEADING_MEMORY ((gsize) 4 << 20)

struct _SgBgvDocument
{
  SgDocument parent_instance;
  SgPagedFile *source;

  GMutex history_lock;
  SgBgvHistory *history; /* NULL while shrunk; it cannot be replaced while there is a scanner */
  _Atomic guint64 indexed_size;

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

G_DEFINE_FINAL_TYPE (SgBgvDocument, sg_bgv_document, SG_TYPE_DOCUMENT)

static SgGraph *
sg_bgv_document_load (SgDocument *document,
                      const SgEntry *entry,
                      GCancellable *cancellable,
                      GError **error)
{
  SgBgvDocument *self = SG_BGV_DOCUMENT (document);
  g_autoptr (SgReader) reader = sg_reader_new (self->source, cancellable);
  g_autoptr (SgBgvHistory) history = sg_bgv_document_dup_history (self, reader);
  g_autoptr (SgBgvDecoder) decoder = sg_bgv_decoder_new (reader, history);
  SgGraph *graph = sg_reader_is_ok (reader) ? sg_bgv_decoder_read (decoder, entry->locator) : NULL;

  if (graph == NULL)
    g_propagate_error (error, g_steal_pointer (&reader->error));

  return graph;
}

static void
sg_bgv_document_finalize (GObject *object)
{
  SgBgvDocument *self = SG_BGV_DOCUMENT (object);

  g_clear_pointer (&self->scanner, sg_bgv_scanner_free);
  g_clear_pointer (&self->history, sg_bgv_history_unref);
  g_clear_pointer (&self->source, sg_paged_file_unref);
  g_mutex_clear (&self->history_lock);

  G_OBJECT_CLASS (sg_bgv_document_parent_class)->finalize (object);
}

static void
sg_bgv_document_class_init (SgBgvDocumentClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sg_bgv_document_finalize;
  SG_DOCUMENT_CLASS (klass)->load = sg_bgv_document_load;
}

static void
sg_bgv_document_init (SgBgvDocument *self)
{
  g_mutex_init (&self->history_lock);
}

SgBgvDocument *
sg_bgv_document_new (SgPagedFile *source, const char *path)
{
  SgBgvDocument *self = g_object_new (SG_TYPE_BGV_DOCUMENT, "name", sg_paged_file_get_name (source),
                                      "path", path, NULL);

  self->source = sg_paged_file_ref (source);
  return self;
}

SgPagedFile *
sg_bgv_document_get_source (SgBgvDocument *self)
{
  return self->source;
}

guint64
sg_bgv_document_get_indexed_size (SgBgvDocument *self)
{
  return self->indexed_size;
}

/* Scans a shrunk document again. Returns the scanner, which is where it was, or NULL on failure. */
static SgBgvScanner *
rescan_locked (SgBgvDocument *self, SgReader *reader)
{
  g_autoptr (SgBgvHistory) history = sg_bgv_history_new ();
  g_autoptr (SgBgvScanner) scanner =
      sg_bgv_scanner_new (sg_paged_file_get_name (self->source), history);
  const SgBgvFinding *finding;

  for (guint64 end = 0; end < self->indexed_size; end = finding->record.end)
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

void
sg_bgv_document_shrink (SgBgvDocument *self)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->history_lock);

  g_clear_pointer (&self->scanner, sg_bgv_scanner_free);
  g_clear_pointer (&self->history, sg_bgv_history_unref);
}

static SgGraph *
read_heading (SgBgvDocument *self, Pass *pass, const SgBgvRecord *record)
{
  if (pass->decoder != NULL &&
      sg_arena_get_size (sg_bgv_decoder_get_pool (pass->decoder)->arena) > MAX_HEADING_MEMORY)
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

/* Returns what ended the pass, unless that was the end of a record. */
static GError *
run_pass (SgBgvDocument *self, gboolean reports_progress, GCancellable *cancellable)
{
  g_autoptr (SgReader) reader = sg_reader_new (self->source, cancellable);
  Pass pass = { reader };
  double size = (double) sg_reader_query_size (reader);
  const SgBgvFinding *finding;

  if (!ensure_scanner (self, reader))
    return g_steal_pointer (&reader->error);

  while ((finding = sg_bgv_scanner_next (self->scanner, reader)) != NULL)
    {
      take_finding (self, &pass, finding);
      if (!sg_reader_is_ok (reader))
        break;

      self->indexed_size = finding->record.end;
      if (reports_progress)
        sg_document_set_progress (SG_DOCUMENT (self), MIN ((double) finding->record.end / size, 1));
    }

  g_clear_pointer (&pass.decoder, sg_bgv_decoder_free);
  return g_steal_pointer (&reader->error);
}

static gboolean
has_stopped (SgBgvDocument *self)
{
  return sg_document_get_state (SG_DOCUMENT (self)) == SG_DOCUMENT_STOPPED;
}

gboolean
sg_bgv_document_index (SgBgvDocument *self, GCancellable *cancellable)
{
  g_autoptr (GError) error = has_stopped (self) ? NULL : run_pass (self, FALSE, cancellable);

  if (error != NULL && !g_error_matches (error, SG_ERROR, SG_ERROR_TRUNCATED))
    {
      g_clear_pointer (&self->scanner, sg_bgv_scanner_free);
      sg_document_stop (SG_DOCUMENT (self), g_steal_pointer (&error));
    }

  return !has_stopped (self);
}

/* Spares a shrunk document a second scan. */
static gboolean
is_all_indexed (SgBgvDocument *self)
{
  g_autoptr (SgReader) reader = sg_reader_new (self->source, NULL);

  return self->indexed_size > 0 && self->indexed_size == sg_reader_query_size (reader);
}

void
sg_bgv_document_finish (SgBgvDocument *self, GError *cause, GCancellable *cancellable)
{
  SgDocument *document = SG_DOCUMENT (self);
  gboolean is_only_pass = self->scanner == NULL && self->indexed_size == 0;
  GError *error = has_stopped (self) || is_all_indexed (self)
                      ? NULL
                      : run_pass (self, is_only_pass, cancellable);

  g_clear_pointer (&self->scanner, sg_bgv_scanner_free);

  /* The cause explains a stream that is cut short, but not damage before the cut. */
  if (cause != NULL && g_error_matches (error, SG_ERROR, SG_ERROR_TRUNCATED))
    g_clear_error (&error);

  if (error != NULL)
    sg_document_stop (document, error);
  if (cause != NULL)
    sg_document_stop (document, cause);

  sg_document_set_progress (document, 1);
  sg_document_set_state (document, SG_DOCUMENT_COMPLETE);
}
