#pragma once

#include "ui/outline/sg-outline-item.h"
#include "ui/workspace/sg-workspace.h"

G_BEGIN_DECLS

/* The rows that are unfolded in the tree of a workspace's documents, as a list of SgOutlineItem. It
 * takes in new entries a slice at a time, and emits "grown" after each. */
#define SG_TYPE_OUTLINE_MODEL (sg_outline_model_get_type ())
G_DECLARE_FINAL_TYPE (SgOutlineModel, sg_outline_model, SG, OUTLINE_MODEL, GObject)

SgOutlineModel *sg_outline_model_new (SgWorkspace *workspace);

/* Keeps the rows whose titles hold @text in any case, with what lies above and below them. */
void sg_outline_model_set_filter (SgOutlineModel *self, const char *text);

void sg_outline_model_set_expanded (SgOutlineModel *self, SgOutlineItem *item, gboolean expanded);

/* NULL if the entry has not been taken in yet. */
SgOutlineItem *sg_outline_model_find_item (SgOutlineModel *self,
                                           SgDocument *document,
                                           const SgEntry *entry);

/* Unfolds the way to an item. Returns its position, or SG_NONE if the filter leaves it out. */
guint sg_outline_model_uncover (SgOutlineModel *self, SgOutlineItem *item);

G_END_DECLS
