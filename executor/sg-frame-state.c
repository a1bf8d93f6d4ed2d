#include "config.h"

#include "executor/sg-frame-state.h"

#include <glib/gi18n.h>

#include "util/sg-text.h"

#define MAX_LINE_CHARS 200

SgFrameState *
sg_frame_state_new (const char *method, gint64 bytecode_index, gint64 line)
{
  SgFrameState *self = g_new (SgFrameState, 1);

  *self = (SgFrameState){ g_strdup (method), bytecode_index, line };
  for (guint kind = 0; kind < SG_N_SLOT_KINDS; kind++)
    self->slots[kind] = g_ptr_array_new_with_free_func (g_free);

  return self;
}

void
sg_frame_state_free (SgFrameState *self)
{
  for (guint kind = 0; kind < SG_N_SLOT_KINDS; kind++)
    g_ptr_array_unref (self->slots[kind]);
  g_free (self->method);
  g_free (self);
}

static char *
describe_place (const SgFrameState *self)
{
  g_autofree char *method = sg_text_to_line (self->method, MAX_LINE_CHARS);

  if (self->line < 0)
    /* Translators: a Java method, and a position in its bytecode. */
    return g_strdup_printf (_ ("%s, bytecode %d"), method, (int) self->bytecode_index);

  /* Translators: a Java method, and a position in its source and in its bytecode. */
  return g_strdup_printf (_ ("%s, line %d, bytecode %d"), method, (int) self->line,
                          (int) self->bytecode_index);
}

static char *
describe_slot (SgSlotKind kind, guint index, const char *value)
{
  static const char *const formats[SG_N_SLOT_KINDS] = {
    /* Translators: the number of a Java method's local variable, and its value. */
    N_ ("local %u = %s"),
    /* Translators: a position on a Java method's operand stack, and the value there. */
    N_ ("stack %u = %s"),
    /* Translators: the number of a lock that a Java method holds, and the locked object. */
    N_ ("lock %u = %s"),
  };
  g_autofree char *line = sg_text_to_line (value, MAX_LINE_CHARS);
  g_autofree char *text = g_strdup_printf (_ (formats[kind]), index, line);

  return g_strconcat ("  ", text, NULL);
}

GStrv
sg_frame_states_describe (const GPtrArray *states)
{
  GPtrArray *lines = g_ptr_array_new ();

  for (guint i = 0; i < states->len; i++)
    {
      const SgFrameState *state = g_ptr_array_index (states, i);

      g_ptr_array_add (lines, describe_place (state));
      for (guint kind = 0; kind < SG_N_SLOT_KINDS; kind++)
        for (guint j = 0; j < state->slots[kind]->len; j++)
          if (state->slots[kind]->pdata[j] != NULL)
            g_ptr_array_add (lines, describe_slot (kind, j, state->slots[kind]->pdata[j]));
    }

  g_ptr_array_add (lines, NULL);
  return (GStrv) g_ptr_array_free (lines, FALSE);
}
