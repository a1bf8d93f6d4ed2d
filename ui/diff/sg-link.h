#pragma once

#include "ui/diff/sg-link-match.h"
#include "ui/page/sg-tool.h"

G_BEGIN_DECLS

/* One page's end of a link to the page beside it. Linked pages select matching nodes, colour what
 * differs, and move to corresponding graphs.
 *
 * Signal: "changed", at both ends. */
#define SG_TYPE_LINK (sg_link_get_type ())
G_DECLARE_FINAL_TYPE (SgLink, sg_link, SG, LINK, SgTool)

SgLink *sg_page_get_link (SgPage *page);

void sg_link_join (SgLink *left, SgLink *right);
void sg_link_part (SgLink *self);

/* Until they part. NULL stands for sg_link_match_by_diff(). */
void sg_link_set_matcher (SgLink *self, SgLinkMatcher matcher);

/* NULL unless it is linked. */
SgPage *sg_link_get_other_page (SgLink *self);
SgSide sg_link_get_side (SgLink *self);

/* Says whether it is linked to a page with another entry. */
gboolean sg_link_is_comparing (SgLink *self);

/* NULL while there is none. The text is then the reason, and otherwise the match's summary. */
const SgLinkMatch *sg_link_get_match (SgLink *self);
const char *sg_link_explain (SgLink *self);

/* What a node of the graph on show matches in the other page's, or SG_NONE. */
guint sg_link_find_partner (SgLink *self, guint node);

G_END_DECLS
