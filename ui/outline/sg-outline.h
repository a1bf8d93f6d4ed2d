#pragma once

#include <gtk/gtk.h>

#include "ui/sg-session.h"

G_BEGIN_DECLS

/* The sidebar that lists the open documents' groups and graphs. */
#define SG_TYPE_OUTLINE (sg_outline_get_type ())
G_DECLARE_FINAL_TYPE (SgOutline, sg_outline, SG, OUTLINE, GtkBox)

/* What a row stands for. */
typedef struct
{
  SgDocument *document;
  const SgEntry *entry; /* NULL for the whole document */
} SgChoice;

void sg_outline_follow (SgOutline *self, SgSession *session, GMenuModel *menu);
void sg_outline_start_filtering (SgOutline *self);

/* Of SgChoice, for the selected rows. A run gives a choice for each of its compilations. */
GArray *sg_outline_list_choices (SgOutline *self);

G_END_DECLS
