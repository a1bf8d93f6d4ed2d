#include "config.h"

#include "layout/engines/layered/sg-buckets.h"

typedef struct
{
  guint key;
  guint item;
} Entry;

SgBuckets *
sg_buckets_new (guint n_keys)
{
  SgBuckets *self = g_new0 (SgBuckets, 1);

  self->n_keys = n_keys;
  self->pending = g_array_new (FALSE, FALSE, sizeof (Entry));
  self->starts = g_new0 (guint, n_keys + 1);

  return self;
}

void
sg_buckets_add (SgBuckets *self, guint key, guint item)
{
  Entry entry = { key, item };

  g_array_append_val (self->pending, entry);
  self->starts[key]++;
}

void
sg_buckets_seal (SgBuckets *self)
{
  g_autoptr (GArray) pending = g_steal_pointer (&self->pending);

  for (guint key = 0; key < self->n_keys; key++)
    self->starts[key + 1] += self->starts[key];

  self->items = g_new (guint, pending->len + 1);
  for (guint i = pending->len; i-- > 0;)
    {
      Entry entry = g_array_index (pending, Entry, i);

      self->items[--self->starts[entry.key]] = entry.item;
    }
}

void
sg_buckets_free (SgBuckets *self)
{
  g_clear_pointer (&self->pending, g_array_unref);
  g_free (self->starts);
  g_free (self->items);
  g_free (self);
}

guint *
sg_identity_new (guint n_items)
{
  guint *items = g_new (guint, n_items + 1);

  for (guint i = 0; i < n_items; i++)
    items[i] = i;

  return items;
}

gboolean
sg_forest_join (guint *parents, guint a, guint b)
{
  a = sg_forest_find (parents, a);
  b = sg_forest_find (parents, b);
  parents[b] = a;

  return a != b;
}
