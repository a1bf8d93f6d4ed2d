#include "config.h"

#include "parser/bgv/sg-bgv-scanner.h"

#include <glib/gi18n.h>

#include "parser/bgv/sg-bgv-skipper.h"
#include "parser/sg-foreign.h"

#define MAX_DEFINITIONS ((guint64) 1 << 29)
#define MAX_FILE_SIZE ((guint64) 1 << 40)
#define MAX_GRAPH_SIZE ((guint64) 1 << 31)
#define NODES_PER_PUBLICATION 256

struct _SgBgvScanner
{
  char *name;
  SgBgvHistory *history;
  SgBgvSkipper skipper;
  guint64 n_definitions;

  guint64 offset; /* all before it is dealt with */
  SgBgvFinding finding;
  gboolean is_in_graph;
  guint n_nodes_left;
  gboolean is_layout_in_doubt;
};

static gboolean
begins_like (const guint8 *head, gsize size, const char *expected, gsize expected_size)
{
  return memcmp (head, expected, MIN (size, expected_size)) == 0;
}

static gboolean
is_known_major (guint major)
{
  return major >= 1 && major <= SG_BGV_NEWEST_MAJOR;
}

gboolean
sg_bgv_sniff (const guint8 *head, gsize size)
{
  if (size == 0)
    return FALSE;

  /* A headerless stream opens by defining a string, in a 32-bit slot of which half is used. */
  if (head[0] == SG_BGV_RECORD_GROUP || head[0] == SG_BGV_RECORD_GRAPH)
    return begins_like (head + 1, size - 1, "\0\0\0", 3) && (size <= 6 || head[6] == SG_BGV_STRING);

  return begins_like (head, size, SG_BGV_MAGIC, strlen (SG_BGV_MAGIC)) &&
         (size < SG_BGV_HEADER_SIZE || is_known_major (head[4]));
}

SgBgvScanner *
sg_bgv_scanner_new (const char *name, SgBgvHistory *history)
{
  SgBgvScanner *self = g_new0 (SgBgvScanner, 1);

  self->name = g_strdup (name);
  self->history = history;
  sg_bgv_skipper_init (&self->skipper);
  return self;
}

void
sg_bgv_scanner_free (SgBgvScanner *self)
{
  sg_bgv_skipper_clear (&self->skipper);
  g_free (self->name);
  g_free (self);
}

/* Keeps what was passed since the last call, if it was whole. */
static gboolean
settle (SgBgvScanner *self, SgReader *reader)
{
  if (!sg_reader_is_ok (reader))
    {
      sg_bgv_skipper_roll_back (&self->skipper);
      return FALSE;
    }

  sg_bgv_skipper_commit (&self->skipper);
  self->offset = sg_reader_tell (reader);
  return TRUE;
}

static void
publish (SgBgvScanner *self, SgReader *reader)
{
  self->n_definitions += sg_bgv_skipper_publish (&self->skipper, self->history, self->offset);

  if (self->n_definitions > MAX_DEFINITIONS)
    sg_reader_fail (reader, SG_ERROR_LIMIT, self->offset, _ ("it defines too many pool entries"));
  else if (self->offset >= MAX_FILE_SIZE)
    sg_reader_fail (reader, SG_ERROR_LIMIT, self->offset, _ ("it is larger than 1 TiB"));
  else if (self->offset - self->finding.record.start > MAX_GRAPH_SIZE)
    sg_reader_fail (reader, SG_ERROR_LIMIT, self->finding.record.start,
                    _ ("a graph is larger than 2 GiB"));
}

static void
check_format (SgBgvScanner *self, SgReader *reader)
{
  guint8 head[64];
  gsize size = sg_reader_read_some (reader, head, sizeof head);

  if (size > 0 && !sg_bgv_sniff (head, size))
    sg_reader_take_error (reader, sg_foreign_explain (self->name, head, size));

  sg_reader_seek (reader, 0);
}

static void
scan_header (SgBgvScanner *self, SgReader *reader)
{
  SgBgvRecord *record = &self->finding.record;
  guint8 header[SG_BGV_HEADER_SIZE] = { SG_BGV_RECORD_HEADER };

  sg_reader_read (reader, header + 1, sizeof header - 1);
  if (!begins_like (header, sizeof header, SG_BGV_MAGIC, strlen (SG_BGV_MAGIC)))
    sg_reader_fail (reader, SG_ERROR_DAMAGED, record->start, _ ("there is no kind of record %u"),
                    SG_BGV_RECORD_HEADER);
  else if (!is_known_major (header[4]))
    sg_reader_fail (reader, SG_ERROR_UNSUPPORTED, record->start,
                    /* Translators: the version of the file, then the newest that can be read. */
                    _ ("it goes on in BGV version %u.%u, and Seaglass reads 1.0 to %u.0"),
                    header[4], header[5], SG_BGV_NEWEST_MAJOR);

  if (!sg_reader_is_ok (reader))
    return;

  sg_bgv_skipper_restart (&self->skipper, header[4]);
  self->is_layout_in_doubt = header[4] == 2;
  record->stream = record->start;
  record->properties_start = record->properties_end = 0;
}

static gboolean
fits_layout (SgBgvScanner *self, SgReader *reader, guint64 start, guint layout)
{
  self->skipper.layout = layout;
  g_clear_error (&reader->error);
  sg_reader_seek (reader, start);

  for (guint n_left = sg_bgv_skip_graph_head (&self->skipper);
       n_left > 0 && sg_reader_is_ok (reader); n_left--)
    sg_bgv_skip_node (&self->skipper);
  sg_bgv_skip_blocks (&self->skipper);

  sg_bgv_skipper_roll_back (&self->skipper);
  return sg_reader_is_ok (reader);
}

/* Some writers of version 2 keep the layout of version 1, and only trying a graph tells. */
static void
resolve_layout (SgBgvScanner *self, SgReader *reader)
{
  guint64 start = sg_reader_tell (reader);

  if (!fits_layout (self, reader, start, 2))
    {
      g_autoptr (GError) first_error = g_steal_pointer (&reader->error);

      if (!fits_layout (self, reader, start, 1) &&
          !g_error_matches (reader->error, SG_ERROR, SG_ERROR_TRUNCATED))
        {
          g_clear_error (&reader->error);
          sg_reader_take_error (reader, g_steal_pointer (&first_error));
        }
    }

  self->is_layout_in_doubt = !sg_reader_is_ok (reader);
  sg_reader_seek (reader, start);
}

static void
scan_graph_head (SgBgvScanner *self, SgReader *reader)
{
  if (self->is_layout_in_doubt)
    resolve_layout (self, reader);

  self->finding.n_nodes = self->n_nodes_left = sg_bgv_skip_graph_head (&self->skipper);
  self->finding.n_edges = 0;
  self->is_in_graph = sg_reader_is_ok (reader);
}

static void
scan_graph_rest (SgBgvScanner *self, SgReader *reader)
{
  while (self->n_nodes_left > 0)
    {
      guint n_edges = sg_bgv_skip_node (&self->skipper);

      if (!settle (self, reader))
        return;

      self->finding.n_edges += n_edges;
      if (--self->n_nodes_left % NODES_PER_PUBLICATION == 0)
        publish (self, reader);
    }

  sg_bgv_skip_blocks (&self->skipper);
  self->is_in_graph = !settle (self, reader);
}

/* Returns FALSE if there is none to begin. */
static gboolean
begin_record (SgBgvScanner *self, SgReader *reader)
{
  guint8 tag;

  if (self->offset == 0)
    check_format (self, reader);
  if (sg_reader_read_some (reader, &tag, 1) == 0)
    return FALSE;

  self->finding.tag = tag;
  self->finding.record.start = self->offset;

  if (tag == SG_BGV_RECORD_HEADER)
    scan_header (self, reader);
  else if (tag == SG_BGV_RECORD_GROUP)
    sg_bgv_skip_group (&self->skipper);
  else if (tag == SG_BGV_RECORD_GRAPH)
    scan_graph_head (self, reader);
  else if (tag == SG_BGV_RECORD_PROPERTIES)
    sg_bgv_skip_properties (&self->skipper);
  else if (tag != SG_BGV_RECORD_CLOSE)
    sg_reader_fail (reader, SG_ERROR_DAMAGED, self->offset, _ ("there is no kind of record %u"),
                    tag);

  return settle (self, reader);
}

const SgBgvFinding *
sg_bgv_scanner_next (SgBgvScanner *self, SgReader *reader)
{
  SgBgvRecord *record = &self->finding.record;

  self->skipper.reader = reader;
  sg_reader_seek (reader, self->offset);

  if (!self->is_in_graph && !begin_record (self, reader))
    return NULL;
  if (self->is_in_graph)
    scan_graph_rest (self, reader);

  publish (self, reader);
  if (!sg_reader_is_ok (reader))
    return NULL;

  record->end = self->offset;
  record->layout = self->skipper.layout;
  if (self->finding.tag == SG_BGV_RECORD_PROPERTIES && record->properties_end == 0)
    {
      record->properties_start = record->start;
      record->properties_end = record->end;
    }

  return &self->finding;
}
