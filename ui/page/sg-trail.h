#pragma once

#include "ui/page/sg-tool.h"

G_BEGIN_DECLS

/* The places where a page has been, to go back and forward among: each a graph and a focus. */
#define SG_TYPE_TRAIL (sg_trail_get_type ())
G_DECLARE_FINAL_TYPE (SgTrail, sg_trail, SG, TRAIL, SgTool)

/* @direction is -1 for back and 1 for forward. The answer changes just before the scene provider's
 * "state-changed", and when documents are closed. */
gboolean sg_trail_can_travel (SgTrail *self, int direction);
void sg_trail_travel (SgTrail *self, int direction);

G_END_DECLS
