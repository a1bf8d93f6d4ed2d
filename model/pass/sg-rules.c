#include "config.h"

#include "model/pass/sg-rules.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/color/sg-coloring.h"
#include "util/sg-error.h"
#include "util/sg-text.h"

struct _SgRules
{
  GPtrArray *rules;
};

static const struct
{
  const char *name;
  SgColor hue;
} colours[] = {
  { "red", SG_RED },     { "orange", SG_ORANGE }, { "yellow", SG_YELLOW }, { "green", SG_GREEN },
  { "teal", SG_TEAL },   { "blue", SG_BLUE },     { "purple", SG_PURPLE }, { "pink", SG_PINK },
  { "brown", SG_BROWN }, { "grey", SG_GRAY },     { "gray", SG_GRAY },
};

static gboolean
parse_colour (const char *text, SgColor *hue, GError **error)
{
  guint64 rgb;

  for (guint i = 0; i < G_N_ELEMENTS (colours); i++)
    if (g_ascii_strcasecmp (text, colours[i].name) == 0)
      {
        *hue = colours[i].hue;
        return TRUE;
      }

  if (text[0] == '#' && strlen (text) == strlen ("#rrggbb") &&
      g_ascii_string_to_unsigned (text + 1, 16, 0, 0xffffff, &rgb, NULL))
    {
      *hue = rgb;
      return TRUE;
    }

  g_set_error (
      error, SG_ERROR, SG_ERROR_INVALID,
      /* Translators: the names of the colours are typed as they are. */
      _ ("“%s” is no colour: choose red, orange, yellow, green, teal, blue, purple, pink, brown, grey or #RRGGBB"),
      text);
  return FALSE;
}

static gboolean
check_template (const char *text, GError **error)
{
  if (*text == '\0')
    g_set_error (error, SG_ERROR, SG_ERROR_INVALID, _ ("The label is empty"));
  else if (strlen (text) > SG_MAX_TEMPLATE_LENGTH)
    g_set_error (error, SG_ERROR, SG_ERROR_LIMIT, _ ("The label is too long"));
  else
    return TRUE;

  return FALSE;
}

/* A query would take it for words to seek, and silently find nothing. */
static gboolean
has_comment (const char *query)
{
  char quote = '\0';

  for (const char *p = query; *p != '\0'; p++)
    if (quote != '\0' && p[0] == '\\' && p[1] != '\0')
      p++;
    else if (*p == quote)
      quote = '\0';
    else if (quote == '\0' && (*p == '"' || *p == '\''))
      quote = *p;
    else if (quote == '\0' && *p == '#' && p > query && g_ascii_isspace (p[-1]))
      return TRUE;

  return FALSE;
}

static char *
make_line (const char *typed)
{
  return g_strdelimit (sg_text_trim (typed), "\r\n", ' ');
}

SgRule *
sg_rule_new (SgRuleAction action,
             const char *argument,
             const char *query,
             gboolean is_on,
             GError **error)
{
  g_autoptr (SgRule) self = g_atomic_rc_box_new0 (SgRule);

  self->action = action;
  self->is_on = is_on != FALSE;
  self->argument = make_line (sg_rule_action_get_default (action) != NULL ? argument : "");
  self->query_text = make_line (query);

  if ((action == SG_RULE_COLOUR && !parse_colour (self->argument, &self->hue, error)) ||
      (action == SG_RULE_LABEL && !check_template (self->argument, error)))
    return NULL;

  if (has_comment (self->query_text))
    {
      g_set_error (error, SG_ERROR, SG_ERROR_INVALID,
                   _ ("A comment needs a line of its own; to seek a “#”, quote it"));
      return NULL;
    }

  self->query = sg_query_parse (self->query_text, NULL, error);
  if (self->query == NULL)
    /* Translators: what is wrong with the query follows. */
    g_prefix_error (error, "%s", _ ("In the query: "));

  return self->query != NULL ? g_steal_pointer (&self) : NULL;
}

SgRule *
sg_rule_ref (SgRule *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_rule (gpointer data)
{
  SgRule *self = data;

  g_free (self->argument);
  g_free (self->query_text);
  g_clear_pointer (&self->query, sg_query_unref);
}

void
sg_rule_unref (SgRule *self)
{
  g_atomic_rc_box_release_full (self, clear_rule);
}

static gboolean
is_twin (gconstpointer left, gconstpointer right)
{
  const SgRule *a = left, *b = right;

  return a->action == b->action && g_str_equal (a->argument, b->argument) &&
         g_str_equal (a->query_text, b->query_text);
}

gboolean
sg_rule_equal (const SgRule *self, const SgRule *other)
{
  return self->is_on == other->is_on && is_twin (self, other);
}

const char *
sg_rule_action_get_default (SgRuleAction action)
{
  return action == SG_RULE_LABEL ? "{p#name}" : action == SG_RULE_COLOUR ? "pink" : NULL;
}

SgRules *
sg_rules_new (SgRule *const *rules, guint n_rules, GError **error)
{
  SgRules *self;

  if (n_rules > SG_MAX_RULES)
    {
      g_set_error (error, SG_ERROR, SG_ERROR_LIMIT, _ ("There can be no more than %d rules"),
                   SG_MAX_RULES);
      return NULL;
    }

  self = g_atomic_rc_box_new0 (SgRules);
  self->rules = g_ptr_array_new_full (n_rules, (GDestroyNotify) sg_rule_unref);
  for (guint i = 0; i < n_rules; i++)
    g_ptr_array_add (self->rules, sg_rule_ref (rules[i]));

  return self;
}

SgRules *
sg_rules_join (const SgRules *self, const SgRules *other, GError **error)
{
  g_autoptr (GPtrArray) all = g_ptr_array_new ();

  for (guint i = 0; i < sg_rules_get_length (self); i++)
    g_ptr_array_add (all, sg_rules_get (self, i));

  for (guint i = 0, twin; i < sg_rules_get_length (other); i++)
    {
      if (g_ptr_array_find_with_equal_func (all, sg_rules_get (other, i), is_twin, &twin))
        g_ptr_array_remove_index (all, twin);
      g_ptr_array_add (all, sg_rules_get (other, i));
    }

  return sg_rules_new ((SgRule *const *) all->pdata, all->len, error);
}

SgRules *
sg_rules_ref (SgRules *self)
{
  return self != NULL ? g_atomic_rc_box_acquire (self) : NULL;
}

static void
clear_rules (gpointer data)
{
  g_ptr_array_unref (((SgRules *) data)->rules);
}

void
sg_rules_unref (SgRules *self)
{
  if (self != NULL)
    g_atomic_rc_box_release_full (self, clear_rules);
}

guint
sg_rules_get_length (const SgRules *self)
{
  return self != NULL ? self->rules->len : 0;
}

SgRule *
sg_rules_get (const SgRules *self, guint index)
{
  g_return_val_if_fail (index < sg_rules_get_length (self), NULL);

  return self->rules->pdata[index];
}

gboolean
sg_rules_equal (const SgRules *self, const SgRules *other)
{
  if (sg_rules_get_length (self) != sg_rules_get_length (other))
    return FALSE;

  for (guint i = 0; i < sg_rules_get_length (self); i++)
    if (!sg_rule_equal (self->rules->pdata[i], other->rules->pdata[i]))
      return FALSE;

  return TRUE;
}
