#include "config.h"

#include "parser/c2/sg-c2-xml.h"

#include <expat.h>
#include <glib/gi18n.h>

#include "model/sg-value.h"

#define CHUNK_SIZE ((gsize) 65536)
#define MAX_DEPTH 512
#define SHORT_TAG_SIZE 1024 /* Expat reads a longer one anew with each piece, so it gets few */
#define MAX_TAG_SIZE ((gint64) 1 << 20)

/* Stands around all that is fed, so that documents and bare graphs may follow one another. */
#define WRAPPER "<_>"

#define PROPERTIES_START "<properties>"
#define PROPERTIES_END "</properties>"

struct _SgC2Xml
{
  XML_Parser parser;
  const SgC2Visitor *visitor;
  gpointer user_data;
  SgReader *reader; /* while it is being fed */
  gint64 n_fed;
  guint64 shift; /* from Expat's offsets to the file's */
  GString *text;
  gboolean keeps_text;
  gboolean skips_content;
  guint n_skipped; /* open elements that the visitor does not hear of */
  guint depth;
  SgC2Element path[MAX_DEPTH + 1];
};

#define IN(kind) (1u << SG_C2_##kind)

/* The most frequent come first. */
static const struct
{
  const char *name;
  guint parents;
  SgC2Kind kind;
} grammar[] = {
  { "p", IN (PROPERTIES), SG_C2_PROPERTY },
  { "edge", IN (EDGES), SG_C2_EDGE },
  { "node", IN (NODES), SG_C2_NODE },
  { "node", IN (MEMBERS), SG_C2_MEMBER },
  { "properties", IN (GROUP) | IN (GRAPH) | IN (NODE), SG_C2_PROPERTIES },
  { "removeEdge", IN (EDGES), SG_C2_REMOVE_EDGE },
  { "removeNode", IN (NODES), SG_C2_REMOVE_NODE },
  { "nodes", IN (GRAPH), SG_C2_NODES },
  { "nodes", IN (BLOCK), SG_C2_MEMBERS },
  { "edges", IN (GRAPH), SG_C2_EDGES },
  { "controlFlow", IN (GRAPH), SG_C2_FLOW },
  { "block", IN (FLOW), SG_C2_BLOCK },
  { "successors", IN (BLOCK), SG_C2_SUCCESSORS },
  { "successor", IN (SUCCESSORS), SG_C2_SUCCESSOR },
  { "graph", IN (TOP) | IN (ROOT) | IN (GROUP), SG_C2_GRAPH },
  { "group", IN (TOP) | IN (ROOT) | IN (GROUP), SG_C2_GROUP },
  { "method", IN (GROUP) | IN (INLINED), SG_C2_METHOD },
  { "bytecodes", IN (METHOD), SG_C2_BYTECODES },
  { "inlined", IN (METHOD), SG_C2_INLINED },
  { "inline", IN (METHOD), SG_C2_INLINED },
  { "graphDocument", IN (TOP) | IN (ROOT), SG_C2_ROOT },
};

static SgC2Kind
classify (const char *name, SgC2Kind parent)
{
  for (guint i = 0; i < G_N_ELEMENTS (grammar); i++)
    if ((grammar[i].parents & 1u << parent) && g_str_equal (name, grammar[i].name))
      return grammar[i].kind;

  return SG_C2_UNKNOWN;
}

static guint64
tell (SgC2Xml *self)
{
  return XML_GetCurrentByteIndex (self->parser) + self->shift;
}

static void
text_cb (void *user_data, const char *text, int length)
{
  SgC2Xml *self = user_data;

  if (self->n_skipped == 0 && self->text->len < SG_MAX_TEXT_LENGTH)
    g_string_append_len (self->text, text, length);
}

static void
start_cb (void *user_data, const char *name, const char **attributes)
{
  SgC2Xml *self = user_data;
  SgC2Element *parent = &self->path[self->depth];
  SgC2Kind kind;
  SgC2Wish wish;

  if (self->depth + self->n_skipped == MAX_DEPTH)
    sg_reader_fail (self->reader, SG_ERROR_LIMIT, tell (self),
                    _ ("elements are nested more than %u deep"), MAX_DEPTH);
  if (!sg_reader_is_ok (self->reader))
    return;

  kind = self->n_skipped > 0 || self->skips_content ? SG_C2_UNKNOWN : classify (name, parent->kind);
  if (kind == SG_C2_UNKNOWN)
    {
      self->n_skipped++;
      return;
    }

  self->path[++self->depth] = (SgC2Element){ kind, parent, { tell (self) }, attributes };
  wish = self->visitor->enter (self->user_data, &self->path[self->depth]);
  self->skips_content = wish != SG_C2_DESCEND;
  self->keeps_text = wish == SG_C2_KEEP_TEXT;
  if (self->keeps_text)
    {
      g_string_truncate (self->text, 0);
      XML_SetCharacterDataHandler (self->parser, text_cb);
    }
}

static void
end_cb (void *user_data, const char *name)
{
  SgC2Xml *self = user_data;
  SgC2Element *element = &self->path[self->depth];

  if (self->n_skipped > 0)
    {
      self->n_skipped--;
      return;
    }

  if (self->depth == 0 || !sg_reader_is_ok (self->reader))
    return;

  if (self->keeps_text)
    {
      element->text = g_strstrip (self->text->str);
      XML_SetCharacterDataHandler (self->parser, NULL);
    }

  element->span.end = tell (self) + XML_GetCurrentByteCount (self->parser);
  self->keeps_text = self->skips_content = FALSE;
  self->depth--;
  self->visitor->leave (self->user_data, element);
}

SgC2Xml *
sg_c2_xml_new (SgC2Kind parent, const SgC2Visitor *visitor, gpointer user_data)
{
  SgC2Xml *self = g_new0 (SgC2Xml, 1);

  self->parser = XML_ParserCreate ("UTF-8");
  self->visitor = visitor;
  self->user_data = user_data;
  self->text = g_string_new (NULL);
  self->path[0].kind = parent;
  self->n_fed = strlen (WRAPPER);

#ifdef SG_EXPAT_DEFERS
  /* A graph must appear with its last byte, since no more may come. */
  XML_SetReparseDeferralEnabled (self->parser, XML_FALSE);
#endif
  XML_Parse (self->parser, WRAPPER, strlen (WRAPPER), XML_FALSE);
  XML_SetUserData (self->parser, self);
  XML_SetElementHandler (self->parser, start_cb, end_cb);
  return self;
}

void
sg_c2_xml_free (SgC2Xml *self)
{
  XML_ParserFree (self->parser);
  g_string_free (self->text, TRUE);
  g_free (self);
}

/* Of a fixed size and without branches, for the compiler to vectorize. */
#define RUN_SIZE 64

static gboolean
is_plain_run (const char *bytes)
{
  guint8 is_odd = 0;

  for (guint i = 0; i < RUN_SIZE; i++)
    is_odd |= ((gint8) bytes[i] < ' ') & (bytes[i] != '\n');

  return !is_odd;
}

/* C2 prints a program's strings as they are, with bytes that XML forbids. Each becomes a question
 * mark, which keeps the offsets. Returns the size without a last character that is incomplete. */
static gsize
mend_characters (char *bytes, gsize size)
{
  for (gsize at = 0; at < size;)
    {
      gsize end = MIN (at + RUN_SIZE, size);

      if (end - at == RUN_SIZE && is_plain_run (bytes + at))
        at = end;

      while (at < end)
        {
          gunichar c = g_utf8_get_char_validated (bytes + at, (gssize) (size - at));

          if (c == (gunichar) -2 && size - at < 4 && memchr (bytes + at, 0, size - at) == NULL)
            return at;

          if (c > 0x10ffff || c == 0xfffe || c == 0xffff ||
              (c < ' ' && !strchr ("\t\n\r", (int) c)))
            bytes[at] = '?';
          at += g_utf8_skip[(guint8) bytes[at]];
        }
    }

  return size;
}

/* The bytes that Expat holds back, as the start of something that is not whole. */
static gint64
count_pending (SgC2Xml *self)
{
  return self->n_fed - XML_GetCurrentByteIndex (self->parser);
}

static void
parse (SgC2Xml *self, const char *bytes, gsize size, guint64 offset)
{
  self->shift = offset - self->n_fed;
  self->n_fed += (gint64) size;

  if (XML_Parse (self->parser, bytes, (int) size, XML_FALSE) == XML_STATUS_ERROR)
    sg_reader_fail (self->reader, SG_ERROR_DAMAGED, tell (self),
                    /* Translators: %s is the XML parser's reason, in English. */
                    _ ("its XML is damaged: %s"),
                    XML_ErrorString (XML_GetErrorCode (self->parser)));
  else if (count_pending (self) > MAX_TAG_SIZE)
    sg_reader_fail (self->reader, SG_ERROR_LIMIT, tell (self),
                    _ ("a tag or comment is longer than 1 MiB"));
}

/* Most of a dump is the properties of nodes, which Expat need not see if the visitor does not want
 * them. Returns where those at @start end, or @start unless they are plain and all there. */
static const char *
pass_over_properties (SgC2Xml *self, const char *start, const char *end)
{
  if (self->path[self->depth].kind != SG_C2_NODE || !self->skips_content || self->n_skipped > 0 ||
      count_pending (self) > 0)
    return start;

  for (const char *tag = start; (tag = memchr (tag + 1, '<', end - tag - 1)) != NULL;)
    {
      if ((gsize) (end - tag) < strlen (PROPERTIES_END))
        break;
      if (memcmp (tag, "<p ", 3) != 0 && memcmp (tag, "</p>", 4) != 0)
        return memcmp (tag, PROPERTIES_END, strlen (PROPERTIES_END)) == 0
                   ? tag + strlen (PROPERTIES_END)
                   : start;
    }

  return start;
}

static void
parse_chunk (SgC2Xml *self, const char *chunk, gsize size, guint64 offset)
{
  for (const char *at = chunk, *end = chunk + size; at < end && sg_reader_is_ok (self->reader);)
    {
      const char *stop =
          count_pending (self) < (gint64) SHORT_TAG_SIZE
              ? memmem (at + 1, end - at - 1, PROPERTIES_START, strlen (PROPERTIES_START))
              : NULL;

      parse (self, at, (stop != NULL ? stop : end) - at, offset + (at - chunk));
      at = stop != NULL ? pass_over_properties (self, stop, end) : end;
    }
}

guint64
sg_c2_xml_feed (SgC2Xml *self, SgReader *reader, SgC2Span span)
{
  g_autofree char *chunk = g_malloc (MIN (span.end - span.start, CHUNK_SIZE));

  self->reader = reader;
  while (span.start < span.end && sg_reader_is_ok (reader))
    {
      gsize size = MIN (span.end - span.start, CHUNK_SIZE);

      sg_reader_seek (reader, span.start);
      size = mend_characters (chunk, sg_reader_read_some (reader, chunk, size));
      if (size == 0)
        break;

      parse_chunk (self, chunk, size, span.start);
      span.start += size;
    }

  return span.start;
}

gboolean
sg_c2_xml_is_at_rest (SgC2Xml *self)
{
  int offset = 0, size = 0;
  const char *input = XML_GetInputContext (self->parser, &offset, &size);

  /* Expat holds back part of a tag, and a carriage return until it sees what follows. */
  return self->path[self->depth].kind <= SG_C2_ROOT && self->n_skipped == 0 &&
         (input == NULL || offset >= size || input[offset] == '\r');
}

void
sg_c2_xml_walk (SgReader *reader,
                SgC2Span span,
                SgC2Kind parent,
                const SgC2Visitor *visitor,
                gpointer user_data)
{
  SgC2Xml *self = sg_c2_xml_new (parent, visitor, user_data);
  guint64 end = sg_c2_xml_feed (self, reader, span);

  if (end < span.end)
    sg_reader_fail (reader, SG_ERROR_TRUNCATED, end, _ ("it is cut short"));

  sg_c2_xml_free (self);
}

gssize
sg_c2_xml_find_start (const guint8 *head, gsize size)
{
  g_autofree char *text = g_strndup ((const char *) head, size);
  const char *first = text + (g_str_has_prefix (text, "\xef\xbb\xbf") ? 3 : 0);
  const char *root;

  first += strspn (first, " \t\r\n");
  if (g_str_has_prefix (first, "<graph>") || g_str_has_prefix (first, "<graph name="))
    return first - text;

  /* A declaration, a document type or comments may come first. */
  root = strstr (first, "<graphDocument");
  if (root == first || (root != NULL && first[0] == '<' && strchr ("?!", first[1]) != NULL))
    return root - text;

  return -1;
}

const char *
sg_c2_element_get (const SgC2Element *self, const char *attribute, const char *absent)
{
  for (const char **pair = self->attributes; *pair != NULL; pair += 2)
    if (g_str_equal (pair[0], attribute))
      return pair[1];

  return absent;
}
