#include "config.h"

#include "util/sg-json-writer.h"

#include "util/sg-parallel.h"
#include "util/sg-text.h"

#define FLUSH_SIZE 65536
#define N_SLICES 8
#define SLICE_LENGTH 1024

struct _SgJsonWriter
{
  FILE *stream; /* NULL while it holds a slice of another's array */
  GString *buffer;
  GString *closers; /* of the open objects and arrays, innermost last */
  gboolean needs_comma;
};

SgJsonWriter *
sg_json_writer_new (FILE *stream)
{
  SgJsonWriter *self = g_new0 (SgJsonWriter, 1);

  self->stream = stream;
  self->buffer = g_string_new (NULL);
  self->closers = g_string_new (NULL);
  return self;
}

void
sg_json_writer_free (SgJsonWriter *self)
{
  g_string_free (self->buffer, TRUE);
  g_string_free (self->closers, TRUE);
  g_free (self);
}

/* A failure stays in the stream's error flag, for its owner to find. */
static void
flush (SgJsonWriter *self)
{
  fwrite (self->buffer->str, 1, self->buffer->len, self->stream);
  g_string_truncate (self->buffer, 0);
}

static void
append_quoted (GString *out, const char *text)
{
  g_autofree char *repaired = NULL;

  if (!g_utf8_validate (text, -1, NULL))
    text = repaired = g_utf8_make_valid (text, -1);

  g_string_append_c (out, '"');
  for (const guchar *p = (const guchar *) text; *p != '\0'; p++)
    {
      gboolean is_c1_control = p[0] == 0xc2 && p[1] < 0xa0;

      if (*p == '"' || *p == '\\')
        g_string_append_printf (out, "\\%c", *p);
      else if (*p == '\n')
        g_string_append (out, "\\n");
      else if (*p < 0x20 || *p == 0x7f)
        g_string_append_printf (out, "\\u%04x", *p);
      else if (is_c1_control)
        g_string_append_printf (out, "\\u%04x", *++p);
      else
        g_string_append_c (out, *p);
    }
  g_string_append_c (out, '"');
}

static void
append_separator (GString *out, char separator)
{
  g_string_append_c (out, separator);
  g_string_append_c (out, ' ');
}

static GString *
begin_item (SgJsonWriter *self, const char *key)
{
  if (self->buffer->len >= FLUSH_SIZE && self->stream != NULL)
    flush (self);

  if (self->needs_comma)
    append_separator (self->buffer, ',');
  self->needs_comma = TRUE;

  if (key != NULL)
    {
      append_quoted (self->buffer, key);
      append_separator (self->buffer, ':');
    }

  return self->buffer;
}

static void
begin_container (SgJsonWriter *self, const char *key, char opener, char closer)
{
  g_string_append_c (begin_item (self, key), opener);
  g_string_append_c (self->closers, closer);
  self->needs_comma = FALSE;
}

void
sg_json_begin_object (SgJsonWriter *self, const char *key)
{
  begin_container (self, key, '{', '}');
}

void
sg_json_begin_array (SgJsonWriter *self, const char *key)
{
  begin_container (self, key, '[', ']');
}

void
sg_json_end (SgJsonWriter *self)
{
  gsize depth = self->closers->len;

  g_return_if_fail (depth > 0);

  g_string_append_c (self->buffer, self->closers->str[depth - 1]);
  g_string_truncate (self->closers, depth - 1);
  self->needs_comma = depth > 1;

  if (depth == 1)
    {
      g_string_append_c (self->buffer, '\n');
      flush (self);
    }
}

typedef struct
{
  SgJsonItemFunc add_item;
  gconstpointer user_data;
  guint first;
  guint n_items;
  FILE *stream;
  GString *texts[2][N_SLICES]; /* one set is written out while the other is filled */
} Slices;

static void
write_slices (GString *const *texts, FILE *stream)
{
  for (guint i = 0; i < N_SLICES; i++)
    {
      fwrite (texts[i]->str, 1, texts[i]->len, stream);
      g_string_truncate (texts[i], 0);
    }
}

static void
write_or_fill_slice (guint task, gpointer data)
{
  const Slices *slices = data;
  guint set = slices->first / (N_SLICES * SLICE_LENGTH) % 2;
  guint first = slices->first + (task - 1) * SLICE_LENGTH;

  if (task == 0)
    write_slices (slices->texts[!set], slices->stream);
  else
    {
      /* The copy keeps threads from writing to the same cache line. */
      GString text = *slices->texts[set][task - 1];
      g_autoptr (GString) closers = g_string_new ("]");
      SgJsonWriter writer = { NULL, &text, closers, first > 0 };

      for (guint i = first; i < MIN (first + SLICE_LENGTH, slices->n_items); i++)
        slices->add_item (&writer, i, slices->user_data);
      *slices->texts[set][task - 1] = text;
    }
}

void
sg_json_add_array (SgJsonWriter *self,
                   const char *key,
                   guint n_items,
                   SgJsonItemFunc add_item,
                   gconstpointer user_data)
{
  Slices slices = { add_item, user_data, 0, n_items, self->stream };

  for (guint i = 0; i < 2 * N_SLICES; i++)
    slices.texts[i % 2][i / 2] = g_string_new (NULL);

  sg_json_begin_array (self, key);
  flush (self);

  /* The last turn only writes. */
  for (; slices.first < n_items + N_SLICES * SLICE_LENGTH; slices.first += N_SLICES * SLICE_LENGTH)
    sg_parallel_run (slices.first < n_items ? 1 + N_SLICES : 1, write_or_fill_slice, &slices);

  sg_json_end (self);

  for (guint i = 0; i < 2 * N_SLICES; i++)
    g_string_free (slices.texts[i % 2][i / 2], TRUE);
}

void
sg_json_add_string (SgJsonWriter *self, const char *key, const char *text)
{
  if (text != NULL)
    append_quoted (begin_item (self, key), text);
  else
    g_string_append (begin_item (self, key), "null");
}

void
sg_json_add_integer (SgJsonWriter *self, const char *key, gint64 number)
{
  GString *out = begin_item (self, key);

  /* The quicker way, for what a double holds exactly. */
  if (number == (gint32) number)
    sg_text_append_coordinate (out, number);
  else
    g_string_append_printf (out, "%" G_GINT64_FORMAT, number);
}

void
sg_json_add_boolean (SgJsonWriter *self, const char *key, gboolean truth)
{
  g_string_append (begin_item (self, key), truth ? "true" : "false");
}

void
sg_json_add_coordinate (SgJsonWriter *self, const char *key, double number)
{
  sg_text_append_coordinate (begin_item (self, key), number);
}

void
sg_json_add_point (SgJsonWriter *self, const char *key, double x, double y)
{
  char text[2 * SG_COORDINATE_SIZE + 4] = "[";
  char *end = sg_text_write_coordinate (text + 1, x);

  *end++ = ',';
  *end++ = ' ';
  end = sg_text_write_coordinate (end, y);
  *end++ = ']';
  g_string_append_len (begin_item (self, key), text, end - text);
}

void
sg_json_add_literal (SgJsonWriter *self, const char *key, const char *literal)
{
  g_string_append (begin_item (self, key), literal);
}
