#include "config.h"

#include "model/tensor/sg-walk.h"

#include <string.h>

static gboolean
continues_last_axis (const SgWalk *self, gint64 length, const gint64 *strides)
{
  if (self->n_axes == 0)
    return FALSE;

  for (guint k = 0; k < SG_WALK_MAX_OPERANDS; k++)
    if (self->axes[self->n_axes - 1].strides[k] != strides[k] * length)
      return FALSE;
  return TRUE;
}

void
sg_walk_add_axis (SgWalk *self, gint64 length, const gint64 strides[SG_WALK_MAX_OPERANDS])
{
  self->is_empty |= length == 0;
  if (length <= 1)
    return;

  /* Merged axes make for longer runs. */
  if (continues_last_axis (self, length, strides))
    length *= self->axes[--self->n_axes].length;

  g_assert (self->n_axes < SG_WALK_MAX_AXES);
  self->axes[self->n_axes].length = length;
  memcpy (self->axes[self->n_axes++].strides, strides, sizeof self->steps);
}

static gboolean
begin (SgWalk *self)
{
  self->has_begun = TRUE;
  self->length = 1;
  if (self->n_axes > 0)
    {
      self->length = self->axes[--self->n_axes].length;
      memcpy (self->steps, self->axes[self->n_axes].strides, sizeof self->steps);
    }

  return !self->is_empty;
}

gboolean
sg_walk_next (SgWalk *self)
{
  if (!self->has_begun)
    return begin (self);

  self->position += self->length;
  for (guint axis = self->n_axes; axis-- > 0;)
    {
      gboolean wraps = self->axes[axis].index + 1 == self->axes[axis].length;
      gint64 move = wraps ? -self->axes[axis].index : 1;

      self->axes[axis].index += move;
      for (guint k = 0; k < SG_WALK_MAX_OPERANDS; k++)
        self->offsets[k] += move * self->axes[axis].strides[k];
      if (!wraps)
        return TRUE;
    }

  return FALSE;
}

void
sg_walk_copy (SgWalk *self, gpointer to, gconstpointer from, gsize element_size)
{
  while (sg_walk_next (self))
    sg_copy_strided ((char *) to + self->position * element_size,
                     (const char *) from + self->offsets[0] * element_size, self->steps[0],
                     self->length, element_size);
}

G_ALWAYS_INLINE static inline void
copy_each (char *restrict to, const char *restrict from, gint64 step, gint64 count, gint64 size)
{
  for (gint64 i = 0; i < count; i++)
    memcpy (to + i * size, from + i * step * size, size);
}

/* Broadcasting and halving are common, and with a constant step the loop is vectorized. */
G_ALWAYS_INLINE static inline void
copy_sized (gpointer to, gconstpointer from, gint64 step, gint64 count, gint64 size)
{
  if (step == 0)
    copy_each (to, from, 0, count, size);
  else if (step == 2)
    copy_each (to, from, 2, count, size);
  else
    copy_each (to, from, step, count, size);
}

void
sg_copy_strided (gpointer to, gconstpointer from, gint64 step, gint64 count, gsize element_size)
{
  /* A constant size turns each copy into one move. */
  if (step == 1)
    memcpy (to, from, count * element_size);
  else if (element_size == 1)
    copy_sized (to, from, step, count, 1);
  else if (element_size == 2)
    copy_sized (to, from, step, count, 2);
  else if (element_size == 4)
    copy_sized (to, from, step, count, 4);
  else
    copy_sized (to, from, step, count, 8);
}
