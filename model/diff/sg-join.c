#include "config.h"

#include "model/diff/sg-join.h"

#include <string.h>

typedef struct
{
  guint item;
  guint next;
} Link;

struct _SgJoin
{
  guint *slots; /* open addressing; each holds a group's index plus one */
  SgJoinGroup *groups;
  Link *links;
  gsize n_slots;
  gsize capacity;
  guint n_groups;
  guint n_links;
};

SgJoin *
sg_join_new (void)
{
  return g_new0 (SgJoin, 1);
}

void
sg_join_free (SgJoin *self)
{
  g_free (self->slots);
  g_free (self->groups);
  g_free (self->links);
  g_free (self);
}

void
sg_join_reset (SgJoin *self, gsize max_items)
{
  self->n_slots = (gsize) 2 << g_bit_storage (max_items);
  self->n_groups = self->n_links = 0;

  if (self->n_slots > self->capacity)
    {
      self->capacity = self->n_slots;
      self->slots = g_renew (guint, self->slots, self->capacity);
      self->groups = g_renew (SgJoinGroup, self->groups, self->capacity / 2);
      self->links = g_renew (Link, self->links, self->capacity / 2);
    }

  memset (self->slots, 0, self->n_slots * sizeof *self->slots);
}

static SgJoinGroup *
ensure_group (SgJoin *self, guint64 key)
{
  gsize mask = self->n_slots - 1;
  gsize slot;

  for (slot = key & mask; self->slots[slot] != 0; slot = (slot + 1) & mask)
    if (self->groups[self->slots[slot] - 1].key == key)
      return &self->groups[self->slots[slot] - 1];

  self->groups[self->n_groups] = (SgJoinGroup){ key };
  self->slots[slot] = ++self->n_groups;
  return &self->groups[self->n_groups - 1];
}

void
sg_join_add (SgJoin *self, guint side, guint item, guint64 key)
{
  guint link = self->n_links++;
  SgJoinGroup *group;

  g_assert (link < self->n_slots / 2);

  group = ensure_group (self, key);
  self->links[link].item = item;
  if (group->n_items[side]++ == 0)
    group->first[side] = link;
  else
    self->links[group->last[side]].next = link;
  group->last[side] = link;
}

SgJoinGroup *
sg_join_get_groups (SgJoin *self, guint *n_groups)
{
  *n_groups = self->n_groups;
  return self->groups;
}

guint
sg_join_take (SgJoin *self, SgJoinGroup *group, guint side)
{
  const Link *link = &self->links[group->first[side]];

  g_assert (group->n_items[side] > 0);

  if (--group->n_items[side] > 0)
    group->first[side] = link->next;

  return link->item;
}
