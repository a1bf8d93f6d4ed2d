#pragma once

#include "ui/page/sg-page-widget.h"

G_BEGIN_DECLS

/* The inspector's account of the selected node in a diff: old and new values side by side. */
#define SG_TYPE_CHANGE_SECTION (sg_change_section_get_type ())
G_DECLARE_FINAL_TYPE (SgChangeSection, sg_change_section, SG, CHANGE_SECTION, SgPageWidget)

G_END_DECLS
