#pragma once

#include "ui/page/sg-page-widget.h"

G_BEGIN_DECLS

/* Shows a comparison's verdict for as long as it has one. */
#define SG_TYPE_VERDICT_BAR (sg_verdict_bar_get_type ())
G_DECLARE_FINAL_TYPE (SgVerdictBar, sg_verdict_bar, SG, VERDICT_BAR, SgPageWidget)

G_END_DECLS
