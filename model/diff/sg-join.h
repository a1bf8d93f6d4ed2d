#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Groups the items of two sides by key, in linear time. It is made to be cleared and used again. */
typedef struct _SgJoin SgJoin;

typedef struct
{
  guint64 key;
  guint n_items[2];

  /*< private >*/
  guint first[2];
  guint last[2];
} SgJoinGroup;

SgJoin *sg_join_new (void);
void sg_join_free (SgJoin *self);

/* Empties it, and makes room for this many items. */
void sg_join_reset (SgJoin *self, gsize max_items);
void sg_join_add (SgJoin *self, guint side, guint item, guint64 key);

/* In the order in which their keys first came. */
SgJoinGroup *sg_join_get_groups (SgJoin *self, guint *n_groups);

/* Removes the earliest item that a group has on one side, which must not be empty. */
guint sg_join_take (SgJoin *self, SgJoinGroup *group, guint side);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgJoin, sg_join_free)

G_END_DECLS
