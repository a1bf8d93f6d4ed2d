#pragma once

#include "model/scope/sg-sizes.h"
#include "ui/page/sg-tool.h"

G_BEGIN_DECLS

/* Keeps the sizes of the graph on show, while somebody looks at them.
 *
 * Properties:
 *   "by"         a grouping's word; another stands in for one that does not apply
 *   "guest", "frequency", "bits"; of the last two, each turns the other off
 *   "baseline"   the index of the graph that growth is measured from, or one of those below
 *
 * Signals: "changed" for the sizes, and "row-changed". */
#define SG_TYPE_SIZER (sg_sizer_get_type ())
G_DECLARE_FINAL_TYPE (SgSizer, sg_sizer, SG, SIZER, SgTool)

#define SG_BASELINE_NONE (-1)
#define SG_BASELINE_PREVIOUS (-2)

/* What the graph of the sizes can be measured by. */
typedef struct
{
  gboolean groupings[SG_N_SIZE_GROUPINGS];
  gboolean has_guest;
  gboolean has_bits;
  gboolean has_frequencies;
  gboolean guesses_frequencies;
  const char *languages[2]; /* the host's and the guest's, or NULL */
  const SgEntry *baseline;  /* or NULL */
} SgSizeOffer;

void sg_sizer_set_active (SgSizer *self, gboolean is_active);

/* NULL at first. The last sizes stay while the next are made, so that nothing blinks between
 * phases, and so their graph may not be the page's. */
SgSizes *sg_sizer_get_sizes (SgSizer *self);
const SgSizeOffer *sg_sizer_get_offer (SgSizer *self);

/* The row that was chosen, or else that of the one selected node or box; or SG_NONE. */
guint sg_sizer_get_row (SgSizer *self);

/* The scope that was chosen, or else that of the one selected box; or SG_NONE. */
guint sg_sizer_get_scope (SgSizer *self);

/* The selected nodes, or those of the one selected box. None if the sizes are of another graph. */
SgIndexes sg_sizer_get_nodes (SgSizer *self);

/* Each selects the nodes that make up a total, and reveals one of them. */
void sg_sizer_choose_row (SgSizer *self, guint row);
void sg_sizer_choose_scope (SgSizer *self, guint scope);

G_END_DECLS
