#include "config.h"

#include "model/sg-value.h"

#include <string.h>

#include "model/sg-graph.h"
#include "util/sg-text.h"

SgValue
sg_value_new_summary (SgArena *arena, const char *text, guint64 identity)
{
  SgSymbol symbol = { { text, text, text }, .is_summary = TRUE, .identity = identity };

  return (SgValue){ SG_VALUE_SYMBOL, .symbol = sg_arena_memdup (arena, &symbol, sizeof symbol) };
}

/* Ends a list with an ellipsis once the text that began at @start is too long. */
static gboolean
stop_if_too_long (GString *out, gsize start)
{
  if (out->len - start < SG_MAX_TEXT_LENGTH)
    return FALSE;

  g_string_append (out, "…");
  return TRUE;
}

void
sg_source_position_append_frame (const SgSourcePosition *self, GString *out)
{
  gsize start = out->len;

  g_string_append (out, self->method->text[SG_TEXT_MEDIUM]);
  for (guint i = 0; i < self->n_locations && !stop_if_too_long (out, start); i++)
    g_string_append_printf (out, "(%s:%d)", self->locations[i].uri, self->locations[i].line);
  g_string_append_printf (out, " [bci:%d]", self->bci);
}

static void
append_stack (const SgSourcePosition *frame, GString *out)
{
  gsize start = out->len;

  for (; frame != NULL && !stop_if_too_long (out, start); frame = frame->caller)
    {
      sg_source_position_append_frame (frame, out);
      if (frame->caller != NULL)
        g_string_append_c (out, '\n');
    }
}

static void
append_array (const SgValue *self, GString *out)
{
  gsize start = out->len;

  g_string_append_c (out, '[');
  for (guint i = 0; i < self->n_items && !stop_if_too_long (out, start); i++)
    {
      sg_value_append_text (&self->items[i], SG_TEXT_FULL, out);
      if (i + 1 < self->n_items)
        g_string_append (out, ", ");
    }
  g_string_append_c (out, ']');
}

void
sg_value_append_text (const SgValue *self, SgTextLength length, GString *out)
{
  switch (self->kind)
    {
    case SG_VALUE_NULL:
      g_string_append (out, "null");
      break;
    case SG_VALUE_BOOLEAN:
      g_string_append (out, self->boolean ? "true" : "false");
      break;
    case SG_VALUE_INTEGER:
      g_string_append_printf (out, "%" G_GINT64_FORMAT, self->integer);
      break;
    case SG_VALUE_FLOAT:
      sg_text_append_float (out, (float) self->real);
      break;
    case SG_VALUE_DOUBLE:
      sg_text_append_double (out, self->real);
      break;
    case SG_VALUE_STRING:
    case SG_VALUE_SYMBOL:
    case SG_VALUE_NODE:
      g_string_append (out, sg_value_peek_text (self, length));
      break;
    case SG_VALUE_POSITION:
      append_stack (self->position, out);
      break;
    case SG_VALUE_ARRAY:
      append_array (self, out);
      break;
    case SG_VALUE_GRAPH:
      g_string_append (out, self->graph->title);
      break;
    case SG_VALUE_PAYLOAD:
      g_string_append (out, self->payload->text);
      break;
    }
}

char *
sg_value_to_text (const SgValue *self)
{
  GString *text = g_string_new (NULL);

  sg_value_append_text (self, SG_TEXT_FULL, text);
  return g_string_free (text, FALSE);
}

const char *
sg_value_peek_text (const SgValue *self, SgTextLength length)
{
  if (self == NULL)
    return NULL;
  if (self->kind == SG_VALUE_SYMBOL || self->kind == SG_VALUE_NODE)
    return self->symbol->text[length];
  return self->kind == SG_VALUE_STRING ? self->string : NULL;
}

gboolean
sg_value_get_number (const SgValue *self, double *number)
{
  if (self == NULL)
    return FALSE;

  if (self->kind == SG_VALUE_INTEGER)
    *number = (double) self->integer;
  else if (self->kind == SG_VALUE_FLOAT || self->kind == SG_VALUE_DOUBLE)
    *number = self->real;
  else
    return FALSE;

  return TRUE;
}

const SgValue *
sg_properties_lookup (const SgProperties *self, const char *key)
{
  for (guint i = 0; i < self->n_items; i++)
    if (self->items[i].key[0] == key[0] && strcmp (self->items[i].key, key) == 0)
      return &self->items[i].value;

  return NULL;
}

const char *
sg_properties_get_text (const SgProperties *self, const char *key)
{
  const char *text = sg_value_peek_text (sg_properties_lookup (self, key), SG_TEXT_FULL);

  return text != NULL ? text : "";
}
