#include "config.h"

#include "parser/dot/sg-dot-split.h"

#include "parser/sg-format.h"

#define BLANKS "(?:\\xEF\\xBB\\xBF|\\s|(?://|#)[^\\n]*+|/\\*.*?(?:\\*/|\\z))*+"

enum
{
  IN_CODE,
  AFTER_SLASH,
  IN_LINE_COMMENT,
  IN_COMMENT,
  AFTER_STAR,
  IN_STRING,
  AFTER_BACKSLASH,
  IN_HTML,
};

static gboolean
feed_code (SgDotSplitter *self, guint8 byte)
{
  self->place = byte == '/'   ? AFTER_SLASH
                : byte == '#' ? IN_LINE_COMMENT
                : byte == '"' ? IN_STRING
                : byte == '<' ? IN_HTML
                              : IN_CODE;
  self->n_angles = 1;
  self->n_braces += byte == '{';
  self->has_begun |= g_ascii_isgraph (byte) && byte != '/' && byte != '#' && byte != ';';

  if (byte != '}' || (self->n_braces > 0 && --self->n_braces > 0))
    return FALSE;

  self->has_begun = FALSE;
  return TRUE;
}

gboolean
sg_dot_splitter_feed (SgDotSplitter *self, guint8 byte)
{
  self->n_newlines += byte == '\n';

  switch (self->place)
    {
    case AFTER_SLASH:
      if (byte != '/' && byte != '*')
        return feed_code (self, byte);
      self->place = byte == '/' ? IN_LINE_COMMENT : IN_COMMENT;
      break;
    case IN_LINE_COMMENT:
      self->place = byte == '\n' ? IN_CODE : IN_LINE_COMMENT;
      break;
    case IN_COMMENT:
    case AFTER_STAR:
      self->place = self->place == AFTER_STAR && byte == '/' ? IN_CODE
                    : byte == '*'                            ? AFTER_STAR
                                                             : IN_COMMENT;
      break;
    case IN_STRING:
      self->place = byte == '"' ? IN_CODE : byte == '\\' ? AFTER_BACKSLASH : IN_STRING;
      break;
    case AFTER_BACKSLASH:
      self->place = IN_STRING;
      break;
    case IN_HTML:
      self->n_angles += (byte == '<') - (byte == '>');
      self->place = self->n_angles > 0 ? IN_HTML : IN_CODE;
      break;
    default:
      return feed_code (self, byte);
    }

  return FALSE;
}

/* Prose and Mermaid may begin with “graph” too. A licence may fill all of the head. */
gboolean
sg_dot_sniff (const guint8 *head, gsize size)
{
  static GRegex *opening;
  g_autoptr (GMatchInfo) match = NULL;
  int keyword = -1;

  if (g_once_init_enter (&opening))
    g_once_init_leave (&opening,
                       g_regex_new ("\\A" BLANKS "(?:((?:strict\\b" BLANKS
                                    ")?(?:digraph\\b|graph\\b" BLANKS "[-.\\w\\x80-\\xff]*+" BLANKS
                                    "[{\"<]))|\\z)",
                                    G_REGEX_RAW | G_REGEX_CASELESS | G_REGEX_DOTALL, 0, NULL));

  if (!g_regex_match_full (opening, (const char *) head, (gssize) size, 0, 0, &match, NULL))
    return FALSE;

  g_match_info_fetch_pos (match, 1, &keyword, NULL);
  return keyword >= 0 || size == SG_FORMAT_HEAD_SIZE;
}
