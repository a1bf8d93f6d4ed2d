#pragma once

#include "ui/canvas/sg-graph-view.h"

G_BEGIN_DECLS

/* One page's graph view, under a heading while it is half of a tab.
 *
 * Signals: "entered", when the user turns to it, and "close-request". */
#define SG_TYPE_PANE (sg_pane_get_type ())
G_DECLARE_FINAL_TYPE (SgPane, sg_pane, SG, PANE, SgPageWidget)

SgPane *sg_pane_new (SgPage *page);
SgGraphView *sg_pane_get_view (SgPane *self);

/* Says where its graph is from. NULL hides the heading. */
void sg_pane_set_heading (SgPane *self, const char *source, gboolean is_current);

G_END_DECLS
