#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef enum
{
  SG_SLOT_LOCAL,
  SG_SLOT_STACK,
  SG_SLOT_LOCK,
  SG_N_SLOT_KINDS,
} SgSlotKind;

/* A method as an interpreter takes it over from compiled code that has deoptimized. */
typedef struct
{
  char *method;
  gint64 bytecode_index;
  gint64 line; /* negative if unknown */

  /* Of texts: NULL for a slot that is not in use, and “?” for a value that cannot be known. */
  GPtrArray *slots[SG_N_SLOT_KINDS];
} SgFrameState;

SgFrameState *sg_frame_state_new (const char *method, gint64 bytecode_index, gint64 line);
void sg_frame_state_free (SgFrameState *self);

/* Lines for people about an array of them. */
GStrv sg_frame_states_describe (const GPtrArray *states);

G_END_DECLS
