#include "config.h"

#include "parser/dot/sg-dot-document.h"

#include <glib/gi18n.h>
#include <string.h>

#include "parser/dot/sg-dot-graph.h"
#include "parser/dot/sg-dot-reply.h"
#include "parser/sg-save.h"
#include "util/sg-child.h"
#include "util/sg-paths.h"
#include "util/sg-text.h"

#define READER_NAME "seaglass-dot-reader"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

#define MAX_GRAPH_MEBIBYTES 128
#define MAX_REPLY_SIZE ((gsize) 256 << 20)
#define MAX_SECONDS 60
#define MAX_GRAPHS 1000000
#define MAX_NODES 1000000
#define MAX_EDGES 2000000
#define MAX_COMPLAINT_CHARS 200

/* Small graphs are counted together, since starting the reader takes longer than reading one. */
#define BATCH_SIZE ((guint64) 256 << 10)

/* A graph, with the blanks and comments before it. */
typedef struct
{
  guint64 start;
  guint64 end;
  guint first_line; /* from 0 */
  guint last_line;
} Span;

struct _SgDotDocument
{
  SgStreamDocument parent_instance;

  Span last; /* the indexing thread's own */
};

G_DEFINE_FINAL_TYPE (SgDotDocument, sg_dot_document, SG_TYPE_STREAM_DOCUMENT)

/* Graphviz stumbles over a byte order mark, and over a backslash before CRLF. */
static void
append_span (GString *source, SgReader *reader, const Span *span)
{
  gsize size = span->end - span->start;
  g_autofree char *text = g_malloc0 (size + 1);
  const char *at;

  sg_reader_seek (reader, span->start);
  sg_reader_read (reader, text, size);

  /* A preprocessor's directive, so that a complaint names the line in the file. */
  g_string_append_printf (source, "\n# %u\n", span->first_line + 1);
  for (at = text; g_ascii_isspace (*at) || *at == ';'; at++)
    if (*at == '\n')
      g_string_append_c (source, '\n');
  if (g_str_has_prefix (at, BYTE_ORDER_MARK))
    at += strlen (BYTE_ORDER_MARK);

  for (; at < text + size; at++)
    if (*at == '\0')
      sg_reader_fail (reader, SG_ERROR_DAMAGED, span->start + (at - text),
                      _ ("DOT text cannot hold a zero byte"));
    else if (*at != '\r' || at[1] != '\n')
      g_string_append_c (source, *at == '\r' ? '\n' : *at);
}

static GBytes *
ask_reader (SgReader *reader,
            const Span *spans,
            guint n_spans,
            const char *argument,
            GError **error)
{
  g_autofree char *path = sg_paths_find ("parser/dot/" READER_NAME, SG_LIBEXECDIR "/" READER_NAME);
  g_autoptr (GString) source = g_string_new (NULL);
  SgChild child = {
    .path = path,
    .argument = argument,
    .max_seconds = MAX_SECONDS,
    .max_reply_size = MAX_REPLY_SIZE,
    .cancellable = reader->cancellable,
    .too_slow = _ ("Graphviz took too long to read the graph"),
    .too_large = _ ("the graph’s names and attributes are too large"),
    .crashed = _ ("Graphviz crashed or ran out of memory while reading the graph"),
    .not_started = _ ("Could not start Graphviz: "),
  };

  for (guint i = 0; i < n_spans; i++)
    append_span (source, reader, &spans[i]);

  return sg_reader_is_ok (reader) ? sg_child_ask (&child, source->str, error) : NULL;
}

/* Returns NULL, with @reader failed, unless the reply goes on with a graph within the limits. */
static SgDotOutline *
take_outline (SgReader *reader, const Span *span, GBytes *reply, gsize *offset)
{
  g_autofree char *complaint = NULL;
  g_autoptr (SgDotOutline) outline = sg_dot_outline_read (reply, offset, &complaint);

  if (outline == NULL)
    {
      const char *words =
          complaint != NULL ? g_strstrip (g_strdelimit (complaint, "\n", ' ')) : "?";
      const char *error = strstr (words, "Error: ");
      g_autofree char *line =
          sg_text_to_line (error != NULL ? error + strlen ("Error: ") : words, MAX_COMPLAINT_CHARS);

      sg_reader_fail (reader, SG_ERROR_DAMAGED, span->start,
                      _ ("Graphviz cannot read the graph that begins there: %s"), line);
    }
  else if (outline->n_nodes > MAX_NODES || outline->n_edges > MAX_EDGES)
    {
      sg_reader_fail (reader, SG_ERROR_LIMIT, span->start,
                      _ ("a graph has more than %u nodes or %u edges"), MAX_NODES, MAX_EDGES);
    }

  return sg_reader_is_ok (reader) ? g_steal_pointer (&outline) : NULL;
}

/* @error is NULL if it is @reader that has failed. */
static void
fail_to_ask (SgReader *reader, const Span *span, const GError *error)
{
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    sg_reader_take_error (reader, g_error_copy (error));
  else if (error != NULL)
    sg_reader_fail (reader, SG_ERROR_LIMIT, span->start, "%s", error->message);
}

static SgGraph *
sg_dot_document_decode (SgStreamDocument *stream, const SgEntry *entry, SgReader *reader)
{
  g_autoptr (GError) failure = NULL;
  g_autoptr (GBytes) reply = ask_reader (reader, entry->locator, 1, NULL, &failure);
  g_autoptr (SgDotOutline) outline =
      reply != NULL ? take_outline (reader, entry->locator, reply, &(gsize){ 0 }) : NULL;
  gboolean has_siblings = sg_document_get_n_graphs (SG_DOCUMENT (stream)) > 1;

  fail_to_ask (reader, entry->locator, failure);
  return outline != NULL ? sg_dot_graph_new (outline, entry->title, has_siblings) : NULL;
}

static void
add_entry (SgDotDocument *self, SgReader *reader, const Span *span, const SgDotOutline *outline)
{
  SgDocument *document = SG_DOCUMENT (self);
  g_autofree char *title = sg_dot_graph_dup_title (outline);

  if (sg_document_get_n_graphs (document) == MAX_GRAPHS)
    {
      sg_reader_fail (reader, SG_ERROR_LIMIT, span->start,
                      _ ("it holds more than %u groups and graphs"), MAX_GRAPHS);
      return;
    }

  sg_document_add_graph (document, NULL, title, outline->n_nodes, outline->n_edges, span,
                         sizeof *span);
  sg_stream_document_advance (SG_STREAM_DOCUMENT (self), span->end);
  self->last = *span;
}

static void
index_spans (SgDotDocument *self, SgReader *reader, const Span *spans, guint n_spans)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) reply = ask_reader (reader, spans, n_spans, SG_DOT_ONLY_COUNT, &error);
  gsize offset = 0;

  /* The graphs before the one that Graphviz fails on are kept. */
  if (reply == NULL && n_spans > 1 && g_error_matches (error, SG_ERROR, SG_ERROR_FAILED))
    {
      index_spans (self, reader, spans, n_spans / 2);
      index_spans (self, reader, spans + n_spans / 2, n_spans - n_spans / 2);
      return;
    }

  fail_to_ask (reader, spans, error);
  for (guint i = 0; i < n_spans && sg_reader_is_ok (reader); i++)
    {
      g_autoptr (SgDotOutline) outline = take_outline (reader, &spans[i], reply, &offset);

      if (outline != NULL)
        add_entry (self, reader, &spans[i], outline);
    }
}

/* Lists the next whole graphs. If there is none, it fails unless the bytes end between graphs. */
static void
find_spans (SgDotDocument *self, SgReader *reader, GArray *spans)
{
  Span span = { self->last.end, self->last.end, self->last.last_line };
  SgDotSplitter splitter = { .n_newlines = span.first_line };
  guint8 chunk[4096];
  gsize size;

  sg_reader_seek (reader, span.start);
  while ((spans->len == 0 || span.end - self->last.end < BATCH_SIZE) &&
         (size = sg_reader_read_some (reader, chunk, sizeof chunk)) > 0)
    {
      /* A zero byte ends a span too, which is then refused without the graphs before it. */
      for (gsize i = 0; i < size; i++)
        {
          span.end++;
          if (chunk[i] == '\0' && spans->len > 0)
            return;
          if (!sg_dot_splitter_feed (&splitter, chunk[i]) && chunk[i] != '\0')
            continue;

          span.last_line = splitter.n_newlines;
          g_array_append_val (spans, span);
          span = (Span){ span.end, span.end, span.last_line };
        }

      if (span.end - span.start > (guint64) MAX_GRAPH_MEBIBYTES << 20)
        sg_reader_fail (reader, SG_ERROR_LIMIT, span.start, _ ("a graph takes more than %u MiB"),
                        MAX_GRAPH_MEBIBYTES);
    }

  if (spans->len == 0 && (splitter.has_begun || span.start == 0))
    sg_reader_fail (reader, SG_ERROR_TRUNCATED, span.end,
                    _ ("it ends inside a graph, or a closing brace or quote is missing"));
}

static void
sg_dot_document_scan (SgStreamDocument *stream, SgReader *reader)
{
  SgDotDocument *self = SG_DOT_DOCUMENT (stream);
  g_autoptr (GArray) spans = g_array_new (FALSE, FALSE, sizeof (Span));

  do
    {
      find_spans (self, reader, g_array_set_size (spans, 0));
      if (spans->len > 0)
        index_spans (self, reader, &g_array_index (spans, Span, 0), spans->len);
    }
  while (spans->len > 0 && sg_reader_is_ok (reader));
}

/* A second graph makes phases of the passes of GCC. */
static guint64
sg_dot_document_get_revision (SgDocument *document, const SgEntry *entry)
{
  return sg_document_get_n_graphs (document) > 1;
}

static void
sg_dot_document_class_init (SgDotDocumentClass *klass)
{
  SG_DOCUMENT_CLASS (klass)->get_revision = sg_dot_document_get_revision;
  SG_STREAM_DOCUMENT_CLASS (klass)->scan = sg_dot_document_scan;
  SG_STREAM_DOCUMENT_CLASS (klass)->decode = sg_dot_document_decode;
}

static void
sg_dot_document_init (SgDotDocument *self)
{
}

void
sg_dot_save (SgDocument *document, SgSaveSet *set, SgReader *reader, SgSaveFile *file)
{
  for (guint i = 0; i < sg_document_get_n_entries (document) && sg_reader_is_ok (reader); i++)
    {
      const SgEntry *entry = sg_document_get_entry (document, i);
      const Span *span = entry->locator;

      if (!sg_save_set_contains (set, document, entry))
        continue;

      if (file->has_header && span->start == 0)
        gzputc (file->stream, '\n');
      file->has_header = TRUE;

      sg_save_copy_bytes (reader, span->start, span->end, file->stream);
    }
}

void
sg_dot_end_save (SgSaveFile *file)
{
  gzputs (file->stream, file->has_header ? "\n" : "digraph {}\n");
}
