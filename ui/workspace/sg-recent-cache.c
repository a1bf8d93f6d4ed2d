#include "config.h"

#include "ui/workspace/sg-recent-cache.h"

/* Enough for every phase of an ordinary compilation, or for two of the largest graphs known. */
#define MAX_ITEMS 128
#define MAX_NODES 220000

typedef struct
{
  gpointer item;
  GDestroyNotify free_item;
  guint n_nodes;
} Slot;

struct _SgRecentCache
{
  GQueue slots; /* newest first */
  guint64 n_nodes;
};

SgRecentCache *
sg_recent_cache_new (void)
{
  return g_new0 (SgRecentCache, 1);
}

static void
drop_oldest (SgRecentCache *self)
{
  g_autofree Slot *slot = g_queue_pop_tail (&self->slots);

  self->n_nodes -= slot->n_nodes;
  slot->free_item (slot->item);
}

void
sg_recent_cache_clear (SgRecentCache *self)
{
  while (self->slots.length > 0)
    drop_oldest (self);
}

void
sg_recent_cache_free (SgRecentCache *self)
{
  sg_recent_cache_clear (self);
  g_free (self);
}

void
sg_recent_cache_make_room (SgRecentCache *self, guint n_nodes)
{
  while (self->slots.length >= MAX_ITEMS ||
         (self->slots.length > 0 && self->n_nodes + n_nodes > MAX_NODES))
    drop_oldest (self);
}

void
sg_recent_cache_add (SgRecentCache *self, gpointer item, GDestroyNotify free_item, guint n_nodes)
{
  sg_recent_cache_make_room (self, n_nodes);
  g_queue_push_head (&self->slots, g_memdup2 (&(Slot){ item, free_item, n_nodes }, sizeof (Slot)));
  self->n_nodes += n_nodes;
}

gpointer
sg_recent_cache_find (SgRecentCache *self, GEqualFunc matches, gconstpointer key)
{
  for (GList *link = self->slots.head; link != NULL; link = link->next)
    {
      const Slot *slot = link->data;

      if (!matches (slot->item, key))
        continue;

      g_queue_unlink (&self->slots, link);
      g_queue_push_head_link (&self->slots, link);
      return slot->item;
    }

  return NULL;
}
