#pragma once

#include "model/sg-document.h"

G_BEGIN_DECLS

/* One row of the outline's tree: a run, a document, a group or a graph. Its "changed" signal tells
 * the row that shows it to look again. */
#define SG_TYPE_OUTLINE_ITEM (sg_outline_item_get_type ())
G_DECLARE_FINAL_TYPE (SgOutlineItem, sg_outline_item, SG, OUTLINE_ITEM, GObject)

struct _SgOutlineItem
{
  GObject parent_instance;

  SgOutlineItem *parent;
  GPtrArray *children;  /* NULL for a graph */
  SgDocument *document; /* NULL for a run */
  const SgEntry *entry; /* NULL for a run or document */
  char *title;          /* a run's; otherwise NULL, unless the document's name will not do */
  guint depth;
  guint n_graphs;
  gboolean is_expanded;
  gboolean is_unchanged; /* known once its compilation has been shown */
  gboolean matches;      /* the filter, by its own title */
  gboolean holds_match;
};

/* The parent, which may be NULL, takes the reference. */
SgOutlineItem *sg_outline_item_new (SgOutlineItem *parent,
                                    SgDocument *document,
                                    const SgEntry *entry);

const char *sg_outline_item_get_title (SgOutlineItem *self);
void sg_outline_item_changed (SgOutlineItem *self);

G_END_DECLS
