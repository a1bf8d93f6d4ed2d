#include "config.h"

#include "parser/dot/sg-dot-label.h"

#include <string.h>

#define MAX_ENTITY_LENGTH 10
#define MAX_PORT_TEXT_CHARS 64
#define SEPARATOR " | "

/* So that a short label cannot become a huge one. */
#define MAX_EXPANSIONS 4
#define MAX_EXPANSION_CHARS 200

typedef struct
{
  const SgDotLabelOptions *options;
  SgArena *arena;
  GString *text;  /* with newlines */
  GString *field; /* or cell: what has not yet joined the text */
  const char *port;
  guint n_expansions;
} Reading;

static gunichar
find_entity (const char *name)
{
  static const struct
  {
    const char *name;
    gunichar character;
  } entities[] = {
    { "amp", '&' },       { "lt", '<' },       { "gt", '>' },      { "quot", '"' },
    { "apos", '\'' },     { "nbsp", ' ' },     { "larr", 0x2190 }, { "uarr", 0x2191 },
    { "rarr", 0x2192 },   { "darr", 0x2193 },  { "le", 0x2264 },   { "ge", 0x2265 },
    { "ne", 0x2260 },     { "times", 0xd7 },   { "middot", 0xb7 }, { "hellip", 0x2026 },
    { "ndash", 0x2013 },  { "mdash", 0x2014 }, { "alpha", 0x3b1 }, { "beta", 0x3b2 },
    { "epsilon", 0x3b5 }, { "lambda", 0x3bb }, { "phi", 0x3c6 },   { "empty", 0x2205 },
  };
  gboolean is_hex = name[0] == '#' && g_ascii_tolower (name[1]) == 'x';
  guint64 number;

  if (name[0] == '#' &&
      g_ascii_string_to_unsigned (name + 1 + is_hex, is_hex ? 16 : 10, 1, 0x10ffff, &number, NULL))
    return g_unichar_validate (number) ? number : 0;

  for (guint i = 0; i < G_N_ELEMENTS (entities); i++)
    if (g_str_equal (name, entities[i].name))
      return entities[i].character;

  return 0;
}

/* This and the other readers return the last byte that they have used. */
static const char *
read_character (Reading *self, const char *at)
{
  const char *end = *at == '&' ? memchr (at, ';', strnlen (at, MAX_ENTITY_LENGTH)) : NULL;
  g_autofree char *name = end != NULL ? g_strndup (at + 1, end - at - 1) : NULL;
  gunichar character = name != NULL ? find_entity (name) : 0;

  if (character == 0)
    {
      g_string_append_c (self->field, *at == '\t' ? ' ' : *at);
      return at;
    }

  g_string_append_unichar (self->field, character);
  return end;
}

static const char *
cut (SgArena *arena, const char *text, guint max_chars)
{
  const char *end = text;

  for (guint i = 0; i < max_chars && *end != '\0' && *end != '\n'; i++)
    end = g_utf8_next_char (end);

  return sg_arena_add_text (arena, text, end - text);
}

static const char *
read_escape (Reading *self, const char *at)
{
  const char *name = *at == 'N'   ? self->options->object_name
                     : *at == 'G' ? self->options->graph_name
                                  : NULL;

  if (*at == 'n' || *at == 'l' || *at == 'r')
    g_string_append_c (self->field, '\n');
  else if (name != NULL && self->n_expansions++ < MAX_EXPANSIONS)
    g_string_append (self->field, cut (self->arena, name, MAX_EXPANSION_CHARS));
  else
    g_string_append_c (self->field, *at);

  return at;
}

static gboolean
is_at_line_start (const GString *text)
{
  return text->len == 0 || text->str[text->len - 1] == '\n';
}

static void
end_field (Reading *self, gboolean ends_line)
{
  const char *port = g_steal_pointer (&self->port);
  const char *words = self->field->str + strspn (self->field->str, " \n");
  gboolean has_break = is_at_line_start (self->field);

  g_strchomp (self->field->str);
  if (port != NULL && self->options->ports != NULL)
    g_hash_table_insert (self->options->ports, (gpointer) port,
                         (gpointer) cut (self->arena, words, MAX_PORT_TEXT_CHARS));

  if (*words != '\0' && (port == NULL || !self->options->omits_ports))
    {
      if (!is_at_line_start (self->text))
        g_string_append_printf (self->text, "%s%s", SEPARATOR, words);
      else
        g_string_append (self->text, self->field->str);
      ends_line |= has_break && self->options->kind == SG_DOT_LABEL_RECORD;
    }

  if (ends_line)
    g_string_append_c (self->text, '\n');
  g_string_truncate (self->field, 0);
}

static const char *
read_port (Reading *self, const char *at)
{
  gsize length = strcspn (at + 1, ">");
  g_autofree char *name = g_strndup (at + 1, length);

  self->port = sg_arena_strdup (self->arena, g_strstrip (name));
  return at + length + (at[length + 1] != '\0');
}

static void
read_escaped (Reading *self, const char *label)
{
  gboolean is_record = self->options->kind == SG_DOT_LABEL_RECORD;
  gboolean is_vertical = self->options->is_sideways;

  for (const char *at = label; *at != '\0'; at++)
    if (*at == '\\' && at[1] != '\0')
      at = read_escape (self, at + 1);
    else if (is_record && (*at == '{' || *at == '}' || *at == '|'))
      {
        end_field (self, *at == '|' ? is_vertical : *at == '{' && !is_vertical);
        is_vertical ^= *at != '|';
      }
    else if (is_record && *at == '<')
      at = read_port (self, at);
    else if (!is_record || !g_ascii_isspace (*at) || self->field->len > 0)
      at = read_character (self, at);
}

static gboolean
is_tag (const char *tag, const char *name)
{
  return g_str_has_prefix (tag, name) && !g_ascii_isalpha (tag[strlen (name)]);
}

/* Of all that a tag may say, only its port is looked at. */
static const char *
read_tag (Reading *self, const char *at)
{
  const char *closer = g_str_has_prefix (at, "<!--") ? "-->" : ">";
  const char *end = strstr (at, closer);
  gsize length = end != NULL ? end - at + strlen (closer) : strlen (at);
  g_autofree char *tag = g_ascii_strdown (at + 1, (gssize) length - 1);
  const char *port = strstr (tag, "port=");

  if (is_tag (tag, "br"))
    g_string_append_c (self->field, '\n');
  else if (is_tag (tag, "/td") || is_tag (tag, "/tr"))
    end_field (self, is_tag (tag, "/tr"));
  else if (is_tag (tag, "td") && port != NULL && port[strlen ("port=")] != '\0')
    {
      gsize start = port - tag + strlen ("port=\"");

      self->port = sg_arena_add_text (self->arena, at + 1 + start, strcspn (tag + start, "\"'"));
    }

  return at + length - 1;
}

static void
read_html (Reading *self, const char *label)
{
  for (const char *at = label; *at != '\0'; at++)
    if (*at == '<')
      at = read_tag (self, at);
    else if (!g_ascii_isspace (*at))
      at = read_character (self, at);
    else if (!is_at_line_start (self->field) && self->field->str[self->field->len - 1] != ' ')
      g_string_append_c (self->field, ' ');
}

GPtrArray *
sg_dot_label_read (const char *label, const SgDotLabelOptions *options, SgArena *arena)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GString) field = g_string_new (NULL);
  Reading reading = { options, arena, text, field };
  GPtrArray *lines = g_ptr_array_new ();

  (options->kind == SG_DOT_LABEL_HTML ? read_html : read_escaped) (&reading, label);
  end_field (&reading, TRUE);

  for (char *line = text->str, *end; (end = strchr (line, '\n')) != NULL; line = end + 1)
    {
      *end = '\0';
      if (*g_strchomp (line) != '\0')
        g_ptr_array_add (lines, (gpointer) sg_arena_add_text (arena, line, strlen (line)));
    }

  return lines;
}
