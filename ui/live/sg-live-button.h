#pragma once

#include <gtk/gtk.h>

#include "ui/workspace/sg-live.h"

G_BEGIN_DECLS

/* The header bar's toggle for listening, with a popover of the details beside it. */
#define SG_TYPE_LIVE_BUTTON (sg_live_button_get_type ())
G_DECLARE_FINAL_TYPE (SgLiveButton, sg_live_button, SG, LIVE_BUTTON, GtkBox)

GtkWidget *sg_live_button_new (SgLive *live);

G_END_DECLS
