#pragma once

#include <adwaita.h>

#include "ui/workspace/sg-live.h"

G_BEGIN_DECLS

/* Offers to recover what a crashed Seaglass had received, and says why listening has stopped. */
#define SG_TYPE_LIVE_BANNER (sg_live_banner_get_type ())
G_DECLARE_FINAL_TYPE (SgLiveBanner, sg_live_banner, SG, LIVE_BANNER, GtkBox)

GtkWidget *sg_live_banner_new (SgLive *live, gboolean offers_recovery);

G_END_DECLS
