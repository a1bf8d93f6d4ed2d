#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A number and the key that it is sorted by. */
typedef struct
{
  gint64 key;
  guint item;
} SgRank;

/* A stable sort that is several times as quick as qsort(), and the more so the longer the runs that
 * are in order already. @spare has room for as many ranks. */
void sg_ranks_sort (SgRank *ranks, guint n_ranks, SgRank *spare);

G_END_DECLS
