#include "config.h"

#include "parser/c2/sg-c2-document.h"

#include <glib/gi18n.h>

#include "parser/c2/sg-c2-private.h"
#include "parser/c2/sg-c2-record.h"
#include "parser/sg-foreign.h"

#define MAX_ENTRIES 2000000
#define MAX_TITLE_LENGTH 1024

/* Nodes and edges, over all graphs, for each byte: tiny differences can repeat a huge graph. */
#define MAX_EXPANSION 16

/* Snapshots shorten the replay of differences, and take at most this part of the file's size. */
#define BYTES_PER_SNAPSHOT_BYTE 16

/* An open group or graph. */
typedef struct
{
  SgC2Record record;
  char *title;
  char *process;
  gboolean is_osr;
  const SgEntry *entry; /* of a group, once its heading is over */

  SgC2Draft *draft;           /* of a graph, or of a group of differences */
  const SgC2Record *previous; /* in such a group */
  guint64 snapshot_offset;
} Frame;

struct _SgC2Document
{
  SgStreamDocument parent_instance;

  /* The indexing thread's own, though records point to the snapshots. */
  GPtrArray *snapshots;
  SgC2Xml *xml;
  SgReader *reader;
  guint64 offset;
  guint64 n_parts;
  GPtrArray *frames;
  SgC2Draft *draft;      /* that of the open graph */
  const SgEntry *strays; /* the group of the latest graphs that are in none */
};

G_DEFINE_FINAL_TYPE (SgC2Document, sg_c2_document, SG_TYPE_STREAM_DOCUMENT)

gboolean
sg_c2_sniff (const guint8 *head, gsize size)
{
  return sg_c2_xml_find_start (head, size) >= 0;
}

/* JDK 8 asks after each group's properties whether to go on. Those that number compilations never
 * do. */
gboolean
sg_c2_may_await_greeting (const char *tail)
{
  const char *group = g_strrstr (tail, "<group>");
  const char *end = group != NULL ? strstr (group, "</properties>") : NULL;

  return end != NULL && strchr (end + 1, '<') == NULL && strstr (group, "compilationId") == NULL;
}

static void
frame_free (gpointer data)
{
  Frame *frame = data;

  g_clear_pointer (&frame->draft, sg_c2_draft_free);
  g_free (frame->title);
  g_free (frame->process);
  g_free (frame);
}

static void
set_text (char **field, const char *text)
{
  g_free (*field);
  *field = g_utf8_substring (text, 0, MIN (g_utf8_strlen (text, -1), MAX_TITLE_LENGTH));
}

static Frame *
open_frame (SgC2Document *self, SgC2Element *element)
{
  Frame *frame = element->data = g_new0 (Frame, 1);

  set_text (&frame->title, sg_c2_element_get (element, "name", ""));
  g_ptr_array_add (self->frames, frame);
  return frame;
}

static gboolean
has_room (SgC2Document *self, const SgC2Element *element)
{
  if (sg_document_get_n_entries (SG_DOCUMENT (self)) >= MAX_ENTRIES)
    sg_reader_fail (self->reader, SG_ERROR_LIMIT, element->span.start,
                    _ ("it holds more than %u groups and graphs"), MAX_ENTRIES);

  return sg_reader_is_ok (self->reader);
}

/* Lists @element, if it is a group whose heading has just ended. */
static void
list_group (SgC2Document *self, const SgC2Element *element)
{
  Frame *frame = element->data;
  const Frame *outer = element->kind == SG_C2_GROUP ? element->parent->data : NULL;
  g_autofree char *title = NULL;

  if (element->kind != SG_C2_GROUP || frame->entry != NULL || !has_room (self, element))
    return;

  if (outer == NULL)
    sg_document_begin_run (SG_DOCUMENT (self), frame->process);

  title = g_strconcat (frame->title, frame->is_osr ? " (OSR)" : "", NULL);
  frame->entry = sg_document_add_group (SG_DOCUMENT (self), outer != NULL ? outer->entry : NULL,
                                        title, &frame->record, sizeof frame->record);
  self->strays = NULL;
}

static void
begin_group (SgC2Document *self, SgC2Element *element)
{
  const char *difference = sg_c2_element_get (element, "difference", "");
  Frame *frame = open_frame (self, element);

  if (g_str_equal (difference, "true") || g_str_equal (difference, "1"))
    frame->draft = sg_c2_draft_new (NULL);
}

static guint64
count_parts (SgC2Draft *draft)
{
  return (guint64) sg_c2_draft_get_n_parts (draft, SG_C2_NODE_PARTS) +
         sg_c2_draft_get_n_parts (draft, SG_C2_EDGE_PARTS);
}

static void
begin_graph (SgC2Document *self, SgC2Element *element)
{
  Frame *group = element->parent->data;
  Frame *frame = open_frame (self, element);
  guint64 spacing;

  if (group == NULL || group->draft == NULL)
    {
      self->draft = frame->draft = sg_c2_draft_new (NULL);
      return;
    }

  self->draft = group->draft;
  spacing = (count_parts (self->draft) + 8) * sizeof (SgC2Part) * BYTES_PER_SNAPSHOT_BYTE;
  if (group->previous != NULL && element->span.start - group->snapshot_offset < spacing)
    {
      frame->record.previous = group->previous;
      return;
    }

  frame->record.snapshot = sg_c2_snapshot_new (self->draft);
  g_ptr_array_add (self->snapshots, (gpointer) frame->record.snapshot);
  group->snapshot_offset = element->span.start;
}

static void
end_graph (SgC2Document *self, const SgC2Element *element)
{
  SgDocument *document = SG_DOCUMENT (self);
  Frame *group = element->parent->data;
  Frame *frame = element->data;
  const SgEntry *entry;

  self->n_parts += count_parts (self->draft);
  if (self->n_parts / MAX_EXPANSION > element->span.end)
    sg_reader_fail (self->reader, SG_ERROR_LIMIT, element->span.start,
                    _ ("its differences make more than %u nodes and edges of each byte"),
                    MAX_EXPANSION);
  if (!has_room (self, element))
    return;

  if (group == NULL && self->strays == NULL)
    self->strays = sg_document_add_group (document, NULL, _ ("Graphs from a debugger"),
                                          &(SgC2Record){ 0 }, sizeof (SgC2Record));

  frame->record.whole = element->span;
  entry = sg_document_add_graph (
      document, group != NULL ? group->entry : self->strays, frame->title,
      sg_c2_draft_get_n_parts (self->draft, SG_C2_NODE_PARTS),
      sg_c2_draft_count_whole_edges (self->draft), &frame->record, sizeof frame->record);
  if (group != NULL)
    group->previous = entry->locator;

  /* Not to its end: a file that ends there, within a group, is cut short. */
  sg_stream_document_advance (SG_STREAM_DOCUMENT (self), element->span.start);
}

static SgC2Wish
enter_property (SgC2Element *element)
{
  Frame *frame = element->parent->parent->data;
  const char *name = sg_c2_element_get (element, "name", "");

  if (g_str_equal (name, "name"))
    element->data = &frame->title;
  else if (g_str_equal (name, "processId"))
    element->data = &frame->process;
  else if (g_str_equal (name, "osr"))
    frame->is_osr = TRUE;

  return element->data != NULL ? SG_C2_KEEP_TEXT : SG_C2_SKIP_CONTENT;
}

static SgC2Wish
enter_cb (gpointer user_data, SgC2Element *element)
{
  SgC2Document *self = user_data;

  if (element->kind != SG_C2_PROPERTIES)
    list_group (self, element->parent);

  switch (element->kind)
    {
    case SG_C2_GROUP:
      begin_group (self, element);
      return SG_C2_DESCEND;
    case SG_C2_GRAPH:
      begin_graph (self, element);
      return SG_C2_DESCEND;
    case SG_C2_PROPERTY:
      return enter_property (element);
    case SG_C2_ROOT:
    case SG_C2_PROPERTIES:
    case SG_C2_NODES:
    case SG_C2_EDGES:
      return SG_C2_DESCEND;
    default:
      sg_c2_draft_enter (self->draft, element);
      return SG_C2_SKIP_CONTENT;
    }
}

static void
note_method (SgC2Record *group, SgC2Span span)
{
  if (group->method_end > 0)
    return;

  group->method_start = span.start;
  group->method_end = span.end;
}

static void
leave_cb (gpointer user_data, SgC2Element *element)
{
  SgC2Document *self = user_data;
  Frame *owner = element->parent->data;

  switch (element->kind)
    {
    case SG_C2_GROUP:
    case SG_C2_GRAPH:
      (element->kind == SG_C2_GROUP ? list_group : end_graph) (self, element);
      g_ptr_array_remove_index (self->frames, self->frames->len - 1);
      break;
    case SG_C2_PROPERTY:
      if (element->data != NULL)
        set_text (element->data, element->text);
      break;
    case SG_C2_PROPERTIES:
      owner->record.properties = element->span;
      break;
    case SG_C2_FLOW:
      owner->record.flow = element->span;
      break;
    case SG_C2_METHOD:
      note_method (owner->entry->locator, element->span);
      break;
    case SG_C2_ROOT:
      break;
    default:
      sg_c2_draft_leave (self->draft, element);
    }
}

static gboolean
begin_scan (SgC2Document *self, SgReader *reader)
{
  static const SgC2Visitor visitor = { enter_cb, leave_cb };
  guint8 head[SG_FORMAT_HEAD_SIZE];
  gsize size = sg_reader_read_some (reader, head, sizeof head);
  gssize start = sg_c2_xml_find_start (head, size);

  if (start >= 0)
    {
      self->xml = sg_c2_xml_new (SG_C2_TOP, &visitor, self);
      self->offset = start;
    }
  else if (size < sizeof head && (size == 0 || head[0] == '<'))
    {
      sg_reader_fail (reader, SG_ERROR_TRUNCATED, size, _ ("it is cut short"));
    }
  else if (sg_format_sniff (head, size) != NULL)
    {
      sg_reader_fail (reader, SG_ERROR_FORMAT, 0, _ ("it came to C2’s port, and is not from C2"));
    }
  else
    {
      sg_reader_take_error (
          reader, sg_foreign_explain (sg_document_get_name (SG_DOCUMENT (self)), head, size));
    }

  return start >= 0;
}

static void
sg_c2_document_scan (SgStreamDocument *stream, SgReader *reader)
{
  SgC2Document *self = SG_C2_DOCUMENT (stream);

  if (self->xml == NULL && !begin_scan (self, reader))
    return;

  self->reader = reader;
  self->offset = sg_c2_xml_feed (self->xml, reader, (SgC2Span){ self->offset, G_MAXUINT64 });

  if (!sg_c2_xml_is_at_rest (self->xml))
    sg_reader_fail (reader, SG_ERROR_TRUNCATED, self->offset, _ ("it is cut short"));
  else if (sg_reader_is_ok (reader))
    sg_stream_document_advance (stream, self->offset);
}

static void
sg_c2_document_end_scan (SgStreamDocument *stream)
{
  SgC2Document *self = SG_C2_DOCUMENT (stream);

  g_clear_pointer (&self->xml, sg_c2_xml_free);
  g_ptr_array_set_size (self->frames, 0);
}

static SgGraph *
sg_c2_document_decode (SgStreamDocument *stream, const SgEntry *entry, SgReader *reader)
{
  return sg_c2_decode (entry, reader);
}

static void
sg_c2_document_finalize (GObject *object)
{
  SgC2Document *self = SG_C2_DOCUMENT (object);

  g_clear_pointer (&self->xml, sg_c2_xml_free);
  g_ptr_array_unref (self->frames);
  g_ptr_array_unref (self->snapshots);

  G_OBJECT_CLASS (sg_c2_document_parent_class)->finalize (object);
}

/* The tree of inlined methods may follow some graphs. */
static guint64
sg_c2_document_get_revision (SgDocument *document, const SgEntry *entry)
{
  return sg_c2_record_get_method (entry->parent->locator).end;
}

static void
sg_c2_document_class_init (SgC2DocumentClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sg_c2_document_finalize;
  SG_DOCUMENT_CLASS (klass)->get_revision = sg_c2_document_get_revision;
  SG_DOCUMENT_CLASS (klass)->title_dialect = &sg_c2_dialect;
  SG_STREAM_DOCUMENT_CLASS (klass)->scan = sg_c2_document_scan;
  SG_STREAM_DOCUMENT_CLASS (klass)->decode = sg_c2_document_decode;
  SG_STREAM_DOCUMENT_CLASS (klass)->end_scan = sg_c2_document_end_scan;
}

static void
sg_c2_document_init (SgC2Document *self)
{
  self->frames = g_ptr_array_new_with_free_func (frame_free);
  self->snapshots = g_ptr_array_new_with_free_func ((GDestroyNotify) sg_c2_snapshot_free);
}
