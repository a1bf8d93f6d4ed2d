#pragma once

#include "ui/window/sg-window.h"

G_BEGIN_DECLS

/* The phases of the compilation on show, and the way from one to the next. */
#define SG_TYPE_PHASE_STRIP (sg_phase_strip_get_type ())
G_DECLARE_FINAL_TYPE (SgPhaseStrip, sg_phase_strip, SG, PHASE_STRIP, SgPageWidget)

void sg_phase_strip_install (SgWindow *window);

G_END_DECLS
