#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

#define SG_TYPE_PREFERENCES (sg_preferences_get_type ())
G_DECLARE_FINAL_TYPE (SgPreferences, sg_preferences, SG, PREFERENCES, AdwPreferencesWindow)

void sg_preferences_add (SgPreferences *self, AdwPreferencesGroup *group);

G_END_DECLS
