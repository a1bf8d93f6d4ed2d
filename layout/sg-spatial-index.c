#include "config.h"

#include "layout/sg-spatial-index.h"

#include <math.h>

#include "layout/sg-ranks.h"

/* The entries are sorted by size class and then along a Z-order curve, and each level above them
 * holds the bounds of FAN_OUT neighbours. Size classes keep the few very long edges from stretching
 * the bounds of everything near their middles. */

#define FAN_OUT 8
#define MAX_LEVELS 12
#define CURVE_BITS 24

struct _SgSpatialIndex
{
  SgSpatialEntry *levels[MAX_LEVELS];
  guint lengths[MAX_LEVELS];
  guint n_levels;
};

typedef struct
{
  const SgSpatialIndex *index;
  SgSpatialEntry area;
  float grain;
  SgSpatialFunc visit;
  gpointer user_data;
} Search;

SgSpatialEntry
sg_spatial_entry_make (const SgRect *rect, guint id, guint tag)
{
  return (SgSpatialEntry){
    nextafterf ((float) rect->x, -INFINITY),
    nextafterf ((float) rect->y, -INFINITY),
    nextafterf ((float) (rect->x + rect->width), INFINITY),
    nextafterf ((float) (rect->y + rect->height), INFINITY),
    id,
    tag,
  };
}

static SgSpatialEntry
enclose (const SgSpatialEntry *entries, guint n_entries)
{
  SgSpatialEntry bounds = entries[0];

  for (guint i = 1; i < n_entries; i++)
    {
      bounds.left = MIN (bounds.left, entries[i].left);
      bounds.top = MIN (bounds.top, entries[i].top);
      bounds.right = MAX (bounds.right, entries[i].right);
      bounds.bottom = MAX (bounds.bottom, entries[i].bottom);
    }

  return bounds;
}

static guint64
spread_bits (guint64 bits)
{
  bits = (bits | bits << 16) & G_GUINT64_CONSTANT (0x0000ffff0000ffff);
  bits = (bits | bits << 8) & G_GUINT64_CONSTANT (0x00ff00ff00ff00ff);
  bits = (bits | bits << 4) & G_GUINT64_CONSTANT (0x0f0f0f0f0f0f0f0f);
  bits = (bits | bits << 2) & G_GUINT64_CONSTANT (0x3333333333333333);

  return (bits | bits << 1) & G_GUINT64_CONSTANT (0x5555555555555555);
}

static guint64
find_size_class (float length)
{
  return length < 512 ? 0 : MIN (ilogbf (length / 512) / 3 + 1, 7);
}

static SgSpatialEntry *
sort_entries (const SgSpatialEntry *entries, guint n_entries)
{
  SgSpatialEntry bounds = enclose (entries, n_entries);
  double side = MAX (MAX (bounds.right - bounds.left, bounds.bottom - bounds.top), 1);
  double scale = ((1 << CURVE_BITS) - 2) / side;
  g_autofree SgRank *ranks = g_new (SgRank, 2 * (gsize) n_entries);
  SgSpatialEntry *sorted = g_new (SgSpatialEntry, n_entries);

  for (guint i = 0; i < n_entries; i++)
    {
      const SgSpatialEntry *entry = &entries[i];
      guint64 x = (guint64) ((entry->left - bounds.left) * scale);
      guint64 y = (guint64) ((entry->top - bounds.top) * scale);
      guint64 size = find_size_class (entry->right - entry->left) << 3 |
                     find_size_class (entry->bottom - entry->top);

      ranks[i] = (SgRank){ size << (2 * CURVE_BITS) | spread_bits (y) << 1 | spread_bits (x), i };
    }

  sg_ranks_sort (ranks, n_entries, ranks + n_entries);
  for (guint i = 0; i < n_entries; i++)
    sorted[i] = entries[ranks[i].item];

  return sorted;
}

SgSpatialIndex *
sg_spatial_index_new (GArray *entries)
{
  g_autoptr (GArray) owned = entries;
  SgSpatialIndex *self = g_new0 (SgSpatialIndex, 1);

  if (owned->len == 0)
    return self;

  self->levels[0] = sort_entries ((const SgSpatialEntry *) owned->data, owned->len);
  self->lengths[0] = owned->len;

  for (self->n_levels = 1; self->lengths[self->n_levels - 1] > 1; self->n_levels++)
    {
      const SgSpatialEntry *below = self->levels[self->n_levels - 1];
      guint n_below = self->lengths[self->n_levels - 1];
      guint length = (n_below + FAN_OUT - 1) / FAN_OUT;
      SgSpatialEntry *level = g_new (SgSpatialEntry, length);

      for (guint i = 0; i < length; i++)
        level[i] = enclose (below + i * FAN_OUT, MIN (FAN_OUT, n_below - i * FAN_OUT));

      self->levels[self->n_levels] = level;
      self->lengths[self->n_levels] = length;
    }

  return self;
}

void
sg_spatial_index_free (SgSpatialIndex *self)
{
  for (guint level = 0; level < self->n_levels; level++)
    g_free (self->levels[level]);
  g_free (self);
}

static void
search_group (const Search *search, guint level, guint first)
{
  const SgSpatialEntry *area = &search->area;
  guint end = MIN (first + FAN_OUT, search->index->lengths[level]);

  for (guint i = first; i < end; i++)
    {
      const SgSpatialEntry *entry = &search->index->levels[level][i];

      if (entry->left > area->right || entry->right < area->left || entry->top > area->bottom ||
          entry->bottom < area->top)
        continue;

      if (level == 0 ||
          MAX (entry->right - entry->left, entry->bottom - entry->top) < search->grain)
        search->visit (entry, search->user_data);
      else
        search_group (search, level - 1, i * FAN_OUT);
    }
}

void
sg_spatial_index_visit (const SgSpatialIndex *self,
                        const SgRect *area,
                        double grain,
                        SgSpatialFunc visit,
                        gpointer user_data)
{
  Search search = { self, sg_spatial_entry_make (area, 0, 0), (float) grain, visit, user_data };

  if (self->n_levels > 0)
    search_group (&search, self->n_levels - 1, 0);
}

static void
collect_id_cb (const SgSpatialEntry *entry, gpointer ids)
{
  g_array_append_vals (ids, &entry->id, 1);
}

static int
compare_ids (gconstpointer left, gconstpointer right)
{
  guint a = *(const guint *) left, b = *(const guint *) right;

  return (a > b) - (a < b);
}

GArray *
sg_spatial_index_search (const SgSpatialIndex *self, const SgRect *area, double grain)
{
  GArray *ids = g_array_new (FALSE, FALSE, sizeof (guint));

  sg_spatial_index_visit (self, area, grain, collect_id_cb, ids);
  g_array_sort (ids, compare_ids);

  return ids;
}
