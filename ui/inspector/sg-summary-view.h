#pragma once

#include "ui/page/sg-page-widget.h"

G_BEGIN_DECLS

/* The summary of the page's graph, a section for each topic. Its rows select their nodes. */
#define SG_TYPE_SUMMARY_VIEW (sg_summary_view_get_type ())
G_DECLARE_FINAL_TYPE (SgSummaryView, sg_summary_view, SG, SUMMARY_VIEW, SgPageWidget)

G_END_DECLS
