#include "config.h"

#include "model/search/sg-query-private.h"

#include <string.h>

#define DOUBLE_QUOTES "\"“”„‟«»″＂"
#define SINGLE_QUOTES "'‘’‚‛‹›′`´＇"

typedef struct
{
  GString *text;
  GArray *columns;
  guint column;
  const char *closers; /* within a quotation */
  char quote;
} Tidier;

static const struct
{
  const char *typed; /* any one of these */
  const char *plain;
} spellings[] = {
  { "‐‑‒–—−", "-" }, { "≤⩽", "<=" }, { "≥⩾", ">=" }, { "≠", "!=" }, { "∼˜", "~" }, { "ˆ", "^" },
};

static gboolean
is_one_of (gunichar c, const char *characters)
{
  return g_utf8_strchr (characters, -1, c) != NULL;
}

static void
put (Tidier *self, gunichar c)
{
  g_string_append_unichar (self->text, c);
  g_array_append_val (self->columns, self->column);
}

static gboolean
is_at_word_start (const Tidier *self)
{
  const char *text = self->text->str;
  gsize length = self->text->len;

  return length == 0 || strchr (" (-:&|" SG_QUERY_OPERATOR_CHARACTERS, text[length - 1]) != NULL;
}

static void
put_unquoted (Tidier *self, gunichar c)
{
  gboolean is_double = is_one_of (c, DOUBLE_QUOTES);

  if ((is_double || is_one_of (c, SINGLE_QUOTES)) && is_at_word_start (self))
    {
      /* Plain marks close only on themselves, so that they can enclose the others. */
      self->quote = is_double ? '"' : '\'';
      if (c == (gunichar) self->quote)
        self->closers = is_double ? "\"" : "'";
      else
        self->closers = is_double ? DOUBLE_QUOTES : SINGLE_QUOTES;

      put (self, self->quote);
      return;
    }

  for (guint i = 0; i < G_N_ELEMENTS (spellings); i++)
    if (is_one_of (c, spellings[i].typed))
      {
        for (const char *p = spellings[i].plain; *p != '\0'; p++)
          put (self, *p);
        return;
      }

  /* East Asian keyboards give a wide form of each ASCII character. */
  if (c >= 0xff01 && c <= 0xff5e)
    c -= 0xff01 - '!';

  put (self, g_unichar_isspace (c) ? ' ' : c);
}

char *
sg_query_tidy (const char *typed, GArray *columns)
{
  Tidier self = { g_string_new (NULL), columns };
  gboolean is_escaped = FALSE;

  for (const char *p = typed; *p != '\0'; p = g_utf8_next_char (p), self.column++)
    {
      gunichar c = g_utf8_get_char (p);
      GUnicodeType type = g_unichar_type (c);

      if (type == G_UNICODE_FORMAT)
        continue;

      if (self.closers == NULL)
        {
          put_unquoted (&self, c);
        }
      else if (!is_escaped && is_one_of (c, self.closers))
        {
          put (&self, self.quote);
          self.closers = NULL;
        }
      else
        {
          put (&self, type == G_UNICODE_SPACE_SEPARATOR ? ' ' : c);
          is_escaped = !is_escaped && c == '\\';
        }
    }

  g_array_append_val (columns, self.column);
  return g_string_free (self.text, FALSE);
}

char *
sg_query_write_equality (const char *key, const char *value)
{
  g_autoptr (GString) escaped = g_string_new (value);

  if (g_regex_match_simple ("^[A-Za-z0-9_$.]+\\z", value, 0, 0))
    return g_strdup_printf ("%s=%s", key, value);

  g_string_replace (escaped, "\"", "\\\"", 0);
  return g_strdup_printf ("%s=\"%s\"", key, escaped->str);
}
