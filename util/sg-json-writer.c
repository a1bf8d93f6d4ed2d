#include "config.h"

#include "util/sg-json-writer.h"

#include "util/sg-text.h"

#define FLUSH_SIZE 65536

struct _SgJsonWriter
{
  FILE *stream;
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

static GString *
begin_item (SgJsonWriter *self, const char *key)
{
  if (self->buffer->len >= FLUSH_SIZE)
    flush (self);

  if (self->needs_comma)
    g_string_append (self->buffer, ", ");
  self->needs_comma = TRUE;

  if (key != NULL)
    {
      append_quoted (self->buffer, key);
      g_string_append (self->buffer, ": ");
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
  g_string_append_printf (begin_item (self, key), "%" G_GINT64_FORMAT, number);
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
sg_json_add_literal (SgJsonWriter *self, const char *key, const char *literal)
{
  g_string_append (begin_item (self, key), literal);
}
