#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* The listener's settings. An address beyond this computer has to be confirmed. */
#define SG_TYPE_LIVE_PREFERENCES (sg_live_preferences_get_type ())
G_DECLARE_FINAL_TYPE (SgLivePreferences,
                      sg_live_preferences,
                      SG,
                      LIVE_PREFERENCES,
                      AdwPreferencesGroup)

G_END_DECLS
