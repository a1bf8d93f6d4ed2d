#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Finds where a file's graphs end, so that Graphviz can be given one without the others. It knows
 * strings, comments and braces, and no grammar. Zero is the state before a graph. */
typedef struct
{
  gboolean has_begun; /* it has seen more than blanks and comments */
  guint n_newlines;

  /*< private >*/
  int place;
  guint n_braces;
  guint n_angles;
} SgDotSplitter;

/* Says whether @byte ends a graph. */
gboolean sg_dot_splitter_feed (SgDotSplitter *self, guint8 byte);

gboolean sg_dot_sniff (const guint8 *head, gsize size);

G_END_DECLS
