#include "config.h"

#include "executor/sg-condition.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/sg-number.h"
#include "util/sg-error.h"
#include "util/sg-text.h"

/* A sign comes before any other that it starts with. */
static const struct
{
  const char *sign;
  SgOrder accepted;
} comparisons[] = {
  { "==", SG_ORDER_EQUAL },
  { "!=", SG_ORDER_LESS | SG_ORDER_GREATER | SG_ORDER_UNORDERED },
  { "<=", SG_ORDER_LESS | SG_ORDER_EQUAL },
  { ">=", SG_ORDER_GREATER | SG_ORDER_EQUAL },
  { "<", SG_ORDER_LESS },
  { ">", SG_ORDER_GREATER },
  { "=", SG_ORDER_EQUAL },
  { "", SG_ORDER_EQUAL },
};

static gboolean
parse_operand (const char *text, SgValue *operand)
{
  if (g_str_equal (text, "true") || g_str_equal (text, "false"))
    *operand = (SgValue){ SG_VALUE_INTEGER, .integer = g_str_equal (text, "true") };
  else
    *operand = sg_number_parse_value (text);

  return operand->kind != SG_VALUE_NULL;
}

gboolean
sg_condition_parse (SgCondition *self, const char *typed, GError **error)
{
  g_autofree char *text = sg_text_trim (typed);
  SgValue operand = { 0 };
  guint i = 0;

  if (*text == '\0')
    {
      *self = (SgCondition){ 0 };
      return TRUE;
    }

  while (!g_str_has_prefix (text, comparisons[i].sign))
    i++;

  if (!parse_operand (g_strchug (text + strlen (comparisons[i].sign)), &operand))
    {
      g_set_error_literal (error, SG_ERROR, SG_ERROR_INVALID,
                           _ ("A condition compares with a number, as in “> 100” or “== 0”"));
      return FALSE;
    }

  *self = (SgCondition){ comparisons[i].accepted, operand };
  return TRUE;
}

char *
sg_condition_to_text (const SgCondition *self)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (comparisons) && text->len == 0; i++)
    if (comparisons[i].accepted == self->accepted)
      {
        g_string_printf (text, "%s ", comparisons[i].sign);
        sg_value_append_text (&self->operand, SG_TEXT_FULL, text);
      }

  return g_string_free (text, FALSE);
}

static SgOrder
compare (const SgValue *number, const SgValue *operand)
{
  double a = 0;
  double b = 0;

  if (number->kind == SG_VALUE_INTEGER && operand->kind == SG_VALUE_INTEGER &&
      number->integer != operand->integer)
    return number->integer < operand->integer ? SG_ORDER_LESS : SG_ORDER_GREATER;

  sg_value_get_number (number, &a);
  sg_value_get_number (operand, &b);
  if (number->kind == SG_VALUE_FLOAT)
    b = (float) b;

  if (isnan (a) != isnan (b))
    return SG_ORDER_UNORDERED;
  if (a < b)
    return SG_ORDER_LESS;

  return a > b ? SG_ORDER_GREATER : SG_ORDER_EQUAL;
}

gboolean
sg_condition_holds (const SgCondition *self, const SgValue *number)
{
  return (compare (number, &self->operand) & self->accepted) != 0;
}
