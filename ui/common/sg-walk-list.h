#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* A list of any length whose owner describes each row as it comes into sight.
 *
 * Signal "chosen" (guint row): the user moved to this row, or activated it. After a double
 * click or Enter, "activated" (guint row) follows. */
#define SG_TYPE_WALK_LIST (sg_walk_list_get_type ())
G_DECLARE_FINAL_TYPE (SgWalkList, sg_walk_list, SG, WALK_LIST, AdwBin)

/* The list frees @text and @detail. */
typedef struct
{
  gboolean is_heading;
  gboolean is_result;    /* the detail stands at the far end, in the style of the sign */
  const char *icon_name; /* in place of a sign */
  const char *sign;
  const char *sign_style; /* a CSS class */
  char *text;
  char *detail;
} SgWalkRow;

typedef SgWalkRow (*SgDescribeRowFunc) (gpointer owner, guint row);

/* @owner must be an ancestor. */
void sg_walk_list_set_source (SgWalkList *self, SgDescribeRowFunc describe, gpointer owner);

/* The rows after the first @n_kept are new. */
void sg_walk_list_resize (SgWalkList *self, guint n_kept, guint n_rows);

/* What a screen reader calls a list that is not of nodes. */
void sg_walk_list_set_label (SgWalkList *self, const char *label);

/* What to say while there are no rows. */
void sg_walk_list_set_placeholder (SgWalkList *self, const char *text);

/* Selects a row without a signal, and scrolls to it. */
void sg_walk_list_select (SgWalkList *self, guint row);
void sg_walk_list_scroll_to (SgWalkList *self, guint row);

/* Chooses the next row that is no heading, going round at the ends. @direction is 1 or -1. If no
 * row is chosen yet, the walk begins at @start. */
void sg_walk_list_step (SgWalkList *self, int direction, guint start);

G_END_DECLS
