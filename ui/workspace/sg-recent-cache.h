#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Keeps the things that were used last, up to a number of them and a total of graph nodes. */
typedef struct _SgRecentCache SgRecentCache;

SgRecentCache *sg_recent_cache_new (void);
void sg_recent_cache_free (SgRecentCache *self);

/* Drops now what an item of this weight will push out, so that both are never in memory at once. */
void sg_recent_cache_make_room (SgRecentCache *self, guint n_nodes);

/* Takes @item. The newest item stays whatever it weighs. */
void sg_recent_cache_add (SgRecentCache *self,
                          gpointer item,
                          GDestroyNotify free_item,
                          guint n_nodes);

/* The newest item for which @matches (item, key) holds, or NULL. */
gpointer sg_recent_cache_find (SgRecentCache *self, GEqualFunc matches, gconstpointer key);
void sg_recent_cache_clear (SgRecentCache *self);

G_END_DECLS
