#pragma once

#include "ui/page/sg-page-widget.h"

G_BEGIN_DECLS

/* The inspector's quotation of the lines that the selected node came from, innermost first. Each is
 * a link that selects all nodes from that line. */
#define SG_TYPE_SOURCE_SECTION (sg_source_section_get_type ())
G_DECLARE_FINAL_TYPE (SgSourceSection, sg_source_section, SG, SOURCE_SECTION, SgPageWidget)

G_END_DECLS
