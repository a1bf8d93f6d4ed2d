#pragma once

#include "ui/page/sg-page-widget.h"

G_BEGIN_DECLS

/* The inspector's section that explains each field of the selected row. */
#define SG_TYPE_TRACE_SECTION (sg_trace_section_get_type ())
G_DECLARE_FINAL_TYPE (SgTraceSection, sg_trace_section, SG, TRACE_SECTION, SgPageWidget)

G_END_DECLS
