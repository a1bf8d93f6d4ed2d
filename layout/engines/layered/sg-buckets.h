#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Numbers filed under keys: the adjacency lists of the layered engine. Each bucket keeps the order
 * in which its numbers were added. Add them all, seal, and then read. */
typedef struct
{
  guint n_keys;
  GArray *pending;
  guint *starts;
  guint *items;
} SgBuckets;

SgBuckets *sg_buckets_new (guint n_keys);
void sg_buckets_add (SgBuckets *self, guint key, guint item);
void sg_buckets_seal (SgBuckets *self);
void sg_buckets_free (SgBuckets *self);

static inline guint
sg_buckets_count (const SgBuckets *self, guint key)
{
  return self->starts[key + 1] - self->starts[key];
}

static inline guint *
sg_buckets_get (const SgBuckets *self, guint key)
{
  return self->items + self->starts[key];
}

/* Declares @item as a pointer that visits each number filed under @key. */
#define SG_BUCKETS_FOREACH(item, self, key)                                                        \
  for (const guint *(item) = sg_buckets_get (self, key),                                           \
                   *item##_end = (item) + sg_buckets_count (self, key);                            \
       (item) < item##_end; (item)++)

/* The numbers from 0 to @n_items − 1. They are also a union-find forest of sets of one. */
guint *sg_identity_new (guint n_items);

/* The root of @item in a union-find forest. */
static inline guint
sg_forest_find (guint *parents, guint item)
{
  while (parents[item] != item)
    {
      parents[item] = parents[parents[item]];
      item = parents[item];
    }

  return item;
}

/* Hangs @b's set below @a's. Returns FALSE if they were one already. */
gboolean sg_forest_join (guint *parents, guint a, guint b);

#define SG_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgBuckets, sg_buckets_free)

G_END_DECLS
