#include "config.h"

#include "parser/bgv/sg-bgv-history.h"

/* Five bytes reach a terabyte, and these are most of what an open dump keeps in memory. */
typedef struct __attribute__ ((packed))
{
  guint32 low;
  guint8 high;
} Offset;

typedef struct
{
  Offset *offsets;
  guint length;
  guint capacity;
} Slot;

struct _SgBgvHistory
{
  GMutex lock;
  GArray *slots;
  guint64 horizon;
};

static void
clear_slot (gpointer data)
{
  g_free (((Slot *) data)->offsets);
}

SgBgvHistory *
sg_bgv_history_new (void)
{
  SgBgvHistory *self = g_atomic_rc_box_new0 (SgBgvHistory);

  g_mutex_init (&self->lock);
  self->slots = g_array_new (FALSE, TRUE, sizeof (Slot));
  g_array_set_clear_func (self->slots, clear_slot);
  return self;
}

SgBgvHistory *
sg_bgv_history_ref (SgBgvHistory *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
sg_bgv_history_clear (gpointer data)
{
  SgBgvHistory *self = data;

  g_mutex_clear (&self->lock);
  g_array_unref (self->slots);
}

void
sg_bgv_history_unref (SgBgvHistory *self)
{
  g_atomic_rc_box_release_full (self, sg_bgv_history_clear);
}

static void
append_offset (Slot *slot, guint64 offset)
{
  if (slot->length == slot->capacity)
    {
      slot->capacity += slot->capacity / 4 + 4;
      slot->offsets = g_renew (Offset, slot->offsets, slot->capacity);
    }

  slot->offsets[slot->length++] = (Offset){ (guint32) offset, (guint8) (offset >> 32) };
}

static guint64
get_offset (const Slot *slot, guint index)
{
  return (guint64) slot->offsets[index].high << 32 | slot->offsets[index].low;
}

void
sg_bgv_history_add (SgBgvHistory *self,
                    const SgBgvDefinition *definitions,
                    guint n_definitions,
                    guint64 horizon)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->lock);

  for (guint i = 0; i < n_definitions; i++)
    {
      if (definitions[i].slot >= self->slots->len)
        g_array_set_size (self->slots, definitions[i].slot + 1);
      append_offset (&g_array_index (self->slots, Slot, definitions[i].slot),
                     definitions[i].offset);
    }

  self->horizon = horizon;
}

gboolean
sg_bgv_history_find (SgBgvHistory *self, guint slot, guint64 offset, SgBgvSpan *span)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->lock);
  const Slot *found;
  guint n_before = 0;

  if (slot >= self->slots->len)
    return FALSE;

  found = &g_array_index (self->slots, Slot, slot);
  for (guint limit = found->length; n_before < limit;)
    {
      guint middle = n_before + (limit - n_before) / 2;

      if (get_offset (found, middle) < offset)
        n_before = middle + 1;
      else
        limit = middle;
    }

  if (n_before == 0)
    return FALSE;

  span->start = get_offset (found, n_before - 1);
  span->end = n_before < found->length ? get_offset (found, n_before) : self->horizon;
  return TRUE;
}
