#pragma once

#include "ui/window/sg-window.h"
#include "ui/workspace/sg-live.h"

G_BEGIN_DECLS

/* Gives a window the actions that save dumps, and has it ask before unsaved graphs are lost. */
#define SG_TYPE_LIVE_SAVING (sg_live_saving_get_type ())
G_DECLARE_FINAL_TYPE (SgLiveSaving, sg_live_saving, SG, LIVE_SAVING, GObject)

/* For @window to own. */
SgLiveSaving *sg_live_saving_new (SgWindow *window);

G_END_DECLS
