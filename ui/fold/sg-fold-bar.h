#pragma once

#include "ui/page/sg-page-widget.h"

G_BEGIN_DECLS

/* A breadcrumb of the scopes down to the entered one, and on to the selection. It shows only while
 * the graph is folded by scope. */
#define SG_TYPE_FOLD_BAR (sg_fold_bar_get_type ())
G_DECLARE_FINAL_TYPE (SgFoldBar, sg_fold_bar, SG, FOLD_BAR, SgPageWidget)

G_END_DECLS
