#pragma once

#include "ui/window/sg-window.h"

G_BEGIN_DECLS

/* The inspector's links to the phases in which the selected node appeared, changed and vanished. */
#define SG_TYPE_HISTORY_SECTION (sg_history_section_get_type ())
G_DECLARE_FINAL_TYPE (SgHistorySection, sg_history_section, SG, HISTORY_SECTION, SgPageWidget)

void sg_history_section_install (SgWindow *window);

G_END_DECLS
