#include "config.h"

#include "model/pass/sg-rules.h"

#include <glib/gi18n.h>
#include <string.h>

#include "util/sg-atomic-file.h"
#include "util/sg-error.h"
#include "util/sg-text.h"

/*   line     = "#" comment | "seaglass-rules" VERSION | ["off"] action [argument] query
 *   argument = word | quoted */

#define HEADER "seaglass-rules"
#define VERSION 1
#define MAX_QUOTED_CHARS 40

static const char *const action_words[SG_N_RULE_ACTIONS] = {
  [SG_RULE_HIDE] = "hide", [SG_RULE_BYPASS] = "bypass", [SG_RULE_CHIP] = "chip",
  [SG_RULE_FOLD] = "fold", [SG_RULE_LABEL] = "label",   [SG_RULE_COLOUR] = "colour",
};

static const char *
skip_blanks (const char *text)
{
  while (g_unichar_isspace (g_utf8_get_char (text)))
    text = g_utf8_next_char (text);

  return text;
}

static char *
take_word (const char **next)
{
  const char *start = *next, *end = start;

  while (*end != '\0' && !g_unichar_isspace (g_utf8_get_char (end)))
    end = g_utf8_next_char (end);

  *next = skip_blanks (end);
  return g_strndup (start, end - start);
}

static gboolean
take_keyword (const char **next, const char *keyword)
{
  const char *rest = *next;
  g_autofree char *word = take_word (&rest);

  if (g_ascii_strcasecmp (word, keyword) != 0)
    return FALSE;

  *next = rest;
  return TRUE;
}

/* The marks that close a quotation which begins with @opener, or NULL if none does. */
static const char *
find_closers (gunichar opener)
{
  static const char *const families[] = { "\"", "'", "“”„", "‘’‚" };

  for (guint i = 0; opener != '\0' && i < G_N_ELEMENTS (families); i++)
    if (g_utf8_strchr (families[i], -1, opener) != NULL)
      return families[i];

  return NULL;
}

static char *
take_argument (const char **next, GError **error)
{
  const char *closers = find_closers (g_utf8_get_char (*next));
  g_autoptr (GString) text = NULL;

  if (closers == NULL)
    return take_word (next);

  text = g_string_new (NULL);
  for (const char *p = g_utf8_next_char (*next); *p != '\0'; p = g_utf8_next_char (p))
    {
      if (g_utf8_strchr (closers, -1, g_utf8_get_char (p)) != NULL)
        {
          *next = skip_blanks (g_utf8_next_char (p));
          return g_string_free (g_steal_pointer (&text), FALSE);
        }

      if (p[0] == '\\' && (p[1] == '\\' || p[1] == '"' || p[1] == '\''))
        p++;
      g_string_append_unichar (text, g_utf8_get_char (p));
    }

  g_set_error (error, SG_ERROR, SG_ERROR_INVALID, _ ("A quotation mark is never closed"));
  return NULL;
}

static gboolean
take_action (const char **next, SgRuleAction *action, GError **error)
{
  g_autofree char *word = NULL;
  g_autofree char *shown = NULL;

  for (*action = 0; *action < SG_N_RULE_ACTIONS; (*action)++)
    if (take_keyword (next, action_words[*action]) ||
        (*action == SG_RULE_COLOUR && take_keyword (next, "color")))
      return TRUE;

  word = take_word (next);
  shown = sg_text_to_line (word, MAX_QUOTED_CHARS);
  g_set_error (error, SG_ERROR, SG_ERROR_INVALID,
               /* Translators: the names of the actions are typed as they are. */
               _ ("“%s” is no action: choose hide, bypass, chip, fold, label or colour"), shown);
  return FALSE;
}

static SgRule *
parse_rule (const char *next, GError **error)
{
  gboolean is_on = !take_keyword (&next, "off");
  g_autofree char *argument = NULL;
  SgRuleAction action;

  if (!take_action (&next, &action, error) || (sg_rule_action_get_default (action) != NULL &&
                                               (argument = take_argument (&next, error)) == NULL))
    return NULL;

  return sg_rule_new (action, argument, next, is_on, error);
}

static gboolean
check_version (const char *text, GError **error)
{
  guint64 version;

  if (!g_ascii_string_to_unsigned (text, 10, 1, G_MAXUINT, &version, NULL))
    g_set_error (error, SG_ERROR, SG_ERROR_INVALID, _ ("A version number must follow “%s”"),
                 HEADER);
  else if (version > VERSION)
    g_set_error (error, SG_ERROR, SG_ERROR_UNSUPPORTED,
                 _ ("These rules are of version %u, and this Seaglass reads up to version %d"),
                 (guint) version, VERSION);
  else
    return TRUE;

  return FALSE;
}

static gboolean
parse_line (const char *start, gsize length, GPtrArray *rules, GError **error)
{
  g_autofree char *typed = NULL;
  g_autofree char *line = NULL;
  const char *next;
  SgRule *rule;

  if (!g_utf8_validate_len (start, length, NULL))
    {
      g_set_error (error, SG_ERROR, SG_ERROR_FORMAT,
                   _ ("This is not UTF-8 text; save the file with the encoding UTF-8"));
      return FALSE;
    }

  typed = g_strndup (start, length);
  next = line = sg_text_trim (typed);
  if (*next == '\0' || *next == '#')
    return TRUE;
  if (take_keyword (&next, HEADER))
    return check_version (next, error);

  rule = parse_rule (next, error);
  if (rule != NULL)
    g_ptr_array_add (rules, rule);

  return rule != NULL;
}

SgRules *
sg_rules_from_text (const char *text, gssize length, const char *name, GError **error)
{
  g_autoptr (GPtrArray) rules = g_ptr_array_new_with_free_func ((GDestroyNotify) sg_rule_unref);
  const char *end = text + (length < 0 ? strlen (text) : (gsize) length);
  SgRules *self;

  for (guint number = 1; text < end && rules->len <= SG_MAX_RULES; number++)
    {
      const char *stop = text;

      while (stop < end && *stop != '\n' && *stop != '\r')
        stop++;

      if (!parse_line (text, stop - text, rules, error))
        {
          /* Translators: a file's name and a line in it. What is wrong there follows. */
          g_prefix_error (error, _ ("%s, line %u: "), name, number);
          return NULL;
        }

      text = stop + (end - stop >= 2 && stop[0] == '\r' && stop[1] == '\n' ? 2 : stop < end);
    }

  self = sg_rules_new ((SgRule *const *) rules->pdata, rules->len, error);
  if (self == NULL)
    g_prefix_error (error, "%s: ", name);

  return self;
}

char *
sg_rules_to_text (const SgRules *self)
{
  GString *text = g_string_new (HEADER " " G_STRINGIFY (VERSION) "\n");

  for (guint i = 0; i < sg_rules_get_length (self); i++)
    {
      const SgRule *rule = sg_rules_get (self, i);

      g_string_append_printf (text, "%s%s ", rule->is_on ? "" : "off ", action_words[rule->action]);
      if (rule->action == SG_RULE_LABEL)
        {
          g_autoptr (GString) escaped = g_string_new (rule->argument);

          g_string_replace (escaped, "\\", "\\\\", 0);
          g_string_replace (escaped, "\"", "\\\"", 0);
          g_string_append_printf (text, "\"%s\" ", escaped->str);
        }
      else if (rule->action == SG_RULE_COLOUR)
        {
          g_string_append_printf (text, "%s ", rule->argument);
        }
      g_string_append_printf (text, "%s\n", rule->query_text);
    }

  return g_string_free (text, FALSE);
}

SgRules *
sg_rules_load (const char *path, GCancellable *cancellable, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInputStream) stream = g_file_read (file, cancellable, error);
  g_autofree char *name = g_filename_display_name (path);
  g_autofree char *text = g_malloc (SG_MAX_RULES_SIZE + 1);
  gsize length;

  if (stream == NULL)
    return NULL;

  if (!g_input_stream_read_all (G_INPUT_STREAM (stream), text, SG_MAX_RULES_SIZE + 1, &length,
                                cancellable, error))
    {
      g_prefix_error (error, "%s: ", name);
      return NULL;
    }

  if (length > SG_MAX_RULES_SIZE)
    {
      /* Translators: %s is a file's name. */
      g_set_error (error, SG_ERROR, SG_ERROR_LIMIT, _ ("%s is too large for a file of rules"),
                   name);
      return NULL;
    }

  return sg_rules_from_text (text, (gssize) length, name, error);
}

gboolean
sg_rules_save (const SgRules *self, const char *path, GError **error)
{
  g_autofree char *text = sg_rules_to_text (self);

  return sg_atomic_file_save (path, text, strlen (text), error);
}
