#pragma once

#include <adwaita.h>

#include "ui/search/sg-search.h"

G_BEGIN_DECLS

/* The phases of the compilation on show, and the way from one to the next. */
#define SG_TYPE_PHASE_STRIP (sg_phase_strip_get_type ())
G_DECLARE_FINAL_TYPE (SgPhaseStrip, sg_phase_strip, SG, PHASE_STRIP, AdwBin)

SgPhaseStrip *sg_phase_strip_new (SgSearch *search);

/* Shows the next or previous phase, if there is one. @direction is 1 or -1. */
void sg_phase_strip_step (SgPhaseStrip *self, int direction, gboolean skips_unchanged);

/* Says whether it is still finding out which phases changed nothing. */
gboolean sg_phase_strip_is_busy (SgPhaseStrip *self);

G_END_DECLS
